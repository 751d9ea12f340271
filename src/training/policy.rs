//! The exact grade of a policy: a player that gives a weight to every move.

use std::mem;

use super::{
    predictions::{InvalidPredictions, Predictions},
    returns::{Layer, Ranks, Returns},
};
use crate::{
    rules::{Board, Side, Value},
    search::Game,
    solver::{Judgement, Table},
};

/// The most positions that a policy gets in one call.
const BATCH: usize = 1 << 16;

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
    let area = table.rules().size().area();
    let ranks = Ranks::new(area);
    let mut walk = Walk::new(table, &ranks);
    let fullest_first =
        (0..area).rev().flat_map(|ply| Table::positions_at(table.rules(), first, ply));
    let mut unfinished = fullest_first.filter(|board| !board.is_over()).peekable();
    while unfinished.peek().is_some() {
        let boards: Vec<Board> = unfinished.by_ref().take(BATCH).collect();
        let predictions = policy(&boards)?;
        predictions.check(&boards, area)?;
        for (&board, weights) in boards.iter().zip(predictions.weights.chunks(area)) {
            walk.add_weights(board, weights);
        }
        for (&board, &value) in boards.iter().zip(predictions.values.iter().flatten()) {
            walk.add_value(board, value);
        }
    }
    Ok(walk.report(first))
}

/// Works back from the full board to the empty one. A position's returns follow from those of the
/// next ply, so only two plies are ever held.
struct Walk<'a> {
    table: &'a Table,
    ranks: &'a Ranks,
    this_ply: Layer<'a>,
    next_ply: Layer<'a>,
    accuracy: Mean,
    squared_error: Mean,
}

impl<'a> Walk<'a> {
    fn new(table: &'a Table, ranks: &'a Ranks) -> Self {
        let area = table.rules().size().area();
        let [this_ply, next_ply] = [area; 2].map(|ply| Layer::new(ranks, area, ply));
        let (accuracy, squared_error) = Default::default();
        Self { table, ranks, this_ply, next_ply, accuracy, squared_error }
    }

    fn add_weights(&mut self, board: Board, weights: &[f64]) {
        if board.ply() != self.this_ply.ply() {
            let layer = Layer::new(self.ranks, weights.len(), board.ply());
            self.next_ply = mem::replace(&mut self.this_ply, layer);
        }
        let total: f64 = board.legal_moves().iter().map(|cell| weights[cell.index()]).sum();
        let mut returns = Returns { on_turn: -1.0, off_turn: 0.0 };
        for cell in board.legal_moves() {
            let (next, chance) = (board.after(cell), weights[cell.index()] / total);
            let after = match next.result() {
                Some(value) => Returns { on_turn: number(value), off_turn: number(-value) },
                None => self.next_ply.get(next),
            };
            returns.on_turn = returns.on_turn.max(after.off_turn);
            returns.off_turn += chance * after.on_turn;
        }
        self.this_ply.set(board, returns);
        let judgement = Judgement::solved(board, |board| self.value(board));
        if judgement.is_critical() {
            let chances = judgement.right.iter().map(|cell| weights[cell.index()] / total);
            self.accuracy.add(chances.sum());
        }
    }

    fn add_value(&mut self, board: Board, predicted: f64) {
        self.squared_error.add((predicted - number(self.value(board))).powi(2));
    }

    fn value(&self, board: Board) -> Value {
        self.table.lookup(board.masks()).value()
    }

    fn report(&self, first: Side) -> PolicyReport {
        let Returns { on_turn, off_turn } =
            self.this_ply.get(Board::new(self.table.rules(), first));
        let (best_response_x, best_response_o) = match first {
            Side::X => (on_turn, off_turn),
            Side::O => (off_turn, on_turn),
        };
        let (accuracy, value_mse) = (self.accuracy.get(), self.squared_error.get());
        PolicyReport { accuracy, best_response_x, best_response_o, value_mse }
    }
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
