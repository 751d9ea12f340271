//! Chooses the moves against a player that are likeliest to make it lose.
//!
//! How far the player sees is unknown. But if it has escaped many traps that catch one who sees N
//! plies, it probably sees further, so those count for less and less, and play moves on to deeper ones.

use std::iter::zip;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::{
    players::traps::Trap,
    rules::{Board, Cell, CellSet, Value},
    solver::{Probe, Solver},
    sort::sort_by_key,
};

/// The search for each trap, beyond the tables. It counts nodes, so that a resumed run plays the
/// same games and finds its answers saved.
const NODES_PER_TRAP: u64 = 2000;

const SIGHTS: [u32; 6] = [0, 2, 4, 6, 8, 10];

/// The chance of a loss that is granted to every move, so that quiet moves get their turn.
const QUIET_CHANCE: f32 = 0.01;

pub struct Steering {
    solver: Solver,
    rng: Rng,
    choices: FxHashMap<Board, Vec<Choice>>,
    /// For each sight, how many times such a player would have fallen into the traps set so far.
    escapes: [f32; SIGHTS.len()],
}

#[derive(Clone)]
struct Choice {
    cell: Cell,
    odds: [f32; SIGHTS.len()],
    /// Each time that it is played adds one, so that the games spread over the openings.
    wear: f32,
}

impl Steering {
    pub fn new(solver: &Solver, seed: u64) -> Self {
        let (choices, escapes) = Default::default();
        Self { solver: solver.clone(), rng: Rng::with_seed(seed), choices, escapes }
    }

    /// The most promising of `cells`.
    pub fn choose(&mut self, board: Board, cells: CellSet) -> Option<Cell> {
        if cells.is_empty() {
            self.choices.remove(&board);
            return None;
        }
        let choices = self.choices.entry(board).or_insert_with(|| {
            let budget = self.solver.budget.nodes(NODES_PER_TRAP * cells.len() as u64);
            let solver = self.solver.clone().budget(budget);
            let (inquiry, mut meter) = solver.inquire();
            let mut choices =
                inquiry.probe(board.rules(), &mut meter, |it| choices(board, cells, it));
            sort_by_key(&mut choices, |_| self.rng.u32(..));
            choices
        });
        choices.retain(|choice| cells.contains(choice.cell));
        let promise = |choice: &Choice| {
            let chances =
                zip(choice.odds, self.escapes).map(|(odds, escapes)| odds / (1.0 + escapes));
            (QUIET_CHANCE + chances.fold(0.0, f32::max)) / choice.wear
        };
        let best = choices.iter_mut().max_by(|a, b| promise(a).total_cmp(&promise(b)))?;
        if best.wear == 1.0 {
            // If the player falls into this trap the search ends, so it counts as escaped already.
            zip(&mut self.escapes, best.odds).for_each(|(escapes, odds)| *escapes += odds);
        }
        best.wear += 1.0;
        Some(best.cell)
    }
}

fn choices(board: Board, cells: CellSet, probe: &mut dyn Probe) -> Vec<Choice> {
    let traps = Trap::set(board, cells, probe).into_iter();
    let choice = |trap: Trap| {
        // A player that is winning has further to fall, so such a move starts out worn.
        let is_winning = probe.ends_within(board.after(trap.cell), Value::Win, 12).unwrap_or(false);
        let odds = SIGHTS.map(|sight| trap.odds_against(sight) as f32 / Trap::CERTAIN as f32);
        Choice { cell: trap.cell, odds, wear: if is_winning { 4.0 } else { 1.0 } }
    };
    traps.map(choice).collect()
}
