//! Writing and checking proof files.

use std::{fs::File, path::PathBuf};

use noughts::proof::{Proof, ProveError};
use pyo3::prelude::*;

use crate::{bad_input, engine::Engine, games::json};

#[pyfunction]
pub fn prove(py: Python<'_>, engine: &Engine, position: &str, path: PathBuf) -> PyResult<String> {
    if engine.options.depth.is_some() {
        return Err(bad_input("a proof goes to the end of the game, so it takes no depth="));
    }
    let board = engine.board(position)?;
    engine.run(py, |solver, _| match solver.prove(board, &path, |_| {}) {
        Ok(report) => json(&report),
        Err(ProveError::Io(error)) => Err(error.into()),
        Err(error) => Err(bad_input(format_args!("cannot write the proof to {path:?}: {error}"))),
    })
}

#[pyfunction]
pub fn check(py: Python<'_>, engine: &Engine, path: PathBuf) -> PyResult<String> {
    let mut file = File::open(&path)?;
    engine.run(py, |solver, _| {
        let proof = Proof::check_for(&mut file, &mut solver.clone()).map_err(|error| {
            let advice = if error.is_out_of_memory() { "; allow more with memory=" } else { "" };
            bad_input(format_args!("{error}{advice}"))
        });
        json(&proof?)
    })
}
