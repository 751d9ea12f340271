//! Feeds the library's fast path, [`Parser::parse_plain`], straight from
//! the input's buffer. The first line that it declines is left for the general reader.

use std::io;

use crate::{Parser, Position};

use super::{Layout, Records};

impl Records {
    /// Takes the plain 3x3 positions that come next, as far as they have arrived, each with its line.
    pub fn take_plain_positions(
        &mut self,
        mut take: impl FnMut(Position, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        let parser = self.request.parser;
        let all = self.text.rest().as_bytes();
        let mut rest = all;
        let mut line = self.text.line;
        match &self.layout {
            _ if self.list.is_some() || self.has_first.is_some() => {}
            Layout::Lines(_) if self.request.columns.is_empty() => {
                // `XO./.X./..O x`, `XO..X...O` or `XO./.X./..O`. Trying each length beats a search for the end.
                while let Some((position, after)) = plain_line::<13>(rest, &parser)
                    .or_else(|| plain_line::<9>(rest, &parser))
                    .or_else(|| plain_line::<11>(rest, &parser))
                {
                    take(position, line)?;
                    line += 1;
                    rest = after;
                }
            }
            Layout::Table(table) => {
                while let Some(end) = memchr::memchr(b'\n', rest)
                    && let Some(field) =
                        table.plain_position(&rest[..end], &self.record.layout.columns)
                    && let Some(position) = parser.parse_plain(field)
                {
                    take(position, line)?;
                    line += 1;
                    rest = &rest[end + 1..];
                }
            }
            _ => {}
        }
        self.text.consume(all.len() - rest.len());
        Ok(())
    }
}

/// The position on a first line of this length, and the text after that line.
#[inline(always)]
fn plain_line<'a, const LENGTH: usize>(
    text: &'a [u8],
    parser: &Parser,
) -> Option<(Position, &'a [u8])> {
    let (line, rest) = text.split_first_chunk::<LENGTH>()?;
    let after = rest.strip_prefix(b"\n")?;
    Some((parser.parse_plain(line)?, after))
}
