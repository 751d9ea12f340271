//! The filters of a data set, against the oracle and against the whole analysis.

use std::{
    collections::HashSet,
    ops::RangeInclusive,
    sync::{Arc, atomic::AtomicBool},
};

use noughts::{
    Board, Budget, Rules, Side, Solver, Value,
    training::{DataSet, Label},
};

use crate::{grid_of, indices, oracle_for, rules, truth_of};

/// A value, a range of plies, and the most right moves.
type Kind = (Option<Value>, Option<RangeInclusive<u32>>, Option<usize>);

const KINDS: [Kind; 7] = [
    (None, None, None),
    (Some(Value::Win), Some(4..=5), None),
    (Some(Value::Loss), None, None),
    (Some(Value::Loss), Some(1..=2), None),
    (Some(Value::Draw), None, Some(1)),
    (None, Some(3..=6), None),
    (None, Some(3..=300), Some(2)),
];

fn data(rules: Rules, (value, plies, most): Kind) -> DataSet {
    DataSet::new(rules, Side::X).value(value).plies(plies).right_moves(most)
}

fn is_of_kind(label: &Label, (value, plies, most): &Kind) -> bool {
    let found = label.answer.evaluation();
    value.is_none_or(|value| found.value() == Some(value))
        && plies.as_ref().is_none_or(|range| found.plies().is_some_and(|n| range.contains(&n)))
        && most.is_none_or(|most| (1..=most).contains(&label.right_moves.len()))
}

#[test]
fn a_table_gives_every_position_of_a_kind_and_no_other() {
    for rules in [Rules::CLASSIC, Rules::CLASSIC.misere(true)] {
        let all: Vec<Label> = DataSet::new(rules, Side::X).labels().unwrap().collect();
        let mut oracle = oracle_for(rules);
        for label in &all {
            let moves = oracle.moves(&grid_of(label.answer.board()));
            let right = moves.iter().filter(|mv| mv.1.0 == moves[0].1.0);
            let mut right: Vec<usize> = right.map(|mv| mv.0).collect();
            right.sort();
            assert_eq!(indices(label.right_moves), right);
        }
        for kind in KINDS {
            let expected: Vec<Label> =
                all.iter().copied().filter(|label| is_of_kind(label, &kind)).collect();
            assert!(!expected.is_empty(), "{kind:?}");
            assert!(data(rules, kind).labels().unwrap().eq(expected));
        }
    }
}

/// With no limit on the search, a filter must keep just what the whole analysis would.
#[test]
fn a_search_keeps_exactly_the_drawn_positions_of_a_kind() {
    let solver = Solver::new().budget(Budget::new().nodes(u64::MAX));
    let summary = |label: Label| {
        let answer = label.answer;
        (
            answer.board(),
            answer.evaluation(),
            answer.best_move(),
            label.best_moves,
            label.right_moves,
        )
    };
    let mut kept = [0; KINDS.len()];
    for rules in [rules(6, 3, 3), rules(6, 3, 4), rules(6, 3, 2).misere(true)] {
        let drawn = DataSet::new(rules, Side::X).sample(60);
        let drawn: Vec<Label> = drawn.solver(solver.clone()).labels().unwrap().collect();
        for label in &drawn {
            let whole = solver.analyze(label.answer.board());
            assert_eq!(label.answer.evaluation(), whole.answer().evaluation());
            assert_eq!(
                (label.best_moves, label.right_moves),
                (whole.best_moves(), whole.right_moves())
            );
        }
        for (kind, kept) in KINDS.into_iter().zip(&mut kept) {
            let expected = drawn.iter().copied().filter(|label| is_of_kind(label, &kind));
            let expected: Vec<_> = expected.map(summary).collect();
            let data = data(rules, kind).solver(solver.clone()).sample(expected.len());
            assert_eq!(data.labels().unwrap().map(summary).collect::<Vec<_>>(), expected);
            *kept += expected.len();
        }
    }
    assert!(kept.iter().all(|&count| count >= 3), "{kept:?}");
}

#[test]
fn a_win_in_three_moves_on_15x15_is_won_in_three_moves() {
    let data = data(rules(15, 15, 5), (Some(Value::Win), Some(5..=5), None)).sample(3);
    let solver = Solver::new().budget(Budget::new().nodes(200_000));
    let labels: Vec<Label> = data.labels().unwrap().collect();
    assert_eq!(labels.len(), 3);
    for Label { answer, best_moves, right_moves, .. } in labels {
        assert_eq!(
            truth_of(solver.best(answer.board()).evaluation()),
            truth_of(answer.evaluation())
        );
        assert!((best_moves - right_moves).is_empty());
        let mut board: Board = answer.board().play(answer.best_move().unwrap()).unwrap();
        while let Some(cell) = solver.best(board).best_move() {
            board = board.play(cell).unwrap();
        }
        assert_eq!(board.winner(), Some(answer.board().turn()));
        assert_eq!(board.ply(), answer.board().ply() + 5);
    }
}

#[test]
fn a_search_for_what_does_not_exist_ends() {
    // The winner moves last, so no win takes an even number of plies.
    let even_win = data(rules(5, 4, 3), (Some(Value::Win), Some(2..=2), None));
    assert_eq!(even_win.sample(1).labels().unwrap().count(), 0);

    let stopped = Solver::new().stop_on(Arc::new(AtomicBool::new(true)));
    let rare = data(rules(15, 15, 5), (None, Some(41..=41), None)).solver(stopped);
    assert_eq!(rare.sample(1).labels().unwrap().count(), 0);
}

#[test]
fn a_sample_of_a_roomy_board_is_close_play_at_many_distances() {
    let data = DataSet::new(rules(9, 9, 5), Side::X).sample(8);
    let labels: Vec<Label> = data.labels().unwrap().collect();
    let distances: HashSet<_> = labels.iter().map(|it| it.answer.evaluation().plies()).collect();
    assert!(labels.len() == 8 && distances.len() >= 5, "{distances:?}");

    let data = DataSet::new(rules(15, 15, 5), Side::X).sample(20);
    for board in data.positions().unwrap() {
        let marks = Vec::from_iter(indices(board.rules().size().cells() - board.legal_moves()));
        let is_near =
            |a: usize, b: usize| (a / 15).abs_diff(b / 15).max((a % 15).abs_diff(b % 15)) <= 4;
        let has_neighbour = |&a: &usize| marks.iter().any(|&b| a != b && is_near(a, b));
        assert!(marks.len() < 2 || marks.iter().all(has_neighbour), "{board}");
    }
}
