//! One record per row of a table.

use super::{
    Problem, Record, Text,
    fields::{Field, Splitter},
    header::Header,
    lines,
    shapes::{is_comment, is_empty_row, is_fence},
};
use crate::notation::{Key, looks, named::Source};

/// How many lines under the header are tried for a row that shows where the position is.
const LINES_TO_TRY: usize = 64;

pub struct Table {
    pub header: Header,
    splitter: Splitter,
    /// How many fields a row has. With `--columns` and no header, rows may differ.
    pub width: Option<usize>,
}

impl Table {
    pub fn new(header: Header) -> Self {
        let splitter = Splitter::new(header.delimiter, if header.is_arff { b'\'' } else { b'"' });
        Self { splitter, width: Some(header.names.len()), header }
    }

    /// Gives `record` the names and the columns that all the rows share.
    pub fn find_columns(&mut self, text: &mut Text, record: &mut Record) {
        record.names = self.header.names.clone();
        // Until there is a row, the names stand in for one.
        record.fields = record.names.iter().cloned().map(Field::Unescaped).collect();
        record.find_layout(Source::Row);

        let mut ahead = 0;
        for number in text.line..=self.header.line.max(text.line) + LINES_TO_TRY {
            let Some(line) = text.peek(ahead) else { break };
            if number <= self.header.line || self.is_skipped(line.text, number) {
                ahead = line.end;
                continue;
            }
            ahead = self.split_row(text, ahead, record);
            if !is_comment(&record.text) || record.fields.len() == record.names.len() {
                record.find_layout(Source::Row);
                if record.layout.has_position() || record.request.wanted == Key::Moves {
                    break;
                }
            }
        }
        if record.names.is_empty() {
            self.width = (!record.request.has_columns()).then_some(record.fields.len());
        }
    }

    /// Consumes a row, and says whether it is a record.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> bool {
        let Some(line) = text.peek(0) else { return false };
        record.fault = lines::only_spaces(line.text, &record.request);
        if self.is_skipped(line.text, record.line) {
            record.fields.clear();
            text.take_line(&mut record.text);
            return record.fault.is_some();
        }
        let end = self.split_row(text, 0, record);
        text.consume(end);
        record.fault = record.fault.take().or_else(|| self.check_width(record));
        !self.is_comment_or_header(record)
    }

    fn is_skipped(&self, line: &str, number: usize) -> bool {
        // A line that could be a mistyped position is no title.
        let is_title =
            number < self.header.line && (self.header.is_arff || !looks::mostly_cells(line));
        let is_arff_comment = self.header.is_arff && line.trim_start().starts_with('%');
        number == self.header.line
            || is_title
            || is_arff_comment
            || is_empty_row(line)
            || is_fence(line)
    }

    /// Splits the row that starts at `start`, and returns where it ends. A quoted field may have line
    /// breaks in it, but a stray quote costs only its own line.
    fn split_row(&mut self, text: &mut Text, start: usize, record: &mut Record) -> usize {
        let Some(first) = text.peek(start) else { return start };
        record.text.clear();
        record.text.extend([first.text, "\n"]);
        let first_end = first.end;
        let mut end = first_end;
        let mut is_closed = self.splitter.split(&record.text, &mut record.fields);
        while !is_closed && let Some(line) = text.peek(end) {
            record.text.extend([line.text, "\n"]);
            end = line.end;
            match line.text.replace("\"\"", "").split_once('"').map(|(_, rest)| rest.bytes().next())
            {
                None => {}
                // A stray quote can be closed by one in a later row, but that one seldom ends a field.
                Some(Some(next)) if next != self.header.delimiter => break,
                Some(_) => is_closed = self.splitter.split(&record.text, &mut record.fields),
            }
        }
        if !is_closed {
            record.text.truncate(record.text.find('\n').unwrap_or(0) + 1);
            self.splitter.split(&record.text, &mut record.fields);
            record.fault = Some(Problem::new("a quote is opened and not closed within 1 MiB"));
        }
        if is_closed { end } else { first_end }
    }

    /// With a field missing or added, the others may have moved.
    fn check_width(&self, record: &Record) -> Option<Problem> {
        let found = record.fields.len();
        let cells = || record.layout.columns.iter().filter(|column| column.holds_cells());
        let needed = cells().map(|column| column.at + 1).max().unwrap_or(0);
        let width = self.width.unwrap_or(found.max(needed));
        // A list of moves may have been cut off with the rest of its row.
        let list = record.request.reader.columns.find(Key::Moves, &record.names);
        let has_list =
            record.request.wanted == Key::Moves && list.is_some_and(|list| list.len() == 1);
        let is_short = found < if cells().count() > 1 || has_list { width } else { needed };
        let is_long =
            record.fields.iter().skip(width).any(|it| !it.value(&record.text).trim().is_empty());
        let problem =
            || Problem::new(format_args!("this row has {found} fields, but the table has {width}"));
        (is_short || is_long).then(problem)
    }

    /// Files that were joined repeat their header. But a row can start with an id such as `#1`, and
    /// the header `0,1,…,8` is also an empty board.
    fn is_comment_or_header(&self, record: &Record) -> bool {
        let Record { fields, names, text, .. } = record;
        let is_header = fields.len() == names.len()
            && fields.iter().zip(names).all(|(field, name)| {
                field.value(text).trim_start_matches('#').trim().eq_ignore_ascii_case(name)
            });
        if !is_comment(&record.text) {
            return is_header && record.board().is_err();
        }
        let is_row = fields.len() > 1 && Some(fields.len()) == self.width && !is_header;
        !is_row || (record.layout.has_position() && record.board().is_err())
    }
}
