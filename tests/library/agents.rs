//! The built-in opponents.

use std::collections::HashSet;

use noughts::{
    Agent, Board, Budget, Position, Rules, Side, Solver, Status, Strategy, StrategyError, Table,
};

use crate::{cell, rules};

/// Every move that the strategy makes here, over many seeds.
fn choices(strategy: Strategy, position: Position) -> noughts::CellSet {
    (0..200).filter_map(|seed| Agent::new(strategy, seed).choose(position)).collect()
}

#[test]
fn perfect_loses_no_game_from_either_seat() {
    for (seat, first) in
        [(Side::X, Side::X), (Side::O, Side::X), (Side::X, Side::O), (Side::O, Side::O)]
    {
        let (mut open, mut seen) = (vec![Position::new(first)], HashSet::new());
        while let Some(position) = open.pop() {
            assert_ne!(position.status(), Status::Won(!seat), "{position}");
            let mut moves = position.legal_moves();
            if position.turn() == seat {
                moves = choices(Strategy::Perfect, position);
                assert_eq!(moves, position.best_moves());
            }
            open.extend(
                moves
                    .iter()
                    .map(|cell| position.play(cell).unwrap())
                    .filter(|&next| seen.insert(next)),
            );
        }
        assert!(seen.len() > 1000);
    }
}

#[test]
fn depth_n_sees_exactly_n_plies() {
    // O loses in 2 unless it blocks at 2.
    let threat: Position = "XX./.O./... o".parse().unwrap();
    assert_eq!(choices(Strategy::Depth(1), threat), threat.legal_moves());
    assert_eq!(choices(Strategy::Depth(2), threat), [cell(2)].into_iter().collect());
    // A corner loses in 4.
    let fork: Position = "X../.O./..X o".parse().unwrap();
    assert_eq!(choices(Strategy::Depth(3), fork), fork.legal_moves());
    assert_eq!(choices(Strategy::Depth(4), fork), fork.best_moves());
}

fn play(game: Rules, strategies: [Strategy; 2], seed: u64, solver: &Solver) -> Board {
    let mut agents = [0, 1].map(|at| Agent::new(strategies[at], seed * 2 + at as u64));
    let mut board = Board::new(game, Side::X);
    while let Some(cell) = agents[board.ply() % 2].choose_on(board, solver).unwrap() {
        board = board.play(cell).unwrap();
    }
    board
}

#[test]
fn each_level_outscores_the_one_below() {
    let levels =
        [Strategy::Perfect, Strategy::Hard, Strategy::Medium, Strategy::Easy, Strategy::Random];
    let solver = Solver::new().budget(Budget::new().nodes(100_000));
    let games = [
        (Rules::CLASSIC, 1000),
        (Rules::CLASSIC.misere(true), 1000),
        (rules(4, 4, 4), 1000),
        (rules(5, 4, 4), 20),
    ];
    for (game, count) in games {
        // Beyond the tables, too few games fit in a test to see `hard` lose.
        for pair in levels.windows(2).skip(usize::from(game.size().area() > Table::MAX_CELLS)) {
            let wins = |strategies: [Strategy; 2], side| {
                (0..count)
                    .filter(|&seed| {
                        play(game, strategies, seed, &solver).status() == Status::Won(side)
                    })
                    .count()
            };
            let (forward, backward) = ([pair[0], pair[1]], [pair[1], pair[0]]);
            let stronger = wins(forward, Side::X) + wins(backward, Side::O);
            let weaker = wins(forward, Side::O) + wins(backward, Side::X);
            assert!(stronger > weaker, "{pair:?} in {game}: {stronger} to {weaker}");
        }
    }
}

#[test]
fn a_seed_repeats_its_game_and_other_seeds_vary() {
    let solver = Solver::new();
    for game in [Rules::CLASSIC, rules(4, 4, 3), rules(5, 5, 4)] {
        let end = |seed| play(game, [Strategy::Medium, Strategy::Depth(2)], seed, &solver);
        assert_eq!(end(1), end(1));
        assert!((2..10).any(|seed| end(seed) != end(1)));
    }
}

#[test]
fn names_read_back_and_blocker_keeps_to_its_board() {
    for name in ["perfect", "hard", "medium", "easy", "random", "blocker", "depth:3"] {
        assert_eq!(name.parse::<Strategy>().unwrap().to_string(), name);
    }
    for name in ["", "depth", "depth:0", "depth:-1", "expert"] {
        assert_eq!(name.parse::<Strategy>(), Err(StrategyError::Unknown));
    }
    let board = Table::solve(rules(4, 3, 3)).unwrap().positions(Side::X).next().unwrap();
    assert_eq!(
        Agent::new(Strategy::Blocker, 0).choose_on(board, &Solver::new()),
        Err(StrategyError::ClassicOnly)
    );
}
