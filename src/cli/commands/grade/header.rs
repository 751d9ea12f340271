//! A save file's columns. A spreadsheet may have changed their separator, their order and their
//! number, so new rows are written to match the header that is there.

use crate::{
    cli::input::{fields_in, quoted, split},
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

    /// The header of a file that starts with `top`.
    pub fn read(top: &str, rules: Rules) -> Result<Self, String> {
        let line = top.trim_start_matches('\u{feff}').split(['\r', '\n']).next().unwrap_or(top);
        let (delimiter, names) = split(&line.to_lowercase(), false).unwrap_or_default();
        let header = Self { delimiter, names };
        if line.contains('\0') {
            Err("it is UTF-16 or a workbook; in the spreadsheet, save it as CSV UTF-8".into())
        } else if !header.has("position") || !header.has("move") {
            let line = quoted(line.trim_end());
            Err(format!("its first line is {line}, not a header with `position` and `move`"))
        } else if !header.has("rules") && !are_default(rules) {
            Err(format!("it has no `rules` column, so it was not saved for {rules}"))
        } else {
            Ok(header)
        }
    }

    pub fn has(&self, column: &str) -> bool {
        self.names.iter().any(|name| name == column)
    }

    pub fn line(&self) -> String {
        self.join(str::to_owned)
    }

    pub fn row(&self, board: Board, answer: &str) -> String {
        self.join(|name| if name == "move" { answer.to_owned() } else { field_of(board, name) })
    }

    /// Whether a row closes its quotes, and has every field that `row` fills.
    pub fn is_whole(&self, row: &str) -> bool {
        let fields = fields_in(row, self.delimiter);
        let mut needed = (0..self.names.len()).filter(|&at| COLUMNS.contains(&&*self.names[at]));
        row.matches('"').count().is_multiple_of(2)
            && needed.all(|at| fields.get(at).is_some_and(|field| !field.is_empty()))
    }

    fn join(&self, field: impl Fn(&str) -> String) -> String {
        let delimiter = char::from(self.delimiter);
        let fields = self.names.iter().map(|name| match field(name) {
            text if text.contains([delimiter, '"']) => format!("\"{}\"", text.replace('"', "\"\"")),
            text => text,
        });
        Vec::from_iter(fields).join(&delimiter.to_string()) + "\n"
    }
}

/// What a column says of a position. Columns that the user has added are left empty.
pub fn field_of(board: Board, column: &str) -> String {
    let rules = board.rules();
    match column {
        "position" => board.to_string(),
        // The position's shape shows the rest.
        "rules" => format!("k={}{}", rules.k(), if rules.is_misere() { " misere" } else { "" }),
        "rows" => board.rows().to_string(),
        _ => String::new(),
    }
}

/// Whether a position's shape alone gives these rules.
fn are_default(rules: Rules) -> bool {
    Parser::new().size(rules.size()).empty_board().is_ok_and(|board| board.rules() == rules)
}
