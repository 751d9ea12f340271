//! Each move's traps and refutation, from an analysis of the position that it leads to.

use std::cmp::Reverse;

use crate::{
    players::traps,
    rules::{Board, Cell, CellSet, Reason, Value},
    search::budget::Meter,
    solver::{Analysis, Evaluation, Scope, Solver},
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
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// How many other moves in `board` are unproven. Any of them may be a right move too.
    pub unproven_moves: usize,
    /// The move and what follows, as in [`Analysis::lines`]. It is there for the five best moves of
    /// an explanation, and in a review for the turning move and each blunder.
    pub line: Vec<Cell>,
    /// For a review's turning move, up to five moves that are not proven to lose, best first.
    pub safer: Vec<Cell>,
    /// In a review, a move that lasts at least four plies longer than this one, which loses.
    pub holds_longer: Option<Cell>,
    /// The best move in `board`.
    pub(super) best: Cell,
    /// The moves in `board` that are proven to give value away.
    pub(crate) wrong_moves: CellSet,
    /// The opponent's best reply, where it was looked for and proven.
    pub(super) reply: Option<Cell>,
}

impl ExplainedMove {
    /// `next` analyses the position after the move, or its canonical image.
    pub(super) fn new(analysis: &Analysis, cell: Cell, next: Option<&Analysis>) -> Self {
        let evaluation = analysis.evaluation_of(cell).expect("the move is legal");
        let after = analysis.answer().board().after(cell);
        let reply = next.and_then(|next| {
            let best = next.best_moves() & next.right_moves();
            let is_image = next.answer().board() != after;
            if is_image { after.canonical().1.inverse().map_set(best) } else { best }.first()
        });
        let traps = next.filter(|next| next.unproven() == 0).map(|it| it.judgement().wrong.len());
        Self {
            board: analysis.answer().board(),
            cell,
            before: analysis.value(),
            evaluation,
            right_moves: analysis.right_moves(),
            // An opponent who is lost has nothing to give away.
            traps: if evaluation.value() == Some(Value::Win) { Some(0) } else { traps },
            unproven_moves: analysis.unproven() - usize::from(evaluation.value().is_none()),
            line: Vec::new(),
            safer: Vec::new(),
            holds_longer: None,
            best: analysis.answer().best_move().unwrap_or(cell),
            wrong_moves: analysis.judgement().wrong,
            reply,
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

    /// The moves that are proven to win, if there are any and this is not one of them.
    pub fn missed(&self) -> Option<CellSet> {
        let misses = self.before == Some(Value::Win) && self.evaluation.value() != self.before;
        Some(self.right_moves).filter(|wins| misses && !wins.is_empty())
    }

    /// The opponent's best reply, if the move is a blunder.
    pub fn refutation(&self) -> Option<Cell> {
        self.blunder().and(self.reply)
    }

    /// Whether the values before and after the move are both proven.
    pub(crate) fn is_proven(&self) -> bool {
        self.before.is_some() && self.evaluation.value().is_some()
    }

    /// Whether it is not proven to keep the value.
    pub(super) fn is_in_question(&self) -> bool {
        !self.is_proven() || self.blunder().is_some()
    }

    /// Whether it is a blunder, or the turning move of a review.
    pub(crate) fn is_mistake(&self) -> bool {
        self.blunder().is_some() || !self.safer.is_empty()
    }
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
        let mut moves = explain_moves(&inquiry, &analysis, board.legal_moves(), &mut meter);
        moves.iter_mut().zip(analysis.lines()).for_each(|(mv, line)| mv.line.clone_from(line));
        Explanation { moves, analysis }
    }

    /// A move that [`Strategy::Tricky`](crate::Strategy::Tricky) would play, and why. `None` when
    /// the game is over. It keeps within the budget for one position.
    pub fn hint(&self, board: impl Into<Board>) -> Option<ExplainedMove> {
        let solver = self.to_depth(None);
        let (inquiry, mut meter) = solver.inquire();
        let analysis = inquiry.search_on(board.into(), Scope::EveryMove, &mut meter);
        let cells = traps::moves(analysis.answer(), analysis.best_moves(), &inquiry, &mut meter);
        let moves = explain_moves(&inquiry, &analysis, cells, &mut meter).into_iter();
        moves.min_by_key(|mv| Reverse((mv.traps.unwrap_or(0), mv.evaluation.preference())))
    }
}

/// Explains those moves of an analysis that are among `cells`, best first.
fn explain_moves(
    inquiry: &Solver,
    of: &Analysis,
    cells: CellSet,
    meter: &mut Meter,
) -> Vec<ExplainedMove> {
    let moves = of.moves().iter().filter(|&&(cell, _)| cells.contains(cell));
    // Symmetric moves share one search, which also makes sure that the same is known of them.
    let mut images = Vec::new();
    let places = Vec::from_iter(moves.map(|&(cell, worth)| {
        let image = of.answer().board().after(cell).canonical().0;
        // A win has no traps and no refutation, and an unproven move has had its search already.
        if matches!(worth.value(), Some(Value::Draw | Value::Loss)) && !images.contains(&image) {
            images.push(image);
        }
        (cell, images.iter().position(|&it| it == image))
    }));
    let next = inquiry.analyze_all(&images, meter);
    places
        .into_iter()
        .map(|(cell, at)| ExplainedMove::new(of, cell, at.map(|at| &next[at])))
        .collect()
}
