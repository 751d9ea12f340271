//! Proofs beyond the tables, beside the `minimax` crate.

#[path = "../tests/support/games.rs"]
mod games;

use std::{
    env,
    time::{Duration, Instant},
};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use fastrand::Rng;
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use noughts::{Board, Budget, Rules, Side, Solver, Value};

fn empty(width: usize, height: usize, k: usize) -> Board {
    Board::new(Rules::new(width, height, k).unwrap(), Side::X)
}

fn name(board: Board) -> String {
    format!("{}_k{}", board.rules().size(), board.rules().k())
}

/// Limited by nothing but the default memory, so that a slow machine gives a time, not a failure.
fn patient() -> Solver {
    Solver::new().budget(Budget::new().time(Duration::MAX))
}

fn prove(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("prove");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let draws =
        [(5, 4, 4), (6, 4, 4), (7, 4, 4), (5, 5, 4), (6, 6, 5)].map(|game| (game, Value::Draw));
    let wins = [(6, 5, 4), (6, 6, 4), (7, 7, 4)].map(|game| (game, Value::Win));
    for ((width, height, k), value) in draws.into_iter().chain(wins) {
        let board = empty(width, height, k);
        group.bench_function(name(board), |bencher| {
            bencher.iter(|| assert_eq!(patient().best(board).evaluation().value(), Some(value)));
        });
    }
    group.bench_function("5x4_k4_minimax_crate", |bencher| {
        bencher.iter(|| assert_eq!(minimax_value(), 0))
    });
}

fn analyze(criterion: &mut Criterion) {
    let start = empty(5, 5, 4);
    let openings: Vec<Board> =
        start.legal_moves().iter().map(|cell| start.play(cell).unwrap()).collect();
    let mut rng = Rng::with_seed(1);
    let seeded: Vec<Board> = (0..500)
        .map(|n| games::random_position(start.rules(), Side::X, n % 25, &mut rng))
        .collect();

    let mut group = criterion.benchmark_group("analyze_5x5_k4");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, boards) in [("25_openings", openings), ("500_positions", seeded)] {
        let mut slowest = Duration::ZERO;
        let mut analyze = |board: &Board| {
            let started = Instant::now();
            let analysis = patient().analyze(*board);
            assert!(analysis.moves().iter().all(|(_, evaluation)| evaluation.value().is_some()));
            slowest = slowest.max(started.elapsed());
        };
        group.bench_function(name, |bencher| bencher.iter(|| boards.iter().for_each(&mut analyze)));
        if !slowest.is_zero() {
            println!(
                "slowest of the {name}: {slowest:.0?}, of a default {:?}\n",
                Solver::DEFAULT_TIME
            );
        }
    }
}

/// Too long to repeat, so each runs once, and only for `cargo bench --bench search frontier`.
fn frontier(_: &mut Criterion) {
    if !env::args().any(|arg| arg == "frontier") {
        return;
    }
    let solver = Solver::new().budget(Budget::new().time(Duration::from_secs(300)).memory(2 << 30));
    for (board, value) in
        [(empty(7, 7, 5), Value::Draw), (empty(8, 4, 4), Value::Draw), (empty(9, 4, 4), Value::Win)]
    {
        let started = Instant::now();
        let answer = solver.best(board);
        assert!(answer.evaluation().value().is_none_or(|found| found == value));
        println!(
            "frontier/{}: {} after {:.1?}, {:?}",
            name(board),
            answer.evaluation(),
            started.elapsed(),
            answer.method()
        );
    }
}

/// 5x4 for the `minimax` crate: (mover, opponent) with a spare column, so that shifts find lines.
struct FiveByFour;

const STRIDE: u32 = 6;
const CELLS: u32 = 0b011111_011111_011111_011111;
/// The cells with the most lines through them first.
const ORDER: [u8; 20] = [8, 14, 7, 9, 13, 15, 1, 3, 19, 21, 0, 4, 18, 22, 2, 20, 6, 10, 12, 16];

impl minimax::Game for FiveByFour {
    type S = (u32, u32);
    type M = u8;

    fn generate_moves(state: &Self::S, moves: &mut Vec<u8>) -> Option<Winner> {
        moves.extend(ORDER.iter().filter(|&&cell| (state.0 | state.1) >> cell & 1 == 0));
        Self::get_winner(state)
    }

    fn apply(&mut (mover, opponent): &mut Self::S, cell: u8) -> Option<Self::S> {
        Some((opponent, mover | 1 << cell))
    }

    fn get_winner(&(mover, opponent): &Self::S) -> Option<Winner> {
        let has_line = |step: u32| {
            let pairs = opponent & opponent >> step;
            pairs & pairs >> (2 * step) != 0
        };
        if [1, STRIDE - 1, STRIDE, STRIDE + 1].into_iter().any(has_line) {
            Some(Winner::PlayerJustMoved)
        } else {
            (mover | opponent == CELLS).then_some(Winner::Draw)
        }
    }

    fn zobrist_hash(&(mover, opponent): &Self::S) -> u64 {
        let product = (u64::from(mover) << 32 | u64::from(opponent))
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 32
    }

    fn table_index(cell: u8) -> u16 {
        cell.into()
    }

    fn max_table_index() -> u16 {
        24
    }
}

/// A proof needs no estimates, and equal ones prune the most.
struct Even;

impl minimax::Evaluator for Even {
    type G = FiveByFour;

    fn evaluate(&self, _: &(u32, u32)) -> minimax::Evaluation {
        0
    }
}

fn minimax_value() -> minimax::Evaluation {
    // The fastest of the crate's options for this game.
    let options = IterativeOptions::new()
        .with_table_byte_size(64 << 20)
        .with_double_step_increment()
        .with_mtdf();
    let mut search = IterativeSearch::new(Even, options);
    search.set_max_depth(20);
    search.choose_move(&(0, 0));
    search.root_value()
}

criterion_group!(benches, prove, analyze, frontier);
criterion_main!(benches);
