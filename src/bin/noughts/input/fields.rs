//! Splits a table's rows into fields.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

pub const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

/// Takes one row at a time, so that a stray quote cannot swallow the rows after it.
pub struct Splitter {
    reader: Reader<Cursor<Vec<u8>>>,
    delimiter: char,
    quote: char,
}

impl Splitter {
    pub fn new(delimiter: u8, quote: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter).quote(quote);
        Self {
            reader: builder.from_reader(Cursor::default()),
            delimiter: delimiter.into(),
            quote: quote.into(),
        }
    }

    pub fn split(&mut self, row: &str) -> Vec<String> {
        row.as_bytes().clone_into(self.reader.get_mut().get_mut());
        let mut record = StringRecord::new();
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        // Neither step can fail: the bytes are in memory, and they are UTF-8.
        if rewound.and_then(|()| self.reader.read_record(&mut record)).is_err() {
            return Vec::new();
        }
        record.iter().map(|field| self.unquote_padded(field).to_owned()).collect()
    }

    /// The `csv` crate sees no quote after a space, as in `a, "b"`.
    fn unquote_padded<'a>(&self, field: &'a str) -> &'a str {
        let inside =
            field.trim().strip_prefix(self.quote).and_then(|rest| rest.strip_suffix(self.quote));
        inside.unwrap_or(field)
    }

    /// Whether the row ends inside a quoted field, and so goes on in the next line.
    pub fn is_open(&self, row: &str) -> bool {
        let (mut is_open, mut may_open) = (false, true);
        for c in row.chars() {
            if c == self.quote && (is_open || may_open) {
                // A quote straight after the closing one reopens the field: that is an escaped quote.
                (is_open, may_open) = (!is_open, is_open);
            } else {
                may_open = !is_open && c == self.delimiter;
            }
        }
        is_open
    }
}

/// How many characters of `row` come before one of its fields.
pub fn characters_before(row: &str, fields: &[String], column: usize) -> usize {
    let mut start = 0;
    for (at, field) in fields.iter().enumerate().take(column + 1) {
        start += row.get(start..).and_then(|rest| rest.find(field.as_str())).unwrap_or(0);
        start += if at < column { field.len() + 1 } else { 0 };
    }
    row[..row.floor_char_boundary(start)].chars().count()
}
