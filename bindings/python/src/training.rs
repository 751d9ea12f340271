//! The library's `training`, on arrays. Each result is flat, and gets its shape on the Python side.

use std::{hint::select_unpredictable, thread};

use noughts::{
    Cell, Evaluation, Options, Position, Rules, Side,
    training::{
        self, DataSet, InvalidPredictions, MAX_SAMPLE, Predictions, parse_plies, parse_value,
    },
};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::{
    arrays::{Batch, Digits, Rows},
    bad_input,
    engine::Engine,
};

pub type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// Which positions to keep: `unique`, `critical`, `value`, `plies` and `right_moves`.
#[derive(FromPyObject)]
pub struct Kind(bool, bool, Option<String>, Option<String>, Option<usize>);

#[pyfunction]
pub fn positions<'py>(
    py: Python<'py>,
    engine: &Engine,
    kind: Kind,
    sample: Option<usize>,
    seed: u64,
) -> PyResult<Array<'py, i8>> {
    let (start, digits) = (engine.start()?, Digits::of(engine)?);
    let Kind(unique, critical, value, plies, right_moves) = kind;
    let value = value.as_deref().map(parse_value).transpose();
    let value = value.map_err(|cause| bad_input(format_args!("value: {cause}")))?;
    let plies = plies.as_deref().map(parse_plies).transpose();
    let plies = plies.map_err(|cause| bad_input(format_args!("plies: {cause}")))?;
    check_sample(sample)?;
    let cells = engine.run(py, |solver, interrupt| {
        let data = DataSet::new(start.rules(), start.turn()).solver(solver.clone());
        let data = data.unique(unique).critical(critical).sample(sample).seed(seed);
        let data = data.value(value).plies(plies).right_moves(right_moves);
        let boards = data.positions().map_err(|error| {
            bad_input(format_args!("{error}; sample=N works on a board of any size"))
        })?;
        let mut cells = Vec::new();
        for board in boards {
            interrupt.check()?;
            digits.write(board, &mut cells);
        }
        Ok(cells)
    })?;
    Ok(PyArray1::from_vec(py, cells))
}

#[pyfunction]
pub fn canonical<'py>(
    py: Python<'py>,
    engine: &Engine,
    rows: Rows<'py>,
) -> PyResult<Array<'py, i8>> {
    let batch = Batch::new(engine, &rows)?;
    let mut cells = Vec::new();
    engine.run(py, |_, interrupt| {
        batch.for_each(interrupt, |_, board| {
            batch.digits.write(board.canonical().0, &mut cells);
            Ok(())
        })
    })?;
    Ok(PyArray1::from_vec(py, cells))
}

/// Values, and masks of best moves.
#[pyfunction]
pub fn evaluate<'py>(
    py: Python<'py>,
    engine: &Engine,
    rows: Rows<'py>,
) -> PyResult<(Array<'py, i8>, Array<'py, u16>)> {
    let batch = Batch::new(engine, &rows)?;
    let (mut values, mut masks) = (vec![0; batch.len], vec![0; batch.len]);
    engine.run(py, |solver, interrupt| {
        let table = solver.table(batch.start.rules()).map_err(|error| {
            bad_input(format_args!("{error}; move_values works on a board of any size"))
        })?;
        let Options { turn, first, .. } = engine.options;
        let is_classic = batch.start.rules() == Rules::CLASSIC && first.is_none();
        let label = |at, marks| -> PyResult<(i8, u16)> {
            let board = batch.board(at, marks)?;
            let value = table.outcome(board).map_or(0, |outcome| outcome.value() as i8);
            Ok((value, table.best_moves(board).unwrap_or_default().words()[0] as u16))
        };
        // A long batch of small boards repeats its positions, so each is checked and labelled once.
        let area = batch.start.rules().size().area();
        let repeats = area <= 9 && batch.len > Position::COUNT && !is_classic;
        let mut known = vec![None; if repeats { 1 << (2 * area) } else { 0 }];

        batch.for_each_unchecked(interrupt, |at, marks @ (x, o)| {
            let position = if is_classic { classic_position(marks, turn) } else { None };
            (values[at], masks[at]) = if let Some(position) = position {
                (position.outcome().value() as i8, position.best_moves().words()[0] as u16)
            } else {
                match known.get_mut((x << area | o) as usize) {
                    Some(Some(answer)) => *answer,
                    Some(unknown) => *unknown.insert(label(at, marks)?),
                    None => label(at, marks)?,
                }
            };
            Ok(())
        })
    })?;
    Ok((PyArray1::from_vec(py, values), PyArray1::from_vec(py, masks)))
}

/// A 3x3 position through the check of two `u16`s, with the mover as X. That check needs the side
/// to move, so this tries the one that a game started by X would have.
fn classic_position((x, o): (u64, u64), turn: Option<Side>) -> Option<Position> {
    let x_moves = turn.map_or((x | o).count_ones() % 2 == 0, |turn| turn == Side::X);
    let (mover, opponent) = select_unpredictable(x_moves, (x, o), (o, x));
    Position::from_bits(mover as u16, opponent as u16, Side::X).ok()
}

/// Values, legal, plies and proven.
type MoveValues<'py> = (Array<'py, i8>, Array<'py, bool>, Array<'py, i8>, Array<'py, bool>);

#[pyfunction]
pub fn move_values<'py>(
    py: Python<'py>,
    engine: &Engine,
    rows: Rows<'py>,
) -> PyResult<MoveValues<'py>> {
    let batch = Batch::new(engine, &rows)?;
    let area = batch.start.rules().size().area();
    let [mut values, mut plies] = [(); 2].map(|()| vec![0; batch.len * area]);
    let [mut legal, mut proven] = [(); 2].map(|()| vec![false; batch.len * area]);
    engine.run(py, |solver, interrupt| {
        let mut keep = |row: usize, moves: Vec<(Cell, Evaluation)>| {
            for (cell, evaluation) in moves {
                let at = row * area + cell.index();
                values[at] = evaluation.value().map_or(0, |value| value as i8);
                legal[at] = true;
                // A distance that an `int8` cannot hold counts as unknown.
                plies[at] = evaluation.plies().and_then(|plies| plies.try_into().ok()).unwrap_or(0);
                proven[at] = evaluation.value().is_some();
            }
        };
        let mut options = engine.options;
        options.threads = options.threads.or(thread::available_parallelism().ok().map(usize::from));
        let (rules, solver) = (batch.start.rules(), options.solver(solver));
        let mut waiting = Vec::new();
        batch.for_each(interrupt, |row, board| {
            match solver.shares(rules) {
                true => waiting.push((row, board)),
                false => keep(row, solver.move_values(board)),
            }
            Ok(())
        })?;
        solver.each(
            &waiting,
            |solver, &(_, board)| solver.move_values(board),
            |&(row, _), moves| interrupt.check().map(|()| keep(row, moves)),
        )
    })?;
    let [values, plies] = [values, plies].map(|numbers| PyArray1::from_vec(py, numbers));
    let [legal, proven] = [legal, proven].map(|flags| PyArray1::from_vec(py, flags));
    Ok((values, legal, plies, proven))
}

/// Accuracy, the best responses as X and as O, their sum, and the error of the values.
type PolicyFigures = (Option<f64>, (f64, f64), f64, Option<f64>);

/// `predict` maps the cells of many boards to their weights and, perhaps, their values.
#[pyfunction]
pub fn grade_policy(
    py: Python<'_>,
    engine: &Engine,
    predict: Py<PyAny>,
) -> PyResult<PolicyFigures> {
    let (start, digits) = (engine.start()?, Digits::of(engine)?);
    let report = engine.run(py, |solver, _| {
        let table = solver.table(start.rules()).map_err(bad_input)?;
        let report = training::grade_policy(&table, start.turn(), |boards| {
            let mut cells = Vec::new();
            boards.iter().for_each(|&board| digits.write(board, &mut cells));
            Python::attach(|py| call_policy(predict.bind(py), cells)).map_err(PolicyError)
        });
        report.map_err(|PolicyError(error)| error)
    })?;
    let best_responses = (report.best_response_x, report.best_response_o);
    Ok((report.accuracy, best_responses, report.nash_conv(), report.value_mse))
}

fn call_policy(predict: &Bound<'_, PyAny>, cells: Vec<i8>) -> PyResult<Predictions> {
    let returned = predict.call1((PyArray1::from_vec(predict.py(), cells),))?;
    let (weights, values): (PyReadonlyArray1<'_, f64>, Option<PyReadonlyArray1<'_, f64>>) =
        returned.extract()?;
    let values = values.map(|values| values.as_array().to_vec());
    Ok(Predictions { weights: weights.as_array().to_vec(), values })
}

/// An exception that the policy raised, or one about what it returned.
struct PolicyError(PyErr);

impl From<InvalidPredictions> for PolicyError {
    fn from(error: InvalidPredictions) -> Self {
        Self(bad_input(error))
    }
}

/// A sample is held in memory.
pub fn check_sample(sample: Option<usize>) -> PyResult<()> {
    match sample > Some(MAX_SAMPLE) {
        true => Err(bad_input(format_args!("sample must be at most {MAX_SAMPLE}"))),
        false => Ok(()),
    }
}
