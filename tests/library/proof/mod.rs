//! Proof files: writing them, refusing false ones, and playing from them.

mod bytes;
mod checking;
mod forgeries;
mod other_checkers;
mod playing;
mod writing;

use std::fs;

use noughts::{
    Board, Solver,
    proof::{Proof, ProofError},
};

fn file_for(board: Board) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let report = Solver::new().prove(board, &path, |_| {}).unwrap();
    let file = fs::read(path).unwrap();
    assert_eq!(report.bytes, file.len() as u64);
    assert_eq!(report.value, Some(check(&file).unwrap().value()), "{board:#}");
    file
}

fn check(file: &[u8]) -> Result<Proof, ProofError> {
    Proof::check(file, Proof::DEFAULT_MEMORY)
}
