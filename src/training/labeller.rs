//! The answers to many positions of one game.

use std::fmt;

use crate::{
    rules::{Board, Cell, CellSet, Rules},
    solver::{Analysis, Answer, Evaluation, Judgement, Lookup, Method, Solver},
};

/// A position's answer, with all of its best moves and right moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The position, its worth and its first best move.
    pub answer: Answer,
    /// The moves with the highest value and, among those, the fastest win or the slowest loss.
    pub best_moves: CellSet,
    /// The moves that are proven to keep the value, a slower win or a faster loss included. Grading
    /// accepts any of these.
    pub right_moves: CellSet,
}

impl Label {
    fn from_analysis(analysis: &Analysis) -> Self {
        let (best_moves, right_moves) = (analysis.best_moves(), analysis.right_moves());
        Self { answer: *analysis.answer(), best_moves, right_moves }
    }
}

/// Answers many positions of one game, as [`Solver::analyze`] would but faster: it fetches the
/// game's table once, and skips the best line. A position with no table is searched.
///
/// ```
/// use noughts::{Board, Solver, Value, training::Labeller};
///
/// let board: Board = "XX./XO./.OO x".parse()?;
/// let labeller = Labeller::new(board.rules(), &Solver::new());
/// assert_eq!(labeller.label(board).best_moves.len(), 2);
/// let (cell, evaluation) = labeller.move_values(board)[1];
/// assert_eq!((cell.index(), evaluation.value()), (5, Some(Value::Loss)));
/// # Ok::<(), noughts::ParseError>(())
/// ```
pub struct Labeller {
    rules: Rules,
    lookup: Option<Lookup>,
    solver: Solver,
}

impl Labeller {
    /// A labeller that is fast for `rules`. `solver` supplies the table, or the budget of a search.
    pub fn new(rules: Rules, solver: &Solver) -> Self {
        Self { rules, lookup: solver.lookup(rules), solver: solver.clone() }
    }

    /// The position's worth and its best moves.
    #[inline(always)]
    pub fn label(&self, board: Board) -> Label {
        let Some(lookup) = self.lookup_for(board) else {
            return Label::from_analysis(&self.analyze(board));
        };
        let (outcome, mut best_moves) = (lookup.outcome(board), CellSet::EMPTY);
        let values = board.legal_moves().iter().map(|cell| {
            let worth = lookup.outcome_of(board, cell);
            if worth == outcome {
                best_moves.insert(cell);
            }
            (cell, worth.value())
        });
        let right_moves = Judgement::new(outcome.value(), values).right;
        let (evaluation, best) = (outcome.into(), best_moves.first());
        let answer = Answer { board, evaluation, best, method: Method::Table };
        Label { answer, best_moves, right_moves }
    }

    /// Every legal move and its worth to the side that plays it, lowest index first.
    pub fn move_values(&self, board: Board) -> Vec<(Cell, Evaluation)> {
        let Some(lookup) = self.lookup_for(board) else {
            let mut moves = self.analyze(board).moves;
            moves.sort_by_key(|&(cell, _)| cell);
            return moves;
        };
        lookup.moves(board)
    }

    fn analyze(&self, board: Board) -> Analysis {
        match self.solver.searches(board.rules()) {
            true => self.solver.search_moves(board),
            false => self.solver.analyze(board),
        }
    }

    #[inline(always)]
    fn lookup_for(&self, board: Board) -> Option<&Lookup> {
        self.lookup.as_ref().filter(|_| board.rules() == self.rules)
    }
}

impl fmt::Debug for Labeller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labeller").field("rules", &self.rules).finish_non_exhaustive()
    }
}
