//! Proofs beyond the tables. They take too long to repeat, so each runs once.
//!
//! `cargo bench --bench proofs` runs `boards` and `analyze`. Name `frontier`, `threads`,
//! `every_game` or `easy` after it to run that instead.

#[path = "../tests/support/games.rs"]
mod games;

use std::{
    env, thread,
    time::{Duration, Instant},
};

use fastrand::Rng;
use noughts::{
    Analysis, Board, Budget, Rules, Side, Solver,
    Value::{self, Draw, Win},
};

/// Width, height, k and the value of the empty board.
type Game = (usize, usize, usize, Value);

const BOARDS: [Game; 14] = [
    (5, 4, 4, Draw),
    (6, 4, 4, Draw),
    (7, 4, 4, Draw),
    (8, 4, 4, Draw),
    (9, 4, 4, Win),
    (5, 5, 4, Draw),
    (6, 5, 4, Win),
    (7, 7, 4, Win),
    (6, 6, 5, Draw),
    (7, 7, 5, Draw),
    (10, 5, 5, Draw),
    (9, 6, 5, Draw),
    (11, 5, 5, Draw),
    (8, 7, 5, Draw),
];
const FRONTIER: [Game; 11] = [
    (10, 4, 4, Win),
    (11, 4, 4, Win),
    (12, 4, 4, Win),
    (13, 4, 4, Win),
    (14, 4, 4, Win),
    (15, 4, 4, Win),
    (16, 4, 4, Win),
    (12, 5, 5, Draw),
    (10, 6, 5, Draw),
    (9, 7, 5, Draw),
    (8, 8, 5, Draw),
];

fn main() {
    let mut names: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if names.is_empty() {
        names = vec!["boards".into(), "analyze".into()];
    }
    for name in names {
        match name.as_str() {
            "boards" => BOARDS.into_iter().for_each(|game| _ = prove(game, 1)),
            "frontier" => FRONTIER.into_iter().for_each(|game| _ = prove(game, cores())),
            "threads" => {
                for game in [(8, 4, 4, Draw), (12, 5, 5, Draw), (10, 6, 5, Draw)] {
                    let [one, all] = [1, cores()].map(|threads| prove(game, threads));
                    println!("{:.2} times as fast", one.div_duration_f64(all));
                }
            }
            "analyze" => analyze(),
            "every_game" => {
                count_proven(Solver::DEFAULT_TIME, |area, _| (17..=64).contains(&area));
            }
            "easy" => count_proven(Duration::from_secs(10), |_, k| !(5..9).contains(&k)),
            // Cargo passes a filter to every benchmark, so this one is for another.
            _ => {}
        }
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

fn empty(width: usize, height: usize, k: usize) -> Board {
    Board::new(Rules::new(width, height, k).unwrap(), Side::X)
}

/// With no limit on time, so that a slow machine gives a time, not a failure.
fn prove((width, height, k, value): Game, threads: usize) -> Duration {
    let budget = Budget::new().time(Duration::MAX).memory(2 << 30).threads(threads);
    let (solver, started) = (Solver::new().budget(budget), Instant::now());
    let answer = solver.best(empty(width, height, k));
    let time = started.elapsed();
    assert_eq!(answer.evaluation().value(), Some(value));
    println!(
        "{width}x{height} k={k}, threads: {threads}: {value} in {time:.2?}, {:?}",
        answer.method()
    );
    time
}

/// Positions spread evenly over the plies, on one thread and then on every core.
fn analyze() {
    let (rules, mut rng) = (empty(5, 5, 4).rules(), Rng::with_seed(1));
    let boards: Vec<Board> =
        (0..3000).map(|n| games::random_position(rules, Side::X, n % 25, &mut rng)).collect();
    for threads in [1, cores()] {
        let solver = Solver::new().budget(Budget::new().time(Duration::MAX).threads(threads));
        let check = |&board: &Board, analysis: Analysis| {
            let is_proven = analysis.moves().iter().all(|(_, worth)| worth.value().is_some());
            if is_proven { Ok(()) } else { Err(board) }
        };
        let started = Instant::now();
        solver.each(&boards, |solver, &board| solver.analyze(board), check).unwrap();
        println!(
            "analyze 3,000 positions of 5x5 k=4, threads: {threads}: {:.2?}",
            started.elapsed()
        );
    }
}

/// The normal games with k from 3 that `is_wanted(area, k)` picks, on every core.
fn count_proven(time: Duration, is_wanted: impl Fn(usize, usize) -> bool) {
    let (mut proven, mut total) = (0, 0);
    for (width, height) in (1..=16).flat_map(|width| (1..=width).map(move |height| (width, height)))
    {
        for k in (3..=width).filter(|&k| is_wanted(width * height, k)) {
            let solver = Solver::new().budget(Budget::new().time(time).threads(cores()));
            match solver.best(empty(width, height, k)).evaluation().value() {
                Some(_) => proven += 1,
                None => println!("{width}x{height} k={k} is not proven"),
            }
            total += 1;
        }
    }
    println!("{proven} of {total} games are proven within {time:?}");
}
