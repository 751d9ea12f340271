//! What is kept of the replies to one position.

use crate::{
    players::Reply,
    rules::{Cell, Value},
    solver::{Analysis, Evaluation, Judgement},
    sort::sort_by_key,
};

/// The replies are counted, so that repeats take no memory.
#[derive(Clone, Debug)]
pub struct Tally {
    pub analysis: Analysis,
    /// Each legal move that was played and how often, the worst first.
    pub moves: Vec<(Cell, usize)>,
    /// The first illegal reply, and how many there were.
    pub illegal: Option<(Reply, usize)>,
}

impl Tally {
    pub fn new(analysis: Analysis) -> Self {
        Self { analysis, moves: Vec::new(), illegal: None }
    }

    pub fn add(&mut self, reply: Reply) {
        match reply {
            Reply::Move(cell) if self.analysis.answer().board().legal_moves().contains(cell) => {
                match self.moves.iter_mut().find(|(played, _)| *played == cell) {
                    Some((_, times)) => *times += 1,
                    None => self.moves.push((cell, 1)),
                }
                let worth = |cell| self.analysis.evaluation_of(cell).map(Evaluation::preference);
                sort_by_key(&mut self.moves, |&(cell, _)| worth(cell));
            }
            illegal => self.illegal.get_or_insert((illegal, 0)).1 += 1,
        }
    }

    pub fn replies(&self) -> usize {
        let illegal = self.illegal.as_ref().map_or(0, |&(_, times)| times);
        illegal + self.moves.iter().map(|&(_, times)| times).sum::<usize>()
    }

    /// Takes each unproven move for a draw: it is worse than a proven win, and better than a loss.
    pub fn judgement(&self) -> Judgement {
        let moves = self.analysis.moves().iter();
        let moves = moves.map(|&(cell, worth)| (cell, worth.value().unwrap_or(Value::Draw)));
        Judgement::new(moves.clone().map(|it| it.1).max().unwrap_or(Value::Draw), moves)
    }

    /// The share of the replies that are right.
    pub fn right_share(&self) -> f64 {
        let right = self.judgement().right;
        let among = self.moves.iter().filter(|&&(cell, _)| right.contains(cell));
        among.map(|&(_, times)| times).sum::<usize>() as f64 / self.replies() as f64
    }
}
