//! One record per row of a table.

use super::{
    Problem, Record, Request, Role, Text, columns,
    fields::Splitter,
    lines,
    shapes::{is_comment, is_empty_row, is_fence, is_gap, is_mostly_cells},
    text::WINDOW,
};
use crate::exit::Failure;

/// How many rows are tried for one that shows where the position is.
const ROWS_TO_TRY: usize = 64;

pub struct Table {
    splitter: Splitter,
    /// The lines before this one are the header and its titles.
    first_row: usize,
    is_arff: bool,
    /// How many fields a row has, unless rows may differ.
    width: Option<usize>,
}

/// The start of a table, as detection finds it.
#[derive(Clone, Default)]
pub struct Header {
    pub line: usize,
    pub delimiter: u8,
    /// None if the table has no header.
    pub names: Vec<String>,
    pub is_arff: bool,
}

impl Table {
    /// Also gives `record` the names and the columns that all the rows share.
    pub fn new(
        header: Header,
        text: &mut Text,
        request: &Request,
        record: &mut Record,
    ) -> Result<Self, Failure> {
        let Header { line, delimiter, names, is_arff } = header;
        let mut splitter = Splitter::new(delimiter, if is_arff { b'\'' } else { b'"' });
        // If there is no row, the names have to do.
        names.iter().for_each(|name| record.fields.push(name, 0));
        (record.columns, record.names) = (columns::find(&names, &record.fields, request), names);

        let (mut ahead, mut first_row) = (0, 0);
        for _ in text.line..=line {
            text.peek(&mut first_row)?;
        }
        ahead += first_row;
        for _ in 0..ROWS_TO_TRY {
            let start = ahead;
            let Some(row) = text.peek(&mut ahead)? else { break };
            if !is_empty_row(row) && !is_gap(row) {
                ahead = read_row(text, start, &mut splitter, record)?;
                record.columns = columns::find(&record.names, &record.fields, request);
                if record.has_position_columns() || request.wanted == Role::Moves {
                    break;
                }
            }
        }
        let width = match record.names.len() {
            0 => request.columns.0.is_empty().then_some(record.fields.len()),
            names => Some(names),
        };
        Ok(Self { splitter, first_row: line + 1, is_arff, width })
    }

    /// Reads the next row, and says whether there was one.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> Result<bool, Failure> {
        loop {
            let (mut ahead, is_title) = (0, text.line < self.first_row);
            record.line = text.line;
            let Some(line) = text.peek(&mut ahead)? else { return Ok(false) };
            record.fault = lines::only_spaces(line, &record.parser);
            let is_skipped = is_empty_row(line)
                || is_fence(line)
                || (is_title
                    && (self.is_arff
                        || record.line + 1 == self.first_row
                        || !is_mostly_cells(line)))
                || (self.is_arff && line.trim_start().starts_with('%'));
            if !is_skipped {
                ahead = read_row(text, 0, &mut self.splitter, record)?;
                record.fault = record.fault.take().or_else(|| self.check_width(record));
            }
            text.consume_lines(ahead);
            if if is_skipped { record.fault.is_some() } else { !self.is_aside(record) } {
                return Ok(true);
            }
        }
    }

    /// With a field missing or added, the others may have moved.
    fn check_width(&self, record: &Record) -> Option<Problem> {
        let found = record.fields.len();
        let mut cells = record.columns.iter().filter(|column| column.holds_cells());
        let needed = cells.clone().map(|column| column.at + 1).max().unwrap_or(0);
        let width = self.width.unwrap_or(found.max(needed));
        let is_short = found < if cells.nth(1).is_some() { width } else { needed };
        let is_long = record.fields.iter().skip(width).any(|extra| !extra.trim().is_empty());
        (is_short || is_long).then(|| {
            Problem::new(format_args!("this row has {found} fields, but the table has {width}"))
        })
    }

    /// Whether a row is a comment, or the header again in files that were joined. A row can also
    /// start with an id such as `#1`, and the header `0,1,…,8` is also an empty board.
    fn is_aside(&self, record: &Record) -> bool {
        let Record { fields, names, .. } = record;
        let is_header = fields.len() == names.len()
            && fields
                .iter()
                .zip(names)
                .all(|(field, name)| field.trim().eq_ignore_ascii_case(name));
        if !is_comment(&record.text) {
            return is_header && record.board().is_err();
        }
        let is_row = fields.len() > 1 && Some(fields.len()) == self.width && !is_header;
        !is_row || (record.has_position_columns() && record.board().is_err())
    }
}

/// Splits the row that starts `ahead` bytes on, and returns where it ends. A quoted field may have
/// line breaks in it, but a stray quote costs only its own line.
fn read_row(
    text: &mut Text,
    mut ahead: usize,
    splitter: &mut Splitter,
    record: &mut Record,
) -> Result<usize, Failure> {
    record.text.clear();
    record.text.extend([text.peek(&mut ahead)?.unwrap_or_default(), "\n"]);
    let first_end = ahead;
    let mut is_closed = splitter.split(&record.text, &mut record.fields);
    while !is_closed && let Some(line) = text.peek(&mut ahead)? {
        record.text.extend([line, "\n"]);
        match line.replace("\"\"", "").split_once('"') {
            None => {}
            // A stray quote can be closed by one in a later row, but that one seldom ends a field.
            Some((_, rest))
                if rest.bytes().next().is_some_and(|next| next != splitter.delimiter) =>
            {
                break;
            }
            Some(_) => is_closed = splitter.split(&record.text, &mut record.fields),
        }
    }
    if record.text.len() > WINDOW && (is_closed || first_end == ahead) {
        record.fault = Some(Problem::new("this row is over the limit of 1 MiB"));
    } else if !is_closed {
        record.fault = Some(Problem::new("a quote is opened and not closed within 1 MiB"));
    }
    Ok(if is_closed { ahead } else { first_end })
}
