//! What a command wants from a stream, and what its flags say about it.

use crate::{log::LogReader, notation::Key};

#[derive(Default)]
pub struct Request {
    /// `Position` for positions alone, `Move` for positions with a move each, or `Moves` for games.
    pub wanted: Key,
    pub kind: Option<Kind>,
    pub reader: LogReader,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Lines,
    Table,
    Grids,
}

impl Request {
    pub fn has_columns(&self) -> bool {
        !self.reader.columns.0.is_empty()
    }

    /// Whether more is wanted than the position that a whole text is.
    pub fn needs_fields(&self) -> bool {
        self.wanted != Key::Position || self.needs_table()
    }

    /// Whether a line with no columns or keys cannot be what is wanted.
    pub fn needs_table(&self) -> bool {
        self.kind == Some(Kind::Table) || self.wanted == Key::Move || self.has_columns()
    }
}
