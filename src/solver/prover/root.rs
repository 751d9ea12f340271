//! Shares the prover's effort among the moves of one position, and collects what it proves.

use std::cmp::Reverse;

use super::{Prover, moves::Moves, node::Node};
use crate::{
    Board, Cell, CellSet, Evaluation, Value,
    search::{Game, budget::Stop},
};

/// Nodes for the likeliest move in the first round. Each round doubles it.
const FIRST_EFFORT: u64 = 256;

/// Nodes for what is only nice to know once the value is proven: distances, and ties between moves.
const REFINEMENT_NODES: u64 = 250_000;

/// A move, and the range that its value is proven to lie in.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub cell: Cell,
    pub at_least: Value,
    pub at_most: Value,
    plies: Option<u32>,
}

impl Candidate {
    pub fn proven(self) -> Option<Evaluation> {
        (self.at_least == self.at_most)
            .then_some(Evaluation::Proven { value: self.at_least, plies: self.plies })
    }

    fn settle(&mut self, value: Value, plies: u32) {
        (self.at_least, self.at_most) = (value, value);
        self.plies = (value != Value::Draw).then_some(plies);
    }
}

/// An unfinished position.
pub struct Root {
    board: Board,
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
}

impl Root {
    pub fn new(board: Board) -> Self {
        let moves = Moves::new(&Node::new(board, board.turn()));
        let (mut rest, mut candidates) = (board.legal_moves().bits(), Vec::new());
        let likeliest = if board.rules().is_misere() { Moves::worst_of } else { Moves::best_of };
        while let Some(cell) = CellSet(likeliest(&moves, rest)).first() {
            rest ^= cell.bit();
            let mut candidate =
                Candidate { cell, at_least: Value::Loss, at_most: Value::Win, plies: None };
            if let Some(result) = board.after(cell).result() {
                candidate.settle(-result, 1);
            }
            candidates.push(candidate);
        }
        Self { board, candidates }
    }

    fn at_least(&self) -> Value {
        self.candidates.iter().map(|candidate| candidate.at_least).max().unwrap_or(Value::Loss)
    }

    /// The best move and its evaluation, once the position's value is proven.
    pub fn best(&self) -> Option<(Cell, Evaluation)> {
        let value = self.at_least();
        let is_proven = self.candidates.iter().all(|candidate| candidate.at_most <= value);
        let proven = self
            .candidates
            .iter()
            .filter_map(|candidate| Some((candidate.cell, candidate.proven()?)));
        proven
            .max_by_key(|&(cell, evaluation)| (evaluation.preference(), Reverse(cell)))
            .filter(|_| is_proven)
    }

    /// Proves the position's value, and which move is best.
    pub fn prove_best(&mut self, prover: &mut Prover) -> Result<(), Stop> {
        self.prove(prover, |root, _, value| value > root.at_least())?;
        prover.capped(REFINEMENT_NODES, |prover| match self.at_least() {
            Value::Draw => {
                self.prove(prover, |root, cell, _| root.best().is_some_and(|(best, _)| cell < best))
            }
            value => self.measure(prover, value, true),
        });
        Ok(())
    }

    /// Proves the value of every move.
    pub fn prove_all(&mut self, prover: &mut Prover) -> Result<(), Stop> {
        self.prove_best(prover)?;
        self.prove(prover, |_, _, _| true)?;
        for value in [Value::Win, Value::Loss] {
            prover.capped(2 * REFINEMENT_NODES, |prover| self.measure(prover, value, false));
        }
        Ok(())
    }

    /// Asks whether moves reach a value, for as long as `matters(self, move, value)` holds of any.
    ///
    /// No question may take all the time while an easier one waits, so they take turns.
    fn prove(
        &mut self,
        prover: &mut Prover,
        matters: impl Fn(&Self, Cell, Value) -> bool,
    ) -> Result<(), Stop> {
        let mover = self.board.turn();
        let mut effort = FIRST_EFFORT;
        loop {
            let mut waiting = 0;
            for at in 0..self.candidates.len() {
                let share = effort / (waiting + 1u64).pow(2);
                let mut is_waiting = false;
                for value in [Value::Win, Value::Draw] {
                    let Candidate { cell, at_least, at_most, .. } = self.candidates[at];
                    if at_least >= value || at_most < value || !matters(self, cell, value) {
                        continue;
                    }
                    prover.meter.check()?;
                    let next = self.board.after(cell);
                    let (reaches, below) = match value {
                        Value::Win => (prover.can_win(next, mover, share), Value::Draw),
                        _ => (prover.can_win(next, !mover, share).map(|loses| !loses), Value::Loss),
                    };
                    match reaches {
                        Some(true) => self.candidates[at].at_least = value,
                        Some(false) => self.candidates[at].at_most = below,
                        None => is_waiting = true,
                    }
                }
                waiting += u64::from(is_waiting);
            }
            if waiting == 0 {
                return Ok(());
            }
            effort = effort.saturating_mul(2);
        }
    }

    /// Finds the exact distance of the moves that win, or of those that lose, shortest first.
    /// A distance is set only when no move can have a shorter one that is still unknown.
    fn measure(&mut self, prover: &mut Prover, value: Value, only_best: bool) -> Result<(), Stop> {
        let winner = if value == Value::Win { self.board.turn() } else { !self.board.turn() };
        let could_reach =
            |candidate: &&mut Candidate| (candidate.at_least..=candidate.at_most).contains(&value);
        let mut candidates: Vec<&mut Candidate> =
            self.candidates.iter_mut().filter(could_reach).collect();
        candidates.sort_by_key(|candidate| candidate.cell);

        // The winner moves last, except in misère.
        let ends_on_own_move = (value == Value::Win) != self.board.rules().is_misere();
        for plies in
            (if ends_on_own_move { 1 } else { 2 }..=self.board.legal_moves().len() as u8).step_by(2)
        {
            for candidate in &mut candidates {
                if candidate.plies.is_none()
                    && prover.wins_within(self.board.after(candidate.cell), winner, plies - 1)?
                {
                    candidate.settle(value, plies.into());
                }
                if only_best && value == Value::Win && candidate.plies == Some(plies.into()) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
