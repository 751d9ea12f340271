//! Each move's traps and refutation, from an analysis of the position that it leads to.

use std::cmp::Reverse;

use super::Reason;
use crate::{
    players::traps,
    rules::{Board, Cell, CellSet, Value},
    search::budget::Meter,
    solver::{Analysis, Evaluation, Inquiry, Solver},
};

/// An [`Analysis`], and why each move is worth what it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    analysis: Analysis,
    moves: Vec<ExplainedMove>,
}

impl Explanation {
    /// The values, the best move and the best line.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Every legal move, best first.
    pub fn moves(&self) -> &[ExplainedMove] {
        &self.moves
    }
}

/// A legal move, with what it is worth and why. Values are for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExplainedMove {
    /// The position that the move is played in.
    pub board: Board,
    /// The move.
    pub cell: Cell,
    /// The value of `board`, if it is proven.
    pub before: Option<Value>,
    /// The move's worth.
    pub evaluation: Evaluation,
    /// The moves in `board` that are proven to keep its value.
    pub right_moves: CellSet,
    /// How many of the opponent's replies give its value away, if all of them are proven.
    pub traps: Option<usize>,
    /// The best move in `board`.
    pub(super) best: Cell,
    /// The moves in `board` that are proven to give value away.
    pub(super) wrong_moves: CellSet,
    /// The opponent's best reply, where it was looked for and proven.
    pub(super) reply: Option<Cell>,
}

impl ExplainedMove {
    pub(super) fn new(analysis: &Analysis, cell: Cell, replies: Replies) -> Self {
        let evaluation = analysis.evaluation_of(cell).expect("the move is legal");
        let before = value_of(analysis);
        Self {
            board: analysis.answer().board(),
            cell,
            before,
            evaluation,
            right_moves: analysis.right_moves(),
            // An opponent who is lost has nothing to give away.
            traps: if evaluation.value() == Some(Value::Win) { Some(0) } else { replies.mistakes },
            best: analysis.answer().best_move().unwrap_or(cell),
            wrong_moves: analysis.judgement().wrong,
            reply: replies.best.first(),
        }
    }

    /// What the move does to the lines on the board.
    pub fn reasons(&self) -> impl Iterator<Item = Reason> + Clone + use<> {
        self.board.reasons(self.cell)
    }

    /// The values before and after the move, if it is proven to give value away.
    pub fn blunder(&self) -> Option<(Value, Value)> {
        self.before.zip(self.evaluation.value()).filter(|(before, after)| after < before)
    }

    /// The opponent's best reply, if the move is a blunder.
    pub fn refutation(&self) -> Option<Cell> {
        self.blunder().and(self.reply)
    }

    /// Whether the values before and after the move are both proven.
    pub(super) fn is_proven(&self) -> bool {
        self.before.is_some() && self.evaluation.value().is_some()
    }
}

/// What is proven of the opponent's replies to a move. By default, nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Replies {
    best: CellSet,
    mistakes: Option<usize>,
}

impl Replies {
    pub(super) fn of(next: &Analysis) -> Self {
        if value_of(next).is_none() {
            return Self::default();
        }
        Self {
            best: next.best_moves(),
            mistakes: (next.unproven() == 0).then(|| next.judgement().wrong.len()),
        }
    }
}

fn value_of(analysis: &Analysis) -> Option<Value> {
    analysis.answer().evaluation().value()
}

impl Solver {
    /// The analysis of a position, with each move's reasons, traps and refutation.
    ///
    /// Where the position is searched, the opponent's replies get what is left of its budget.
    ///
    /// ```
    /// use noughts::{CellStyle, Parser, Solver};
    ///
    /// let explanation = Solver::new().explain(Parser::new().parse("X../.O./..X")?);
    /// let corner = explanation.moves().iter().find(|mv| mv.cell.index() == 2).unwrap();
    /// assert_eq!(corner.sentence(CellStyle::Name), "c1 loses in 4: X blocks at a3 and forks.");
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn explain(&self, board: impl Into<Board>) -> Explanation {
        let (board, (inquiry, mut meter)) = (board.into(), self.inquire());
        let analysis = inquiry.analyze_with_lines(board, &mut meter);
        let moves = inquiry.explain_moves(&analysis, board.legal_moves(), &mut meter);
        Explanation { moves, analysis }
    }

    /// A move that [`Strategy::Tricky`](crate::Strategy::Tricky) would play, and why. `None` when
    /// the game is over. It keeps within the budget for one position.
    pub fn hint(&self, board: impl Into<Board>) -> Option<ExplainedMove> {
        let solver = self.to_depth(None);
        let (inquiry, mut meter) = solver.inquire();
        let analysis = inquiry.analyze(board.into(), &mut meter);
        let cells =
            traps::moves_given(analysis.answer(), analysis.best_moves(), &inquiry, &mut meter);
        let moves = inquiry.explain_moves(&analysis, cells, &mut meter).into_iter();
        moves.min_by_key(|mv| Reverse((mv.traps.unwrap_or(0), mv.evaluation.preference())))
    }
}

impl Inquiry {
    /// Explains those moves of an analysis that are among `cells`, best first.
    fn explain_moves(
        &self,
        analysis: &Analysis,
        cells: CellSet,
        meter: &mut Meter,
    ) -> Vec<ExplainedMove> {
        let board = analysis.answer().board();
        let moves = analysis.moves().iter().filter(|&&(cell, _)| cells.contains(cell));
        // A win has no traps and no refutation, and an unproven move has had its search already.
        let followed = moves.clone().filter(|(_, evaluation)| {
            matches!(evaluation.value(), Some(Value::Draw | Value::Loss))
        });
        // Symmetric moves share one search, which also makes sure that the same is known of them.
        let mut images = Vec::new();
        for image in followed.map(|&(cell, _)| board.after(cell).canonical().0) {
            if !images.contains(&image) {
                images.push(image);
            }
        }
        let analyses = self.analyze_all(&images, meter);

        let explain = |&(cell, _): &(Cell, Evaluation)| {
            let (image, symmetry) = board.after(cell).canonical();
            let next = analyses.iter().find(|next| next.answer().board() == image);
            let replies = next.map(Replies::of).unwrap_or_default();
            let best = symmetry.inverse().map_set(replies.best);
            ExplainedMove::new(analysis, cell, Replies { best, ..replies })
        };
        moves.map(explain).collect()
    }
}
