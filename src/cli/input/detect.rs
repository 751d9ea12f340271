//! Tells the kind of a stream from its first lines, and waits for no more of them than it must.

use super::{
    Kind, Record, Request, Text,
    fields::split,
    grids::{self, Grids},
    header::{self, Header},
    lines,
    list::List,
    shapes::{is_empty_row, is_gap, is_rule, opens_grid},
    table::Table,
};
use crate::{
    log,
    notation::{
        Key, is_prose, literal, looks,
        named::{Named, cells},
    },
};

/// The most lines with content that are read before deciding.
const MAX_LINES: usize = 72;

pub enum Layout {
    Unknown,
    Lines {
        are_rows: bool,
    },
    Table(Box<Table>),
    Grids(Grids),
    Array(List),
    /// SGF or `.psq`.
    Records,
}

impl Layout {
    const LINES: Self = Self::Lines { are_rows: false };

    fn table(header: Header) -> Self {
        Self::Table(Box::new(Table::new(header)))
    }

    pub fn is_within_array(&self) -> bool {
        matches!(self, Self::Array(list) if !list.has_ended)
    }

    /// Consumes a record, or something that is none, such as a comment. Says whether it was a record.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> bool {
        match self {
            Self::Unknown => false,
            Self::Lines { are_rows } => lines::read(*are_rows, text, record),
            Self::Table(table) => table.read(text, record),
            Self::Grids(grids) => grids.read(text, record),
            Self::Records => lines::read_recorded(text, record),
            Self::Array(list) => list.read(text, record),
        }
    }
}

/// Consumes no more than titles. A table's columns go into `record`.
pub fn layout(text: &mut Text, record: &mut Record) -> Result<Layout, &'static str> {
    let request = &record.request;
    let mut top = Top { request, lines: Vec::new(), paragraph: String::new(), headers: Vec::new() };
    let (mut ahead, mut number) = (0, text.line);
    let mut found = match request.kind {
        Some(Kind::Lines) => Some(Layout::LINES),
        Some(Kind::Grids) => Some(Layout::Grids(Grids::default())),
        _ => None,
    };
    while found.is_none() && top.lines.len() < MAX_LINES {
        let Some(line) = text.peek(ahead) else { break };
        let (line, end) = (line.text.to_owned(), line.end);
        if line.matches('\0').count() > 1 {
            return Err("it is not a text file in UTF-8; save it as UTF-8, in CSV or JSON");
        }
        // Further down, a bracket may start a table's row or a grid's, or a line that was cut off.
        if request.kind.is_none() && top.has_only_titles() && !is_gap(&line) {
            if log::is_record(&text.rest()[ahead..]) {
                text.consume(ahead);
                return Ok(Layout::Records);
            } else if let Some(list) = List::open(text, ahead, request)? {
                return Ok(Layout::Array(list));
            }
        }
        found = Header::of_arff(text, ahead, number)
            .map(Layout::table)
            .or_else(|| top.take(line, number));
        (ahead, number) = (end, number + 1);
    }

    // Lists of moves may have a title, if anything follows it.
    let has_move = |line: &str| line.split([' ', ',']).any(|it| header::is_move(it, request));
    let has_title = request.wanted == Key::Moves
        && matches!(&top.lines[..], [first, _, ..] if found.is_some() && !has_move(first));
    let mut layout = found.unwrap_or_else(|| top.conclude());
    match &mut layout {
        Layout::Table(table) => table.find_columns(text, record),
        Layout::Lines { .. } if has_title => {
            while !lines::read(true, text, record) {
                record.text.clear();
            }
        }
        _ => {}
    }
    Ok(layout)
}

/// The lines so far.
struct Top<'a> {
    request: &'a Request,
    /// Those with content.
    lines: Vec<String>,
    /// Those since the last gap.
    paragraph: String,
    /// Those that could be a header.
    headers: Vec<Header>,
}

impl Top<'_> {
    fn has_only_titles(&self) -> bool {
        self.lines.iter().all(|line| is_prose(line) || !looks::mostly_cells(line))
            && !self.headers.iter().any(|header| header.is_likely(self.request))
    }

    /// Takes in the next line, and gives the kind of the stream once that is plain.
    fn take(&mut self, line: String, number: usize) -> Option<Layout> {
        if !grids::ends_paragraph(&line, &self.paragraph) {
            self.paragraph.extend([&line, "\n"]);
        } else if grids::is_grid(&std::mem::take(&mut self.paragraph), self.request) {
            return Some(Layout::Grids(Grids::default()));
        }
        if line.starts_with('%') || (is_empty_row(&line) && !self.lines.is_empty()) {
            return None;
        }
        let is_at_top = !self.lines.iter().any(|line| looks::mostly_cells(line));
        let mut found = None;
        if let Some(header) = Header::read(&line, number, is_at_top, self.request) {
            self.headers.push(header);
        } else if !is_gap(&line) {
            let header = Header::over(&line, number, &self.headers, self.request);
            found = header.map(Layout::table).or_else(|| self.started_by(&line));
        }
        self.lines.extend(Some(line).filter(|line| !is_gap(line)));
        found
    }

    /// The kind that starts with a line that is no header, if the line shows one.
    fn started_by(&self, line: &str) -> Option<Layout> {
        let (request, is_first) = (self.request, self.lines.is_empty());
        if is_first && line.trim() == "{" {
            return Some(Layout::Grids(Grids::default()));
        }
        let is_object = line.contains('}')
            && literal::object(line).is_some()
            && looks::like_literal(literal::without_assignment(line));
        if is_object && (is_first || request.needs_fields()) {
            return Some(Layout::LINES);
        }

        let parser = &request.reader.parser;
        let row = split(line, request.has_columns()).filter(|(_, fields)| {
            let values = Vec::from_iter(fields.iter().map(String::as_str));
            request.has_columns()
                || cells::find(Named { names: &[], values: &values }, parser).is_some()
        });
        let table = row.map(|(delimiter, _)| Layout::table(Header::none(delimiter)));
        if request.has_columns() {
            table.or(Some(Layout::LINES))
        } else if request.wanted == Key::Moves {
            Some(Layout::Lines { are_rows: true })
        } else if request.needs_table() || parser.read(line).is_err() {
            table
        } else if is_first {
            let has_blanks = line.split([',', ';', '\t']).any(|field| field.trim().is_empty());
            Some(Layout::Lines { are_rows: table.is_some() && !has_blanks })
        } else {
            // Further down, what reads as a position may be a line of a grid.
            let is_in_grid = is_rule(line) || self.lines.iter().any(|line| opens_grid(line));
            (!is_in_grid).then_some(Layout::LINES)
        }
    }

    /// The kind, once there are no more lines to go on.
    fn conclude(self) -> Layout {
        let Self { request, lines, paragraph, headers } = self;
        // A paragraph that outruns the lines is too long for one grid.
        let is_whole =
            lines.len() < MAX_LINES || grids::stride(&paragraph, &request.reader.parser).is_some();
        if is_whole && grids::is_grid(&paragraph, request) {
            return Layout::Grids(Grids::default());
        }
        let headless = (request.needs_table() && !lines.is_empty()).then(|| Header::none(b','));
        Header::among(headers, request).or(headless).map_or(Layout::LINES, Layout::table)
    }
}
