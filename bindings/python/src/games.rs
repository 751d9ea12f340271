//! Single positions, whole games and the grade of an agent. Results are the library's JSON.

use noughts::{
    Board, Cell, CellStyle, ReplyReader, Solver,
    grade::Grader,
    log::{self, LogReader},
};
use pyo3::prelude::*;
use serde::Serialize;

use crate::{
    bad_input, bad_text,
    engine::Engine,
    interrupt::Interrupt,
    keyword,
    matches::{Function, exception},
    training::check_sample,
};

pub fn json(result: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(result).map_err(bad_input)
}

#[pyfunction]
pub fn best_move(py: Python<'_>, engine: &Engine, position: &str) -> PyResult<Option<usize>> {
    engine.answer(py, position, |solver, board| Ok(solver.best(board).best_move().map(Cell::index)))
}

#[pyfunction]
pub fn analyze(py: Python<'_>, engine: &Engine, position: &str) -> PyResult<String> {
    engine.answer(py, position, |solver, board| json(&solver.analyze(board)))
}

#[pyfunction]
pub fn explain(py: Python<'_>, engine: &Engine, position: &str) -> PyResult<String> {
    engine.answer(py, position, |solver, board| json(&solver.explain(board)))
}

/// How moves are written: the name of a style, and a pattern that finds the move in a reply.
#[derive(FromPyObject)]
pub struct Notation(String, Option<String>);

impl Notation {
    pub fn resolve(&self, board: Board) -> PyResult<(CellStyle, ReplyReader)> {
        let style: CellStyle = self.0.parse().map_err(bad_input)?;
        style.check(board).map_err(bad_text)?;
        let reader = match &self.1 {
            Some(pattern) => ReplyReader::new(style)
                .extract(pattern)
                .map_err(|error| bad_input(error.worded(keyword)))?,
            None => ReplyReader::new(style),
        };
        Ok((style, reader))
    }
}

#[derive(FromPyObject)]
pub enum Moves {
    Joined(String),
    Apart(Vec<String>),
}

#[pyfunction]
pub fn review(
    py: Python<'_>,
    engine: &Engine,
    position: &str,
    moves: Moves,
    notation: Notation,
) -> PyResult<String> {
    let start = engine.board(position)?;
    let (style, reader) = notation.resolve(start)?;
    engine.run(py, |solver, _| {
        json(&match &moves {
            // With no position of the caller's, the game may have one of its own.
            Moves::Joined(game) if position == "empty" => {
                let game = LogReader::new(engine.parser, reader.clone()).read(game);
                solver.review_log(&game.map_err(bad_text)?)
            }
            Moves::Joined(list) => solver.review_written(start, list, style).map_err(bad_text)?,
            Moves::Apart(replies) => {
                solver.review_replies(start, replies, |reply, board| reader.read(reply, board))
            }
        })
    })
}

#[pyfunction]
pub fn records(text: &str) -> Vec<&str> {
    log::records(text).collect()
}

/// Which questions `grade` asks: `repeat`, `sample`, `seed` and `exploit`.
#[derive(FromPyObject)]
pub struct Plan(usize, Option<usize>, u64, bool);

/// `agent` answers with text, which is read as the command line reads a program's.
#[pyfunction]
pub fn grade(
    py: Python<'_>,
    engine: &Engine,
    agent: Py<PyAny>,
    plan: Plan,
    notation: Notation,
) -> PyResult<String> {
    let (start, Plan(repeat, sample, seed, exploit)) = (engine.start()?, plan);
    check_sample(sample)?;
    let (_, reader) = notation.resolve(start)?;
    let work = |solver: &Solver, _: &Interrupt| {
        let grader = Grader::new(start.rules(), start.turn()).solver(solver.clone());
        let grader = grader.reader(reader.clone(), start.rows()).repeat(repeat);
        let (mut grader, player) = (grader.sample(sample).seed(seed), &mut Function(&agent));
        json(
            &if exploit { grader.try_exploit(player) } else { grader.try_grade(player) }
                .map_err(exception)?,
        )
    };
    // Between lookups the GIL is kept, since a busy thread would delay every question to get it back.
    match engine.solver.searches(start.rules()) {
        true => engine.run(py, work),
        false => Interrupt::watch(&engine.solver, work),
    }
}
