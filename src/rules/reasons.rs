//! What a move does to the lines on the board. Nothing here looks ahead.

use core::fmt;

use super::{Board, Cell, CellSet, Side};

/// Something that a move does. It prints as its name in JSON, such as `blocks_fork`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It completes a line.
    Win,
    /// It takes a cell that would complete the opponent's line.
    Block,
    /// It does not win, and exactly one cell would then complete the mover's line.
    Threat,
    /// It does not win, and two or more cells would then complete the mover's line.
    Fork,
    /// The opponent would have had a fork on this cell.
    BlocksFork,
    /// It completes a line in misère, and so loses. Misère has no other reason.
    CompletesLine,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Block => "block",
            Self::Threat => "threat",
            Self::Fork => "fork",
            Self::BlocksFork => "blocks_fork",
            Self::CompletesLine => "completes_line",
        })
    }
}

impl Board {
    /// The empty cells that would complete a line for `side`. A finished game has none.
    pub fn threats(self, side: Side) -> CellSet {
        self.rules().completing_cells(self.marks(side), self.legal_moves())
    }

    /// What playing `cell` does, in the order of [`Reason`]. An illegal move does nothing.
    ///
    /// ```
    /// use noughts::{Board, Cell, Position, explain::Reason};
    ///
    /// //  X . O
    /// //  . O .
    /// //  * . X      X blocks O's diagonal, and threatens both a2 and b3.
    /// let board = Board::from("X.O/.O./..X".parse::<Position>()?);
    /// assert!(board.reasons(Cell::new(6).unwrap()).eq([Reason::Block, Reason::Fork]));
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn reasons(self, cell: Cell) -> impl Iterator<Item = Reason> + Clone {
        let own = self.gain(self.turn(), cell);
        let denied = self.gain(!self.turn(), cell);
        let reasons = if self.rules().is_misere() {
            [(own == Some(Reason::Win)).then_some(Reason::CompletesLine), None, None, None]
        } else {
            [
                own.filter(|&own| own == Reason::Win),
                (denied == Some(Reason::Win)).then_some(Reason::Block),
                own.filter(|&own| own != Reason::Win),
                (denied == Some(Reason::Fork)).then_some(Reason::BlocksFork),
            ]
        };
        reasons.into_iter().flatten()
    }

    /// The win, fork or threat that a mark in `cell` would give `side`, whoever's turn it is.
    fn gain(self, side: Side, cell: Cell) -> Option<Reason> {
        if !self.legal_moves().contains(cell) {
            return None;
        }
        let marks = self.marks(side) | cell.into();
        if self.rules().has_line(marks) {
            return Some(Reason::Win);
        }
        let empty = self.legal_moves() - cell.into();
        match self.rules().completing_cells(marks, empty).len() {
            0 => None,
            1 => Some(Reason::Threat),
            _ => Some(Reason::Fork),
        }
    }
}
