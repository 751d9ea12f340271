//! What the solver says about a position.

use super::Judgement;
use crate::{
    rules::{Board, Cell, CellSet},
    search::evaluation::Evaluation,
};

/// How an answer was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Read from a complete table.
    Table,
    /// Searched.
    #[non_exhaustive]
    Search {
        /// Positions visited.
        nodes: u64,
    },
}

/// A position's worth and its best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) board: Board,
    pub(crate) evaluation: Evaluation,
    pub(crate) best: Option<Cell>,
    pub(crate) method: Method,
}

impl Answer {
    /// The position that was asked about.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The position's worth to the side to move.
    pub fn evaluation(&self) -> Evaluation {
        self.evaluation
    }

    /// The move with the highest value, then the fastest win or the slowest loss, then the lowest
    /// index, as far as these are proven. `None` when the game is over.
    pub fn best_move(&self) -> Option<Cell> {
        self.best
    }

    /// How the answer was found.
    pub fn method(&self) -> Method {
        self.method
    }
}

/// An [`Answer`] with the worth of every move, and the best line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(crate) answer: Answer,
    pub(crate) moves: Vec<(Cell, Evaluation)>,
    pub(crate) line: Vec<Cell>,
}

impl Analysis {
    /// The position's worth and its best move.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Every legal move and its worth to the side that plays it, best first.
    pub fn moves(&self) -> &[(Cell, Evaluation)] {
        &self.moves
    }

    /// The worth of one move, or `None` if it is not legal.
    pub fn evaluation_of(&self, cell: Cell) -> Option<Evaluation> {
        self.moves.iter().find(|&&(mv, _)| mv == cell).map(|&(_, evaluation)| evaluation)
    }

    /// Every move that is as good as the best one.
    pub fn best_moves(&self) -> CellSet {
        let best = self.moves.iter().take_while(|(_, evaluation)| *evaluation == self.moves[0].1);
        best.map(|&(cell, _)| cell).collect()
    }

    /// The moves that are proven to keep the position's value, slower wins included.
    ///
    /// ```
    /// let analysis = noughts::Solver::new().analyze("XX./OO./...".parse()?);
    /// assert!(analysis.is_critical() && analysis.right_moves().len() == 1);
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn right_moves(&self) -> CellSet {
        self.judgement().right
    }

    /// Whether some move is proven to give value away.
    pub fn is_critical(&self) -> bool {
        self.judgement().is_critical()
    }

    /// How many moves have only an estimate.
    pub(crate) fn unproven(&self) -> usize {
        self.moves.iter().filter(|(_, evaluation)| evaluation.value().is_none()).count()
    }

    pub(crate) fn judgement(&self) -> Judgement {
        let proven = self.moves.iter().filter_map(|&(cell, worth)| Some((cell, worth.value()?)));
        let value = self.answer.evaluation.value();
        value.map(|value| Judgement::new(value, proven)).unwrap_or_default()
    }

    /// The best move for each side in turn: to the end from a table, and from a search as far as it saw.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }
}
