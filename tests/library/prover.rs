//! Answers beyond the tables. The prover's own tests compare it with the tables.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use fastrand::Rng;
use noughts::{
    Analysis, Answer, Board, Budget, Evaluation, Method, Rules, Side, Solver, Status, Value,
};

use crate::{cell, games::random_position, grid_of, oracle_for, rules, truth_of, truths_of};

fn within(nodes: u64) -> Solver {
    Solver::new().budget(Budget::new().nodes(nodes))
}

/// With no limit on nodes, so that it keeps its memory and uses its threads.
fn patient(threads: usize, memory: usize) -> Solver {
    Solver::new().budget(Budget::new().time(Duration::MAX).threads(threads).memory(memory))
}

fn nodes(answer: Answer) -> u64 {
    let Method::Search { nodes, .. } = answer.method() else { panic!("{answer:?}") };
    nodes
}

fn values(analysis: &Analysis) -> Vec<Value> {
    let moves = analysis.answer().board().legal_moves().iter();
    moves.map(|cell| analysis.evaluation_of(cell).unwrap().value().unwrap()).collect()
}

#[test]
fn empty_boards_have_the_published_values() {
    let draws = [(5, 4, 4), (6, 4, 4), (7, 4, 4), (5, 5, 4), (6, 6, 5), (7, 7, 5)]
        .map(|game| (game, Value::Draw));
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

#[test]
fn with_no_budget_it_still_forks_blocks_or_plays_the_likeliest_move() {
    let best = |text: &str| within(0).best(text.parse::<Board>().unwrap());
    let fork = best("O....O/....../..XX../....../....../...... x k=4");
    assert_eq!(
        (fork.best_move(), fork.evaluation().to_string()),
        (Some(cell(13)), "win in 3".into())
    );
    assert_eq!(best("O.O../...../..O../...../XXXX. o").best_move(), Some(cell(24)));
    assert_eq!(within(0).best(Board::new(rules(7, 7, 5), Side::X)).best_move(), Some(cell(24)));
}

#[test]
fn many_threads_and_tiny_memory_give_the_same_values() {
    let mut rng = Rng::with_seed(7);
    let solvers = [patient(8, 200_000), patient(3, 64 << 20)];
    for (game, plies) in [
        (rules(5, 5, 4), 3),
        (rules(6, 4, 4), 2),
        (rules(6, 5, 4), 5),
        (rules(7, 7, 5), 7),
        (rules(5, 4, 4).misere(true), 7),
    ] {
        for _ in 0..2 {
            let board = random_position(game, Side::X, plies, &mut rng);
            let expected = values(&within(u64::MAX).analyze(board));
            for solver in &solvers {
                assert_eq!(values(&solver.analyze(board)), expected, "{board:#}");
            }
        }
    }
}

#[test]
fn a_proof_ends_with_no_memory_at_all() {
    for (game, value) in [(rules(5, 4, 4), Value::Draw), (rules(6, 6, 4), Value::Win)] {
        assert_eq!(patient(2, 0).best(Board::new(game, Side::X)).evaluation().value(), Some(value));
    }
}

#[test]
fn clones_keep_what_was_proven_unless_nodes_are_limited() {
    let (solver, board) = (patient(1, 64 << 20), Board::new(rules(7, 4, 4), Side::X));
    let first = nodes(solver.best(board));
    assert!(nodes(solver.clone().best(board)) * 100 < first);

    let limited = solver.clone().budget(Budget::new().nodes(u64::MAX).threads(4));
    assert_eq!(limited.best(board), within(u64::MAX).best(board));
    // What was kept has made room for that search's own table.
    assert!(nodes(solver.best(board)) * 2 > first);
}

#[test]
fn moves_that_are_alike_by_symmetry_get_the_same_evaluation() {
    for (k, limit) in [(4, 3_000), (4, 100_000), (5, 30_000)] {
        let board = Board::new(rules(8, 8, k), Side::X).play(cell(27)).unwrap();
        let analysis = within(limit).analyze(board.play(cell(0)).unwrap());
        for &(mv, evaluation) in analysis.moves() {
            let mirrored = cell(mv.index() % 8 * 8 + mv.index() / 8);
            assert_eq!(analysis.evaluation_of(mirrored), Some(evaluation));
        }
    }
}

#[test]
fn another_thread_can_stop_a_search() {
    let (stop, is_under_way) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicBool::new(false)));
    let report = Arc::clone(&is_under_way);
    let solver = patient(3, 1 << 20)
        .stop_on(Arc::clone(&stop))
        .on_progress(move |_| report.store(true, Ordering::Relaxed));
    let search = thread::spawn(move || solver.best(Board::new(rules(8, 8, 5), Side::X)));
    while !is_under_way.load(Ordering::Relaxed) {
        thread::sleep(Duration::from_millis(1));
    }
    stop.store(true, Ordering::Relaxed);
    let answer = search.join().unwrap();
    assert!(answer.evaluation().value().is_none() && answer.best_move().is_some());
}
