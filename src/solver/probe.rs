//! Single questions to the prover, for callers that ask many and need no whole analysis.

use std::iter;

use super::{
    Judgement, Lookup, Solver,
    prover::{CellMask, LineMap, Prover, Root, distances},
};
use crate::{
    rules::{Board, Cell, CellSet, Rules, Value, with_mask},
    search::budget::{Meter, Stop},
};

/// A move of a won position may take this part of the budget. One that needs more shows that the
/// whole position is hard, and there is no need to spend the rest to learn that.
const SHARES: u64 = 200;

/// The nodes of the first try at such a move, which are enough for a short run of threats.
const FIRST_EFFORT: u64 = 8;

/// Answers questions about the positions of one game, until its budget ends.
pub(crate) trait Probe {
    /// The value for the side to move.
    fn value(&mut self, board: Board) -> Result<Value, Stop>;

    /// Proves of every move whether it keeps `value`, which is that of the unfinished `board`.
    fn judge(&mut self, board: Board, value: Value) -> Result<Judgement, Stop>;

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

    /// Whether a move is a fastest win or a slowest loss, where the game is won or lost in `plies`.
    fn keeps_distance(
        &mut self,
        board: Board,
        cell: Cell,
        value: Value,
        plies: u32,
    ) -> Result<bool, Stop> {
        Ok(match value {
            Value::Win => self.ends_within(board.after(cell), Value::Loss, plies - 1)?,
            _ => plies == 1 || !self.ends_within(board.after(cell), Value::Win, plies - 2)?,
        })
    }
}

impl Probe for Lookup {
    fn value(&mut self, board: Board) -> Result<Value, Stop> {
        Ok(self.outcome(board).value())
    }

    fn judge(&mut self, board: Board, _: Value) -> Result<Judgement, Stop> {
        Ok(Lookup::judge(self, board))
    }

    fn ends_within(&mut self, board: Board, value: Value, plies: u32) -> Result<bool, Stop> {
        let outcome = self.outcome(board);
        Ok(outcome.value() == value && outcome.plies() <= Some(plies))
    }
}

struct Proving<'a, 'm, M: CellMask> {
    prover: Prover<'a, 'm, M>,
    nodes_per_move: u64,
}

impl<M: CellMask> Proving<'_, '_, M> {
    fn root(&mut self, board: Board) -> Result<Root, Stop> {
        let mut root = Root::new(self.prover.map, board);
        root.prove_value(&mut self.prover)?;
        Ok(root)
    }

    /// Whether a move wins. A wrong move is often far quicker to prove a loss than to prove no win,
    /// so the two questions take turns.
    fn wins(&mut self, board: Board, cell: Cell) -> Result<bool, Stop> {
        let (next, most) = (board.after(cell), self.nodes_per_move.max(FIRST_EFFORT));
        let efforts = iter::successors(Some(FIRST_EFFORT), |effort| effort.checked_mul(4));
        for effort in efforts.take_while(|&effort| effort <= most) {
            let mut can_win =
                |side| self.prover.capped(effort, |prover| prover.wins_within(next, side, u8::MAX));
            if can_win(next.turn()) == Some(true) {
                return Ok(false);
            }
            if let Some(wins) = can_win(board.turn()) {
                return Ok(wins);
            }
        }
        Err(Stop)
    }
}

impl<M: CellMask> Probe for Proving<'_, '_, M> {
    fn value(&mut self, board: Board) -> Result<Value, Stop> {
        match board.result() {
            Some(value) => Ok(value),
            None => self.root(board)?.best().and_then(|(_, worth)| worth.value()).ok_or(Stop),
        }
    }

    fn judge(&mut self, board: Board, value: Value) -> Result<Judgement, Stop> {
        let (legal, mut right) = (board.legal_moves(), CellSet::EMPTY);
        match value {
            Value::Loss => right = legal,
            Value::Draw => {
                let mut root = self.root(board)?;
                root.prove_every_move(&mut self.prover)?;
                let draws = root.candidates.iter().filter(|mv| mv.at_least == value);
                draws.for_each(|mv| right |= mv.alike);
            }
            Value::Win => {
                for cell in legal {
                    if self.wins(board, cell)? {
                        right.insert(cell);
                    }
                }
            }
        }
        Ok(Judgement { right, wrong: legal - right })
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
    /// Lets `work` ask about positions under `rules`.
    pub(crate) fn probe<T>(
        &self,
        rules: Rules,
        meter: &mut Meter,
        work: impl FnOnce(&mut dyn Probe) -> T,
    ) -> T {
        if let Some(mut lookup) = self.lookup(rules) {
            return work(&mut lookup);
        }
        let budget = self.budget;
        let nodes_per_move = budget.nodes.unwrap_or(u64::MAX) / SHARES;
        with_mask!(rules.size(), M => {
            let (map, memory) = (&LineMap::<M>::new(rules), self.knowledge.prover(rules, budget));
            let prover = Prover::new(map, &memory, budget.usable_threads(), meter);
            work(&mut Proving { prover, nodes_per_move })
        })
    }
}
