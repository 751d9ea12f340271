//! The native half of the Python package. `python/noughts` turns its text into Python values.

mod batch;
#[path = "../../options.rs"]
mod options;

use std::fmt::Display;

use noughts::{
    Agent, Board, Cell, CellStyle,
    grade::{Grader, Reply},
};
use pyo3::{exceptions::PyValueError, prelude::*};

use options::Options;

fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Answers positions under one set of options.
#[pyclass(frozen)]
struct Engine(Options);

impl Engine {
    fn board(&self, position: &str) -> PyResult<Board> {
        self.0.parser.parse(position).map_err(bad_input)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(options: &str) -> PyResult<Self> {
        Options::from_json(options).map(Self).map_err(bad_input)
    }

    fn best_move(&self, py: Python<'_>, position: &str) -> PyResult<Option<usize>> {
        let board = self.board(position)?;
        Ok(py.detach(|| self.0.solver.best(board)).best_move().map(Cell::index))
    }

    fn analyze(&self, py: Python<'_>, position: &str) -> PyResult<String> {
        let board = self.board(position)?;
        serde_json::to_string(&py.detach(|| self.0.solver.analyze(board))).map_err(bad_input)
    }

    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        boards: batch::Boards<'py>,
        digits: [i64; 3],
    ) -> PyResult<batch::Arrays<'py>> {
        batch::evaluate(py, &boards, digits, &self.0)
    }

    /// `agent` answers with text, which is read as the command line reads a program's.
    fn grade(
        &self,
        agent: &Bound<'_, PyAny>,
        repeat: usize,
        sample: Option<usize>,
        seed: u64,
    ) -> PyResult<String> {
        let start = self.0.parser.empty_board().map_err(bad_input)?;
        let grader = Grader::new(start.rules(), start.turn()).solver(self.0.solver.clone());
        let report = grader.repeat(repeat).sample(sample).seed(seed).try_grade(|board| {
            let text: String = agent.call1((board.to_string(),))?.extract()?;
            let cell = CellStyle::Index.parse(&text, board.rules().size());
            PyResult::Ok(cell.map_or(Reply::Unreadable(text), Reply::Move))
        })?;
        serde_json::to_string(&report).map_err(bad_input)
    }
}

#[pyclass]
struct Player(Agent);

#[pymethods]
impl Player {
    #[new]
    fn new(name: &str, seed: u64) -> PyResult<Self> {
        Ok(Self(Agent::new(name.parse().map_err(bad_input)?, seed)))
    }

    fn choose(
        &mut self,
        py: Python<'_>,
        engine: &Engine,
        position: &str,
    ) -> PyResult<Option<usize>> {
        let board = engine.board(position)?;
        let cell = py.detach(|| self.0.choose_on(board, &engine.0.solver));
        Ok(cell.map_err(bad_input)?.map(Cell::index))
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Engine, Player};
}
