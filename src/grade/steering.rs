//! Chooses the moves against a player that are likeliest to make it lose.
//!
//! A move sets a trap if some of the player's replies would lose. The more of them lose, the better
//! the trap. But a player that has escaped a kind of trap many times probably sees it, so that kind
//! counts for less and less, and play moves on to deeper ones.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::{
    rules::{Board, Cell, CellSet, Value},
    solver::Solver,
};

/// The search for each trap, beyond the tables. It counts nodes, so that a resumed run plays the
/// same games and finds its answers saved.
const NODES_PER_TRAP: u64 = 2000;

/// The chance of a loss that is granted to every move, so that quiet moves get their turn.
const QUIET_CHANCE: f32 = 0.01;

/// A player that is winning has further to fall, so those positions count for this much.
const WINNING_WEIGHT: f32 = 0.25;

pub struct Steering {
    solver: Solver,
    rng: Rng,
    choices: FxHashMap<Board, Vec<Choice>>,
    /// For each kind of trap, how many times a random player would have fallen into those set so far.
    escapes: FxHashMap<Kind, f32>,
}

struct Choice {
    cell: Cell,
    kind: Kind,
    /// The share of the player's replies that are proven to lose.
    losing: f32,
    times_played: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    /// The player's value after its best reply, if that is proven.
    value: Option<Value>,
    /// How many plies ahead it must look to avoid every losing reply.
    depth: u32,
}

impl Steering {
    pub fn new(solver: &Solver, seed: u64) -> Self {
        Self {
            solver: solver.clone().budget(solver.budget.nodes(NODES_PER_TRAP)),
            rng: Rng::with_seed(seed),
            choices: FxHashMap::default(),
            escapes: FxHashMap::default(),
        }
    }

    /// The most promising of `cells`. A move that has been played here before counts for less, so
    /// that the games spread over the openings.
    pub fn choose(&mut self, board: Board, cells: CellSet) -> Option<Cell> {
        if cells.is_empty() {
            self.choices.remove(&board);
            return None;
        }
        let choices = self.choices.entry(board).or_insert_with(|| {
            let choices = cells.iter().map(|cell| Choice::new(board, cell, &self.solver));
            let mut choices: Vec<Choice> = choices.collect();
            choices.sort_by_cached_key(|_| self.rng.u32(..));
            choices
        });
        choices.retain(|choice| cells.contains(choice.cell));
        let promise = |choice: &Choice| choice.promise(self.escapes.get(&choice.kind));
        let best = choices.iter_mut().max_by(|a, b| promise(a).total_cmp(&promise(b)))?;
        if best.times_played == 0 {
            // If the player falls into this trap the search ends, so it counts as escaped already.
            *self.escapes.entry(best.kind).or_default() += best.losing;
        }
        best.times_played += 1;
        Some(best.cell)
    }
}

impl Choice {
    fn new(board: Board, cell: Cell, solver: &Solver) -> Self {
        let analysis = solver.analyze(board.after(cell));
        let replies = analysis.moves().iter().map(|&(_, evaluation)| evaluation);
        let losses = replies.filter(|evaluation| evaluation.value() == Some(Value::Loss));
        let depth = losses.clone().map(|loss| loss.plies().unwrap_or(u32::MAX)).max().unwrap_or(0);
        Self {
            cell,
            kind: Kind { value: analysis.answer().evaluation().value(), depth },
            losing: losses.count() as f32 / analysis.moves().len().max(1) as f32,
            times_played: 0,
        }
    }

    fn promise(&self, escapes: Option<&f32>) -> f32 {
        let weight = match self.kind.value {
            Some(Value::Loss) => return f32::INFINITY,
            Some(Value::Win) => WINNING_WEIGHT,
            _ => 1.0,
        };
        let chance = QUIET_CHANCE + self.losing / (1.0 + escapes.unwrap_or(&0.0));
        weight * chance / (1 + self.times_played) as f32
    }
}
