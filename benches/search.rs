//! `noughts::search` beside the `minimax` crate. Both get the same moves in the same order, the same
//! evaluator, one thread and no symmetry.

#[path = "../tests/support/board_game.rs"]
mod board_game;
#[path = "../tests/support/games.rs"]
mod games;

use std::{hash::BuildHasher, marker::PhantomData, time::Duration};

use board_game::{BoardGame, open_lines};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use fastrand::Rng;
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};
use noughts::{
    Board, Budget, Cell, Evaluation, Rules, Side, Solver, Value,
    search::{self, Evaluator, Game},
};
use rustc_hash::FxBuildHasher;

/// Middle games on 7x7 with five in a row, to a fixed depth.
fn depth(criterion: &mut Criterion) {
    const DEPTH: u8 = 5;
    let (rules, mut rng) = (Rules::new(7, 7, 5).unwrap(), Rng::with_seed(1));
    let ours = |board: &Board| match search::best_move(
        &BoardGame(*board),
        &open_lines,
        Budget::new().depth(u32::from(DEPTH)),
    )
    .evaluation
    {
        Evaluation::Estimate { score, .. } => Some(score),
        Evaluation::Proven { .. } => None,
    };
    // The fastest of twelve settings.
    let options = IterativeOptions::new().with_countermove_history();
    let theirs =
        |board: &Board| Some(minimax_score(&BoardGame(*board), open_lines, DEPTH, options));
    // The two write a forced win differently, so the few positions that have one are left out.
    let scored: Vec<(Board, Option<i16>)> = (4..16)
        .map(|plies| games::random_position(rules, Side::X, plies, &mut rng))
        .map(|board| (board, ours(&board)))
        .filter(|(_, score)| score.is_some())
        .collect();

    let mut group = criterion.benchmark_group("depth_5_on_7x7");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, engine) in [("noughts", &ours as &dyn Fn(&Board) -> _), ("minimax_crate", &theirs)] {
        group.bench_function(name, |bencher| {
            bencher
                .iter(|| scored.iter().for_each(|(board, score)| assert_eq!(engine(board), *score)))
        });
    }
}

/// The draw on 5x4 with four in a row. The prover also uses symmetry and what it knows of lines.
fn proof(criterion: &mut Criterion) {
    let board = Board::new(Rules::new(5, 4, 4).unwrap(), Side::X);
    let game = FiveByFour { mover: 0, opponent: 0 };
    // A proof needs no estimates, and equal ones prune the most.
    let even = |_: &FiveByFour| 0;

    let mut group = criterion.benchmark_group("proof_of_5x4");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function("noughts_prover", |bencher| {
        let solver = || Solver::new().budget(Budget::new().time(Duration::MAX));
        bencher.iter(|| assert_eq!(solver().best(board).evaluation().value(), Some(Value::Draw)));
    });
    group.bench_function("noughts", |bencher| {
        let found = || search::best_move(&game, &even, Budget::new());
        bencher.iter(|| assert_eq!(found().evaluation.value(), Some(Value::Draw)));
    });
    group.bench_function("minimax_crate", |bencher| {
        // The fastest of the crate's options for this game.
        let options = IterativeOptions::new().with_table_byte_size(64 << 20);
        let options = options.with_double_step_increment().with_mtdf();
        bencher.iter(|| assert_eq!(minimax_score(&game, even, 20, options), 0));
    });
}

/// A bitboard with a spare column, so that shifts find lines.
#[derive(Clone)]
struct FiveByFour {
    mover: u32,
    opponent: u32,
}

impl FiveByFour {
    const STRIDE: u32 = 6;
    const CELLS: u32 = 0b011111_011111_011111_011111;
    /// The cells with the most lines through them first.
    const ORDER: [u8; 20] = [8, 14, 7, 9, 13, 15, 1, 3, 19, 21, 0, 4, 18, 22, 2, 20, 6, 10, 12, 16];
}

impl Game for FiveByFour {
    type Move = u8;
    type Key = (u32, u32);

    fn result(&self) -> Option<Value> {
        let has_line = |step: u32| {
            let pairs = self.opponent & self.opponent >> step;
            pairs & pairs >> (2 * step) != 0
        };
        if [1, Self::STRIDE - 1, Self::STRIDE, Self::STRIDE + 1].into_iter().any(has_line) {
            Some(Value::Loss)
        } else {
            (self.mover | self.opponent == Self::CELLS).then_some(Value::Draw)
        }
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(
            Self::ORDER.iter().filter(|&&cell| (self.mover | self.opponent) >> cell & 1 == 0),
        );
    }

    fn apply(&self, cell: u8) -> Self {
        Self { mover: self.opponent, opponent: self.mover | 1 << cell }
    }

    fn key(&self) -> Self::Key {
        (self.mover, self.opponent)
    }
}

fn minimax_score<G: Game<Move: CellIndex> + Clone>(
    game: &G,
    evaluator: impl Evaluator<G>,
    depth: u8,
    options: IterativeOptions,
) -> i16 {
    let mut search = IterativeSearch::new(Adapter(evaluator, PhantomData), options);
    search.set_max_depth(depth);
    search.choose_move(game);
    search.root_value()
}

/// One of our games and its evaluator, for the `minimax` crate.
struct Adapter<G, E>(E, PhantomData<G>);

impl<G: Game<Move: CellIndex>, E: Evaluator<G>> minimax::Evaluator for Adapter<G, E> {
    type G = Self;

    fn evaluate(&self, game: &G) -> i16 {
        self.0.evaluate(game)
    }
}

impl<G: Game<Move: CellIndex>, E> minimax::Game for Adapter<G, E> {
    type S = G;
    type M = G::Move;

    fn generate_moves(game: &G, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(game);
        if winner.is_none() {
            game.moves(moves);
        }
        winner
    }

    fn apply(game: &mut G, mv: G::Move) -> Option<G> {
        Some(game.apply(mv))
    }

    fn get_winner(game: &G) -> Option<Winner> {
        game.result().map(|value| match value {
            Value::Win => Winner::PlayerToMove,
            Value::Draw => Winner::Draw,
            Value::Loss => Winner::PlayerJustMoved,
        })
    }

    fn zobrist_hash(game: &G) -> u64 {
        // The crate takes a hash of zero for an empty slot.
        FxBuildHasher.hash_one((1, game.key()))
    }

    fn table_index(mv: G::Move) -> u16 {
        mv.cell_index()
    }

    fn max_table_index() -> u16 {
        63
    }
}

/// The crate's tables of countermoves need a number for each move.
trait CellIndex {
    fn cell_index(self) -> u16;
}

impl CellIndex for Cell {
    fn cell_index(self) -> u16 {
        self.index() as u16
    }
}

impl CellIndex for u8 {
    fn cell_index(self) -> u16 {
        self.into()
    }
}

criterion_group!(benches, depth, proof);
criterion_main!(benches);
