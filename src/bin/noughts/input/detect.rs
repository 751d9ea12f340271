//! Tells the kind of a stream from its first lines, and reads no more of them than it must.

use noughts::{CellStyle, Key, Parser, RulesError, Side};

use super::{
    Kind, Place, Request, Role, Text, columns,
    fields::{Fields, Splitter},
    grids::ends_paragraph,
    list::{self, Array},
    shapes::{
        is_comment, is_empty_row, is_gap, is_mostly_cells, is_rule, is_short, looks_like_position,
    },
    table::Header,
};
use crate::exit::Failure;

/// The most lines with content that are read before deciding.
const MAX_LINES: usize = 72;

pub enum Detected {
    /// `has_columns`: the lines are a table's rows too, so a row of empty fields is no board.
    Lines {
        has_columns: bool,
    },
    Table(Header),
    Grids,
}

const LINES: Detected = Detected::Lines { has_columns: false };

pub fn detect(text: &mut Text, request: &Request) -> Result<Detected, Failure> {
    match request.kind {
        Some(Kind::Lines) => return Ok(LINES),
        Some(Kind::Grids) => return Ok(Detected::Grids),
        _ => {}
    }
    let mut seen = Seen::default();
    let (mut ahead, mut number) = (0, text.line);
    while seen.content.len() < MAX_LINES {
        let start = ahead;
        let Some(line) = text.peek(&mut ahead)?.map(str::to_owned) else { break };
        if seen.content.is_empty()
            && !matches!(list::classify(text, start, request)?, Array::Single)
        {
            return Ok(LINES);
        }
        if let Some(detected) = seen.consider(&line, number, request) {
            return Ok(detected);
        }
        number += 1;
    }
    if seen.content.iter().any(|line| line.contains('\0'))
        && !seen.content.iter().any(|line| looks_like_position(line))
    {
        return Err(Failure::file(
            "read",
            &text.path,
            "it is not a text file; save it as CSV or JSON",
        ));
    }
    Ok(seen.conclude(request))
}

#[derive(Default)]
struct Seen {
    /// The lines that are not gaps.
    content: Vec<String>,
    paragraph: String,
    /// The line before, if it is a comment.
    comment: Option<String>,
    /// The best header so far, and whether it names a column that is wanted.
    header: Option<(Header, bool)>,
    /// A row has had as many fields as that header.
    header_has_row: bool,
    /// The columns that an ARFF file has declared.
    attributes: Vec<String>,
}

impl Seen {
    fn consider(&mut self, line: &str, number: usize, request: &Request) -> Option<Detected> {
        let comment = self.comment.take();
        if line.trim_start().starts_with(['@', '%']) {
            return self.arff(line.trim(), number);
        }
        if !ends_paragraph(line, &self.paragraph) {
            self.paragraph.extend([line, "\n"]);
        } else if is_grid(&std::mem::take(&mut self.paragraph), request) {
            return Some(Detected::Grids);
        }
        let is_first = self.content.is_empty();
        let is_position =
            !request.must_be_table() && !is_comment(line) && request.parser.read(line).is_ok();
        if is_gap(line) && !line.starts_with("#,") && !(is_first && is_position) {
            self.comment = line.trim_start().strip_prefix('#').map(str::to_owned);
            return None;
        }
        let opens_grid = self.content.iter().any(|line| opens_grid(line));
        let is_at_top = !self.content.iter().any(|line| is_mostly_cells(line));
        self.content.push(line.to_owned());
        if is_first && line.trim_start().starts_with('{') {
            return Some(if line.trim() == "{" { Detected::Grids } else { LINES })
                .filter(|_| line.trim() == "{" || line.contains('}'));
        }

        let splits = splits(line, !request.columns.0.is_empty());
        if self.take_as_header(&splits, number, is_at_top, request) {
            return None;
        }
        if let Some(header) =
            comment.and_then(|comment| comment_header(&comment, line, number, request))
        {
            return Some(Detected::Table(header));
        }
        if is_empty_row(line) && !(is_first && is_position) {
            return None;
        }
        if let Some((header, is_certain)) = &self.header {
            let fields = splits
                .iter()
                .find(|split| split.0 == header.delimiter)
                .map_or(0, |split| split.1.len());
            self.header_has_row |= fields == header.names.len();
            let fits = match (header.names.len(), is_certain) {
                // A lone `Board` may be the caption of a grid.
                (1, _) => is_position || request.must_be_table() || request.wanted == Role::Moves,
                (_, true) => true,
                (names, false) => names <= fields + 1 && is_wide_enough(header, request),
            };
            if fits {
                return Some(Detected::Table(header.clone()));
            }
        }

        let headerless = |&(delimiter, _): &(u8, Fields)| {
            Detected::Table(Header { delimiter, ..Header::default() })
        };
        let with_cells =
            splits.iter().find(|split| columns::cells(&[], &split.1, &request.parser).is_some());
        if request.wanted == Role::Moves || !request.columns.0.is_empty() {
            let is_row = splits.first().is_some_and(|split| {
                !chosen(&split.1, request).all(|field| field.is_empty() || is_name(field, request))
            });
            let detected =
                if request.columns.0.is_empty() { LINES } else { headerless(splits.first()?) };
            (is_row || splits.is_empty()).then_some(detected)
        } else if is_position && is_first {
            let has_blanks = line.split([',', ';', '\t']).any(|field| field.trim().is_empty());
            Some(Detected::Lines { has_columns: with_cells.is_some() && !has_blanks })
        } else if is_position && !is_rule(line) && !opens_grid {
            Some(LINES)
        } else {
            with_cells.map(headerless)
        }
    }

    /// Decides with no more lines to go on.
    fn conclude(self, request: &Request) -> Detected {
        match self.header {
            _ if is_grid(&self.paragraph, request) => Detected::Grids,
            Some((header, is_certain))
                if is_certain || self.header_has_row || request.must_be_table() =>
            {
                Detected::Table(header)
            }
            Some((header, _)) if self.content.len() == 1 && is_wide_enough(&header, request) => {
                Detected::Table(header)
            }
            _ if request.must_be_table() && !self.content.is_empty() => {
                Detected::Table(Header { delimiter: b',', ..Header::default() })
            }
            _ => LINES,
        }
    }

    /// A better header makes a title of the one before it.
    fn take_as_header(
        &mut self,
        splits: &[(u8, Fields)],
        line: usize,
        is_at_top: bool,
        request: &Request,
    ) -> bool {
        let found = splits.iter().find_map(|(delimiter, fields)| {
            let header =
                Header { line, delimiter: *delimiter, names: fields.to_names(), is_arff: false };
            // Numbers in order are a header only at the top. Further down they are an empty board.
            let is_certain = names_what_is_wanted(&header.names, request)
                || (is_at_top
                    && !has_marks(fields)
                    && columns::numbered(&header.names, &request.parser).is_some());
            let is_better = match &self.header {
                None => is_certain || are_names(fields, request),
                Some((_, true)) => is_certain && !fields.iter().any(looks_like_position),
                Some((other, false)) => {
                    is_certain || (fields.len() > other.names.len() && are_names(fields, request))
                }
            };
            is_better.then_some((header, is_certain))
        });
        found.map(|found| (self.header, self.header_has_row) = (Some(found), false)).is_some()
    }

    fn arff(&mut self, line: &str, number: usize) -> Option<Detected> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if keyword.eq_ignore_ascii_case("@attribute") {
            let rest = rest.trim_start();
            let name = match rest.strip_prefix(['\'', '"']) {
                Some(quoted) => quoted.split(['\'', '"']).next(),
                None => rest.split_whitespace().next(),
            };
            self.attributes.extend(name.map(str::to_owned));
        }
        let header = || Header {
            line: number,
            delimiter: b',',
            names: self.attributes.clone(),
            is_arff: true,
        };
        keyword.eq_ignore_ascii_case("@data").then(|| Detected::Table(header()))
    }
}

/// The ways to split a line, the one with the most fields first. Spaces count only where nothing else does.
fn splits(line: &str, at_spaces: bool) -> Vec<(u8, Fields)> {
    if line.trim_start().starts_with(['{', '[']) || line.contains("\":") && !line.contains("\"\":")
    {
        return Vec::new();
    }
    let split = |delimiter| {
        let mut fields = Fields::default();
        Splitter::new(delimiter, b'"').split(&format!("{line}\n"), &mut fields);
        (delimiter, fields)
    };
    let mut splits = Vec::from([b',', b';', b'\t'].map(split));
    splits.sort_by_key(|(_, fields)| std::cmp::Reverse(fields.len()));
    if at_spaces && splits[0].1.len() == 1 && line.trim().contains(' ') {
        splits.insert(0, split(b' '));
    }
    splits
}

/// A `#` line of column names just above a row, as `numpy.savetxt` writes it.
fn comment_header(comment: &str, row: &str, line: usize, request: &Request) -> Option<Header> {
    let [(between_names, names), (delimiter, row)] =
        [splits(comment, true).into_iter().next()?, splits(row, true).into_iter().next()?];
    let header = Header { line: line - 1, delimiter, names: names.to_names(), is_arff: false };
    let is_header = if between_names == b' ' && request.columns.0.is_empty() {
        // Any remark has spaces in it, so these words must be the names of cells.
        names.iter().filter_map(columns::place).count() >= columns::cell_count(&request.parser)
    } else {
        names_what_is_wanted(&header.names, request)
            || (are_names(&names, request) && is_wide_enough(&header, request))
    };
    (is_header && row.len() > 1 && row.len() == names.len()).then_some(header)
}

fn names_what_is_wanted(names: &[String], request: &Request) -> bool {
    let is_wanted = |name: &String| match request.wanted {
        Role::Moves => Role::named(name).is_some(),
        _ => Key::named(name) == Some(Key::Position) && !name.ends_with(':'),
    };
    let mut places = request.columns.0.iter().map(|(_, place)| place);
    names.iter().any(is_wanted)
        || places.any(|place| matches!(place, Place::Name(_)) && place.among(names).is_some())
}

/// Whether unknown names could head all the columns that are needed.
fn is_wide_enough(header: &Header, request: &Request) -> bool {
    let ends = request
        .columns
        .0
        .iter()
        .map(|(_, place)| place.among(&[]).map_or(0, |columns| columns.end));
    let default =
        if request.wanted == Role::Moves { 0 } else { columns::cell_count(&request.parser) };
    header.names.len() >= ends.max().unwrap_or(default)
}

/// The fields that `--columns` gives by number, or else all of them.
fn chosen<'a>(fields: &'a Fields, request: &'a Request) -> impl Iterator<Item = &'a str> {
    let places = request.columns.0.iter().filter(|(role, _)| *role != Role::Game);
    let mut columns: Vec<usize> =
        places.filter_map(|(_, place)| place.among(&[])).flatten().collect();
    if columns.is_empty() {
        columns.extend(0..fields.len());
    }
    columns.into_iter().filter(|&at| at < fields.len()).map(|at| fields.get(at).trim())
}

fn are_names(fields: &Fields, request: &Request) -> bool {
    let names = chosen(fields, request).filter(|field| is_name(field, request)).count();
    let needed = chosen(fields, request).count().min(columns::cell_count(&request.parser));
    fields.len() > 1 && names * 2 > needed && !has_marks(fields)
}

/// A word that is no cell, position or move.
fn is_name(field: &str, request: &Request) -> bool {
    let is_move = |word: &str| {
        word == "NA"
            || request
                .parser
                .empty_board()
                .is_ok_and(|board| CellStyle::Name.parse(word, board.rules().size()).is_ok())
    };
    let are_moves = request.wanted == Role::Moves && field.split([' ', ',']).any(is_move);
    field.contains(char::is_alphabetic)
        && !(request.parser.is_cell(field) || looks_like_position(field) || are_moves)
}

fn has_marks(fields: &Fields) -> bool {
    fields.iter().any(|field| field.parse::<Side>().is_ok())
}

/// Under a lone bracket, a roof of underscores or a frame, a line that reads as a position may be one row.
fn opens_grid(line: &str) -> bool {
    matches!(line.trim(), "{" | "[")
        || line.chars().all(|c| matches!(c, '_' | ' '))
        || line.contains(['+', '┌', '╔'])
}

/// Whether a paragraph is one board, even a bad one. Several bad lines are not: each costs its own answer.
fn is_grid(paragraph: &str, request: &Request) -> bool {
    let rows = || {
        paragraph
            .lines()
            .filter(|row| !is_rule(row) && is_mostly_cells(row) && !Parser::is_prose(row))
    };
    let short_rows = rows().filter(|row| is_short(row)).count();
    // With a starter given, prose leaves no doubt about the side.
    let is_board = || {
        request
            .parser
            .first(Side::X)
            .read(paragraph)
            .map_or_else(|error| error.rules() == Some(RulesError::TooManyCells), |_| true)
    };
    let is_tall = paragraph.lines().filter(|line| !Parser::is_prose(line)).count() > 1;
    !request.must_be_table()
        && request.wanted == Role::Position
        && is_tall
        && ((short_rows > 1 && short_rows + 1 >= rows().count()) || is_board())
}
