//! Holds the checkers in Python and Lean to the same verdicts as the crate's.

use std::{fs, iter::zip, process::Command};

use noughts::{Board, Side, proof::Proof};

use super::{
    check,
    checking::{padded_proofs, spoilt_proofs, worked_example},
    file_for, forgeries,
};
use crate::rules;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Real, forged and spoilt files.
fn files() -> Vec<Vec<u8>> {
    let games = [rules(5, 5, 4), rules(6, 5, 4), rules(7, 7, 5), rules(4, 3, 3).misere(true)];
    let finished = ["XXX/OO./... o", "XOX/XOO/OXX o"].map(|text| text.parse().unwrap());
    let boards = games.map(|rules| Board::new(rules, Side::X)).into_iter().chain(finished);
    let forged = forgeries::all().into_iter().map(|forgery| forgery.file);
    boards
        .map(file_for)
        .chain(forged)
        .chain(spoilt_proofs(20))
        .chain(padded_proofs())
        .chain([worked_example()])
        .collect()
}

/// The checker prints a line for each file, which starts with its path and then its verdict.
fn assert_agrees(mut checker: Command, verdict_on: impl Fn(Proof) -> String) {
    let (files, folder) = (files(), tempfile::tempdir().unwrap());
    let paths = Vec::from_iter((0..files.len()).map(|name| folder.path().join(name.to_string())));
    zip(&paths, &files).for_each(|(path, file)| fs::write(path, file).unwrap());

    let output = checker.args(&paths).output().unwrap();
    let verdicts = String::from_utf8(output.stdout).unwrap();
    assert_eq!(verdicts.lines().count(), files.len(), "{}", output.stderr.escape_ascii());
    for ((path, file), verdict) in zip(zip(paths, files), verdicts.lines()) {
        let expected = check(&file).map_or("refused".into(), &verdict_on);
        let start = format!("{}: {expected}", path.display());
        assert!(verdict.starts_with(&start), "{verdict}, not {expected}, for {file:02x?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn the_second_checker_agrees() {
    let mut python = Command::new("python3");
    python.current_dir(ROOT).arg("examples/check_proof.py");
    assert_agrees(python, |proof| proof.value().to_string());
}

#[test]
#[ignore = "needs Lean"]
fn the_verified_checker_agrees() {
    let mut lake = Command::new("lake");
    lake.current_dir(format!("{ROOT}/verified")).args(["exe", "check"]);
    assert_agrees(lake, |proof| {
        let (board, value) = (proof.board(), proof.value());
        let (rules, turn, text) = (board.rules(), board.turn(), board.to_string());
        if rules.is_misere() {
            return "refused: misère".into();
        }
        let is_empty = board.legal_moves() == rules.size().cells();
        let rows = if is_empty { "the empty board" } else { text.split(' ').next().unwrap() };
        format!("{value} for {turn}, to move on {} with k={}, from {rows}", rules.size(), rules.k())
    });
}
