//! The built-in opponents.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use noughts::{
    Agent, Board, Budget, CellSet, Position, Rules, Side, Solver, Status, Strategy, StrategyError,
    Table, Value,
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
fn on_larger_boards_tricky_keeps_the_value_and_takes_the_fastest_win() {
    let (solver, mut rng) = (Solver::new().budget(Budget::new().nodes(1 << 40)), Rng::with_seed(4));
    let mut values = HashSet::new();
    for game in
        [rules(4, 4, 4), rules(4, 4, 3).misere(true), rules(5, 4, 4), rules(6, 3, 3).misere(true)]
    {
        let mut oracle = oracle_for(game);
        for seed in 0..20 {
            let board = random_position(game, Side::X, game.size().area() - 8, &mut rng);
            let moves = oracle.moves(&grid_of(board));
            let chosen = Agent::new(Strategy::Tricky, seed).choose_on(board, &solver).unwrap();
            for cell in [chosen.unwrap(), solver.hint(board).unwrap().cell] {
                let played = moves.iter().find(|mv| mv.0 == cell.index()).unwrap();
                assert_eq!(played.1, moves[0].1, "{cell} in {board}");
                let threats = board.threats(!board.turn());
                let must_block = played.1.0 == -1 && !threats.is_empty() && !game.is_misere();
                assert!(!must_block || threats.contains(cell), "{cell} in {board}");
            }
            values.insert(moves[0].1.0);
        }
    }
    assert_eq!(values.len(), 3);
}

#[test]
fn on_4x4_tricky_wins_more_often_than_perfect_and_never_loses() {
    let solver = Solver::new();
    let wins = |player, opponent| {
        let is_won = |seed: &u64| {
            let (side, seats) = match seed % 2 {
                0 => (Side::X, [player, opponent]),
                _ => (Side::O, [opponent, player]),
            };
            let winner = play(rules(4, 4, 4), seats, *seed, &solver).winner();
            assert_ne!(winner, Some(!side));
            winner.is_some()
        };
        (0..600).filter(is_won).count()
    };
    for (opponent, times) in [(Strategy::Random, 1), (Strategy::Medium, 1), (Strategy::Hard, 2)] {
        let [tricky, perfect] = [Strategy::Tricky, Strategy::Perfect].map(|of| wins(of, opponent));
        assert!(tricky > times * perfect, "{opponent}: {tricky} to {perfect}");
    }
}

#[test]
fn tricky_opens_a_drawn_game_in_the_centre() {
    let solver = Solver::new().budget(Budget::new().nodes(300_000));
    for (game, centre) in [
        (rules(5, 5, 4), &[12][..]),
        (rules(8, 8, 6), &[27, 28, 35, 36]),
        (rules(8, 8, 8), &[27, 28, 35, 36]),
    ] {
        let board = Board::new(game, Side::X);
        let hint = solver.hint(board).unwrap();
        assert_eq!(hint.evaluation.value(), Some(Value::Draw));
        let played = Agent::new(Strategy::Tricky, 0).choose_on(board, &solver).unwrap().unwrap();
        assert!(centre.contains(&hint.cell.index()) && centre.contains(&played.index()), "{game}");
    }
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

fn gomoku_after(cells: &[usize]) -> Board {
    let empty = Board::new(Rules::new(15, 15, 5).unwrap(), Side::X);
    cells.iter().fold(empty, |board, &cell| board.play(noughts::Cell::new(cell).unwrap()).unwrap())
}

fn choice_on(strategy: Strategy, seed: u64, board: Board) -> usize {
    Agent::new(strategy, seed).choose(board).unwrap().index()
}

#[test]
fn the_levels_open_near_the_centre() {
    for strategy in [Strategy::Easy, Strategy::Medium, Strategy::Hard] {
        for (seed, board) in
            (0..4).flat_map(|seed| [(seed, gomoku_after(&[])), (seed, gomoku_after(&[112]))])
        {
            let cell = choice_on(strategy, seed, board);
            assert!((cell / 15).abs_diff(7) <= 2 && (cell % 15).abs_diff(7) <= 2, "{cell}");
        }
    }
}

#[test]
fn hard_takes_a_win_and_blocks_a_loss() {
    let both_have_four = [0, 210, 1, 211, 2, 212, 3, 213];
    for seed in 0..6 {
        assert_eq!(choice_on(Strategy::Hard, seed, gomoku_after(&both_have_four)), 4);
        assert_eq!(choice_on(Strategy::Hard, seed, gomoku_after(&both_have_four[..7])), 4);
    }
}
