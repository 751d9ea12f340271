//! Shares the prover's effort among the moves of one position, and collects what it proves.

use std::cmp::Reverse;

use super::{
    CellMask, Prover,
    lines::LineMap,
    moves::Moves,
    node::{ATTACKER, DEFENDER, Node},
};
use crate::{
    rules::{Board, Cell, CellSet, Value},
    search::{budget::Stop, evaluation::Evaluation},
    sort::sort_by_key,
};

/// Nodes for the likeliest move in the first round. Each round doubles it.
const FIRST_EFFORT: u64 = 1024;

/// Nodes that every move gets in each round, which refute the plainly bad ones.
const MIN_SHARE: u64 = 32;

/// Nodes for asking whether even a pass would be safe.
const PASS_NODES: u64 = 20_000;

/// A move, and the range that its value is proven to lie in.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub cell: Cell,
    /// `cell` and the higher cells that are the same move by a symmetry of the position.
    pub alike: CellSet,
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
    pub board: Board,
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
    /// The side to move is proven to win, though perhaps not yet by which move.
    is_won: bool,
}

impl Root {
    /// Settles what takes no search: a move that ends the game, allows a win at once, or forks.
    pub fn new<M: CellMask>(map: &LineMap<M>, board: Board) -> Self {
        let (node, is_misere) = (Node::new(map, board, board.turn()), board.rules().is_misere());
        let (moves, own) = (Moves::new(&node), node.survey(ATTACKER));
        let threatened = node.threats(DEFENDER);
        let forks = node.forks(&own, node.empty).fold(M::NONE, |forks, cell| forks | cell);
        let symmetries = Vec::from_iter(board.symmetries());

        let mut candidates = Vec::new();
        for cell in board.legal_moves() {
            let alike: CellSet = symmetries.iter().map(|by| by.map(cell)).collect();
            if alike.first() != Some(cell) {
                continue;
            }
            let mut candidate =
                Candidate { cell, alike, at_least: Value::Loss, at_most: Value::Win, plies: None };
            match board.after(cell).result() {
                Some(result) => candidate.settle(-result, 1),
                None if is_misere => {}
                None if !threatened.is_subset(cell.bit()) => candidate.settle(Value::Loss, 2),
                None if forks.meets(cell.bit()) && own.threats.is_empty() => {
                    candidate.settle(Value::Win, 3)
                }
                None => {}
            }
            candidates.push(candidate);
        }
        let sign = if is_misere { 1 } else { -1 };
        sort_by_key(&mut candidates, |&Candidate { cell, .. }| {
            (
                sign * i64::from(moves.weight(cell.bit())),
                board.rules().size().distance_from_centre(cell),
            )
        });
        Self { board, candidates, is_won: false }
    }

    fn at_least(&self) -> Value {
        let values = self.candidates.iter().map(|candidate| candidate.at_least);
        if self.is_won { Value::Win } else { values.max().unwrap_or(Value::Loss) }
    }

    /// The best move and its evaluation, once the position's value is proven.
    pub fn best(&self) -> Option<(Cell, Evaluation)> {
        let value = self.at_least();
        if self.candidates.iter().any(|candidate| candidate.at_most > value) {
            return None;
        }
        let reaching = self.candidates.iter().filter(|candidate| candidate.at_least == value);
        reaching
            .filter_map(|candidate| Some((candidate.cell, candidate.proven()?)))
            .max_by_key(|&(cell, evaluation)| (evaluation.preference(), Reverse(cell)))
    }

    /// Whether some move may win, and none is proven to.
    pub fn is_win_in_doubt(&self) -> bool {
        self.best().is_none() && self.candidates.iter().any(|mv| mv.at_most == Value::Win)
    }

    /// Proves the position's value, and finds a move that keeps it.
    pub fn prove_value(&mut self, prover: &mut Prover<impl CellMask>) -> Result<(), Stop> {
        // Asking whether any move wins spreads the effort evenly. On an empty board, where little
        // sets the moves apart, it pays to ask of the likeliest ones as well.
        self.prove(prover, |root, _, value| match value {
            Value::Win => (root.is_won || root.is_empty_and_normal()) && root.best().is_none(),
            _ => root.could_lose(),
        })
    }

    /// The first player cannot lose from the empty board: if the second had a winning strategy, the
    /// first could make any move and then follow it.
    fn could_lose(&self) -> bool {
        self.at_least() == Value::Loss && !self.is_empty_and_normal()
    }

    /// Sets the order in which moves are tested for a loss, the highest `rank` first. Once that is
    /// out of the question, the prover's own order is the better one for finding a win.
    pub fn prefer<R: Ord>(&mut self, rank: impl Fn(&Candidate) -> R) {
        if self.could_lose() {
            sort_by_key(&mut self.candidates, |candidate| Reverse(rank(candidate)));
        }
    }

    /// Once the value is proven, looks for the fastest win, the slowest loss or the lowest draw.
    pub fn refine_best(&mut self, prover: &mut Prover<impl CellMask>, nodes: u64) {
        prover.capped(nodes, |prover| match self.at_least() {
            Value::Draw => {
                self.prove(prover, |root, cell, _| root.best().is_some_and(|(best, _)| cell < best))
            }
            value => self.measure(prover, value, true),
        });
    }

    /// Once the position's value is proven, proves that of every move.
    pub fn prove_every_move(&mut self, prover: &mut Prover<impl CellMask>) -> Result<(), Stop> {
        // No move is worse than a pass, so one proof may serve for them all.
        let is_in_doubt = |candidate: &Candidate| {
            candidate.at_least == Value::Loss && candidate.proven().is_none()
        };
        if !self.board.rules().is_misere()
            && self.candidates.iter().any(is_in_doubt)
            && prover.loses_by_passing(self.board, PASS_NODES) == Some(false)
        {
            for candidate in &mut self.candidates {
                candidate.at_least = candidate.at_least.max(Value::Draw);
            }
        }
        self.prove(prover, |_, _, _| true)
    }

    /// Looks for the distance of every move that wins or loses.
    pub fn measure_every_move(&mut self, prover: &mut Prover<impl CellMask>, nodes: u64) {
        for value in [Value::Win, Value::Loss] {
            prover.capped(nodes, |prover| self.measure(prover, value, false));
        }
    }

    /// Asks whether moves reach a value, for as long as `matters(self, move, value)` holds of any.
    ///
    /// No question may take all the time while an easier one waits, so they take turns. The first
    /// move that is not refuted gets the most, since it is the one to play if nothing is proven.
    fn prove(
        &mut self,
        prover: &mut Prover<impl CellMask>,
        matters: impl Fn(&Self, Cell, Value) -> bool,
    ) -> Result<(), Stop> {
        let mover = self.board.turn();
        let mut effort = FIRST_EFFORT;
        loop {
            let is_win_open = !self.settle_whether_won(prover, effort / 3)?;
            let mut waiting = 0;
            for at in 0..self.candidates.len() {
                let share = effort / (waiting + 1u64).pow(3) + MIN_SHARE;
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
            if waiting == 0 && !is_win_open {
                return Ok(());
            }
            effort = effort.saturating_mul(2);
        }
    }

    /// Asks whether any move wins, which is cheaper than asking of each. Returns whether that is known.
    fn settle_whether_won(
        &mut self,
        prover: &mut Prover<impl CellMask>,
        effort: u64,
    ) -> Result<bool, Stop> {
        if self.at_least() == Value::Win {
            return Ok(true);
        }
        if self.candidates.iter().any(|candidate| candidate.at_most == Value::Win) {
            prover.meter.check()?;
            let Some(is_won) = prover.can_win(self.board, self.board.turn(), effort) else {
                return Ok(false);
            };
            self.is_won = is_won;
        }
        if !self.is_won {
            // If moving first on the empty board does not win, then moving on a board where the
            // opponent has a mark does not win either. So every opening draws.
            let is_drawn = self.is_empty_and_normal();
            for candidate in &mut self.candidates {
                candidate.at_most = candidate.at_most.min(Value::Draw);
                candidate.at_least = if is_drawn { Value::Draw } else { candidate.at_least };
            }
        }
        Ok(true)
    }

    fn is_empty_and_normal(&self) -> bool {
        self.board.ply() == 0 && !self.board.rules().is_misere()
    }

    /// Finds the exact distance of the moves that win, or of those that lose, shortest first.
    /// A distance is set only when no move can have a shorter one that is still unknown.
    fn measure(
        &mut self,
        prover: &mut Prover<impl CellMask>,
        value: Value,
        only_best: bool,
    ) -> Result<(), Stop> {
        let winner = if value == Value::Win { self.board.turn() } else { !self.board.turn() };
        let could_reach = |mv: &Candidate| (mv.at_least..=mv.at_most).contains(&value);
        let mut order = Vec::from_iter(0..self.candidates.len());
        order.retain(|&at| could_reach(&self.candidates[at]));
        sort_by_key(&mut order, |&at| self.candidates[at].cell);

        let lengths = distances(self.board, value).filter(|&plies| plies > 0);
        for plies in lengths.map_while(|plies| u8::try_from(plies).ok()) {
            for &at in &order {
                let candidate = &mut self.candidates[at];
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

/// The plies after which the side to move could have won, or lost. The winner moves last, except in
/// misère.
pub fn distances(board: Board, value: Value) -> impl Iterator<Item = u32> {
    let ends_on_own_move = (value == Value::Win) != board.rules().is_misere();
    (u32::from(ends_on_own_move)..=board.legal_moves().len() as u32).step_by(2)
}
