//! Splits a row of a table into fields.

use std::{cmp::Reverse, ops::Range};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::notation::looks;

/// A value in a record, without its quotes.
pub enum Field {
    /// Its place in the record's text, which is also where a fault in it is reported.
    At(Range<usize>),
    /// It is not written as it reads.
    Unescaped(String),
}

impl Field {
    /// The value that is written from `start` on, perhaps in quotes.
    pub fn new(value: &str, start: usize, text: &str) -> Self {
        let start = start + usize::from(text[start..].starts_with(['"', '\'']));
        match text[start..].starts_with(value) {
            true => Self::At(start..start + value.len()),
            false => Self::Unescaped(value.to_owned()),
        }
    }

    pub fn value<'a>(&'a self, text: &'a str) -> &'a str {
        match self {
            Self::At(range) => &text[range.clone()],
            Self::Unescaped(value) => value,
        }
    }
}

/// The delimiter that gives a line the most fields, and those fields, trimmed. Spaces count only if
/// `at_spaces`, and where nothing else does. A JSON value, or a line of one, is not split at all.
pub fn split(line: &str, at_spaces: bool) -> Option<(u8, Vec<String>)> {
    if looks::like_literal(line) || line.replace("\"\"", "").contains("\":") {
        return None;
    }
    let split = |delimiter| (delimiter, fields_in(line, delimiter));
    let best = b",;\t".map(split).into_iter().min_by_key(|it| Reverse(it.1.len()))?;
    Some(if at_spaces && best.1.len() == 1 && line.trim().contains(' ') {
        split(b' ')
    } else {
        best
    })
}

pub fn fields_in(line: &str, delimiter: u8) -> Vec<String> {
    let (row, mut fields) = (format!("{line}\n"), Vec::new());
    Splitter::new(delimiter, b'"').split(&row, &mut fields);
    fields.iter().map(|it| it.value(&row).trim().to_owned()).collect()
}

pub struct Splitter {
    reader: Reader,
    delimiter: u8,
    quote: char,
    output: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: u8, quote: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).quote(quote).build();
        Self { reader, delimiter, quote: quote.into(), output: Vec::new() }
    }

    /// Splits a row that ends in a line break, and says whether all its quotes are closed.
    pub fn split(&mut self, row: &str, fields: &mut Vec<Field>) -> bool {
        fields.clear();
        self.reader.reset();
        self.output.resize(self.output.len().max(row.len()), 0);
        let mut start = 0;
        loop {
            let (result, read, written) =
                self.reader.read_field(&row.as_bytes()[start..], &mut self.output);
            let field = str::from_utf8(&self.output[..written]).expect("only ASCII was taken out");
            // `csv_core` sees no quote after a space, as in `a, "b"`, and only one of ARFF's two kinds.
            let inside = |quote| field.trim_ascii().strip_prefix(quote)?.strip_suffix(quote);
            // A run of spaces is one delimiter.
            if self.delimiter != b' ' || read > 1 {
                fields.push(Field::new(
                    inside(self.quote).or(inside('"')).unwrap_or(field),
                    start,
                    row,
                ));
            }
            start += read;
            if result != (ReadFieldResult::Field { record_end: false }) {
                return result == ReadFieldResult::Field { record_end: true };
            }
        }
    }
}
