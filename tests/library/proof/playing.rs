use std::sync::Arc;

use fastrand::Rng;
use noughts::{Agent, Board, Budget, Side, Solver, Value, proof::ProofPlayer};

use super::{check, file_for};
use crate::{games::random_position, rules};

/// The player of a proof, and each side that it covers with the value for that side.
fn covered(board: Board) -> (ProofPlayer, Vec<(Side, Value)>) {
    let proof = check(&file_for(board)).unwrap();
    let mut sides = vec![(board.turn(), proof.value()), (!board.turn(), -proof.value())];
    sides.retain(|&(_, value)| value != Value::Loss);
    (ProofPlayer::new(Arc::new(proof)), sides)
}

fn result(end: Board, side: Side) -> Value {
    end.winner().map_or(Value::Draw, |winner| if winner == side { Value::Win } else { Value::Loss })
}

fn worst_result(player: &mut ProofPlayer, side: Side, board: Board) -> Value {
    let moves = if board.turn() == side {
        player.choose(board).into_iter().collect()
    } else {
        board.legal_moves()
    };
    let results = moves.iter().map(|cell| worst_result(player, side, board.play(cell).unwrap()));
    results.min().unwrap_or_else(|| {
        assert!(board.is_over(), "no move in {board:#}");
        result(board, side)
    })
}

#[test]
fn it_gets_the_proven_value_in_every_possible_game() {
    let mut rng = Rng::with_seed(1);
    for (width, height, k, plies) in [
        (3, 3, 3, 0),
        (4, 3, 3, 0),
        (5, 2, 3, 0),
        (4, 4, 3, 5),
        (4, 4, 4, 6),
        (5, 4, 4, 10),
        (5, 5, 4, 15),
    ] {
        for game in 0..8 {
            let rules = rules(width, height, k).misere(game % 4 == 1);
            let board = random_position(rules, Side::X, plies + game / 2, &mut rng);
            let (mut player, sides) = covered(board);
            for (side, value) in sides {
                assert_eq!(worst_result(&mut player, side, board), value, "{board:#}");
            }
        }
    }
}

#[test]
fn it_gets_the_proven_value_against_every_built_in_player() {
    let solver = Solver::new().budget(Budget::new().nodes(500));
    for rules in [rules(3, 3, 3), rules(5, 5, 4), rules(6, 5, 4), rules(7, 7, 5)] {
        let start = Board::new(rules, Side::X);
        let (mut player, sides) = covered(start);
        for name in ["perfect", "tricky", "hard", "medium", "easy", "depth:2", "blocker", "random"]
        {
            let strategy: noughts::Strategy = name.parse().unwrap();
            let games = if name == "random" { 100 } else { 1 };
            let mut agent = Agent::new(strategy, 0);
            for &(side, value) in
                sides.iter().cycle().take(2 * games).filter(|_| strategy.check(rules).is_ok())
            {
                let mut board = start;
                while !board.is_over() {
                    let cell = if board.turn() == side {
                        player.choose(board)
                    } else {
                        agent.choose_on(board, &solver).unwrap()
                    };
                    board = board.play(cell.unwrap()).unwrap();
                }
                assert!(result(board, side) >= value, "{name} in {board:#}");
            }
        }
    }
}

#[test]
fn it_joins_a_game_at_any_point() {
    let mut rng = Rng::with_seed(3);
    for rules in [rules(5, 5, 4), rules(6, 5, 4), rules(7, 7, 5), rules(4, 3, 3).misere(true)] {
        let start = Board::new(rules, Side::X);
        let (player, sides) = covered(start);
        for &(side, value) in sides.iter().cycle().take(100) {
            let mut board = start;
            while !board.is_over() {
                let cell = if board.turn() == side {
                    player.clone().choose(board)
                } else {
                    rng.choice(board.legal_moves())
                };
                board = board.play(cell.unwrap_or_else(|| panic!("no move in {board:#}"))).unwrap();
            }
            assert!(result(board, side) >= value, "{board:#}");
        }
    }
}

#[test]
fn it_has_no_move_where_the_proof_says_nothing() {
    let (mut player, _) = covered(Board::new(rules(4, 3, 3), Side::X));
    for text in ["X.../..../.... o", "XO../..../.... x", ".../.../... x"] {
        assert_eq!(player.choose(text.parse().unwrap()), None, "{text}");
    }
}

#[test]
fn either_side_may_start() {
    for rules in [rules(3, 3, 3), rules(4, 3, 3), rules(3, 3, 3).misere(true)] {
        let (mut player, sides) = covered(Board::new(rules, Side::X));
        for (side, value) in sides {
            assert_eq!(worst_result(&mut player, !side, Board::new(rules, Side::O)), value);
        }
    }
}

#[test]
fn it_covers_a_start_only_if_it_keeps_the_value_from_there() {
    let mut rng = Rng::with_seed(4);
    for rules in [rules(3, 3, 3), rules(4, 3, 3)] {
        let (mut player, sides) = covered(Board::new(rules, Side::X));
        let (side, value) = sides[0];
        assert!(player.covers(Board::new(rules, Side::X), side));
        assert_eq!(player.covers(Board::new(rules, Side::X), !side), value == Value::Draw);
        let mut starts =
            Vec::from_iter((0..200).map(|n| random_position(rules, Side::X, 1 + n % 5, &mut rng)));
        starts.retain(|&start| player.covers(start, side));
        assert!((10..190).contains(&starts.len()), "{}", starts.len());
        for start in starts {
            assert!(worst_result(&mut player, side, start) >= value, "{start:#}");
        }
    }
}

#[test]
fn the_line_is_a_whole_game_with_the_proven_result() {
    let mut rng = Rng::with_seed(5);
    for rules in [rules(3, 3, 3), rules(4, 4, 3), rules(5, 5, 4), rules(4, 3, 3).misere(true)] {
        for plies in 0..8 {
            let start = random_position(rules, Side::X, plies, &mut rng);
            let proof = check(&file_for(start)).unwrap();
            let end = proof.line().into_iter().fold(start, |board, cell| board.play(cell).unwrap());
            assert!(end.is_over() && result(end, start.turn()) == proof.value(), "{start:#}");
        }
    }
}
