//! Checks an engine's moves, then times it.

use std::hint::black_box;

use criterion::{BenchmarkGroup, Criterion, Throughput, measurement::WallTime};
use noughts::{Board, Cell, CellSet, Position, Rules, Side};

use crate::{ILLEGAL, masks};

pub struct Contest<'a> {
    group: BenchmarkGroup<'a, WallTime>,
    positions: Vec<Position>,
    chained: bool,
}

impl<'a> Contest<'a> {
    pub fn new(criterion: &'a mut Criterion, name: &str, positions: Vec<Position>) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(positions.len() as u64));
        Self { group, positions, chained: false }
    }

    /// Makes each question wait for the last answer.
    pub fn chained(self) -> Self {
        Self { chained: true, ..self }
    }

    /// Each engine gets its own kind of input, made beforehand by `prepare`.
    pub fn enter<T>(
        &mut self,
        name: &str,
        prepare: impl Fn(Position) -> T,
        engine: impl Fn(&mut T) -> u8,
    ) {
        let mut inputs: Vec<T> = self.positions.iter().map(|&position| prepare(position)).collect();
        for (position, input) in self.positions.iter().zip(&mut inputs) {
            // Engines break ties differently, so any move that keeps the value is right.
            let outcome = position.outcome_of(Cell::new(engine(input).into()).unwrap()).unwrap();
            assert_eq!(
                outcome.value(),
                position.outcome().value(),
                "{name} is wrong on {position}"
            );
        }
        self.group.bench_function(name, |bencher| {
            if self.chained {
                // No answer reaches 16, but the compiler and the processor cannot know that.
                let shift = black_box(4);
                let next = |inputs: &mut [T], last: usize, at: usize| {
                    usize::from(engine(&mut inputs[at + (last >> shift)]))
                };
                bencher.iter(|| (0..inputs.len()).fold(0, |last, at| next(&mut inputs, last, at)));
            } else {
                bencher.iter(|| inputs.iter_mut().for_each(|input| _ = black_box(engine(input))));
            }
        });
    }

    /// For an engine that takes any two masks, and must refuse exactly the illegal ones.
    pub fn enter_checked(&mut self, name: &str, engine: impl Fn([u16; 2]) -> u8) {
        for mover in 0..1024 {
            for opponent in 0..1024 {
                let set = |mask: u16| CellSet::from_words([mask.into(), 0, 0, 0]);
                let board = Board::from_marks(Rules::CLASSIC, set(mover), set(opponent), Side::X);
                let is_refused = engine([mover, opponent]) == ILLEGAL;
                assert_eq!(is_refused, board.is_err(), "{name} is wrong on {mover}, {opponent}");
            }
        }
        self.enter(name, masks, |&mut masks| engine(masks));
    }
}
