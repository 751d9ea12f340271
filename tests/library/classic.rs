//! The built-in 3x3 table.

use std::collections::HashSet;

use noughts::{Board, IllegalMove, IllegalPosition, Position, Rules, Side, Solver, Status};

use crate::{cell, indices, oracle_for, truth_of, truths_of};

#[test]
fn every_move_of_every_position_matches_the_oracle() {
    let solver = Solver::new();
    for first in [b'X', b'O'] {
        let mut oracle = oracle_for(Rules::CLASSIC).solved(first);
        assert_eq!(oracle.known.len(), 5478);
        for (grid, truth) in oracle.known.clone() {
            let text = oracle.text(&grid);
            let position: Position = text.parse().unwrap();
            let moves = oracle.moves(&grid);
            let best: Vec<usize> = moves.iter().filter(|mv| mv.1 == truth).map(|mv| mv.0).collect();

            assert_eq!(position.to_string(), text);
            assert_eq!(truth_of(position.outcome()), truth, "{text}");
            assert_eq!(indices(position.best_moves()), best, "{text}");
            assert_eq!(position.best_move(), best.first().map(|&best| cell(best)), "{text}");
            assert_eq!(indices(position.winning_cells()), oracle.line_cells(&grid), "{text}");
            assert_eq!(position.status() == Status::Ongoing, !moves.is_empty(), "{text}");
            for index in 0..64 {
                let expected = moves.iter().find(|mv| mv.0 == index).map(|mv| mv.1);
                assert_eq!(position.outcome_of(cell(index)).ok().map(truth_of), expected, "{text}");
                assert_eq!(position.legal_moves().contains(cell(index)), expected.is_some());
            }

            let (mut end, mut line) = (grid, Vec::new());
            while let Some(&(best, _)) = oracle.moves(&end).first() {
                end = end.play(best);
                line.push(best);
            }
            let analysis = solver.analyze(position);
            assert_eq!(indices(position.best_line()), line, "{text}");
            assert_eq!(indices(analysis.line().iter().copied()), line, "{text}");
            assert_eq!(truths_of(&analysis), moves, "{text}");
            assert_eq!(*analysis.answer(), solver.best(position));
        }
    }
}

#[test]
fn exactly_the_reachable_pairs_of_masks_are_accepted() {
    let oracle = oracle_for(Rules::CLASSIC).solved(b'X');
    let pair = |grid: &crate::Grid| (grid.mask(grid.turn), grid.mask(b'X' + b'O' - grid.turn));
    let reachable: HashSet<(u64, u64)> = oracle.known.keys().map(pair).collect();
    assert_eq!(reachable.len(), 5478);
    for mover in 0..512u16 {
        for opponent in 0..512u16 {
            let expected = reachable.contains(&(mover.into(), opponent.into()));
            assert_eq!(Position::from_bits(mover, opponent, Side::X).is_ok(), expected);
            assert_eq!(Position::from_bits(opponent, mover, Side::O).is_ok(), expected);
            for turn in [Side::X, Side::O] {
                assert_eq!(
                    Position::from_bits(mover, opponent, turn).map(Board::from),
                    Board::from_marks(
                        Rules::CLASSIC,
                        crate::set(mover),
                        crate::set(opponent),
                        turn
                    )
                );
            }
        }
    }
    for bit in 9..16 {
        assert_eq!(Position::from_bits(1 << bit, 1, Side::X), Err(IllegalPosition::OffBoard));
        assert_eq!(Position::from_bits(0, 1 << bit, Side::X), Err(IllegalPosition::OffBoard));
    }
}

#[test]
fn avoids_the_mistakes_that_other_engines_have_shipped() {
    for (text, best, outcome, trap) in [
        (".X./.O./OXX o", &[2][..], "win in 1", "a slower win is also on offer"),
        ("XXO/OX./O.. x", &[7, 8], "win in 1", "a slower win comes first in cell order"),
        ("XOX/.O./X.. o", &[7], "win in 1", "blocking instead of winning"),
        ("OX./.O./... x", &[8], "loss in 4", "giving up early in a lost game that O started"),
        (".X./OX./... o", &[7], "loss in 4", "giving up early in a lost game"),
        (".../.XO/.O. x", &[2, 6, 8], "draw", "one corner of the four loses"),
        ("OXO/.X./... o", &[7], "draw", "equal counts with O to move"),
        ("XOO/XOX/XXO o", &[], "loss in 0", "a win on the ninth move is no draw"),
        ("XXX/OOX/OOX o", &[], "loss in 0", "two lines through one cell are legal"),
        (".../.../... x", &[0, 1, 2, 3, 4, 5, 6, 7, 8], "draw", "every opening draws"),
    ] {
        let position: Position = text.parse().unwrap();
        assert_eq!(indices(position.best_moves()), best, "{trap}");
        assert_eq!(position.outcome().to_string(), outcome, "{trap}");
    }
}

#[test]
fn an_illegal_move_names_its_cause() {
    let play = |text: &str, index| text.parse::<Position>().unwrap().play(cell(index));
    assert_eq!(play("X........", 0), Err(IllegalMove::Taken));
    assert_eq!(play("X........", 9), Err(IllegalMove::OffBoard));
    assert_eq!(play("XXXOO....", 8), Err(IllegalMove::GameOver));
}

#[test]
fn a_position_is_four_bytes() {
    assert_eq!(size_of::<Position>(), 4);
}
