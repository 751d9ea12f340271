//! The N-ply search, against negamax with no pruning and no memory.

#[path = "../support/board_game.rs"]
mod board_game;
#[path = "../../examples/hexapawn/game.rs"]
#[allow(dead_code, reason = "the example uses the rest")]
mod hexapawn;

use std::fmt::Debug;

use fastrand::Rng;
use noughts::{
    Board, Budget, Evaluation, OpenLines, Rules, Side, Solver, Value,
    search::{self, Evaluator, Game},
};

use crate::{games::random_position, rules};
use board_game::{BoardGame, open_lines};
use hexapawn::{Advancement, Hexapawn};

const WIN: i32 = 1_000_000;

/// Each move's score.
fn negamax<G: Game>(
    game: &G,
    evaluator: &impl Evaluator<G>,
    depth: u32,
    ply: i32,
) -> Vec<(G::Move, i32)> {
    let mut moves = Vec::new();
    game.moves(&mut moves);
    let score = |next: G| match next.result() {
        Some(value) => value as i32 * (WIN - ply),
        None if depth == 1 => evaluator.evaluate(&next).into(),
        None => negamax(&next, evaluator, depth - 1, ply + 1).iter().map(|mv| mv.1).max().unwrap(),
    };
    moves.into_iter().map(|mv| (mv, -score(game.apply(mv)))).collect()
}

fn score_of(evaluation: Evaluation) -> i32 {
    match evaluation {
        Evaluation::Estimate { score, .. } => score.into(),
        Evaluation::Proven { value: Value::Draw, .. } => 0,
        Evaluation::Proven { value, plies } => value as i32 * (WIN - plies.unwrap() as i32),
    }
}

fn check<G: Game<Move: Debug>>(game: &G, evaluator: &impl Evaluator<G>, deepest: u32) {
    for depth in 1..=deepest {
        let scores = negamax(game, evaluator, depth, 1);
        let (best, score) = *scores.iter().min_by_key(|&&(mv, score)| (-score, mv)).unwrap();
        for memory in [0, 2000, 1 << 20] {
            let found =
                search::best_move(game, evaluator, Budget::new().depth(depth).memory(memory));
            assert_eq!(
                (found.best, score_of(found.evaluation)),
                (Some(best), score),
                "depth {depth}"
            );
            assert_eq!(found.line.first(), Some(&best));
            assert!(found.depth == depth || found.evaluation.value().is_some());
        }
    }
}

#[test]
fn boards_match_negamax_at_every_depth() {
    let mut rng = Rng::with_seed(2);
    for (game, deepest) in
        [(Rules::CLASSIC, 9), (rules(4, 3, 3), 6), (rules(4, 4, 4), 5), (rules(5, 6, 4), 3)]
    {
        for game in [game, game.misere(true)] {
            for plies in 0..game.size().area().min(12) {
                let board = random_position(game, Side::X, plies, &mut rng);
                check(&BoardGame(board), &open_lines, deepest);

                let analysis = Solver::new()
                    .budget(Budget::new().depth(deepest).nodes(u64::MAX))
                    .analyze(board);
                for (cell, score) in negamax(&BoardGame(board), &open_lines, deepest, 1) {
                    assert_eq!(score_of(analysis.evaluation_of(cell).unwrap()), score, "{board}");
                }
            }
        }
    }
}

#[test]
fn hexapawn_matches_negamax_at_every_depth() {
    let mut rng = Rng::with_seed(3);
    for (side, deepest) in [(3, 8), (4, 9), (5, 6)] {
        let mut game = Hexapawn::new(side);
        while game.result().is_none() {
            check(&game, &Advancement, deepest);
            game = game.apply(rng.choice(game.legal_moves()).unwrap());
        }
    }
}

#[test]
fn hexapawn_has_the_known_results() {
    let value = |side| {
        search::best_move(&Hexapawn::new(side), &Advancement, Budget::new()).evaluation.value()
    };
    assert_eq!(value(3), Some(Value::Loss));
    assert_eq!(value(4), Some(Value::Win));
}

#[test]
fn what_it_calls_proven_is_true() {
    let (tables, mut rng) = (Solver::new(), Rng::with_seed(4));
    let mut draws = 0;
    for round in 0..600 {
        let board = random_position(
            rules(4, 4, 4).misere(round % 2 == 0),
            Side::X,
            rng.usize(6..16),
            &mut rng,
        );
        let solver = tables.clone().budget(Budget::new().depth(rng.u32(1..10)).nodes(u64::MAX));
        for answer in [solver.best(board), *solver.analyze(board).answer()] {
            if answer.evaluation().value().is_some() {
                assert_eq!(answer.evaluation(), tables.best(board).evaluation(), "{board}");
                draws += usize::from(answer.evaluation().value() == Some(Value::Draw));
            }
        }
    }
    assert!(draws > 100);
}

#[test]
fn a_node_limit_gives_the_answer_of_the_deepest_finished_depth() {
    let board = Board::new(rules(7, 7, 5), Side::X);
    for nodes in [0, 1, 49, 50, 1000, 30_000] {
        let found = search::best_move(&BoardGame(board), &open_lines, Budget::new().nodes(nodes));
        let at_depth =
            search::best_move(&BoardGame(board), &open_lines, Budget::new().depth(found.depth));
        assert!(found.nodes <= nodes && found.best.is_some());
        assert_eq!((found.best, found.evaluation), (at_depth.best, at_depth.evaluation));
        assert!(
            matches!(found.evaluation, Evaluation::Estimate { depth, .. } if depth == found.depth)
        );
    }
}

/// Take one or two sticks, and win by taking the last. From a multiple of three, one may also pass.
struct SticksWithPasses(u8);

impl Game for SticksWithPasses {
    type Move = u8;
    type Key = u8;

    fn result(&self) -> Option<Value> {
        (self.0 == 0).then_some(Value::Loss)
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(u8::from(!self.0.is_multiple_of(3))..=self.0.min(2));
    }

    fn apply(&self, taken: u8) -> Self {
        Self(self.0 - taken)
    }

    fn key(&self) -> u8 {
        self.0
    }
}

#[test]
fn where_positions_repeat_it_proves_wins_and_leaves_endless_play_unproven() {
    let even = |_: &SticksWithPasses| 0;
    for sticks in 1..8 {
        check(&SticksWithPasses(sticks), &even, 12);
        let found = search::best_move(&SticksWithPasses(sticks), &even, Budget::new().nodes(9999));
        assert_eq!(found.evaluation.value(), (sticks < 3).then_some(Value::Win));
    }
}

#[test]
fn open_lines_counts_only_lines_that_can_be_completed() {
    let score = |text: &str| OpenLines.evaluate(&text.parse().unwrap());
    assert_eq!(score(".../.X./... o"), -4);
    assert_eq!(score("O../.X./... x"), 3 - 2);
}
