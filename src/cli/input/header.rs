//! Whether a line is a table's header.

use super::{Request, Text, fields::split};
use crate::{
    IllegalReply, Side,
    notation::{Key, looks, named::cells},
};

#[derive(Clone, Default)]
pub struct Header {
    /// Its line, or 0 if the table has no header.
    pub line: usize,
    pub names: Vec<String>,
    pub delimiter: u8,
    pub is_arff: bool,
    /// It follows a `#`, as `numpy.savetxt` writes it.
    is_comment: bool,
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
        // With a delimiter after it, `#` is the name of a column.
        let is_comment = comment.is_some_and(|rest| !rest.starts_with([',', ';', '\t']));
        let (delimiter, names) =
            split(comment.unwrap_or(text), is_comment || request.has_columns())?;
        let has_marks = names.iter().any(|name| name.parse::<Side>().is_ok());
        let is_numbered = cells::numbered(&names, parser).is_some() && request.wanted != Key::Moves;
        let is_known = (is_numbered && is_at_top && !has_marks) || has_wanted_name(&names, request);
        let is_header = if is_comment && delimiter == b' ' && !request.has_columns() {
            // Any remark has spaces in it, so these words must be the names of cells.
            names.iter().filter_map(|name| cells::place(name)).count() >= cells::count(parser)
        } else {
            (is_known || are_words(unpadded(&names), has_marks, request))
                && (names.len() > 1 || !is_comment)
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

    /// Whether it is a header even if no row shows that.
    pub fn is_likely(&self, request: &Request) -> bool {
        !self.is_comment && (self.is_known || self.has_room_for_cells(request))
    }

    /// The one among the `candidates` above it that `row` shows to be its header. A wanted name
    /// decides, and then the width that is nearest to the row's. The others are titles.
    pub fn over(row: &str, line: usize, candidates: &[Self], request: &Request) -> Option<Self> {
        let fitting = candidates.iter().filter_map(|header| header.fitted(row, line, request));
        fitting.min_by_key(|(header, misfit)| (!header.is_known, *misfit)).map(|it| it.0)
    }

    /// The header, if any, once no more rows will come.
    pub fn among(mut candidates: Vec<Self>, request: &Request) -> Option<Self> {
        candidates.retain(|it| it.is_likely(request) || (request.needs_table() && !it.is_comment));
        candidates.into_iter().rev().max_by_key(|it| (it.is_known, unpadded(&it.names).len()))
    }

    /// If it can stand over the row on this line, itself and how much their widths differ.
    fn fitted(&self, row: &str, line: usize, request: &Request) -> Option<(Self, usize)> {
        let at_spaces = self.is_comment || request.has_columns();
        let (delimiter, fields) = split(row, at_spaces).unwrap_or_default();
        let width = unpadded(&self.names).len();
        let misfit = width.abs_diff(fields.len());
        let is_wanted = self.is_known || request.needs_table() || self.has_room_for_cells(request);
        if self.is_comment {
            let fits = is_wanted && self.line + 1 == line && misfit == 0;
            return fits.then(|| (Self { delimiter, ..self.clone() }, 0));
        }
        let fits = if self.is_known {
            // A lone `Board` may be the caption of a grid.
            let is_field = || row.starts_with('"') || request.reader.parser.read(row).is_ok();
            width > 1 || request.needs_fields() || is_field()
        } else if is_wanted {
            let reaches = request.reader.columns.numbers().all(|at| at < width);
            reaches
                && delimiter == self.delimiter
                && (misfit <= 1 || self.names.len() == fields.len())
        } else {
            // This table lacks what is wanted, and its error can name its columns.
            let has_position = fields.iter().any(|field| looks::like_position(field));
            misfit == 0 && width > 1 && (has_position || request.wanted == Key::Moves)
        };
        fits.then(|| (self.clone(), misfit))
    }

    fn has_room_for_cells(&self, request: &Request) -> bool {
        unpadded(&self.names).len() >= cells::count(&request.reader.parser)
    }
}

/// A spreadsheet pads a title to the width of its table.
fn unpadded(names: &[String]) -> &[String] {
    &names[..names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)]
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
        return words.count() > 0 && !chosen.iter().any(|it| is_move(it, request));
    }
    // Beside a word for each cell, any number of other fields may be numbers.
    let words = words.filter(|field| !parser.is_cell(field) && !looks::like_position(field));
    words.count() * 2 > chosen.len().min(cells::count(parser))
        && !has_marks
        && (fields.len() > 1 || request.has_columns())
}

/// Whether a field is a move or starts with one, unlike `Move 1`. Under `--columns`, `m1` may be a
/// name. Elsewhere it is a move on a board whose size was left out.
pub fn is_move(text: &str, request: &Request) -> bool {
    let (reader, board) = (&request.reader.replies, request.reader.parser.empty_board());
    let Ok(board) = board else { return false };
    let reads = |text| match reader.read(text, board) {
        Err(IllegalReply::OffBoard) => !request.has_columns(),
        read => read.is_ok(),
    };
    reads(text) || reader.cells().split(text, board).map_or(true, |it| it.take(1).any(reads))
}
