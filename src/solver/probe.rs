//! Single questions to the prover, for callers that ask many and need no whole analysis.

use super::{
    Budget, Judgement, Solver,
    prover::{Grid, Prover, Root, Width},
};
use crate::{
    rules::{Board, Rules, Value, with_mask},
    search::budget::{Meter, Stop},
};

/// Answers questions about the positions of one game, until its budget ends.
pub(crate) trait Probe {
    /// The value of an unfinished position.
    fn value(&mut self, board: Board) -> Result<Value, Stop>;

    /// Proves every move of an unfinished position.
    fn judge(&mut self, board: Board) -> Result<Judgement, Stop>;

    /// Whether the side to move wins, or loses, within this many plies. `value` is not a draw.
    fn ends_within(&mut self, board: Board, value: Value, plies: u32) -> Result<bool, Stop>;

    /// The fewest plies in which the side to move wins, or loses, if they are at most `most`.
    fn distance(&mut self, board: Board, value: Value, most: u32) -> Result<Option<u32>, Stop> {
        for plies in distances(board, value).take_while(|&plies| plies <= most) {
            if self.ends_within(board, value, plies)? {
                return Ok(Some(plies));
            }
        }
        Ok(None)
    }
}

/// The plies after which the side to move could have won, or lost. The winner moves last, except in
/// misère.
fn distances(board: Board, value: Value) -> impl Iterator<Item = u32> {
    let ends_on_own_move = (value == Value::Win) != board.rules().is_misere();
    (u32::from(ends_on_own_move)..=board.legal_moves().len() as u32).step_by(2)
}

struct Proving<'a, 'm, M: Width> {
    grid: &'a Grid<M>,
    prover: Prover<'a, 'm, M>,
}

impl<M: Width> Proving<'_, '_, M> {
    fn root(&mut self, board: Board) -> Result<(Root, Value), Stop> {
        let mut root = Root::new(self.grid, board);
        root.prove_value(&mut self.prover)?;
        let value = root.best().and_then(|(_, evaluation)| evaluation.value());
        Ok((root, value.ok_or(Stop)?))
    }
}

impl<M: Width> Probe for Proving<'_, '_, M> {
    fn value(&mut self, board: Board) -> Result<Value, Stop> {
        Ok(self.root(board)?.1)
    }

    fn judge(&mut self, board: Board) -> Result<Judgement, Stop> {
        let (mut root, value) = self.root(board)?;
        root.prove_every_move(&mut self.prover)?;
        let moves = root
            .candidates
            .iter()
            .flat_map(|candidate| candidate.alike.iter().map(|cell| (cell, candidate.at_least)));
        Ok(Judgement::new(value, moves))
    }

    fn ends_within(&mut self, board: Board, value: Value, plies: u32) -> Result<bool, Stop> {
        let winner = if value == Value::Win { board.turn() } else { !board.turn() };
        match distances(board, value).take_while(|&distance| distance <= plies).last() {
            None | Some(0) => Ok(board.winner() == Some(winner)),
            Some(plies) => self.prover.wins_within(board, winner, plies.min(u8::MAX.into()) as u8),
        }
    }
}

impl Solver {
    /// Lets `work` ask about positions under `rules`, within one budget. Also gives the nodes spent.
    pub(crate) fn probe<T>(
        &self,
        rules: Rules,
        work: impl FnOnce(&mut dyn Probe) -> Result<T, Stop>,
    ) -> (Result<T, Stop>, u64) {
        let budget = self.limits();
        let threads = if budget.nodes.is_some() { 1 } else { budget.threads };
        let mut meter = self.meter(budget);
        let result = with_mask!(rules.size(), M => {
            let (grid, memory) = (&Grid::<M>::new(rules), self.memory(rules, budget));
            work(&mut Proving { grid, prover: Prover::new(grid, &memory, threads, &mut meter) })
        });
        (result, meter.nodes())
    }

    /// A meter that reports to this solver's observer, and heeds its signal to stop.
    pub(crate) fn meter(&self, budget: Budget) -> Meter<'_> {
        Meter::new(budget, self.observer.as_deref()).stop_on(self.stop.as_deref())
    }
}
