//! Perfect 3x3 play, from the table that `build.rs` writes.
//!
//! Each kind of answer has an array of its own, so the linker drops those that a program never asks for.

mod layout;

use core::iter;

use crate::rules::{Cell, CellSet, IllegalMove, Outcome, Position, Side};
use layout::{BUCKETS, SLOTS};

include!(concat!(env!("OUT_DIR"), "/table.rs"));

impl Position {
    /// How many positions the games that one side starts can reach, finished ones included.
    pub const COUNT: usize = KEYS.len();

    /// A `Position` is legal by construction, so the lookup cannot miss and compares no key.
    #[inline]
    const fn slot(self) -> usize {
        layout::slot(self.key(), &DISPLACEMENTS)
    }

    /// The first of the [best moves](Self::best_moves), or `None` when the game is over.
    #[inline]
    pub const fn best_move(self) -> Option<Cell> {
        Cell::numbered(BEST_MOVE[self.slot()])
    }

    /// Every move that has the highest value and, with it, the fastest win or the slowest loss.
    #[inline]
    pub const fn best_moves(self) -> CellSet {
        CellSet::from_bits(BEST_MOVES[self.slot()] as u64)
    }

    /// How perfect play ends, for the side to move.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        OUTCOME[self.slot()]
    }

    /// How perfect play ends for the side to move if it plays `cell`. The plies count that move.
    #[inline]
    pub const fn outcome_of(self, cell: Cell) -> Result<Outcome, IllegalMove> {
        match self.play(cell) {
            Ok(next) => Ok(next.outcome().before_move()),
            Err(error) => Err(error),
        }
    }

    /// The [best move](Self::best_move) for each side in turn, until the game ends.
    pub fn best_line(mut self) -> impl Iterator<Item = Cell> {
        iter::from_fn(move || {
            let cell = self.best_move()?;
            self = self.play(cell).ok()?;
            Some(cell)
        })
    }

    /// Every position of the games that `first` starts, in the order of their [`index`](Self::index).
    /// In reverse, each comes after all the positions that it can lead to.
    pub fn all(first: Side) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        KEYS.iter().map(move |&key| {
            Self::from_key(key, if key.count_ones().is_multiple_of(2) { first } else { !first })
        })
    }

    /// A number under [`COUNT`](Self::COUNT), for indexing a table of your own.
    ///
    /// It sees the board as the side to move does, so swapping X and O keeps the index. Positions
    /// are numbered by their count of marks, then by the opponent's mask, then by the mover's.
    /// That order will not change, so a table may be saved.
    ///
    /// ```
    /// use noughts::{Position, Side};
    ///
    /// // How many games go on from each position?
    /// let mut games = [0; Position::COUNT];
    /// for position in Position::all(Side::X).rev() {
    ///     let after = |cell| games[position.play(cell).unwrap().index()];
    ///     games[position.index()] = position.legal_moves().iter().map(after).sum::<u32>().max(1);
    /// }
    /// assert_eq!(games[Position::EMPTY.index()], 255_168);
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        INDEX[self.slot()] as usize
    }
}
