//! Whether a line is a table's header.

use super::{
    Request, Text, Wanted,
    fields::{Split, split},
};
use crate::{
    IllegalReply, ReplyReader, Side,
    notation::{Key, looks, named::cells},
};

#[derive(Default)]
pub struct Header {
    /// Its line, or 0 if the table has no header.
    pub line: usize,
    pub names: Vec<String>,
    pub delimiter: u8,
    pub is_arff: bool,
    /// It has a name that is wanted, such as `board`. Otherwise it is only words.
    is_known: bool,
}

impl Header {
    pub fn none(delimiter: u8) -> Self {
        Self { delimiter, ..Self::default() }
    }

    /// The line as a header, if it could be one. `0,1,…,8` can only at the top, since further down
    /// it is an empty board.
    pub fn read(line: &str, number: usize, is_at_top: bool, request: &Request) -> Option<Self> {
        let row = split(line, request.has_columns())?;
        let names = row.fields.to_names();
        let is_numbered = is_at_top
            && !request.wants_games()
            && !has_marks(&row)
            && cells::numbered(&names, &request.parser).is_some();
        let is_known = is_numbered || has_wanted_name(&names, request);
        let header = Self { line: number, names, is_known, ..Self::none(row.delimiter) };
        (is_known || is_words(&row, request)).then_some(header)
    }

    /// A `#` line of names just above the row on line `number`, as `numpy.savetxt` writes it.
    pub fn in_comment(above: &str, row: &str, number: usize, request: &Request) -> Option<Self> {
        let (comment, row) =
            (split(above.trim_start().strip_prefix('#')?, true)?, split(row, true)?);
        let names = comment.fields.to_names();
        let are_names = if comment.delimiter == b' ' && !request.has_columns() {
            // Any remark has spaces in it, so these words must be the names of cells.
            names.iter().filter_map(|name| cells::place(name)).count()
                >= cells::count(&request.parser)
        } else {
            has_wanted_name(&names, request)
                || (is_words(&comment, request) && is_wide_enough(names.len(), request))
        };
        let fits = names.len() > 1 && names.len() == row.fields.len();
        (are_names && fits).then(|| Self { line: number - 1, names, ..Self::none(row.delimiter) })
    }

    /// The `@attribute NAME TYPE` lines of an ARFF file, which start so many bytes on and end at `@data`.
    pub fn of_arff(text: &mut Text, mut ahead: usize, first_line: usize) -> Option<Self> {
        let mut names = Vec::new();
        for number in first_line.. {
            let line = text.peek(ahead)?;
            ahead = line.end;
            let line = line.text.trim();
            let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let name = match rest.trim_start().strip_prefix(['\'', '"']) {
                Some(quoted) => quoted.split(['\'', '"']).next(),
                None => rest.split_whitespace().next(),
            };
            match &*keyword.to_ascii_lowercase() {
                "@data" => {
                    return Some(Self { line: number, names, is_arff: true, ..Self::none(b',') });
                }
                "@attribute" => names.extend(name.map(str::to_owned)),
                "@relation" => {}
                _ if number > first_line && (line.is_empty() || line.starts_with('%')) => {}
                _ => break,
            }
        }
        None
    }

    /// Of two lines of mere words, the wider is the header and the other a title.
    pub fn is_better_than(&self, above: Option<&Self>) -> bool {
        match above {
            None => true,
            // A row can have a field that says `board`, too.
            Some(it) if it.is_known => {
                self.is_known && !self.names.iter().any(|it| looks::like_position(it))
            }
            Some(it) => self.is_known || self.names.len() > it.names.len(),
        }
    }

    /// Whether it is unlikely to be a title.
    pub fn is_likely(&self, request: &Request) -> bool {
        self.is_known || self.names.len() >= cells::count(&request.parser)
    }

    /// Whether `row` leaves no doubt that this is its header.
    pub fn heads(&self, row: &str, request: &Request) -> bool {
        match self.names.len() {
            // A lone `Board` may be the caption of a grid.
            1 => request.needs_fields() || row.starts_with('"') || request.parser.read(row).is_ok(),
            _ if self.is_known => true,
            names => {
                names <= row.split(char::from(self.delimiter)).count() + 1
                    && is_wide_enough(names, request)
            }
        }
    }

    /// Whether it is the header of these lines after all, though no row has shown it. They include its own.
    pub fn fits(&self, lines: &[String], request: &Request) -> bool {
        let is_as_wide =
            |row: &Split| row.delimiter == self.delimiter && row.fields.len() == self.names.len();
        self.is_known
            || request.needs_table()
            || (lines.len() == 1 && is_wide_enough(self.names.len(), request))
            || lines.iter().filter_map(|line| split(line, false)).filter(is_as_wide).count() > 1
    }
}

fn has_wanted_name(names: &[String], request: &Request) -> bool {
    let is_wanted = |name: &String| match Key::named(name) {
        Some(Key::Position) => !name.ends_with(':'),
        Some(Key::Move | Key::Row | Key::Column | Key::Moves) => request.wants_games(),
        _ => false,
    };
    let mut places = request.columns.0.iter().filter(|(_, place)| place.numbers().is_none());
    names.iter().any(is_wanted) || places.any(|(_, place)| place.among(names).is_some())
}

/// The columns that `--columns` gives by number. A game's id could be anything, so it is left out.
fn numbers(request: &Request) -> Vec<usize> {
    let places = request.columns.0.iter().filter(|(key, _)| *key != Key::Game);
    places.filter_map(|(_, place)| place.numbers()).flatten().collect()
}

/// Whether so many columns reach all those that are needed.
fn is_wide_enough(columns: usize, request: &Request) -> bool {
    match request.wants_games() || request.has_columns() {
        true => numbers(request).into_iter().all(|at| at < columns),
        false => columns >= cells::count(&request.parser),
    }
}

/// The fields where data is expected: those given by number, or else all of them.
fn chosen<'a>(row: &'a Split, request: &Request) -> Vec<&'a str> {
    match &numbers(request)[..] {
        [] => row.fields.iter().map(str::trim).collect(),
        numbers => numbers.iter().map(|&at| row.fields.get(at).trim()).collect(),
    }
}

/// Whether a row could name its columns. Beside a word for each cell, other fields may be numbers.
fn is_words(row: &Split, request: &Request) -> bool {
    let fields = chosen(row, request);
    let words = fields.iter().filter(|field| is_word(field, request)).count();
    let are_enough = match &request.wanted {
        Wanted::Games(reader) => words > 0 && !fields.iter().any(|it| is_move(it, reader, request)),
        _ => words * 2 > fields.len().min(cells::count(&request.parser)) && !has_marks(row),
    };
    row.fields.len() > 1 && are_enough
}

/// Whether a row has no data where data is expected.
pub fn is_title(row: &Split, request: &Request) -> bool {
    chosen(row, request).iter().all(|field| field.is_empty() || is_word(field, request))
}

/// Whether games are wanted, and the line has letters but no move.
pub fn is_title_of_games(line: &str, request: &Request) -> bool {
    let Wanted::Games(reader) = &request.wanted else { return false };
    line.contains(char::is_alphabetic)
        && !looks::like_literal(line)
        && !line.split([' ', ',', ';', '\t']).any(|word| is_move(word, reader, request))
}

/// Letters that are no cell, position or move.
fn is_word(field: &str, request: &Request) -> bool {
    let is_data = match &request.wanted {
        Wanted::Games(reader) => field == "NA" || is_move(field, reader, request),
        _ => request.parser.is_cell(field) || looks::like_position(field),
    };
    field.contains(char::is_alphabetic) && !is_data
}

/// Whether a field is a move, or starts with one. Where columns are named, `m1` and `m2` may head
/// them. Elsewhere those are moves on a board whose size was left out.
fn is_move(field: &str, reader: &ReplyReader, request: &Request) -> bool {
    let Ok(board) = request.parser.empty_board() else { return false };
    let reads = |text| match reader.read(text, board) {
        Err(IllegalReply::OffBoard) => !request.has_columns(),
        read => read.is_ok(),
    };
    reads(field)
        || reader.cells().split(field, board).map_or(true, |mut it| it.next().is_some_and(reads))
}

fn has_marks(row: &Split) -> bool {
    row.fields.iter().any(|field| field.parse::<Side>().is_ok())
}
