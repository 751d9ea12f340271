use std::{
    io::{self, Read},
    sync::Arc,
};

use fastrand::Rng;
use noughts::{Board, Budget, Side, Solver, Value, proof::Proof};

use super::{bytes, check, file_for, forgeries};
use crate::{games::random_position, grid_of, oracle_for, rules};

fn truth(board: Board) -> i32 {
    match board.legal_moves().len() {
        ..=14 => oracle_for(board.rules()).truth(&grid_of(board)).0,
        _ => Solver::new().best(board).evaluation().value().unwrap() as i32,
    }
}

#[test]
fn a_proof_that_breaks_one_rule_is_refused() {
    for forgery in forgeries::all() {
        let (rule, board) = (forgery.rule, forgery.board);
        assert_ne!(truth(board), forgery.value as i32, "{rule}: the forgery is of a true value");
        let error = check(&forgery.file).expect_err(rule).to_string();
        assert!(error.contains(forgery.refusal), "{rule}: {error}");
    }
}

/// Real proofs with a few bytes changed under new checksums, or offered for another position.
pub fn spoilt_proofs(each: usize) -> Vec<Vec<u8>> {
    let (mut rng, mut files) = (Rng::with_seed(0), Vec::new());
    for rules in [rules(3, 3, 3), rules(4, 3, 3), rules(4, 2, 3), rules(3, 3, 3).misere(true)] {
        for plies in 0..6 {
            let real = bytes::contents(&file_for(random_position(rules, Side::X, plies, &mut rng)));
            for _ in 0..each {
                let mut contents = real.clone();
                if rng.bool() {
                    contents[0] = bytes::game(random_position(
                        rules,
                        Side::X,
                        plies + rng.usize(..3),
                        &mut rng,
                    ));
                }
                for _ in 0..rng.usize(..3) {
                    let content = &mut contents[rng.usize(1..real.len())];
                    let at = rng.usize(..content.len());
                    content[at] = rng.u8(..12);
                }
                files.push(bytes::file(contents));
            }
        }
    }
    files
}

#[test]
fn whatever_is_accepted_is_true() {
    let mut oracles = std::collections::HashMap::new();
    let proofs: Vec<Proof> =
        spoilt_proofs(500).iter().filter_map(|file| check(file).ok()).collect();
    for proof in &proofs {
        let board = proof.board();
        let oracle = oracles.entry(board.rules()).or_insert_with(|| oracle_for(board.rules()));
        assert_eq!(proof.value() as i32, oracle.truth(&grid_of(board)).0, "{board:#}");
    }
    assert!((2000..8000).contains(&proofs.len()), "{}", proofs.len());
}

#[test]
fn a_file_that_is_cut_or_altered_anywhere_is_refused() {
    let file = file_for(Board::new(rules(3, 3, 3), Side::X));
    for at in 0..file.len() {
        assert!(check(&file[..at]).is_err(), "cut at {at}");
        for bit in 0..8 {
            let mut altered = file.clone();
            altered[at] ^= 1 << bit;
            assert!(check(&altered).is_err(), "bit {bit} of byte {at}");
        }
    }
    assert!(check(&file[..file.len() - 1]).unwrap_err().is_unfinished());
    let longer = check(&[&file[..], b"\n"].concat()).unwrap_err().to_string();
    assert_eq!(longer, format!("at byte {}: the file goes on after the conclusion", file.len()));
    assert!(check(b"noughts proof 2\n").unwrap_err().to_string().contains("later format"));
}

#[test]
fn an_endless_or_enormous_file_is_refused() {
    let game = bytes::game(Board::new(rules(3, 3, 3), Side::X));
    let heading = bytes::file([game.clone()]);
    for byte in [0, 0xff] {
        let error = Proof::check(heading.chain(io::repeat(byte)), 1 << 20).unwrap_err();
        assert!(error.to_string().contains("damaged"), "{error}");
    }
    let inflating = bytes::file([game.clone(), vec![0; 1 << 24]]);
    assert!(check(&inflating).unwrap_err().to_string().contains("damaged"));

    let claim = bytes::claim(&[], &[], &[bytes::case(0, 0), bytes::case(1, 0)]);
    let true_claims = bytes::file([game, [vec![0], claim.repeat(20_000)].concat()]);
    assert!(Proof::check(&true_claims[..], 1 << 20).unwrap_err().is_out_of_memory());
    assert!(check(&true_claims).unwrap_err().is_unfinished());
}

/// The bytes are those of the manual's page. They are in format 1, so they must hold for ever.
pub fn worked_example() -> Vec<u8> {
    let page = include_str!("../../../docs/proof-format.md");
    let hex = page.split("```hex").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    hex.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect()
}

#[test]
fn the_worked_example_holds() {
    let proof = check(&worked_example()).unwrap();
    assert_eq!((proof.board().to_string(), proof.value()), ("XO./.X./..O x".into(), Value::Win));
}

/// A true proof, but for bytes after the DEFLATE stream of one of its frames.
pub fn padded_proofs() -> Vec<Vec<u8>> {
    let contents = bytes::contents(&worked_example());
    let padded = |at: usize, extra: &[u8]| {
        let frames = contents.iter().enumerate();
        let frames = frames
            .flat_map(|(n, content)| bytes::frame(content, if n == at { extra } else { b"" }));
        bytes::file([]).into_iter().chain(frames).collect::<Vec<u8>>()
    };
    assert!(check(&padded(0, b"")).is_ok());
    (0..contents.len())
        .flat_map(|at| [padded(at, b"\0"), padded(at, b"more than a word")])
        .collect()
}

#[test]
fn bytes_after_a_stream_are_refused() {
    for file in padded_proofs() {
        assert!(check(&file).unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn a_check_for_a_solver_heeds_its_memory_and_its_signal() {
    let file = file_for(Board::new(rules(5, 5, 4), Side::X));
    let mut solver = Solver::new().budget(Budget::new().memory(1 << 20));
    let refusal = (0..1000).find_map(|_| Proof::check_for(&mut &file[..], &mut solver).err());
    assert!(refusal.expect("each proof takes some of the memory").is_out_of_memory());

    let mut stopped = Solver::new().stop_on(Arc::new(true.into()));
    let error = Proof::check_for(&mut &file[..], &mut stopped).unwrap_err();
    assert!(error.to_string().contains("stopped"), "{error}");
}
