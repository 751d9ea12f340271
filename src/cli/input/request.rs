//! What a command wants from a stream, and what its flags say about it.

use clap::ValueEnum;

use crate::{Parser, ReplyReader, log::columns::Columns};

#[derive(Clone, Default)]
pub struct Request {
    pub wanted: Wanted,
    pub parser: Parser,
    pub kind: Option<Kind>,
    pub columns: Columns,
}

#[derive(Clone, Default)]
pub enum Wanted {
    #[default]
    Positions,
    /// Positions with a move each.
    Answers,
    /// With the reader of their moves, which tells a header from a game.
    Games(ReplyReader),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    Lines,
    Table,
    Grids,
}

impl Request {
    pub fn wants_positions(&self) -> bool {
        matches!(self.wanted, Wanted::Positions)
    }

    pub fn wants_games(&self) -> bool {
        matches!(self.wanted, Wanted::Games(_))
    }

    pub fn has_columns(&self) -> bool {
        !self.columns.0.is_empty()
    }

    /// Whether more is wanted than the position that a whole text is.
    pub fn needs_fields(&self) -> bool {
        !self.wants_positions() || self.has_columns()
    }

    /// Whether a line with no columns or keys cannot be what is wanted.
    pub fn needs_table(&self) -> bool {
        self.kind == Some(Kind::Table)
            || matches!(self.wanted, Wanted::Answers)
            || self.has_columns()
    }
}
