//! Opponents of every strength.

mod blocker;
#[cfg(feature = "std")]
mod roomy;
mod strategy;
#[cfg(feature = "std")]
mod traps;
pub(crate) mod tricky;

use fastrand::Rng;

use crate::rules::{Cell, CellSet, Outcome, Position};
#[cfg(feature = "std")]
use crate::{
    rules::{Board, Value},
    search::budget::Part,
    solver::{Scope, Solver, threats},
};
pub use strategy::{Strategy, StrategyError};

/// The levels search this much at most, so that they are quick and do not depend on the clock.
/// So does `perfect` when it looks for the equals of its best move.
#[cfg(feature = "std")]
const QUICK_NODES: u64 = 200_000;

/// A player that follows a [`Strategy`]. The same seed gives the same game, unless the clock cuts
/// a search short.
///
/// ```
/// use noughts::{Agent, Position, Status, Strategy};
///
/// let mut agent = Agent::new(Strategy::Perfect, 7);
/// let mut position = Position::EMPTY;
/// while let Some(cell) = agent.choose(position) {
///     position = position.play(cell)?;
/// }
/// assert_eq!(position.status(), Status::Draw);
/// # Ok::<(), noughts::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Agent {
    strategy: Strategy,
    rng: Rng,
}

impl Agent {
    /// A player whose random choices follow from `seed`.
    pub fn new(strategy: Strategy, seed: u64) -> Self {
        Self { strategy, rng: Rng::with_seed(seed) }
    }

    /// The seed of a new player that would play on from here exactly as this one will.
    pub fn seed(&self) -> u64 {
        self.rng.get_seed()
    }

    /// A move on 3x3, or `None` when the game is over. Needs no allocator.
    pub fn choose(&mut self, position: Position) -> Option<Cell> {
        let legal = position.legal_moves();
        let moves = match self.strategy {
            Strategy::Blocker => return blocker::choose(position.marks(!position.turn()), legal),
            Strategy::Tricky => {
                tricky::best_odds(position.into(), &|board| Position::pack(board).outcome())
            }
            _ => best_in_sight(legal, self.sight(), |cell| position.outcome_of(cell).ok()),
        };
        self.pick(moves)
    }

    /// A move on any board, or `None` when the game is over. `solver` supplies tables and the budget.
    #[cfg(feature = "std")]
    pub fn choose_on(
        &mut self,
        board: Board,
        solver: &Solver,
    ) -> Result<Option<Cell>, StrategyError> {
        self.strategy.check(board.rules())?;
        if let Some(position) = Position::from_board(board) {
            return Ok(self.choose(position));
        }
        let (legal, sight) = (board.legal_moves(), self.sight());
        let is_level = matches!(self.strategy, Strategy::Easy | Strategy::Medium | Strategy::Hard);
        if let Some(sight) = sight.filter(|_| is_level && threats::suits(board.rules()))
            && !board.is_over()
        {
            return Ok(self.pick(roomy::moves(board, sight, solver)));
        }
        if sight == Some(0) || board.is_over() {
            return Ok(self.pick(legal));
        }
        if self.strategy == Strategy::Tricky {
            return Ok(self.pick(tricky::moves(board, solver)));
        }
        if let Ok(table) = solver.table(board.rules()) {
            let outcome_of = |cell| table.outcome(board.after(cell)).map(Outcome::before_move);
            return Ok(self.pick(best_in_sight(legal, sight, outcome_of)));
        }

        let solver = solver.to_depth(sight);
        let level_budget = solver.budget.nodes(QUICK_NODES);
        Ok(self.pick(match self.strategy {
            Strategy::Perfect => proven_best(board, &solver),
            Strategy::Depth(_) => solver.search(board, Scope::EveryMove).best_moves(),
            _ => solver.budget(level_budget).search(board, Scope::EveryMove).best_moves(),
        }))
    }

    /// How many plies ahead to look on this move, or `None` for all the way.
    fn sight(&mut self) -> Option<u32> {
        let depths: &[u32] = match self.strategy {
            Strategy::Perfect | Strategy::Tricky | Strategy::Blocker => return None,
            Strategy::Depth(plies) => return Some(plies),
            Strategy::Random => &[0],
            Strategy::Easy => &[0, 1, 2],
            Strategy::Medium => &[1, 2, 2, 2, 4],
            Strategy::Hard => &[2, 6, 6, 6, 6],
        };
        Some(depths[self.below(depths.len())])
    }

    fn pick(&mut self, cells: CellSet) -> Option<Cell> {
        cells.iter().nth(self.below(cells.len().max(1)))
    }

    /// Drawn as a `u32`, so that a seed plays the same on every platform.
    fn below(&mut self, bound: usize) -> usize {
        self.rng.u32(..bound as u32) as usize
    }
}

/// The search's best move, and those that a quick look proves to be as good.
#[cfg(feature = "std")]
fn proven_best(board: Board, solver: &Solver) -> CellSet {
    let (inquiry, mut meter) = solver.inquire();
    let answer = inquiry.best(board, &mut meter);
    let mut cells = Vec::from_iter(answer.best_move());
    // Among losses of unknown length, some may be immediate.
    let is_comparable = match answer.evaluation().value() {
        Some(Value::Loss) => answer.evaluation().plies().is_some(),
        // The threat search keeps the proof of its own move, and might not find another's again.
        Some(Value::Win) if threats::suits(board.rules()) => answer.evaluation().plies().is_some(),
        value => value.is_some(),
    };
    if is_comparable {
        let analysis =
            meter.within(Part::nodes(QUICK_NODES), |meter| inquiry.analyze(board, meter));
        let equals = analysis.moves().iter().filter(|(_, worth)| *worth == answer.evaluation());
        cells.extend(equals.map(|&(cell, _)| cell));
    }
    cells.into_iter().collect()
}

/// The moves that look best when wins and losses over `sight` plies away look like draws.
fn best_in_sight(
    legal: CellSet,
    sight: Option<u32>,
    outcome_of: impl Fn(Cell) -> Option<Outcome>,
) -> CellSet {
    let is_seen = |outcome: &Outcome| sight.is_none() || outcome.plies() <= sight;
    let moves =
        legal.iter().map(|cell| (cell, outcome_of(cell).filter(is_seen).unwrap_or(Outcome::DRAW)));
    Outcome::best_of(moves).map_or(CellSet::EMPTY, |(_, cells)| cells)
}
