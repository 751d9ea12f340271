//! Which positions of a game go into a data set.

use std::{iter, ops::RangeInclusive, sync::Arc};

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::{
    filter::{Filter, Label},
    sample, sieve,
};
use crate::{
    rules::{Board, Rules, Side, Value},
    solver::{Lookup, Solver, Table, TooLargeForTable, threats},
    sort::sort_by_key,
};

/// A sample ends after this many positions in a row that it has already.
const MOST_REPEATS: usize = 1000;

/// The stream of a data set's positions or labels.
type Stream<'a, T> = Result<Box<dyn Iterator<Item = T> + 'a>, TooLargeForTable>;

/// The positions of one game: all of them, or a filtered or random part.
///
/// A game with a [`Table`] gives its positions with the fewest marks first. A larger game can only
/// be [sampled](Self::sample).
///
/// ```
/// use noughts::{Rules, Side, training::DataSet};
///
/// let data = DataSet::new(Rules::CLASSIC, Side::X).unique(true);
/// assert_eq!(data.labels()?.count(), 765);
/// assert_eq!(data.positions()?.count(), 627);
/// assert_eq!(data.critical(true).positions()?.count(), 431);
/// # Ok::<(), noughts::TooLargeForTable>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DataSet {
    start: Board,
    solver: Solver,
    unique: bool,
    filter: Filter,
    sample: Option<usize>,
    seed: u64,
}

impl DataSet {
    /// Every position of the games that `first` starts.
    pub fn new(rules: Rules, first: Side) -> Self {
        Self { start: Board::new(rules, first), ..Self::default() }
    }

    /// The solver that supplies the table, or the budget for each position on a larger board. If
    /// that limits neither time nor nodes, a position gets 4,000 nodes on over 64 cells. On fewer it
    /// gets two million, or 20,000 in a search for a [`value`](Self::value), [`plies`](Self::plies) or
    /// [`right_moves`](Self::right_moves).
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.to_depth(None), ..self }
    }

    /// Keeps only [canonical](Board::canonical) positions: one of each class of symmetric ones.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Keeps only positions whose moves differ in value.
    pub fn critical(self, critical: bool) -> Self {
        Self { filter: Filter { critical, ..self.filter }, ..self }
    }

    /// Keeps only positions with this value for the side to move.
    pub fn value(self, value: impl Into<Option<Value>>) -> Self {
        Self { filter: Filter { value: value.into(), ..self.filter }, ..self }
    }

    /// Keeps only positions that perfect play wins or loses in this many moves by both sides.
    ///
    /// ```
    /// use noughts::{Rules, Side, Value, training::DataSet};
    ///
    /// // Wins in three moves, of which the first must be just right.
    /// let data = DataSet::new(Rules::new(7, 7, 4)?, Side::X).value(Value::Win).plies(5..=5);
    /// for label in data.right_moves(1).sample(3).labels()? {
    ///     assert_eq!(label.answer.evaluation().to_string(), "win in 5");
    ///     assert_eq!(label.right_moves.len(), 1);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plies(self, plies: impl Into<Option<RangeInclusive<u32>>>) -> Self {
        Self { filter: Filter { plies: plies.into(), ..self.filter }, ..self }
    }

    /// Keeps only unfinished positions in which at most this many moves keep the value.
    pub fn right_moves(self, most: impl Into<Option<usize>>) -> Self {
        Self { filter: Filter { most_right_moves: most.into(), ..self.filter }, ..self }
    }

    /// Keeps this many distinct unfinished positions, or all that can be found if those are fewer.
    ///
    /// With a table, every position is equally likely. Without one, each is a random moment of a
    /// game: a random game up to 64 cells, and beyond that one between two players that search.
    pub fn sample(self, sample: impl Into<Option<usize>>) -> Self {
        Self { sample: sample.into(), ..self }
    }

    /// Chooses the sample. With the same seed, a larger sample includes a smaller one.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The unfinished positions. Nothing is proven, unless a filter asks about values.
    pub fn positions(&self) -> Stream<'_, Board> {
        Ok(match (self.table(), self.sample) {
            (Ok(table), None) => Box::new(self.unfinished(table)),
            (Ok(table), Some(size)) => {
                let total = self.unfinished(Arc::clone(&table)).count();
                Box::new(sample::from_list(self.unfinished(table), total, size, self.seed))
            }
            (Err(_), Some(size)) if self.filter.admits_all() => Box::new(self.drawn().take(size)),
            (Err(_), Some(_)) => Box::new(self.labels()?.map(|label| label.answer.board())),
            (Err(too_large), None) => return Err(too_large),
        })
    }

    /// The positions with their proven answers. Finished positions are included, except in a
    /// sample. A position that the budget cannot prove is replaced by another.
    pub fn labels(&self) -> Stream<'_, Label> {
        let boards = match (self.table(), self.sample) {
            (Ok(table), None) => Box::new(self.listed(table)),
            (Err(_), Some(size)) => {
                let results = sieve::examine(self.drawn(), &self.filter, &self.solver);
                let is_roomy = threats::suits(self.start.rules());
                return Ok(Box::new(sieve::gather(results, is_roomy, &self.filter).take(size)));
            }
            _ => self.positions()?,
        };
        let lookup = Lookup::Solved(self.table()?);
        Ok(Box::new(boards.map(move |board| Label::look_up(board, &lookup))))
    }

    /// Like [`labels`](Self::labels), for positions of your own, under any rules. Each unfinished one
    /// is taken once: in order, or for a sample at random. Those that the budget cannot prove are
    /// left out.
    pub fn labels_among(&self, boards: Vec<Board>) -> impl Iterator<Item = Label> {
        let mut seen = FxHashSet::default();
        let images = boards.into_iter().map(|board| self.image(board));
        let mut boards = Vec::from_iter(images.filter(|&it| !it.is_over() && seen.insert(it)));
        if self.sample.is_some() {
            let mut rng = Rng::with_seed(self.seed);
            sort_by_key(&mut boards, |_| rng.u64(..));
        }
        let results = sieve::examine(boards.into_iter(), &self.filter, &self.solver);
        results.flatten().flatten().take(self.sample.unwrap_or(usize::MAX))
    }

    fn table(&self) -> Result<Arc<Table>, TooLargeForTable> {
        self.solver.table(self.start.rules())
    }

    fn listed(&self, table: Arc<Table>) -> impl Iterator<Item = Board> {
        let all = table.positions(self.start.turn());
        let lookup = Lookup::Solved(table);
        all.filter(|&board| !self.unique || self.image(board) == board)
            .filter(move |&board| self.filter.admits_all() || self.filter.admits(board, &lookup))
    }

    fn unfinished(&self, table: Arc<Table>) -> impl Iterator<Item = Board> {
        self.listed(table).filter(|board| !board.is_over())
    }

    /// Distinct positions from games.
    fn drawn(&self) -> impl Iterator<Item = Board> {
        let mut moments = sample::from_games(self.start, self.seed).map(|board| self.image(board));
        let mut seen = FxHashSet::default();
        iter::from_fn(move || moments.by_ref().take(MOST_REPEATS).find(|&it| seen.insert(it)))
    }

    fn image(&self, board: Board) -> Board {
        if self.unique { board.canonical().0 } else { board }
    }
}
