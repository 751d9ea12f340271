//! The built-in opponents.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use noughts::{
    Agent, Board, Budget, CellSet, Position, Rules, Side, Solver, Status, Strategy, StrategyError,
    Table,
};

use crate::{board_of, cell, games::random_position, grid_of, oracle_for, rules};

/// Every move that the strategy makes here, over many seeds.
fn choices(strategy: Strategy, position: Position) -> CellSet {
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

/// The least and the most that `tricky` can expect against a random player, over all of its choices.
/// A win counts 1, and it must never lose.
fn odds(position: Position, seat: Side, known: &mut HashMap<Position, [f64; 2]>) -> [f64; 2] {
    if position.status() != Status::Ongoing {
        assert_ne!(position.status(), Status::Won(!seat));
        return [f64::from(position.status() == Status::Won(seat)); 2];
    }
    if let Some(&odds) = known.get(&position) {
        return odds;
    }
    let is_own_turn = position.turn() == seat;
    let moves = match is_own_turn {
        true => choices(Strategy::Tricky, position),
        false => position.legal_moves(),
    };
    let all: Vec<_> =
        moves.iter().map(|cell| odds(position.play(cell).unwrap(), seat, known)).collect();
    let (least, most) = (all.iter().map(|odds| odds[0]), all.iter().map(|odds| odds[1]));
    let odds = match is_own_turn {
        true => [least.fold(1.0, f64::min), most.fold(0.0, f64::max)],
        false => [least.sum::<f64>(), most.sum()].map(|sum| sum / all.len() as f64),
    };
    known.insert(position, odds);
    odds
}

#[test]
fn tricky_has_the_best_odds_that_a_sound_player_can_have() {
    for (seat, best) in [(Side::X, 191.0 / 192.0), (Side::O, 866.0 / 945.0)] {
        for odds in odds(Position::EMPTY, seat, &mut HashMap::new()) {
            assert!((odds - best).abs() < 1e-12, "{seat}: {odds}");
        }
    }
}

#[test]
fn tricky_and_its_hints_keep_the_value_and_block_when_lost() {
    let (solver, mut lost_and_blocked) = (Solver::new(), 0);
    for game in [Rules::CLASSIC, Rules::CLASSIC.misere(true)] {
        let mut oracle = oracle_for(game).solved(b'X');
        for grid in oracle.known.keys().cloned().collect::<Vec<_>>() {
            let (board, moves) = (board_of(&grid, game), oracle.moves(&grid));
            let chosen = Agent::new(Strategy::Tricky, 1).choose_on(board, &solver).unwrap();
            let hinted = solver.hint(board).map(|hint| hint.cell);
            assert_eq!([chosen.is_none(), hinted.is_none()], [moves.is_empty(); 2]);
            for cell in chosen.into_iter().chain(hinted) {
                let (best, played) = (moves[0].1, moves.iter().find(|mv| mv.0 == cell.index()));
                let played = played.unwrap().1;
                assert!(played == best || (played.0, best.0) == (-1, -1), "{cell} in {board}");
                let threats = board.threats(!board.turn());
                if best.0 == -1 && !threats.is_empty() && !game.is_misere() {
                    assert!(threats.contains(cell), "{cell} in {board}");
                    lost_and_blocked += 1;
                }
            }
        }
    }
    assert!(lost_and_blocked > 1000);
}

#[test]
fn on_larger_boards_tricky_takes_the_sound_move_with_the_most_traps() {
    let (solver, mut rng) = (Solver::new().budget(Budget::new().nodes(1 << 40)), Rng::with_seed(4));
    let mut with_traps = 0;
    for game in [rules(4, 4, 4), rules(4, 4, 3).misere(true), rules(5, 4, 4)] {
        let mut oracle = oracle_for(game);
        for seed in 0..20 {
            let board = random_position(game, Side::X, game.size().area() - 8, &mut rng);
            let grid = grid_of(board);
            let moves = oracle.moves(&grid);
            let value = moves[0].1.0;
            let mut traps = |cell: usize| {
                oracle.moves(&grid.play(cell)).iter().filter(|mv| mv.1.0 < -value).count()
            };
            let sound: Vec<usize> =
                moves.iter().filter(|mv| mv.1.0 == value).map(|mv| mv.0).collect();
            let chosen = Agent::new(Strategy::Tricky, seed).choose_on(board, &solver).unwrap();
            let chosen = chosen.unwrap();
            assert!(sound.contains(&chosen.index()), "{board}");

            let threats = board.threats(!board.turn());
            if value == -1 && !threats.is_empty() && !game.is_misere() {
                assert!(threats.contains(chosen), "{board}");
            } else {
                let most = sound.iter().map(|&cell| traps(cell)).max().unwrap();
                assert_eq!(traps(chosen.index()), most, "{board}");
                with_traps += usize::from(most > 0);
            }
        }
    }
    assert!(with_traps > 10);
}

#[test]
fn beyond_the_tables_perfect_varies_and_stays_perfect() {
    let solver = Solver::new().budget(Budget::new().nodes(10_000_000));
    let ends = (0..5).map(|seed| play(rules(5, 5, 4), [Strategy::Perfect; 2], seed, &solver));
    let ends: HashSet<Board> = ends.collect();
    assert_eq!(ends.len(), 5);
    assert!(ends.iter().all(|end| end.status() == Status::Draw));
}

#[test]
fn a_player_can_be_made_again_from_its_seed() {
    let mut agent = Agent::new(Strategy::Random, 5);
    agent.choose(Position::EMPTY);
    let mut copy = Agent::new(Strategy::Random, agent.seed());
    assert!((0..20).all(|_| agent.choose(Position::EMPTY) == copy.choose(Position::EMPTY)));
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
    for name in ["perfect", "tricky", "hard", "medium", "easy", "random", "blocker", "depth:3"] {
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
