//! The exact grade of a policy: a player that gives a weight to every move.

use std::{error::Error, fmt, iter, mem};

use super::returns::{Layer, Returns, ranks};
use crate::{
    rules::{Board, Cell, Side, Value},
    solver::{Judgement, Table},
};

/// The most positions that a policy gets in one call.
const BATCH: usize = 1 << 16;

/// What a policy says about a batch of positions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Predictions {
    /// A weight for every cell of each position in turn. A move's chance is its share of the
    /// weight on legal moves, and the weights of taken cells are ignored.
    pub weights: Vec<f64>,
    /// Each position's value for the side to move, from -1 to 1, if the policy predicts that too.
    pub values: Option<Vec<f64>>,
}

/// A policy's [`Predictions`] cannot be graded. The message says why.
#[derive(Clone, Debug, PartialEq)]
pub struct InvalidPredictions(String);

impl fmt::Display for InvalidPredictions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for InvalidPredictions {}

/// How far a policy is from perfect play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PolicyReport {
    /// The mean chance of a move that keeps the value, over the positions whose moves differ in
    /// value. `None` if the game has no such position.
    pub accuracy: Option<f64>,
    /// The expected return, from -1 to 1, of the best play as X against the policy as O.
    pub best_response_x: f64,
    /// The same for the best play as O against the policy as X.
    pub best_response_o: f64,
    /// The mean squared error of the predicted values, if there were any.
    pub value_mse: Option<f64>,
}

impl PolicyReport {
    /// The sum of the two best responses. It is 0 for a policy that cannot be exploited.
    pub fn nash_conv(&self) -> f64 {
        self.best_response_x + self.best_response_o
    }
}

/// Grades a policy on every unfinished position of the games that `first` starts.
///
/// `policy` sees each position once, in batches of up to 65,536. Its first error ends the grading.
///
/// ```
/// use noughts::{Rules, Side, Table, training::{InvalidPredictions, Predictions, grade_policy}};
///
/// let table = Table::solve(Rules::CLASSIC)?;
/// let uniform = grade_policy(&table, Side::X, |boards| {
///     let weights = vec![1.0; boards.len() * 9];
///     Ok::<_, InvalidPredictions>(Predictions { weights, values: None })
/// })?;
/// assert!((uniform.best_response_x - 191.0 / 192.0).abs() < 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn grade_policy<E: From<InvalidPredictions>>(
    table: &Table,
    first: Side,
    mut policy: impl FnMut(&[Board]) -> Result<Predictions, E>,
) -> Result<PolicyReport, E> {
    let (rules, area) = (table.rules(), table.rules().size().area());
    let value_of = |board: Board| table.lookup(board.masks()).value();
    let (mut accuracy, mut squared_error) = (Mean::default(), Mean::default());
    // A position's returns follow from those of the next ply, so the walk goes back from the full
    // board, and holds only two plies.
    let ranks = ranks(area);
    let [mut this_ply, mut next_ply] = [area; 2].map(|ply| Layer::new(&ranks, area, ply));
    let fullest_first = (0..area).rev().flat_map(|ply| Table::positions_at(rules, first, ply));
    let mut unfinished = fullest_first.filter(|board| !board.is_over()).peekable();

    while unfinished.peek().is_some() {
        let boards: Vec<Board> = unfinished.by_ref().take(BATCH).collect();
        let predictions = policy(&boards)?;
        predictions.check(&boards, area)?;
        for (&board, weights) in iter::zip(&boards, predictions.weights.chunks(area)) {
            if board.ply() != this_ply.ply {
                next_ply = mem::replace(&mut this_ply, Layer::new(&ranks, area, board.ply()));
            }
            let total = total_weight(board, weights)?;
            let chance = |cell: Cell| weights[cell.index()] / total;
            this_ply.set(board, returns(board, chance, &next_ply));
            let moves = board.legal_moves().iter().map(|cell| (cell, -value_of(board.after(cell))));
            let moves = Judgement::new(value_of(board), moves);
            if moves.is_critical() {
                accuracy.add(moves.right.iter().map(chance).sum());
            }
        }
        for (&board, value) in iter::zip(&boards, predictions.values.iter().flatten()) {
            squared_error.add((value - number(value_of(board))).powi(2));
        }
    }

    let Returns { on_turn, off_turn } = this_ply.get(Board::new(rules, first));
    let (best_response_x, best_response_o) = first.first((on_turn, off_turn));
    let (accuracy, value_mse) = (accuracy.get(), squared_error.get());
    Ok(PolicyReport { accuracy, best_response_x, best_response_o, value_mse })
}

/// The best response takes its best move, and the policy each move with its `chance`.
fn returns(board: Board, chance: impl Fn(Cell) -> f64, next_ply: &Layer) -> Returns {
    let mut returns = Returns { on_turn: -1.0, off_turn: 0.0 };
    for cell in board.legal_moves() {
        let next = board.after(cell);
        let after = match next.result() {
            Some(value) => Returns { on_turn: number(value), off_turn: number(-value) },
            None => next_ply.get(next),
        };
        returns.on_turn = returns.on_turn.max(after.off_turn);
        returns.off_turn += chance(cell) * after.on_turn;
    }
    returns
}

impl Predictions {
    /// Checks that these answer `boards`, which have `area` cells each.
    fn check(&self, boards: &[Board], area: usize) -> Result<(), InvalidPredictions> {
        let weights = ("weights", self.weights.len(), boards.len() * area);
        let values = ("values", self.values.as_ref().map_or(boards.len(), Vec::len), boards.len());
        if let Some((what, found, due)) = [weights, values].iter().find(|it| it.1 != it.2) {
            let cause = format!("the policy gave {found} {what} for a batch that needs {due}");
            return Err(InvalidPredictions(cause));
        }
        match iter::zip(boards, self.values.iter().flatten()).find(|it| !it.1.is_finite()) {
            Some((board, value)) => Err(InvalidPredictions(format!(
                "the predicted value of {board} is {value}, which is not a finite number"
            ))),
            None => Ok(()),
        }
    }
}

/// The weight on the legal moves.
fn total_weight(board: Board, weights: &[f64]) -> Result<f64, InvalidPredictions> {
    let mut total = 0.0;
    for weight in board.legal_moves().iter().map(|cell| weights[cell.index()]) {
        total += weight;
        if weight < 0.0 || !total.is_finite() {
            return Err(InvalidPredictions(format!(
                "a legal move of {board} has the weight {weight:?}, but weights must be 0 or more, \
                 with a finite sum; logits need a softmax"
            )));
        }
    }
    let no_weight =
        || format!("every legal move of {board} has the weight 0, so none can be played");
    if total > 0.0 { Ok(total) } else { Err(InvalidPredictions(no_weight())) }
}

fn number(value: Value) -> f64 {
    f64::from(value as i8)
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, number: f64) {
        self.sum += number;
        self.count += 1;
    }

    fn get(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}
