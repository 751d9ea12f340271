//! A save file's columns. A spreadsheet may have changed their separator, their order and their
//! number, so new rows are written to match the header that is there.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
};

use csv::{ReaderBuilder, WriterBuilder};

use crate::{
    cli::input::quoted,
    notation::{CellStyle, Parser},
    rules::{Board, Rules},
};

const COLUMNS: [&str; 4] = ["position", "move", "rules", "rows"];

pub struct Header {
    delimiter: u8,
    /// In lower case.
    names: Vec<String>,
}

impl Header {
    pub fn new(start: Board, cells: CellStyle) -> Self {
        let is_needed = |name: &&str| match *name {
            "rules" => !are_default(start.rules()),
            "rows" => cells == CellStyle::Name,
            _ => true,
        };
        let names = COLUMNS.into_iter().filter(is_needed).map(String::from).collect();
        Self { delimiter: b',', names }
    }

    pub fn read(file: &File, rules: Rules) -> Result<Self, String> {
        let mut line = Vec::new();
        let mut start = BufReader::new(file.take(Parser::MAX_LEN as u64));
        start.read_until(b'\n', &mut line).map_err(|error| error.to_string())?;
        if line.contains(&0) {
            return Err(
                "it is UTF-16 or a workbook; in the spreadsheet, save it as CSV UTF-8".into()
            );
        }
        let with_delimiter = |delimiter| {
            let names = fields(&line, delimiter).into_iter().map(|name| name.trim().to_lowercase());
            Self { delimiter, names: names.collect() }
        };
        let mut readings = [b',', b';', b'\t'].into_iter().map(with_delimiter);
        match readings.find(|header| header.has("position") && header.has("move")) {
            Some(header) if header.has("rules") || are_default(rules) => Ok(header),
            Some(_) => Err(format!("it has no `rules` column, so it was not saved for {rules}")),
            None => Err(format!(
                "its first line is {}, not a header with `position` and `move`",
                quoted(String::from_utf8_lossy(&line).trim_end())
            )),
        }
    }

    pub fn has(&self, column: &str) -> bool {
        self.names.iter().any(|name| name == column)
    }

    pub fn line(&self) -> Vec<u8> {
        self.join(&self.names)
    }

    /// Columns that the user has added are left empty.
    pub fn row(&self, board: Board, answer: &str) -> Vec<u8> {
        self.join(self.names.iter().map(|name| match name.as_str() {
            "position" => board.to_string(),
            "move" => answer.to_owned(),
            "rules" => rules_field(board.rules()),
            "rows" => board.rows().to_string(),
            _ => String::new(),
        }))
    }

    /// Whether a row closes its quotes, and has every field that `row` fills.
    pub fn is_whole(&self, row: &[u8]) -> bool {
        let fields = fields(row, self.delimiter);
        let mut needed = (0..self.names.len()).filter(|&at| COLUMNS.contains(&&*self.names[at]));
        row.iter().filter(|&&byte| byte == b'"').count().is_multiple_of(2)
            && needed.all(|at| fields.get(at).is_some_and(|field| !field.is_empty()))
    }

    fn join(&self, fields: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<u8> {
        let mut writer = WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        writer.write_record(fields).expect("writing to memory cannot fail");
        writer.into_inner().expect("writing to memory cannot fail")
    }
}

/// The rules that a position's shape does not show, as the field of a `rules` column.
pub fn rules_field(rules: Rules) -> String {
    format!("k={}{}", rules.k(), if rules.is_misere() { " misere" } else { "" })
}

/// Whether a position's shape alone gives these rules.
fn are_default(rules: Rules) -> bool {
    Parser::new().size(rules.size()).empty_board().is_ok_and(|board| board.rules() == rules)
}

/// The `csv` crate drops a byte-order mark.
fn fields(line: &[u8], delimiter: u8) -> Vec<String> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).from_reader(line);
    let fields = reader.byte_headers().into_iter().flatten();
    fields.map(|field| String::from_utf8_lossy(field).into_owned()).collect()
}
