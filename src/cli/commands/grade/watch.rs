//! Reads a player's replies, and notices when another style of cells would read them better.

use super::save;
use crate::{
    notation::{CellStyle, IllegalReply, ReplyReader, log::Written},
    players::Reply,
    rules::Board,
};

/// The styles that a player may mean instead. Names are read in all of them.
const STYLES: [CellStyle; 5] =
    [CellStyle::Index, CellStyle::Number, CellStyle::Numpad, CellStyle::RowCol, CellStyle::RowCol0];

/// What the replies so far show about how they are written.
#[derive(Debug)]
pub struct Watch {
    pub(super) reader: ReplyReader,
    /// How many replies there were.
    pub seen: usize,
    /// In how many of them no move can be read.
    pub unreadable: usize,
    first_unreadable: Option<(Written, Board)>,
    has_illegal: bool,
    /// The other styles in which every reply so far is a legal move.
    fitting: Vec<ReplyReader>,
}

impl Watch {
    pub(super) fn new(reader: &ReplyReader) -> Self {
        let others = STYLES.into_iter().filter(|&style| style != reader.cells());
        Self {
            reader: reader.clone(),
            seen: 0,
            unreadable: 0,
            first_unreadable: None,
            has_illegal: false,
            fitting: others.map(|style| reader.in_style(style)).collect(),
        }
    }

    pub(super) fn read(&mut self, written: Written, board: Board) -> Reply {
        let read = written.read(&self.reader, board);
        self.seen += 1;
        self.has_illegal |= read.is_err();
        self.fitting.retain(|reader| written.read(reader, board).is_ok());
        if read == Err(IllegalReply::Unreadable) {
            self.unreadable += 1;
            self.first_unreadable.get_or_insert_with(|| (written.clone(), board));
        }
        Reply::from_reading(read, &written)
    }

    /// Reads a `move` field as `--save` writes it.
    pub(super) fn read_saved(&mut self, field: &str, board: Board) -> Reply {
        let Some(text) = field.strip_prefix(save::UNREADABLE) else {
            // The file keeps the cell, not what the agent wrote, so no other style can be tried.
            self.fitting.clear();
            self.seen += 1;
            return Reply::Text(field.to_owned()).read(board, &ReplyReader::default());
        };
        // A flag that was forgotten can still read a paid answer. A number that was off the board
        // stays so, since the file does not say how that run counted cells.
        let reply = self.read(Written::Whole(text.to_owned()), board);
        let has_flag = self.reader.has_pattern() || self.reader.cells().is_row_and_column();
        if has_flag && !save::may_be_cut(text) { reply } else { Reply::Text(text.to_owned()) }
    }

    /// If most replies are unreadable: the first of them, and a style that would read it.
    pub fn mostly_unreadable(&self) -> Option<(String, Option<CellStyle>)> {
        let (written, board) =
            self.first_unreadable.as_ref().filter(|_| 2 * self.unreadable > self.seen)?;
        let style = [CellStyle::RowCol, CellStyle::Index].into_iter().find(|&style| {
            written.read(&self.reader.in_style(style), *board) != Err(IllegalReply::Unreadable)
        });
        Some((written.to_string(), style))
    }

    /// A style in which the illegal replies would all have been legal.
    pub fn better_style(&self) -> Option<CellStyle> {
        self.fitting.first().filter(|_| self.has_illegal).map(ReplyReader::cells)
    }
}
