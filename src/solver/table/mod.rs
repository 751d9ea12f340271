//! Complete tables for boards up to 16 cells, solved at run time.

pub(crate) mod bits;
mod index;
mod solve;
mod stats;

use std::{error::Error, fmt, num::NonZeroUsize, thread};

use crate::rules::{Board, Cell, CellSet, Outcome, Rules, Side};
use index::Index;
pub use stats::{Counts, Stats};

/// The outcome of every position of one game, whoever starts. Threads can share it.
///
/// A [`Solver`](crate::Solver) makes and keeps these itself.
///
/// ```
/// use noughts::{Board, Rules, Side, Table};
///
/// let rules = Rules::new(4, 3, 3)?;
/// let outcome = Table::solve(rules)?.outcome(Board::new(rules, Side::X));
/// assert_eq!(outcome.unwrap().to_string(), "win in 7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table {
    rules: Rules,
    index: Index,
    outcomes: Vec<Outcome>,
}

impl Table {
    /// The most cells that a table covers.
    pub const MAX_CELLS: usize = 16;

    /// Solves a game on all the machine's cores.
    pub fn solve(rules: Rules) -> Result<Self, TooLargeForTable> {
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self::solve_with_threads(rules, cores)
    }

    /// Solves a game on at most this many threads, the caller's included. The table is the same.
    pub fn solve_with_threads(
        rules: Rules,
        threads: NonZeroUsize,
    ) -> Result<Self, TooLargeForTable> {
        if rules.size().area() > Self::MAX_CELLS {
            return Err(TooLargeForTable(rules));
        }
        let index = Index::new(rules.size());
        let outcomes = solve::solve(rules, &index, threads.get());
        Ok(Self { rules, index, outcomes })
    }

    /// The game that is solved.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How perfect play ends for the side to move, or `None` for a board under other rules.
    #[inline]
    pub fn outcome(&self, board: Board) -> Option<Outcome> {
        (board.rules() == self.rules).then(|| self.lookup(board.masks()))
    }

    /// Every move with the best outcome, or `None` for a board under other rules.
    pub fn best_moves(&self, board: Board) -> Option<CellSet> {
        let moves = board.legal_moves().iter().map(|cell| (cell, self.outcome_of(board, cell)));
        (board.rules() == self.rules).then(|| CellSet::best_of(moves))
    }

    /// Every position of the games that `first` starts, finished ones too, fewest marks first.
    pub fn positions(&self, first: Side) -> impl Iterator<Item = Board> + use<> {
        let rules = self.rules;
        (0..=rules.size().area()).flat_map(move |marks| Self::positions_at(rules, first, marks))
    }

    /// Those of the [`positions`](Self::positions) that have this many marks.
    pub(crate) fn positions_at(
        rules: Rules,
        first: Side,
        marks: usize,
    ) -> impl Iterator<Item = Board> {
        let area = rules.size().area();
        let turn = if marks.is_multiple_of(2) { first } else { !first };
        bits::with_count(area, marks).flat_map(move |occupied| {
            bits::with_count(marks, marks / 2).filter_map(move |split| {
                let mover = bits::deposit(split, occupied);
                let (x, o) = turn.first((mover.into(), (occupied ^ mover).into()));
                Board::from_marks(rules, CellSet::from_bits(x), CellSet::from_bits(o), turn).ok()
            })
        })
    }

    #[inline]
    pub(crate) fn lookup(&self, masks: (u64, u64)) -> Outcome {
        self.outcomes[self.index.slot(masks)]
    }

    /// The worth of a legal move to the side that plays it.
    #[inline]
    pub(super) fn outcome_of(&self, board: Board, cell: Cell) -> Outcome {
        let (mover, opponent) = board.masks();
        self.lookup((opponent, mover | cell.bit::<u64>())).before_move()
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// The board has over [`Table::MAX_CELLS`] cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLargeForTable(pub(crate) Rules);

impl fmt::Display for TooLargeForTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, limit) = (self.0.size(), Table::MAX_CELLS);
        write!(f, "a table covers at most {limit} cells, and {size} has {}", size.area())
    }
}

impl Error for TooLargeForTable {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_threads_gives_the_same_bytes() {
        for (width, height, k) in [(4, 4, 4), (4, 4, 3), (5, 3, 3), (2, 7, 4)] {
            for misere in [false, true] {
                let rules = Rules::new(width, height, k).unwrap().misere(misere);
                let [one, five] =
                    [1, 5].map(|n| Table::solve_with_threads(rules, n.try_into().unwrap()));
                assert!(one.unwrap().outcomes == five.unwrap().outcomes, "{rules}");
            }
        }
    }
}
