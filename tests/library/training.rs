//! Data sets, labels and the grade of a policy, against known counts and the oracle.

use std::collections::{HashMap, HashSet};

use noughts::{
    Board, Budget, Rules, Side, Solver, Table,
    training::{DataSet, InvalidPredictions, PolicyReport, Predictions, grade_policy},
};

use crate::{
    board_of, grid_of, indices,
    oracle::{Grid, Oracle},
    oracle_for, rules, truth_of,
};

fn positions(data: &DataSet) -> Vec<Board> {
    data.positions().unwrap().collect()
}

#[test]
fn filters_leave_the_known_counts() {
    for first in [Side::X, Side::O] {
        let counts = [(false, false), (false, true), (true, false), (true, true)].map(|filters| {
            let data = DataSet::new(Rules::CLASSIC, first).unique(filters.0).critical(filters.1);
            (data.labels().unwrap().count(), positions(&data).len())
        });
        assert_eq!(counts, [(5478, 4520), (3191, 3191), (765, 627), (431, 431)]);
    }
    assert_eq!(
        DataSet::new(rules(4, 4, 3), Side::X).unique(true).labels().unwrap().count(),
        756_387
    );
}

#[test]
fn labels_and_move_values_are_the_oracles() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.misere(true), rules(4, 2, 3)] {
        let mut oracle = oracle_for(rules);
        let solver = Solver::new();
        for label in DataSet::new(rules, Side::O).labels().unwrap() {
            let board = label.answer.board();
            let mut moves = oracle.moves(&grid_of(board));
            let best = moves.iter().filter(|mv| mv.1 == moves[0].1).map(|mv| mv.0);
            assert_eq!(indices(label.best_moves), best.collect::<Vec<_>>(), "{board}");
            assert_eq!(label.answer, solver.best(board));
            moves.sort();
            let found = solver.move_values(board).into_iter();
            let mut found = Vec::from_iter(found.map(|(cell, it)| (cell.index(), truth_of(it))));
            found.sort();
            assert_eq!(found, moves, "{board}");
        }
    }
}

#[test]
fn a_sample_is_distinct_repeatable_and_part_of_any_larger_one() {
    for rules in [Rules::CLASSIC, rules(5, 5, 4), rules(8, 8, 5)] {
        let data = DataSet::new(rules, Side::X).unique(true);
        let sample = |size: usize, seed| -> HashSet<Board> {
            positions(&data.clone().sample(size).seed(seed)).into_iter().collect()
        };
        let small = sample(100, 1);
        assert_eq!(small.len(), 100);
        assert!(small.iter().all(|&board| !board.is_over() && board.canonical().0 == board));
        assert!(small == sample(100, 1) && small != sample(100, 2));
        assert!(small.is_subset(&sample(300, 1)));
    }
}

#[test]
fn a_sample_ends_when_no_more_can_be_found() {
    assert_eq!(positions(&DataSet::new(Rules::CLASSIC, Side::X).sample(5000)).len(), 4520);
    let no_budget = Solver::new().budget(Budget::new().nodes(0));
    let data = DataSet::new(rules(8, 8, 8), Side::X).solver(no_budget).critical(true);
    assert_eq!(data.sample(10).labels().unwrap().count(), 0);
    assert!(DataSet::new(rules(5, 5, 4), Side::X).positions().is_err());
}

#[test]
fn a_searched_sample_holds_only_proven_labels() {
    let rules = rules(5, 4, 4);
    let solver = Solver::new().budget(Budget::new().nodes(2000));
    let data = DataSet::new(rules, Side::X).solver(solver).critical(true).sample(60);
    let labels: Vec<_> = data.labels().unwrap().collect();
    assert_eq!(
        positions(&data),
        labels.iter().map(|label| label.answer.board()).collect::<Vec<_>>()
    );
    assert_eq!(labels.len(), 60);

    let (mut oracle, mut checked) = (oracle_for(rules), 0);
    for label in labels.iter().filter(|label| label.answer.board().ply() >= 11) {
        let moves = oracle.moves(&grid_of(label.answer.board()));
        let best = moves.iter().filter(|mv| mv.1 == moves[0].1).map(|mv| mv.0);
        assert_eq!(indices(label.best_moves), best.collect::<Vec<_>>());
        assert_eq!(truth_of(label.answer.evaluation()), moves[0].1);
        assert_ne!(moves[0].1.0, moves[moves.len() - 1].1.0);
        checked += 1;
    }
    assert!(checked >= 10, "{checked}");
}

fn grade(
    rules: Rules,
    first: Side,
    weight: impl Fn(Board, usize) -> f64,
    value: impl Fn(Board) -> f64,
) -> Result<PolicyReport, InvalidPredictions> {
    grade_policy(&Table::solve(rules).unwrap(), first, |boards| {
        let (cells, weight) = (0..rules.size().area(), &weight);
        let weights =
            boards.iter().flat_map(|&board| cells.clone().map(move |at| weight(board, at)));
        let values = boards.iter().map(|&board| value(board));
        Ok(Predictions { weights: weights.collect(), values: Some(values.collect()) })
    })
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn the_uniform_and_the_perfect_policy_get_their_known_grades() {
    let uniform = grade(Rules::CLASSIC, Side::X, |_, _| 3.0, |_| 0.0).unwrap();
    assert_near(uniform.best_response_x, 191.0 / 192.0);
    assert_near(uniform.best_response_o, 874.0 / 945.0);

    let solver = Solver::new();
    let is_best = |board, at| f64::from(solver.best(board).best_move().unwrap().index() == at);
    let value = |board| f64::from(solver.best(board).evaluation().value().unwrap() as i8);
    let perfect = grade(rules(4, 3, 3), Side::X, is_best, value).unwrap();
    assert_eq!((perfect.best_response_x, perfect.best_response_o), (1.0, -1.0));
    assert_eq!(
        (perfect.nash_conv(), perfect.accuracy, perfect.value_mse),
        (0.0, Some(1.0), Some(0.0))
    );
}

/// Uneven, and different for a position's mirror images.
fn lopsided(board: Board, at: usize) -> f64 {
    ((board.marks(Side::X).words()[0] * 5 + board.marks(Side::O).words()[0]) * (at as u64 + 1) % 7
        + 1) as f64
}

/// A plain expectimax over the oracle's positions.
struct BestResponse {
    rules: Rules,
    side: u8,
    oracle: Oracle,
    known: HashMap<Grid, f64>,
}

impl BestResponse {
    fn expected(&mut self, grid: &Grid) -> f64 {
        if let Some(&known) = self.known.get(grid) {
            return known;
        }
        let (board, moves) = (board_of(grid, self.rules), self.oracle.moves(grid));
        let total: f64 = moves.iter().map(|mv| lopsided(board, mv.0)).sum();
        let after: Vec<_> =
            moves.iter().map(|mv| (mv.0, self.expected(&grid.play(mv.0)))).collect();
        let expected = match (moves.is_empty(), grid.turn == self.side) {
            (true, true) => f64::from(self.oracle.truth(grid).0),
            (true, false) => -f64::from(self.oracle.truth(grid).0),
            (false, true) => after.iter().map(|mv| mv.1).fold(-1.0, f64::max),
            (false, false) => after.iter().map(|mv| mv.1 * lopsided(board, mv.0) / total).sum(),
        };
        self.known.insert(grid.clone(), expected);
        expected
    }
}

#[test]
fn a_lopsided_policy_gets_the_grade_of_a_plain_expectimax() {
    // 4x3 has more positions than fit in one batch.
    let games = [
        (rules(4, 3, 3), Side::X),
        (Rules::CLASSIC.misere(true), Side::O),
        (rules(7, 1, 2), Side::X),
    ];
    for (rules, first) in games {
        let report = grade(rules, first, lopsided, |_| 0.25).unwrap();
        let start = grid_of(Board::new(rules, first));
        let mut response =
            BestResponse { rules, side: b'X', oracle: oracle_for(rules), known: HashMap::new() };
        assert_near(report.best_response_x, response.expected(&start));
        (response.side, response.known) = (b'O', HashMap::new());
        assert_near(report.best_response_o, response.expected(&start));

        let (mut shares, mut errors) = (Vec::new(), Vec::new());
        for grid in response.known.keys() {
            let (board, moves) = (board_of(grid, rules), response.oracle.moves(grid));
            let Some(&(_, (value, _))) = moves.first() else { continue };
            errors.push((0.25 - f64::from(value)).powi(2));
            let weight = |of: &dyn Fn(i32) -> bool| -> f64 {
                moves.iter().filter(|mv| of(mv.1.0)).map(|mv| lopsided(board, mv.0)).sum()
            };
            if weight(&|other| other != value) > 0.0 {
                shares.push(weight(&|other| other == value) / weight(&|_| true));
            }
        }
        let mean = |all: Vec<f64>| all.iter().sum::<f64>() / all.len() as f64;
        assert_near(report.accuracy.unwrap(), mean(shares));
        assert_near(report.value_mse.unwrap(), mean(errors));
    }
}

#[test]
fn unusable_predictions_name_the_cause() {
    let cases = [
        (-0.5, 0.0, "weight -0.5"),
        (f64::NAN, 0.0, "weight NaN"),
        (f64::MAX, 0.0, "finite sum"),
        (0.0, 0.0, "every legal move of"),
        (1.0, f64::INFINITY, "is inf"),
    ];
    for (weight, value, cause) in cases {
        let error = grade(Rules::CLASSIC, Side::X, |_, _| weight, |_| value).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let table = Table::solve(Rules::CLASSIC).unwrap();
    let short =
        grade_policy(&table, Side::X, |_| Ok::<_, InvalidPredictions>(Predictions::default()));
    assert!(short.unwrap_err().to_string().contains("0 weights for a batch that needs 40680"));
}
