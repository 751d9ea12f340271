//! Writing and checking proof files.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use noughts::proof::{Proof, ProveError};
use pyo3::prelude::*;

use crate::{bad_input, engine::Engine, games::json, interrupt::Interrupt};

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
    let file = File::open(&path)?;
    let memory =
        engine.options.memory.map_or(Proof::DEFAULT_MEMORY, |mib| mib.saturating_mul(1 << 20));
    engine.run(py, |_, interrupt| {
        let mut reader = Interruptible { file, interrupt, raised: None };
        let proof = Proof::check(&mut reader, memory).map_err(|error| {
            let advice = if error.is_out_of_memory() { "; allow more with memory=" } else { "" };
            reader.raised.unwrap_or_else(|| bad_input(format_args!("{error}{advice}")))
        });
        json(&proof?)
    })
}

/// A file whose reading Ctrl-C ends.
struct Interruptible<'a> {
    file: File,
    interrupt: &'a Interrupt,
    raised: Option<PyErr>,
}

impl Read for Interruptible<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.raised = self.interrupt.check().err();
        if self.raised.is_some() {
            Err(io::ErrorKind::Other.into())
        } else {
            self.file.read(buffer)
        }
    }
}
