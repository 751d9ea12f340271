//! Whether a line is a table's header.

use super::{Request, Text, fields::split};
use crate::{
    IllegalReply, Side,
    notation::{Key, looks, named::cells},
};

#[derive(Default)]
pub struct Header {
    /// Its line, or 0 if the table has no header.
    pub line: usize,
    pub names: Vec<String>,
    pub delimiter: u8,
    pub is_arff: bool,
    /// It follows a `#`, as `numpy.savetxt` writes it. It holds only if the next row is as wide.
    pub is_comment: bool,
    /// It has a name that is wanted, such as `board`. Otherwise it is only words.
    is_known: bool,
}

impl Header {
    pub fn none(delimiter: u8) -> Self {
        Self { delimiter, ..Self::default() }
    }

    /// The line as a header, if it could be one. `0,1,…,8` can only at the top, since further down
    /// it is an empty board.
    pub fn read(text: &str, line: usize, is_at_top: bool, request: &Request) -> Option<Self> {
        let (parser, comment) = (&request.reader.parser, text.trim_start().strip_prefix('#'));
        let is_comment = comment.is_some();
        let (delimiter, names) =
            split(comment.unwrap_or(text), is_comment || request.has_columns())?;
        let has_marks = names.iter().any(|name| name.parse::<Side>().is_ok());
        let is_numbered = cells::numbered(&names, parser).is_some() && request.wanted != Key::Moves;
        let is_known = (is_numbered && is_at_top && !has_marks) || has_wanted_name(&names, request);
        let is_header = if is_comment && delimiter == b' ' && !request.has_columns() {
            // Any remark has spaces in it, so these words must be the names of cells.
            names.iter().filter_map(|name| cells::place(name)).count() >= cells::count(parser)
        } else {
            (is_known || are_words(&names, has_marks, request)) && (names.len() > 1 || !is_comment)
        };
        is_header.then_some(Self { line, names, delimiter, is_arff: false, is_comment, is_known })
    }

    /// The `@attribute NAME TYPE` lines of an ARFF file, which start so many bytes on and end at `@data`.
    pub fn of_arff(text: &mut Text, mut ahead: usize, first_line: usize) -> Option<Self> {
        let mut header = Self { line: first_line, is_arff: true, ..Self::none(b',') };
        loop {
            let line = text.peek(ahead)?;
            let (keyword, rest) =
                line.text.trim().split_once([' ', '\t']).unwrap_or((line.text, ""));
            let name = match rest.trim_start().strip_prefix(['\'', '"']) {
                Some(quoted) => quoted.split(['\'', '"']).next(),
                None => rest.split_whitespace().next(),
            };
            match &*keyword.trim().to_ascii_lowercase() {
                "@data" => return Some(header),
                "@attribute" => header.names.extend(name.map(str::to_owned)),
                "@relation" => {}
                gap if header.line > first_line && (gap.is_empty() || gap.starts_with('%')) => {}
                _ => return None,
            }
            (ahead, header.line) = (line.end, header.line + 1);
        }
    }

    /// A wanted name decides. Of two lines of mere words, the wider is the header and the other a title.
    pub fn is_better_than(&self, above: Option<&Self>) -> bool {
        match above.filter(|above| !above.is_comment || self.is_comment) {
            None => true,
            // A row can have a field that says `board`, too.
            Some(above) if above.is_known => self.is_known && !has_position(&self.names),
            Some(above) => self.is_known || self.names.len() > above.names.len(),
        }
    }

    /// Whether it is a header even if no row shows that.
    pub fn is_likely(&self, request: &Request) -> bool {
        self.is_known || self.names.len() >= cells::count(&request.reader.parser)
    }

    pub fn is_title(&self) -> bool {
        !self.is_known && !self.is_arff && self.names.len() == 1
    }

    /// Whether `row` leaves no doubt that this is its header.
    pub fn heads(&mut self, row: &str, request: &Request) -> bool {
        let width = self.names.len();
        let (delimiter, fields) =
            split(row, self.is_comment || request.has_columns()).unwrap_or_default();
        if self.is_comment {
            self.delimiter = delimiter;
            fields.len() == width && (self.is_likely(request) || request.needs_table())
        } else if request.needs_fields() {
            // A title may be wider than the rows, or may not reach the columns that are wanted.
            let reaches = request.reader.columns.numbers().all(|at| at < width);
            self.is_known || (width <= fields.len() + 1 && reaches)
        } else if width == 1 {
            // A lone `Board` may be the caption of a grid.
            row.starts_with('"') || request.reader.parser.read(row).is_ok()
        } else {
            self.is_known
                || (self.is_likely(request) && width <= fields.len() + 1)
                || (width == fields.len() && has_position(&fields))
        }
    }
}

fn has_position(fields: &[String]) -> bool {
    fields.iter().any(|field| looks::like_position(field))
}

fn has_wanted_name(names: &[String], request: &Request) -> bool {
    let is_wanted = |name: &String| match Key::named(name) {
        Some(Key::Position) => !name.ends_with(':'),
        Some(Key::Move | Key::Row | Key::Column | Key::Moves) => request.wanted == Key::Moves,
        _ => false,
    };
    let mut places = request.reader.columns.places().filter(|place| place.numbers().is_none());
    names.iter().any(is_wanted) || places.any(|place| place.among(names).is_some())
}

/// Whether a row has words where data is expected: in the columns given by number, or else anywhere.
fn are_words(fields: &[String], has_marks: bool, request: &Request) -> bool {
    let parser = &request.reader.parser;
    let given = Vec::from_iter(request.reader.columns.numbers().filter_map(|at| fields.get(at)));
    let chosen = if given.is_empty() { Vec::from_iter(fields) } else { given };
    let words =
        chosen.iter().filter(|field| field.contains(char::is_alphabetic) && **field != "NA");
    if request.wanted == Key::Moves {
        return words.count() > 0
            && !chosen.iter().any(|it| has_move(it, fields.len() == 1, request));
    }
    // Beside a word for each cell, any number of other fields may be numbers.
    let words = words.filter(|field| !parser.is_cell(field) && !looks::like_position(field));
    words.count() * 2 > chosen.len().min(cells::count(parser))
        && !has_marks
        && (fields.len() > 1 || request.has_columns())
}

/// Whether a line has a move, or a field is one or starts with one, unlike `Move 1`. Under
/// `--columns`, `m1` may be a name. Elsewhere it is a move on a board whose size was left out.
fn has_move(text: &str, is_line: bool, request: &Request) -> bool {
    let (reader, board) = (&request.reader.replies, request.reader.parser.empty_board());
    let Ok(board) = board else { return false };
    let is_move = |text| match reader.read(text, board) {
        Err(IllegalReply::OffBoard) => !request.has_columns(),
        read => read.is_ok(),
    };
    let words = if is_line { usize::MAX } else { 1 };
    is_move(text)
        || reader.cells().split(text, board).map_or(true, |it| it.take(words).any(is_move))
}
