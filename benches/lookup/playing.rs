//! Playing moves: one with its status, the legal ones, and whole random games.

use std::{array, hint::black_box, iter};

use ai_tictactoe::GameResult;
use criterion::{Criterion, Throughput};
use fastrand::Rng;
use noughts::{Board, Cell, Position, Side, Status};

use crate::{COPIES, peers, positions};

const GAMES: u64 = 20_000;

trait Engine: Copy {
    type Move: Copy;

    fn new(position: Position) -> Self;
    fn move_to(cell: Cell) -> Self::Move;
    /// Checks the move, and plays it.
    fn after(self, mv: Self::Move) -> Self;
    fn ending(self) -> Status;
    fn legal_mask(self) -> u16;
}

macro_rules! our_engine {
    ($name:ty) => {
        impl Engine for $name {
            type Move = Cell;

            fn new(position: Position) -> Self {
                position.into()
            }

            fn move_to(cell: Cell) -> Cell {
                cell
            }

            fn after(self, cell: Cell) -> Self {
                self.play(cell).unwrap()
            }

            fn ending(self) -> Status {
                self.status()
            }

            fn legal_mask(self) -> u16 {
                self.legal_moves().words()[0] as u16
            }
        }
    };
}

our_engine!(Position);
our_engine!(Board);

impl Engine for ai_tictactoe::Position {
    type Move = ai_tictactoe::Move;

    fn new(position: Position) -> Self {
        peers::ai_tictactoe(position)
    }

    fn move_to(cell: Cell) -> Self::Move {
        peers::ai_tictactoe_move(cell.index() as u8)
    }

    fn after(mut self, mv: Self::Move) -> Self {
        self.make_move(mv).unwrap();
        self
    }

    fn ending(self) -> Status {
        match self.result() {
            GameResult::Ongoing => Status::Ongoing,
            GameResult::Draw => Status::Draw,
            GameResult::Win(ai_tictactoe::Side::X) => Status::Won(Side::X),
            GameResult::Win(ai_tictactoe::Side::O) => Status::Won(Side::O),
        }
    }

    /// Quicker than collecting the crate's iterator of moves.
    fn legal_mask(self) -> u16 {
        if self.result() == GameResult::Ongoing { !self.occupied() & 0x1ff } else { 0 }
    }
}

pub fn all(criterion: &mut Criterion) {
    enter::<Position>(criterion, "noughts");
    enter::<Board>(criterion, "noughts_board");
    enter::<ai_tictactoe::Position>(criterion, "ai_tictactoe");
}

fn enter<E: Engine>(criterion: &mut Criterion, name: &str) {
    let mut rng = Rng::with_seed(2);
    let prepare = |position: Position| {
        let cell = rng.choice(position.legal_moves()).unwrap();
        let (engine, mv) = (E::new(position), E::move_to(cell));
        let (found, expected) = (engine.after(mv), position.play(cell).unwrap());
        assert_eq!(found.ending(), expected.status(), "{name} is wrong on {expected}");
        assert_eq!(found.legal_mask(), expected.legal_mask(), "{name} is wrong on {expected}");
        ((engine, mv), found)
    };
    let (turns, results): (Vec<_>, Vec<_>) = positions(COPIES).into_iter().map(prepare).unzip();

    let mut time = |group: &str, count: u64, run: &dyn Fn()| {
        let mut group = criterion.benchmark_group(group);
        group.throughput(Throughput::Elements(count));
        group.bench_function(name, |bencher| bencher.iter(run));
    };
    time("play_and_status", turns.len() as u64, &|| {
        turns.iter().for_each(|&(engine, mv)| _ = black_box(engine.after(mv).ending()));
    });
    time("legal_moves", results.len() as u64, &|| {
        results.iter().for_each(|engine| _ = black_box(engine.legal_mask()));
    });

    // Listing each mask's moves beforehand keeps the choice of a move out of the time.
    let moves: [Vec<E::Move>; 512] = array::from_fn(|mask| {
        let cells = Position::SIZE.cells().iter();
        cells.filter(|cell| mask >> cell.index() & 1 == 1).map(E::move_to).collect()
    });
    time("random_games", GAMES, &|| {
        let (start, mut rng) = (E::new(Position::EMPTY), Rng::with_seed(3));
        let mut game = || {
            let next = |engine: &E| {
                Some(engine.after(*rng.choice(&moves[usize::from(engine.legal_mask())])?))
            };
            iter::successors(Some(start), next).last().unwrap().ending()
        };
        let x_wins = (0..GAMES).filter(|_| game() == Status::Won(Side::X)).count();
        assert!((x_wins as f64 / GAMES as f64 - 737.0 / 1260.0).abs() < 0.01, "{name}: {x_wins}");
    });
}
