//! A built-in player. The Python side lets one thread use it at a time.

use noughts::{Agent, Cell};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::{
    arrays::{Batch, Rows},
    bad_input,
    engine::Engine,
    matches::agent,
    training::Array,
};

#[pyclass]
pub struct Player(Agent);

#[pymethods]
impl Player {
    #[new]
    fn new(py: Python<'_>, engine: &Engine, name: &str, seed: u64) -> PyResult<Self> {
        engine.run(py, |solver, _| agent(name, seed, &mut solver.clone()).map(Self))
    }

    /// The seed of a player that plays on as this one will.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn choose(
        &mut self,
        py: Python<'_>,
        engine: &Engine,
        position: &str,
    ) -> PyResult<Option<usize>> {
        let cell = engine.answer(py, position, |solver, board| {
            self.0.choose_on(board, solver).map_err(bad_input)
        })?;
        Ok(cell.map(Cell::index))
    }

    fn moves<'py>(
        &mut self,
        py: Python<'py>,
        engine: &Engine,
        rows: Rows<'py>,
    ) -> PyResult<Array<'py, i64>> {
        let batch = Batch::new(engine, &rows)?;
        let mut moves = Vec::with_capacity(batch.len);
        engine.run(py, |solver, interrupt| {
            batch.for_each(interrupt, |_, board| {
                let cell = self.0.choose_on(board, solver).map_err(bad_input)?;
                moves.push(cell.map_or(-1, |cell| cell.index() as i64));
                Ok(())
            })
        })?;
        Ok(PyArray1::from_vec(py, moves))
    }
}
