//! Play without a proof, in positions where the move that looks best is lost.

use std::fs;

use fastrand::Rng;
use noughts::{Board, Budget, Cell, Side, Solver, Value};
use serde_json::json;

use crate::rules;

/// Positions of 8x8 with k=5, each with moves that are proven lost.
const CASES: &str = include_str!("prover_refuted.jsonl");

/// The first cases took far longer searches than [`generate`] makes, so it keeps them.
const KEPT: usize = 9;
const GENERATED: usize = 5;

/// For refuting one move, and for choosing one.
const REFUTATION_NODES: u64 = 10_000;
const CHOICE_NODES: u64 = 400_000;

fn within(nodes: u64) -> Solver {
    Solver::new().budget(Budget::new().nodes(nodes))
}

#[test]
fn without_a_proof_it_picks_no_refuted_move() {
    assert_eq!(CASES.lines().count(), KEPT + GENERATED);
    for line in CASES.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let best = within(CHOICE_NODES).best(case["position"].as_str().unwrap().parse().unwrap());
        let best = best.best_move().unwrap().index();
        assert!(!case["losing"].as_array().unwrap().contains(&best.into()), "{best} in {line}");
    }
}

/// Adds each position of seeded 8x8 games in which a 3-ply search picks a lost move, some move is
/// not refuted, and no win is found.
#[test]
#[ignore = "rewrites prover_refuted.jsonl"]
fn generate() {
    let (mut rng, shallow) = (Rng::with_seed(20), Solver::new().budget(Budget::new().depth(3)));
    let value = |board| within(REFUTATION_NODES).best(board).evaluation().value();
    let mut cases: Vec<_> = CASES.split_inclusive('\n').take(KEPT).map(String::from).collect();
    while cases.len() < KEPT + GENERATED {
        let mut board = Board::new(rules(8, 8, 5), Side::X);
        while !board.is_over() && board.ply() < 16 {
            let is_lost = |&cell: &Cell| value(board.play(cell).unwrap()) == Some(Value::Win);
            let choice = shallow.best(board).best_move().unwrap();
            if board.ply() >= 6 && is_lost(&choice) {
                let losing: Vec<Cell> = board.legal_moves().iter().filter(is_lost).collect();
                if losing.len() < board.legal_moves().len() && value(board).is_none() {
                    let case = json!({"position": board.to_string(), "losing": losing});
                    cases.push(format!("{case}\n"));
                }
                break;
            }
            let central = board.rules().size().cell(rng.usize(1..7), rng.usize(1..7)).unwrap();
            let random = board.play(central).ok().filter(|_| board.ply() < 4 || rng.bool());
            board = random.unwrap_or(board.play(choice).unwrap());
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/library/prover_refuted.jsonl");
    fs::write(path, cases.concat()).unwrap();
}
