//! Play without a proof, in positions where the move that looks best is lost.

use noughts::{Board, Budget, Solver};

/// Positions of 8x8 with k=5 in which a shallow search picks a lost move, each with the moves that
/// longer searches have proven lost.
const CASES: &str = include_str!("prover_refuted.jsonl");

#[test]
fn without_a_proof_it_picks_no_refuted_move() {
    assert_eq!(CASES.lines().count(), 14);
    for line in CASES.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let board: Board = case["position"].as_str().unwrap().parse().unwrap();
        let best = Solver::new().budget(Budget::new().nodes(400_000)).best(board);
        let best = best.best_move().unwrap().index();
        assert!(!case["losing"].as_array().unwrap().contains(&best.into()), "{best} in {line}");
    }
}
