//! Solving whole tables at run time, beside a tight memoised minimax.
//!
//! The minimax uses one thread and no symmetry. Ours always uses symmetry, and every core unless
//! its name says otherwise.

#[path = "../tests/support/games.rs"]
mod games;

use std::{hint::black_box, num::NonZeroUsize, process::Command};

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use noughts::{Board, Budget, Evaluation, Outcome, Rules, Side, Solver, Table};

/// 4x4 with four in a row: a byte for each base-3 index, the index updated move by move, and wins
/// looked up in an array.
struct Minimax {
    /// 0 if not yet known, or else `DRAW` plus the score for the side to move.
    scores: Vec<u8>,
    has_line: Box<[bool; 1 << 16]>,
}

/// A win in n plies scores `WIN - n`.
const WIN: i8 = 20;
const DRAW: i8 = 32;
const POWERS: [usize; 16] = {
    let (mut powers, mut cell) = ([1; 16], 1);
    while cell < 16 {
        powers[cell] = 3 * powers[cell - 1];
        cell += 1;
    }
    powers
};

impl Minimax {
    fn solve() -> Self {
        let lines: [u16; 10] =
            [0xf, 0xf0, 0xf00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];
        let has_line = (0..=u16::MAX).map(|marks| lines.iter().any(|line| line & !marks == 0));
        let mut minimax = Self {
            scores: vec![0; 3 * POWERS[15]],
            has_line: has_line.collect::<Vec<_>>().try_into().unwrap(),
        };
        minimax.score(0, 0, 0, 1);
        minimax
    }

    #[inline(always)]
    fn score(&mut self, mover: u16, opponent: u16, index: usize, digit: usize) -> i8 {
        match self.scores[index] {
            0 => self.search(mover, opponent, index, digit),
            known => known as i8 - DRAW,
        }
    }

    fn search(&mut self, mover: u16, opponent: u16, index: usize, digit: usize) -> i8 {
        let mut empty = !(mover | opponent);
        let mut best = -WIN;
        if !self.has_line[usize::from(opponent)] {
            best = if empty == 0 { 0 } else { best };
            while empty != 0 {
                let cell = empty.trailing_zeros() as usize;
                empty &= empty - 1;
                let reply = self.score(
                    opponent,
                    mover | 1 << cell,
                    index + digit * POWERS[cell],
                    3 - digit,
                );
                best = best.max(before_move(reply));
            }
        }
        self.scores[index] = (best + DRAW) as u8;
        best
    }

    fn lookup(&self, board: Board) -> i8 {
        let weight =
            |side| board.marks(side).iter().map(|cell| POWERS[cell.index()]).sum::<usize>();
        self.scores[weight(Side::X) + 2 * weight(Side::O)] as i8 - DRAW
    }
}

/// A score as the side that has just moved sees it.
fn before_move(score: i8) -> i8 {
    score.signum() - score
}

fn score_of(outcome: Outcome) -> i8 {
    outcome.value() as i8 * (WIN - outcome.plies().unwrap_or(0) as i8)
}

fn four_by_four() -> Rules {
    Rules::new(4, 4, 4).unwrap()
}

fn solve(criterion: &mut Criterion) {
    let rules = four_by_four();
    let (table, minimax) = (Table::solve(rules).unwrap(), Minimax::solve());
    for board in table.positions(Side::X) {
        assert_eq!(table.outcome(board).map(score_of), Some(minimax.lookup(board)), "{board}");
    }

    let mut group = criterion.benchmark_group("solve_4x4");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("noughts", |bencher| bencher.iter(|| Table::solve(black_box(rules))));
    group.bench_function("noughts_one_thread", |bencher| {
        bencher.iter(|| Table::solve_with_threads(black_box(rules), NonZeroUsize::MIN));
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    command.args(["best", "empty", "--size", "4x4"]);
    group.bench_function("noughts_cold_process", |bencher| {
        bencher.iter(|| assert_eq!(command.output().unwrap().stdout, b"0\n"));
    });
    group
        .sample_size(10)
        .bench_function("memoised_minimax", |bencher| bencher.iter(Minimax::solve));
}

fn lookups(criterion: &mut Criterion) {
    let solver = Solver::new();
    let (table, mut rng) = (solver.table(four_by_four()).unwrap(), Rng::with_seed(1));
    let mut boards: Vec<Board> = table.positions(Side::X).filter(|_| rng.u32(..100) == 0).collect();
    rng.shuffle(&mut boards);
    let minimax = Minimax::solve();
    for &board in &boards {
        let score = minimax.lookup(board);
        assert_eq!(table.outcome(board).map(score_of), Some(score), "{board}");
        if let Some(cell) = solver.best(board).best_move() {
            assert_eq!(before_move(minimax.lookup(board.play(cell).unwrap())), score, "{board}");
        }
    }

    let mut group = criterion.benchmark_group("lookup_4x4");
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("outcome", |bencher| {
        bencher.iter(|| boards.iter().for_each(|&board| _ = black_box(table.outcome(board))));
    });
    group.bench_function("best_move", |bencher| {
        bencher.iter(|| boards.iter().for_each(|&board| _ = black_box(solver.best(board))));
    });
}

/// Checks a position of each ply, from the empty board on. The search shares only the rules with the table.
fn check_against_search(table: &Table) {
    let mut rng = Rng::with_seed(2);
    for plies in 0..table.rules().size().area() {
        let board = games::random_position(table.rules(), Side::X, plies, &mut rng);
        let found = Solver::new().budget(Budget::new().depth(16).nodes(u64::MAX)).best(board);
        assert_eq!(table.outcome(board).map(Evaluation::from), Some(found.evaluation()), "{board}");
    }
}

fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("growth");
    group.sample_size(20).sampling_mode(SamplingMode::Flat);
    for (width, height) in
        [(3, 3), (5, 2), (11, 1), (4, 3), (13, 1), (7, 2), (5, 3), (4, 4), (8, 2), (16, 1)]
    {
        let rules = Rules::new(width, height, 3).unwrap();
        check_against_search(&Table::solve(rules).unwrap());
        group.bench_function(rules.size().to_string(), |bencher| {
            bencher.iter(|| Table::solve(black_box(rules)))
        });
    }
}

criterion_group!(benches, solve, lookups, growth);
criterion_main!(benches);
