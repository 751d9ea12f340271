//! Which bytes of a line may change without changing how the general reader cuts it up.

use std::{array, collections::VecDeque, ops::Range};

use crate::{
    cli::input::{Record, fields::Field, table::Table},
    notation::{Key, fast::Alphabet, named::Column},
};

/// What may stand between a board's cells. None of it has a meaning that depends on those cells.
const SEPARATORS: &[u8] = b" \t,;/|\"'[]";
/// With this, no line that fits a stencil is over the limit for a row.
const MAX_UNREAD_BYTES: usize = 4096;

/// Places in the line.
pub struct Holes {
    pub cells: [usize; 9],
    pub side: Option<usize>,
    pub unread: VecDeque<(Range<usize>, Unread)>,
    /// Where no sign shows the empty cells, the general reader asks if spaces could be cells.
    pub needs_empty_cell: bool,
}

impl Holes {
    pub fn find(
        record: &Record,
        line: &[u8],
        table: Option<&Table>,
        alphabet: &Alphabet,
    ) -> Option<Self> {
        let span = |at: usize| match record.fields.get(at)? {
            Field::At(span) => Some(span.clone()),
            Field::Unescaped(_) => None,
        };
        let symbols = |span: Range<usize>| {
            let symbols: Vec<usize> = span.filter(|&at| !SEPARATORS.contains(&line[at])).collect();
            symbols.iter().all(|&at| alphabet.has(line[at])).then_some(symbols)
        };
        let only_symbol = |column: &Column| match symbols(span(column.at)?)?[..] {
            [at] => Some(at),
            _ => None,
        };

        let end =
            line.iter().position(|&byte| byte == b'\n').filter(|end| end + 1 == line.len())?;
        let columns = &record.layout.columns;
        let cell_columns: Vec<_> = columns.iter().filter(|column| column.holds_cells()).collect();
        let board = match cell_columns[..] {
            [] => Some(0..end),
            [column] => Some(span(column.at)?),
            // Which keys of an object are cells depends on all of its values.
            _ => table.map(|_| None)?,
        };
        let places = match &board {
            Some(board) => symbols(board.clone())?,
            None => cell_columns.into_iter().map(only_symbol).collect::<Option<_>>()?,
        };
        let (&cells, after_cells) = places.split_first_chunk()?;
        let side_columns: Vec<_> = columns.iter().filter(|column| column.holds_side()).collect();
        // Two statements of the side must agree, so those stay as they are.
        let side = match (after_cells, &side_columns[..]) {
            (&[at], []) => Some(at),
            ([], [column]) if column.key == Key::Turn => only_symbol(column),
            _ => None,
        };

        let unread = (0..record.fields.len()).filter(|&at| is_unread(at, record, table));
        let unread = unread.filter_map(|at| {
            let span = span(at)?;
            let field = Unread::new(line[..span.start].last(), table);
            (field.skip(&line[span.start..])?.len() == line.len() - span.end)
                .then_some((span, field))
        });
        Some(Self {
            cells,
            side: side.filter(|&at| alphabet.side(line[at]).is_some()),
            unread: unread.collect(),
            needs_empty_cell: board.is_some_and(|board| alphabet.read(&line[board]).is_none()),
        })
    }
}

fn is_unread(at: usize, record: &Record, table: Option<&Table>) -> bool {
    let mut columns = record.layout.columns.iter();
    match table {
        Some(table) => {
            columns.all(|column| column.at != at) && table.width.is_none_or(|width| at < width)
        }
        // An object's layout is found anew each time, and another value could bring a key into it.
        None => {
            let name = &record.names[at];
            let is_namesake = |other: &String| other.eq_ignore_ascii_case(name);
            Key::named(name).is_none_or(Key::is_of_log)
                && !columns.any(|column| record.names.get(column.at).is_some_and(is_namesake))
        }
    }
}

/// A field that nobody reads. It may hold whatever cannot end it or change its line's kind.
pub struct Unread {
    ends_at: [bool; 256],
    may_be_empty: bool,
}

impl Unread {
    fn new(before: Option<&u8>, table: Option<&Table>) -> Self {
        let is_quoted = matches!(before, Some(b'"' | b'\''));
        let delimiter = table.map(|table| table.header.delimiter);
        let ends_at = |byte: u8| match delimiter {
            _ if is_quoted => b"\"'\\\n".contains(&byte),
            // The last three can start a comment or a byte-order mark.
            Some(delimiter) => byte == delimiter || b"\"'\n#%\xef".contains(&byte),
            None => !byte.is_ascii_alphanumeric() && !b".+-_".contains(&byte),
        };
        Self {
            ends_at: array::from_fn(|byte| ends_at(byte as u8)),
            may_be_empty: is_quoted || delimiter.is_some_and(|delimiter| delimiter != b' '),
        }
    }

    /// The text after the field.
    #[inline(always)]
    pub fn skip<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let length = text.iter().position(|&byte| self.ends_at[usize::from(byte)])?;
        (usize::from(!self.may_be_empty)..=MAX_UNREAD_BYTES)
            .contains(&length)
            .then(|| &text[length..])
    }
}
