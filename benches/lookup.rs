//! The best move on 3x3, beside other tables and other crates.

use std::{collections::HashMap, hint::black_box};

use criterion::{
    BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main, measurement::WallTime,
};
use fastrand::Rng;
use noughts::{Board, Budget, Cell, Position, Rules, Side, Solver, Status, Table};

/// Each unfinished position this often, in one shuffled run that a branch predictor cannot learn.
const COPIES: usize = 16;

static PHF_MAP: phf::Map<u32, u8> = include!(concat!(env!("OUT_DIR"), "/stock_map.rs"));

fn positions(copies: usize) -> Vec<Position> {
    let all =
        Table::solve(Rules::CLASSIC).unwrap().positions(Side::X).filter_map(Position::from_board);
    let mut positions = all
        .filter(|position| position.status() == Status::Ongoing)
        .collect::<Vec<_>>()
        .repeat(copies);
    Rng::with_seed(1).shuffle(&mut positions);
    positions
}

fn best(position: Position) -> usize {
    position.best_move().map_or(9, Cell::index)
}

/// The mover's marks low, and the opponent's high.
fn key(position: Position) -> u32 {
    (position.marks(position.turn()).bits() | position.marks(!position.turn()).bits() << 16) as u32
}

/// The other crates reach a position only by playing moves.
fn moves(position: Position) -> impl Iterator<Item = usize> {
    let [x, o] = [Side::X, Side::O]
        .map(|side| position.marks(side).iter().map(Cell::index).collect::<Vec<_>>());
    (0..x.len() + o.len()).map(move |ply| [&x, &o][ply % 2][ply / 2])
}

/// The practical floor: a byte for every base-3 index.
struct Array {
    base_three: [u16; 512],
    best: Box<[u8; 1 << 15]>,
}

impl Array {
    fn new(positions: &[Position]) -> Self {
        let base_three = std::array::from_fn(|mask| {
            (0..9).map(|cell| (mask as u16 >> cell & 1) * 3u16.pow(cell)).sum()
        });
        let mut array = Self { base_three, best: Box::new([0; 1 << 15]) };
        for &position in positions {
            array.best[array.index(key(position))] = best(position) as u8;
        }
        array
    }

    fn index(&self, key: u32) -> usize {
        usize::from(
            self.base_three[key as usize % 512] + 2 * self.base_three[(key >> 16) as usize % 512],
        ) % (1 << 15)
    }
}

/// Times one engine, each on its own kind of input, made beforehand.
struct Contest<'a> {
    group: BenchmarkGroup<'a, WallTime>,
    positions: &'a [Position],
    /// Whether each question has to wait for the last answer.
    chained: bool,
}

impl<'a> Contest<'a> {
    fn new(
        criterion: &'a mut Criterion,
        name: &str,
        positions: &'a [Position],
        chained: bool,
    ) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(positions.len() as u64));
        Self { group, positions, chained }
    }

    fn enter<T>(
        &mut self,
        name: &str,
        prepare: impl Fn(Position) -> T,
        engine: impl Fn(&mut T) -> usize,
    ) {
        let mut inputs: Vec<T> = self.positions.iter().map(|&position| prepare(position)).collect();
        for (position, input) in self.positions.iter().zip(&mut inputs) {
            // Engines break ties differently, so any move that keeps the value is right.
            let outcome = position.outcome_of(Cell::new(engine(input)).unwrap()).unwrap();
            assert_eq!(
                outcome.value(),
                position.outcome().value(),
                "{name} is wrong on {position}"
            );
        }
        let chained = self.chained;
        self.group.bench_function(name, |bencher| {
            if chained {
                // No answer reaches 16, but the compiler and the processor cannot know that.
                let shift = black_box(4);
                bencher.iter(|| {
                    (0..inputs.len()).fold(0, |last, at| engine(&mut inputs[at + (last >> shift)]))
                });
            } else {
                bencher.iter(|| inputs.iter_mut().for_each(|input| _ = black_box(engine(input))));
            }
        });
    }

    fn enter_tables(&mut self) {
        self.enter("noughts", |position| position, |position| best(*position));
        self.enter("phf_map", key, |key| PHF_MAP[key].into());
        let map: HashMap<u32, u8> =
            self.positions.iter().map(|&position| (key(position), best(position) as u8)).collect();
        self.enter("hash_map", key, |key| map[key].into());
        let array = Array::new(self.positions);
        self.enter("array", key, |key| array.best[array.index(*key)].into());

        let tablebase = ai_tictactoe::Tablebase::build();
        let squares: Vec<_> = ai_tictactoe::Square::all().map(ai_tictactoe::Move::new).collect();
        let replay = |position| {
            ai_tictactoe::Position::from_moves(
                &moves(position).map(|at| squares[at]).collect::<Vec<_>>(),
            )
        };
        self.enter(
            "ai_tictactoe",
            |position| replay(position).unwrap(),
            |position| tablebase.best_move(*position).map_or(9, |best| best.square().index()),
        );
    }

    fn enter_norts(&mut self) {
        let replay = |position| {
            let mut board = norts::Board::new();
            moves(position).for_each(|cell| assert!(board.play(cell as i8).is_ok()));
            board
        };
        self.group.sample_size(10);
        self.enter("norts", replay, |board| board.best_move().map_or(9, |best| best as usize));
    }
}

fn lookup(criterion: &mut Criterion) {
    let positions = positions(COPIES);
    let mut contest = Contest::new(criterion, "lookup", &positions, false);
    contest.enter_tables();
    contest.enter_norts();
}

fn latency(criterion: &mut Criterion) {
    Contest::new(criterion, "latency", &positions(COPIES), true).enter_tables();
}

fn string_to_move(criterion: &mut Criterion) {
    let positions = positions(COPIES);
    let canonical = |position: Position| position.to_string();
    let flat = |position: Position| canonical(position)[..11].replace('/', "");
    let map: HashMap<String, usize> =
        positions.iter().map(|&position| (canonical(position), best(position))).collect();

    let mut contest = Contest::new(criterion, "string_to_move", &positions, false);
    contest.enter("noughts", canonical, |text| best(text.parse().unwrap()));
    contest.enter("noughts_flat", flat, |text| best(text.parse().unwrap()));
    contest.enter("hash_map", canonical, |text| map[text]);
}

fn alpha_beta(criterion: &mut Criterion) {
    let positions = positions(1);
    let solver = Solver::new().budget(Budget::new().depth(9));
    let mut contest = Contest::new(criterion, "alpha_beta", &positions, false);
    contest.enter("noughts", Board::from, |board| {
        solver.best(*board).best_move().map_or(9, Cell::index)
    });
    contest.enter_norts();
}

criterion_group!(benches, lookup, latency, string_to_move, alpha_beta);
criterion_main!(benches);
