//! Tells the kind of a stream from its first lines, and waits for no more of them than it must.

use super::{
    Kind, Record, Request, Text,
    fields::split,
    grids::{self, Grids},
    header::{self, Header},
    lines::Lines,
    list::List,
    recorded::Recorded,
    shapes::{is_comment, is_empty_row, is_gap, is_rule, opens_grid},
    table::Table,
};
use crate::{
    log,
    notation::{
        is_prose, literal, looks,
        named::{Named, cells},
    },
};

/// The most lines with content that are read before deciding.
const MAX_LINES: usize = 72;

pub enum Layout {
    /// At the start, and after an array.
    Unknown,
    Lines(Lines),
    Table(Box<Table>),
    Grids(Grids),
    Array(List),
    Recorded(Recorded),
}

/// What the first lines have shown.
enum Found {
    Lines(Lines),
    Table(Header),
    Grids,
}

const LINES: Found = Found::Lines(Lines { skips_empty_rows: false });

/// Consumes no more than titles. A table's columns go into `record`.
pub fn layout(text: &mut Text, record: &mut Record) -> Result<Layout, &'static str> {
    let request = &record.request;
    let mut top = Top { request, lines: Vec::new(), paragraph: String::new(), header: None };
    let (mut ahead, mut number, mut previous) = (0, text.line, String::new());
    let mut found = match request.kind {
        Some(Kind::Lines) => Some(LINES),
        Some(Kind::Grids) => Some(Found::Grids),
        _ => None,
    };
    while found.is_none()
        && top.lines.len() < MAX_LINES
        && let Some(line) = text.peek(ahead)
    {
        let (line, end) = (line.text.to_owned(), line.end);
        if line.matches('\0').count() > 1 {
            return Err("it is not a text file in UTF-8; save it as UTF-8, in CSV or JSON");
        }
        if request.kind.is_none() && top.has_only_titles() && !is_gap(&line) {
            if log::is_record(&text.rest()[ahead..]) {
                text.consume(ahead);
                return Ok(Layout::Recorded(Recorded::default()));
            } else if let Some(list) = List::open(text, ahead, request)? {
                return Ok(Layout::Array(list));
            }
        }
        found = match Header::of_arff(text, ahead, number) {
            Some(header) => Some(Found::Table(header)),
            None => top.take(&line, number, &previous),
        };
        (ahead, number, previous) = (end, number + 1, line);
    }

    Ok(match found.unwrap_or_else(|| top.conclude()) {
        Found::Table(header) => Layout::Table(Box::new(Table::new(header, text, record))),
        Found::Grids => Layout::Grids(Grids::default()),
        Found::Lines(lines) => {
            // A list of games may have a title, which is its first line with content.
            if top.lines.len() > 1 && header::is_title_of_games(&top.lines[0], request) {
                while text.peek(0).is_some_and(|line| is_gap(line.text)) {
                    text.skip_line();
                }
                text.skip_line();
            }
            Layout::Lines(lines)
        }
    })
}

/// The lines so far.
struct Top<'a> {
    request: &'a Request,
    /// Those with content.
    lines: Vec<String>,
    /// Those since the last gap.
    paragraph: String,
    /// The likeliest of them to be a header. What stands above it is a title.
    header: Option<Header>,
}

impl Top<'_> {
    /// If not, a bracket may start a table's row or a grid's.
    fn has_only_titles(&self) -> bool {
        self.lines.iter().all(|line| is_prose(line))
            && !self.header.as_ref().is_some_and(|header| header.is_likely(self.request))
    }

    /// Takes in the next line, and gives the kind of the stream once that is plain.
    fn take(&mut self, line: &str, number: usize, previous: &str) -> Option<Found> {
        if !grids::ends_paragraph(line, &self.paragraph) {
            self.paragraph.extend([line, "\n"]);
        } else if grids::is_grid(&std::mem::take(&mut self.paragraph), self.request) {
            return Some(Found::Grids);
        }
        // In a table whose first column is called `#`, a row may start with `#1`.
        let has_hashes = line.starts_with("#,")
            || line.starts_with("#;")
            || line.starts_with("#\t")
            || self.header.as_ref().is_some_and(|header| header.names[0] == "#");
        let is_skipped = is_gap(line) && !(has_hashes && is_comment(line));
        if is_skipped || line.starts_with('%') || (is_empty_row(line) && !self.lines.is_empty()) {
            return None;
        }

        let is_at_top = !self.lines.iter().any(|line| looks::mostly_cells(line));
        let candidate = Header::read(line, number, is_at_top, self.request);
        let found = match candidate.filter(|it| it.is_better_than(self.header.as_ref())) {
            Some(header) => {
                self.header = Some(header);
                None
            }
            None => Header::in_comment(previous, line, number, self.request)
                .or_else(|| self.header.take_if(|header| header.heads(line, self.request)))
                .map(Found::Table)
                .or_else(|| self.started_by(line)),
        };
        self.lines.push(line.to_owned());
        found
    }

    /// The kind that starts with a line that is no header, if the line shows one.
    fn started_by(&self, line: &str) -> Option<Found> {
        let (request, is_first) = (self.request, self.lines.is_empty());
        if is_first && line.trim() == "{" {
            return Some(Found::Grids);
        }
        let value = literal::without_assignment(line);
        let is_object =
            looks::like_literal(value) && literal::starts_object(value) && value.contains('}');
        if is_object && (is_first || request.needs_fields()) {
            return Some(LINES);
        }

        let row = split(line, request.has_columns());
        if request.wants_games() || request.has_columns() {
            return match row {
                Some(row) if request.has_columns() && header::is_title(&row, request) => None,
                Some(row) if request.has_columns() => {
                    Some(Found::Table(Header::none(row.delimiter)))
                }
                _ if header::is_title_of_games(line, request) => None,
                _ => Some(LINES),
            };
        }
        let row = row.filter(|row| {
            cells::find(Named { names: &[], values: &row.fields.values() }, &request.parser)
                .is_some()
        });
        if request.needs_table() || request.parser.read(line).is_err() {
            row.map(|row| Found::Table(Header::none(row.delimiter)))
        } else if is_first {
            let has_blanks = line.split([',', ';', '\t']).any(|field| field.trim().is_empty());
            Some(Found::Lines(Lines { skips_empty_rows: row.is_some() && !has_blanks }))
        } else {
            // Further down, what reads as a position may be a line of a grid.
            (!is_rule(line) && !self.lines.iter().any(|line| opens_grid(line))).then_some(LINES)
        }
    }

    /// The kind, once there are no more lines to go on.
    fn conclude(&mut self) -> Found {
        // A paragraph that outruns the lines is too long for one grid.
        let is_whole = self.lines.len() < MAX_LINES
            || grids::stride(&self.paragraph, &self.request.parser).is_some();
        if is_whole && grids::is_grid(&self.paragraph, self.request) {
            return Found::Grids;
        }
        match self.header.take().filter(|header| header.fits(&self.lines, self.request)) {
            Some(header) => Found::Table(header),
            None if self.request.needs_table() && !self.lines.is_empty() => {
                Found::Table(Header::none(b','))
            }
            None => LINES,
        }
    }
}
