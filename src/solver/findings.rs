//! What a search of either kind reports.

use std::cmp::Reverse;

use crate::{
    rules::{Cell, Value},
    search::evaluation::Evaluation,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    BestMove,
    EveryMove,
    EveryMoveAndLine,
}

pub struct Findings {
    pub evaluation: Evaluation,
    /// Best first. Not complete for [`Scope::BestMove`].
    pub moves: Vec<(Cell, Evaluation)>,
    pub line: Vec<Cell>,
}

impl Findings {
    /// For an unfinished position. Its evaluation is that of its best move, unless a move that is not
    /// proven could be better. Equal proofs are sorted by cell, and equal estimates keep their order.
    pub fn from_moves(mut moves: Vec<(Cell, Evaluation)>) -> Self {
        moves.sort_by_key(|&(cell, evaluation)| {
            (Reverse(evaluation.preference()), evaluation.value().map(|_| cell))
        });
        let unproven =
            moves.iter().map(|&(_, evaluation)| evaluation).find(|e| e.value().is_none());
        let evaluation = match (moves[0].1, unproven) {
            (
                Evaluation::Proven { value: Value::Draw, .. },
                Some(Evaluation::Estimate { depth, .. }),
            ) => Evaluation::Estimate { score: 0, depth },
            (best, _) => best,
        };
        Self { evaluation, line: vec![moves[0].0], moves }
    }

    /// Makes `cell` the move to play, if it is as good as the best. Of two losses of unknown length,
    /// one may be much harder to exploit.
    pub fn prefer(&mut self, cell: Cell) {
        if let Some(at) = self.moves.iter().position(|&mv| mv == (cell, self.moves[0].1)) {
            self.moves[..=at].rotate_right(1);
            self.line = vec![cell];
        }
    }
}
