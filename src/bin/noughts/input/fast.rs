//! Feeds the library's fast path, [`Parser::parse_plain`](noughts::Parser::parse_plain), straight from
//! the input's buffer. The first line that it declines is left for the general reader.

use noughts::Position;

use super::{Layout, Records};

/// The lengths of `XO./.X./..O x`, `XO..X...O` and `XO./.X./..O`. Trying them beats a search for the line's end.
const PLAIN_LENGTHS: [usize; 3] = [13, 9, 11];

impl Records {
    /// Takes the plain 3x3 positions that come next, as far as they have arrived.
    pub fn take_plain_positions(&mut self, mut take: impl FnMut(Position)) {
        let parser = self.request.parser;
        let all = self.text.rest().as_bytes();
        let mut rest = all;
        match &self.layout {
            _ if self.list.is_some() || self.has_first.is_some() => {}
            Layout::Lines(_) if self.request.columns.is_empty() => {
                while let Some(end) =
                    PLAIN_LENGTHS.into_iter().find(|&end| rest.get(end) == Some(&b'\n'))
                    && let Some(position) = parser.parse_plain(&rest[..end])
                {
                    take(position);
                    rest = &rest[end + 1..];
                }
            }
            Layout::Table(table) => {
                while let Some(end) = memchr::memchr(b'\n', rest)
                    && let Some(field) = table.plain_position(&rest[..end], &self.record.columns)
                    && let Some(position) = parser.parse_plain(field)
                {
                    take(position);
                    rest = &rest[end + 1..];
                }
            }
            _ => {}
        }
        self.text.consume(all.len() - rest.len());
    }
}
