//! One set of options, read once and kept for every call that has the same ones.

use std::sync::LazyLock;

use noughts::{Board, Options, Parser, Rules, Solver, log};
use pyo3::prelude::*;

use crate::{bad_input, bad_text, interrupt::Interrupt};

/// Every engine has a clone of this, so they share its tables and the prover's memory.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

#[pyclass(frozen)]
pub struct Engine {
    pub options: Options,
    pub parser: Parser,
    pub solver: Solver,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(texts: Vec<(String, String)>) -> PyResult<Self> {
        let mut options = Options::default();
        for (name, text) in texts {
            options.set(&name, &text).map_err(bad_input)?;
        }
        Ok(Self { options, parser: options.parser(), solver: options.solver(&SOLVER) })
    }

    /// The height and the width, in NumPy's order.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        let size = self.options.size.unwrap_or(Rules::CLASSIC.size());
        (size.height(), size.width())
    }
}

impl Engine {
    pub fn board(&self, position: &str) -> PyResult<Board> {
        log::read_position(position, &self.parser).map_err(bad_text)
    }

    pub fn start(&self) -> PyResult<Board> {
        self.parser.empty_board().map_err(bad_text)
    }

    /// As [`run`](Self::run), for one board. A lookup is over sooner than Ctrl-C could be set up.
    pub fn answer<T: Send>(
        &self,
        py: Python<'_>,
        position: &str,
        work: impl FnOnce(&Solver, Board) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let board = self.board(position)?;
        match self.solver.searches(board.rules()) {
            true => self.run(py, |solver, _| work(solver, board)),
            false => py.detach(|| work(&self.solver, board)),
        }
    }

    /// Does `work` with the GIL released, and with a solver that Ctrl-C stops.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Solver, &Interrupt) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| Interrupt::watch(&self.solver, work))
    }
}
