//! What the solver says about a position.

use std::cmp::Reverse;

use super::Judgement;
use crate::{
    rules::{Board, Cell, CellSet, Value},
    search::evaluation::Evaluation,
    sort::sort_by_key,
};

/// How much a search is to find out.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// The position's value, and any move that keeps it.
    Value,
    /// Also the fastest win, the slowest loss or the lowest draw.
    BestMove,
    EveryMove,
}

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

/// An [`Answer`] with the worth of every move, and the lines of the best ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(crate) answer: Answer,
    pub(crate) moves: Vec<(Cell, Evaluation)>,
    /// Until they are played out, only what the search has seen of some unproven moves.
    pub(super) lines: Vec<Vec<Cell>>,
    pub(super) defences: Vec<(Cell, Cell)>,
}

impl Analysis {
    /// `evaluation` stands if it is proven, or if there are no `moves` to go by.
    pub(super) fn new(
        board: Board,
        evaluation: Evaluation,
        moves: Vec<(Cell, Evaluation)>,
    ) -> Self {
        let answer = Answer { board, evaluation, best: None, method: Method::Table };
        let mut analysis = Self { answer, moves, lines: Vec::new(), defences: Vec::new() };
        analysis.rank();
        analysis
    }

    /// Takes in what is proven elsewhere of the position and its moves.
    pub(crate) fn learn(&mut self, worth: Evaluation, moves: &[(Cell, Evaluation)]) {
        let improve = |known: &mut Evaluation, news: Evaluation| {
            let certainty = |it: Evaluation| (it.value().is_some(), it.plies().is_some());
            *known = if certainty(news) > certainty(*known) { news } else { *known };
        };
        improve(&mut self.answer.evaluation, worth);
        for (cell, known) in &mut self.moves {
            moves.iter().filter(|mv| mv.0 == *cell).for_each(|mv| improve(known, mv.1));
            if self.answer.evaluation.value() == Some(Value::Loss) {
                improve(known, Evaluation::Proven { value: Value::Loss, plies: None });
            }
        }
        let was_proven = self.answer.evaluation.value().is_some();
        self.rank();
        // A move that is not measured could be faster than those that are.
        if let (Evaluation::Proven { plies, .. }, false) = (&mut self.answer.evaluation, was_proven)
        {
            *plies = None;
        }
    }

    /// Sorts the moves: those that are proven equal by cell, while others keep the search's order.
    /// An unproven position gets the worth of the best, unless an unproven one could be better.
    fn rank(&mut self) {
        sort_by_key(&mut self.moves, |&(cell, worth)| {
            let is_exact = worth.plies().is_some() || worth.value() == Some(Value::Draw);
            (Reverse(worth.preference()), is_exact.then_some(cell))
        });
        let Some(&(cell, best)) = self.moves.first() else { return };
        let unproven = self.moves.iter().find(|(_, worth)| worth.value().is_none());
        self.answer.best = Some(cell);
        self.answer.evaluation = match (best.value(), unproven) {
            _ if self.answer.evaluation.value().is_some() => return,
            (Some(Value::Draw), Some(&(_, Evaluation::Estimate { depth, .. }))) => {
                Evaluation::Estimate { score: 0, depth }
            }
            _ => best,
        };
    }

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
    /// let analysis = noughts::Solver::new().analyze("XX./OO./...".parse::<noughts::Position>()?);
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

    pub(crate) fn value(&self) -> Option<Value> {
        self.answer.evaluation.value()
    }

    /// How many moves have only an estimate.
    pub(crate) fn unproven(&self) -> usize {
        self.moves.iter().filter(|(_, evaluation)| evaluation.value().is_none()).count()
    }

    pub(crate) fn judgement(&self) -> Judgement {
        let proven = self.moves.iter().filter_map(|&(cell, worth)| Some((cell, worth.value()?)));
        self.value().map(|value| Judgement::new(value, proven)).unwrap_or_default()
    }

    /// The best move's line.
    pub fn line(&self) -> &[Cell] {
        self.lines.first().map_or(&[], Vec::as_slice)
    }

    /// A line for each of the five best moves, which starts with that move.
    ///
    /// After a move that is proven to win or lose, it is a whole game in which the loser resists as
    /// long as the search can tell. After an unproven move, it is the line that was searched most.
    pub fn lines(&self) -> &[Vec<Cell>] {
        &self.lines
    }

    /// Where a search has proven a win or a loss, up to eight defences that take real work, each
    /// with its answer, the hardest first. In a won position, they are replies to the best move.
    pub fn defences(&self) -> &[(Cell, Cell)] {
        &self.defences
    }
}
