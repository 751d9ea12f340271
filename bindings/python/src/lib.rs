//! The native half of the Python package. `python/noughts` gives it Python's types and defaults.

mod arrays;
mod board;
mod engine;
mod games;
mod interrupt;
mod matches;
mod player;
mod proofs;
mod training;

use std::fmt::Display;

use noughts::ParseError;
use pyo3::{exceptions::PyValueError, prelude::*};

fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// An option, as a Python caller writes it.
fn keyword(option: &str) -> String {
    format!("{option}=")
}

fn bad_text(error: ParseError) -> PyErr {
    bad_input(error.worded(keyword))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        board::Board,
        engine::Engine,
        games::{analyze, best_move, explain, grade, records, review},
        matches::play_match,
        player::Player,
        proofs::{check, prove},
        training::{canonical, evaluate, grade_policy, move_values, positions},
    };
}
