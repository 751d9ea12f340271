//! Answers beyond the tables. The prover's own tests compare it with the tables.

use std::time::Duration;

use fastrand::Rng;
use noughts::{Board, Budget, Evaluation, Method, Rules, Side, Solver, Status, Value};

use crate::{cell, games::random_position, grid_of, oracle_for, rules, truth_of, truths_of};

fn within(nodes: u64) -> Solver {
    Solver::new().budget(Budget::new().nodes(nodes))
}

#[test]
fn empty_boards_have_the_published_values() {
    let draws =
        [(5, 4, 4), (6, 4, 4), (7, 4, 4), (5, 5, 4), (6, 6, 5)].map(|game| (game, Value::Draw));
    let wins = [(6, 5, 4), (5, 6, 4), (6, 6, 4), (7, 7, 4)].map(|game| (game, Value::Win));
    for ((width, height, k), value) in draws.into_iter().chain(wins) {
        let answer = within(2_000_000).best(Board::new(rules(width, height, k), Side::X));
        assert_eq!(answer.evaluation().value(), Some(value), "{width}x{height}");
    }
}

#[test]
fn late_positions_match_the_oracle() {
    let mut rng = Rng::with_seed(5);
    for (width, height, k) in
        [(5, 4, 4), (5, 5, 4), (3, 7, 3), (6, 6, 5), (9, 4, 4), (8, 8, 5), (16, 4, 6), (2, 16, 4)]
    {
        for round in 0..40 {
            let game = rules(width, height, k).misere(round % 2 == 1);
            let board = random_position(game, Side::O, width * height - rng.usize(1..=9), &mut rng);
            let moves = oracle_for(game).moves(&grid_of(board));
            let (analysis, answer) =
                (within(u64::MAX).analyze(board), within(u64::MAX).best(board));
            assert_eq!(truths_of(&analysis), moves, "{board} in {game}");
            assert_eq!(
                (answer.best_move(), truth_of(answer.evaluation())),
                (Some(cell(moves[0].0)), moves[0].1)
            );
            let end = analysis.line().iter().fold(board, |board, &cell| board.play(cell).unwrap());
            assert_ne!(end.status(), Status::Ongoing);
        }
    }
}

#[test]
fn following_proven_answers_from_a_win_wins() {
    let (solver, mut rng) = (within(2_000_000), Rng::with_seed(6));
    for round in 0..6 {
        let mut board = Board::new(rules(6, 5, 4), Side::X);
        while board.status() == Status::Ongoing {
            let answer = solver.best(board);
            assert!(
                board.turn() == Side::O || answer.evaluation().value() == Some(Value::Win),
                "{board}"
            );
            let is_random = board.turn() == Side::O && rng.u32(..6) < round;
            let cell = if is_random { rng.choice(board.legal_moves()) } else { answer.best_move() };
            board = board.play(cell.unwrap()).unwrap();
        }
        assert_eq!(board.status(), Status::Won(Side::X));
    }
}

#[test]
fn a_small_budget_gives_a_repeatable_estimate_and_is_never_overrun() {
    for game in [rules(8, 8, 5), rules(6, 6, 4).misere(true)] {
        for limit in [1, 100, 20_000] {
            let board = Board::new(game, Side::X);
            let analysis = within(limit).analyze(board);
            assert_eq!(analysis, within(limit).analyze(board));
            for answer in [*analysis.answer(), within(limit).best(board)] {
                assert!(matches!(answer.evaluation(), Evaluation::Estimate { .. }));
                assert!(matches!(answer.method(), Method::Search { nodes, .. } if nodes <= limit));
                assert!(answer.best_move().is_some());
            }
        }
    }
}

#[test]
fn with_no_time_and_no_memory_it_still_takes_a_win() {
    let solver = Solver::new().budget(Budget::new().time(Duration::ZERO).memory(0));
    let board: Board = "XXXX./OOOO./...../...../.....".parse().unwrap();
    assert_ne!(board.rules(), Rules::CLASSIC);
    assert_eq!(solver.best(board).best_move(), Some(cell(4)));
    assert_eq!(solver.best(board).evaluation().to_string(), "win in 1");
}
