//! Which positions of a game go into a data set.

use std::{iter, sync::Arc};

use super::{
    labeller::{Label, Labeller},
    sample::{self, MAX_MISSES},
};
use crate::{
    rules::{Board, Rules, Side, Value},
    solver::{Analysis, Budget, Lookup, Solver, Table, TooLargeForTable},
};

/// The budget for one position, unless the solver limits time or nodes itself. A limit on time
/// would make the sample depend on the machine's speed.
const DEFAULT_NODES: u64 = 2_000_000;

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
#[derive(Clone, Debug)]
#[must_use]
pub struct DataSet {
    start: Board,
    solver: Solver,
    unique: bool,
    critical: bool,
    sample: Option<usize>,
    seed: u64,
}

impl DataSet {
    /// Every position of the games that `first` starts.
    pub fn new(rules: Rules, first: Side) -> Self {
        Self {
            start: Board::new(rules, first),
            solver: Solver::new(),
            unique: false,
            critical: false,
            sample: None,
            seed: 0,
        }
    }

    /// The solver that supplies the table, or the budget for each position on a larger board. If
    /// that limits neither time nor nodes, a position gets two million nodes.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.to_depth(None), ..self }
    }

    /// Keeps only [canonical](Board::canonical) positions: one of each class of symmetric ones.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Keeps only positions whose moves differ in value.
    pub fn critical(self, critical: bool) -> Self {
        Self { critical, ..self }
    }

    /// Keeps this many distinct unfinished positions, or all that can be found if those are fewer.
    ///
    /// With a table, every position is equally likely. Without one, each is a random moment of a
    /// random game.
    pub fn sample(self, sample: impl Into<Option<usize>>) -> Self {
        Self { sample: sample.into(), ..self }
    }

    /// Chooses the sample. With the same seed, a larger sample includes a smaller one.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The unfinished positions. Nothing is searched, except to find critical ones.
    pub fn positions(&self) -> Stream<'_, Board> {
        Ok(match (self.table(), self.sample) {
            (Ok(table), None) => Box::new(self.unfinished(table)),
            (Ok(table), Some(size)) => {
                let total = self.unfinished(Arc::clone(&table)).count();
                let all = self.unfinished(table);
                Box::new(sample::from_list(all, total, size, self.seed).into_iter())
            }
            (Err(_), Some(size)) if self.critical => {
                Box::new(self.proven().take(size).map(|label| label.answer.board()))
            }
            (Err(_), Some(size)) => Box::new(self.drawn().take(size)),
            (Err(too_large), None) => return Err(too_large),
        })
    }

    /// The positions with their proven answers. Finished positions are included, except in a
    /// sample. A position that the budget cannot prove is replaced by another.
    pub fn labels(&self) -> Stream<'_, Label> {
        let boards = match (self.table(), self.sample) {
            (Err(_), Some(size)) => return Ok(Box::new(self.proven().take(size))),
            (Ok(table), None) => Box::new(self.listed(table)),
            _ => self.positions()?,
        };
        let labeller = Labeller::new(self.start.rules(), &self.solver);
        Ok(Box::new(boards.map(move |board| labeller.label(board))))
    }

    fn table(&self) -> Result<Arc<Table>, TooLargeForTable> {
        self.solver.table(self.start.rules())
    }

    fn listed(&self, table: Arc<Table>) -> impl Iterator<Item = Board> {
        let all = table.positions(self.start.turn());
        let lookup = Lookup::Solved(table);
        all.filter(|&board| self.is_kept_image(board))
            .filter(move |&board| !self.critical || lookup.judge(board).is_critical())
    }

    fn unfinished(&self, table: Arc<Table>) -> impl Iterator<Item = Board> {
        self.listed(table).filter(|board| !board.is_over())
    }

    fn drawn(&self) -> impl Iterator<Item = Board> {
        sample::from_random_games(self.start, self.seed).filter(|&board| self.is_kept_image(board))
    }

    fn proven(&self) -> impl Iterator<Item = Label> {
        let budget = match self.solver.budget {
            budget @ Budget { time: None, nodes: None, .. } => budget.nodes(DEFAULT_NODES),
            budget => budget,
        };
        let solver = self.solver.clone().budget(budget);
        let mut analyses = self.drawn().map(move |board| solver.analyze(board));
        iter::from_fn(move || {
            let kept = analyses.by_ref().take(MAX_MISSES).find(|analysis| {
                is_settled(analysis) && (!self.critical || analysis.is_critical())
            });
            kept.as_ref().map(Label::from_analysis)
        })
    }

    fn is_kept_image(&self, board: Board) -> bool {
        !self.unique || board.canonical().0 == board
    }
}

/// Whether every move's value is proven, and enough distances to tell which moves are best.
fn is_settled(analysis: &Analysis) -> bool {
    let best = analysis.answer().evaluation().value();
    analysis.moves().iter().all(|(_, evaluation)| match evaluation.value() {
        None => false,
        Some(Value::Draw) => true,
        value => value != best || evaluation.plies().is_some(),
    })
}
