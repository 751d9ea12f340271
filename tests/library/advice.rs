//! Hints in everyday words.

use fastrand::Rng;
use noughts::{Board, Budget, CellStyle, Parser, Rules, Side, Solver, explain::Advice};

use crate::{games::random_position, grid_of, indices, oracle_for, rules};

fn advice(position: &str, name: &str) -> Advice {
    let board = Parser::new().parse(position).unwrap();
    let cell = board.cell_named(name).unwrap();
    let explanation = Solver::new().explain(board);
    explanation.moves().iter().find(|mv| mv.cell == cell).unwrap().advice(CellStyle::Name)
}

#[test]
fn advice_says_what_comes_of_a_move_and_what_it_does() {
    let cases: [(&str, &str, &str, &[[usize; 3]]); 8] = [
        (
            "X../.../...",
            "b2",
            "b2, the centre, keeps the draw: every other move loses. \
             It spoils 1 line that X has started.",
            &[[0, 4, 8]],
        ),
        (
            "empty",
            "a1",
            "a1 draws, and so does every other move. It lies on 3 lines that X can still complete. \
             After it, 7 of O's 8 replies lose.",
            &[[0, 1, 2], [0, 3, 6], [0, 4, 8]],
        ),
        ("XX./OO./...", "c1", "c1 wins at once. It makes 3 in a row.", &[[0, 1, 2]]),
        (
            "X.O/.O./..X",
            "a3",
            "a3 wins whatever O does: X needs 1 more move at most. It stops O from winning there, \
             and threatens to win at a2 and at b3; O can block only one.",
            &[[2, 4, 6], [6, 7, 8], [0, 3, 6]],
        ),
        (
            "XX./.O./...",
            "a3",
            "a3 loses unless X makes a mistake. X can reply c1, which makes 3 in a row.",
            &[[0, 1, 2]],
        ),
        (
            "XOX/OX./...",
            "a3",
            "a3 loses unless X makes a mistake, and so does every other move. \
             X can reply c3, which makes 3 in a row.",
            &[[0, 4, 8]],
        ),
        (
            ".../.../... x misere",
            "b2",
            "b2, the centre, keeps the draw: every other move loses.",
            &[],
        ),
        ("XX./OO./... x misere", "c1", "c1 loses at once. It makes 3 in a row.", &[[0, 1, 2]]),
    ];
    for (position, name, text, lines) in cases {
        let advice = advice(position, name);
        assert_eq!(advice.text, text);
        assert_eq!(advice.lines.into_iter().map(indices).collect::<Vec<_>>(), lines, "{text}");
    }
}

#[test]
fn every_hint_has_a_true_reason_and_no_jargon() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(1));
    for game in [Rules::CLASSIC, Rules::CLASSIC.misere(true), rules(4, 3, 3)] {
        let mut oracle = oracle_for(game);
        for plies in (0..600).map(|round| round % 9) {
            let board = random_position(game, Side::X, plies, &mut rng);
            let Some(hint) = solver.hint(board) else { continue };
            let text = hint.advice(CellStyle::Name).text;
            assert!(text.split(' ').count() > 5 && !text.contains("fork"), "{board}: {text}");

            let values: Vec<i32> = oracle.moves(&grid_of(board)).iter().map(|mv| mv.1.0).collect();
            let has_choice = values.len() > 1;
            let is_only_draw = has_choice && values[0] == 0 && values[1] < 0;
            let all_draw = has_choice && values.iter().all(|&value| value == 0);
            assert_eq!(text.contains("every other move loses"), is_only_draw, "{board}: {text}");
            assert_eq!(text.contains("draws, and so does every"), all_draw, "{board}: {text}");
            assert_eq!(solver.explain(board).every_move_draws(), all_draw, "{board}");
        }
    }
}

#[test]
fn an_unproven_hint_is_called_a_guess_and_still_has_a_reason() {
    let solver = Solver::new().budget(Budget::new().nodes(2000));
    let advice = solver.hint(Board::new(rules(8, 8, 5), Side::X)).unwrap().advice(CellStyle::Name);
    assert!(advice.text.contains("is a guess") && advice.text.contains("X can still complete"));
    assert!(!advice.lines.is_empty() && advice.lines.iter().all(|line| line.len() == 5));
}
