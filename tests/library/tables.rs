//! Run-time tables, against the oracle and the published counts.

use std::{sync::Arc, thread};

use fastrand::Rng;
use noughts::{Board, Rules, RulesError, Side, Solver, Stats, Table};

use crate::{
    board_of, cell, games::random_position, grid_of, indices, oracle_for, rules, truth_of,
    truths_of,
};

fn every_game(cells: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = Rules> {
    let shapes = (1..=16).flat_map(|width| (1..=16).map(move |height| (width, height)));
    let shapes = shapes.filter(move |(width, height)| cells.contains(&(width * height)));
    shapes.flat_map(|(width, height)| (2..=width.max(height)).map(move |k| rules(width, height, k)))
}

fn check_every_position(misere: bool) {
    for (rules, first) in
        every_game(1..=12).zip([(b'X', Side::X), (b'O', Side::O)].into_iter().cycle())
    {
        let rules = rules.misere(misere);
        let (table, oracle) = (Table::solve(rules).unwrap(), oracle_for(rules).solved(first.0));
        for (grid, &truth) in &oracle.known {
            let outcome = table.outcome(board_of(grid, rules)).unwrap();
            assert_eq!(truth_of(outcome), truth, "{} in {rules}", oracle.text(grid));
        }
        assert_eq!(table.positions(first.1).count(), oracle.known.len(), "{rules}");
    }
}

#[test]
fn every_position_up_to_twelve_cells_matches_the_oracle() {
    check_every_position(false);
}

#[test]
fn every_misere_position_up_to_twelve_cells_matches_the_oracle() {
    check_every_position(true);
}

#[test]
fn a_sample_of_the_larger_tables_matches_the_oracle() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(1));
    for rules in every_game(13..=16).flat_map(|rules| [rules, rules.misere(true)]) {
        let mut oracle = oracle_for(rules);
        for empty in 1..=9 {
            let first = if rng.bool() { Side::X } else { Side::O };
            let board = random_position(rules, first, rules.size().area() - empty, &mut rng);
            let moves = oracle.moves(&grid_of(board));
            assert_eq!(truths_of(&solver.analyze(board)), moves, "{board} in {rules}");
            assert_eq!(
                solver.best(board).best_move(),
                Some(cell(moves[0].0)),
                "{board} in {rules}"
            );
        }
    }
}

fn stats(rules: Rules, outcome: &str, [positions, win, loss, draw]: [u64; 4]) -> Stats {
    let stats = Table::solve(rules).unwrap().stats(Side::X);
    let total = stats.total;
    assert_eq!(
        [total.positions, total.win, total.loss, total.draw],
        [positions, win, loss, draw],
        "{rules}"
    );
    assert_eq!(stats.by_ply.iter().map(|ply| ply.positions).sum::<u64>(), positions);
    assert_eq!(stats.outcome.to_string(), outcome, "{rules}");
    stats
}

fn games(stats: &Stats) -> [u64; 4] {
    [stats.games, stats.x_wins, stats.o_wins, stats.perfect_games]
}

/// Counts the positions that come first among their own rotations and reflections.
fn up_to_symmetry(rules: Rules) -> usize {
    let side = rules.size().width();
    let images = |to: &dyn Fn(usize, usize) -> usize| -> Vec<u64> {
        let image = |mask: usize| {
            (0..side * side).map(|at| (mask as u64 >> at & 1) << to(at % side, at / side)).sum()
        };
        (0..1 << (side * side)).map(image).collect()
    };
    let mirror = images(&|x, y| y * side + side - 1 - x);
    let transpose = images(&|x, y| x * side + y);
    let is_first = |board: &Board| {
        let marks = [Side::X, Side::O].map(|side| board.marks(side).words()[0]);
        let mut image = marks;
        [&mirror, &transpose].into_iter().cycle().take(7).all(|step| {
            image = image.map(|mask| step[mask as usize]);
            marks <= image
        })
    };
    Table::solve(rules).unwrap().positions(Side::X).filter(is_first).count()
}

#[test]
fn small_boards_have_the_known_counts() {
    let classic = stats(Rules::CLASSIC, "draw", [5478, 2836, 1574, 1068]);
    assert_eq!(games(&classic), [255_168, 131_184, 77_904, 3584]);
    assert_eq!(up_to_symmetry(Rules::CLASSIC), 765);
    stats(rules(4, 3, 3), "win in 7", [111_973, 64_738, 44_175, 3060]);

    let misere = stats(Rules::CLASSIC.misere(true), "draw", [5478, 3054, 1444, 980]);
    assert_eq!(indices(Solver::new().analyze(misere.start).best_moves()), [4]);
}

#[test]
fn four_by_four_with_three_in_a_row_has_the_known_counts() {
    stats(rules(4, 4, 3), "win in 5", [6_036_001, 3_199_406, 2_835_273, 1322]);
    assert_eq!(up_to_symmetry(rules(4, 4, 3)), 756_387);
}

#[test]
fn four_by_four_with_four_in_a_row_has_the_known_counts() {
    let stats = stats(rules(4, 4, 4), "draw", [9_722_011, 2_730_266, 960_556, 6_031_189]);
    assert_eq!(
        games(&stats),
        [15_038_733_958_272, 3_225_291_101_568, 3_106_180_802_304, 3_848_888_994_048]
    );
    assert_eq!(up_to_symmetry(rules(4, 4, 4)), 1_217_977);
}

#[test]
fn threads_and_clones_share_one_table_and_old_tables_are_dropped() {
    let (solver, game) = (Solver::new(), rules(4, 3, 3));
    let workers = [(); 4]
        .map(|()| solver.clone())
        .map(|solver| thread::spawn(move || solver.table(game).unwrap()));
    let tables = workers.map(|worker| worker.join().unwrap());
    assert!(tables.iter().all(|table| Arc::ptr_eq(table, &tables[0])));

    every_game(8..=8).take(8).for_each(|other| drop(solver.table(other)));
    assert!(!Arc::ptr_eq(&solver.table(game).unwrap(), &tables[0]));
}

#[test]
fn a_table_refuses_other_games() {
    let table = Table::solve(rules(4, 3, 3)).unwrap();
    let other = Board::new(rules(8, 8, 5), Side::X).play(cell(63)).unwrap();
    assert_eq!((table.outcome(other), table.best_moves(other)), (None, None));
    assert!(Table::solve(rules(6, 3, 3)).unwrap_err().to_string().contains("at most 16 cells"));
}

#[test]
fn nonsense_rules_are_refused() {
    assert_eq!(Rules::new(0, 3, 3), Err(RulesError::EmptySide));
    assert_eq!(Rules::new(3, 3, 1), Err(RulesError::LineTooShort));
    assert_eq!(Rules::new(17, 1, 3), Err(RulesError::SideTooLong));
    assert_eq!(Rules::new(usize::MAX, usize::MAX, 3), Err(RulesError::SideTooLong));
    assert!(matches!(Rules::new(4, 3, 5), Err(RulesError::LineTooLong { k: 5, .. })));
}
