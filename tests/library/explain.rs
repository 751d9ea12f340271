//! Threats, reasons, traps, refutations and reviews, against the oracle.

use fastrand::Rng;
use noughts::{
    Board, Budget, CellStyle, IllegalMove, Parser, ReplyReader, Rules, Side, Solver, Value,
    explain::{Attempt, Review},
};

use crate::{
    board_of, cell, games::random_position, grid_of, indices, oracle::Grid, oracle::Oracle,
    oracle_for, rules,
};

/// The empty cells in which `mark` would complete a line, found by trying each.
fn completing(oracle: &Oracle, grid: &Grid, mark: u8) -> Vec<usize> {
    let as_mark = Grid { turn: mark, ..grid.clone() };
    let empty = (0..grid.cells.len()).filter(|&cell| grid.cells[cell] == b'.');
    empty.filter(|&cell| !oracle.line_cells(&as_mark.play(cell)).is_empty()).collect()
}

fn reasons(oracle: &Oracle, grid: &Grid, cell: usize, misere: bool) -> Vec<&'static str> {
    let (mover, opponent) = (grid.turn, grid.play(cell).turn);
    let wins = |mark| completing(oracle, grid, mark).contains(&cell);
    let threats = |mark| match wins(mark) {
        true => 0,
        false => completing(oracle, &Grid { turn: mark, ..grid.clone() }.play(cell), mark).len(),
    };
    let all = match misere {
        true => vec![("completes_line", wins(mover))],
        false => vec![
            ("win", wins(mover)),
            ("block", wins(opponent)),
            ("threat", threats(mover) == 1),
            ("fork", threats(mover) > 1),
            ("blocks_fork", threats(opponent) > 1),
        ],
    };
    all.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect()
}

/// Checks all that is said of a position, and returns how many moves it has.
fn check(board: Board, solver: &Solver, oracle: &mut Oracle) -> usize {
    let (grid, explanation) = (grid_of(board), solver.explain(board));
    let moves = oracle.moves(&grid);
    for (side, mark) in [(Side::X, b'X'), (Side::O, b'O')] {
        let threats = if moves.is_empty() { vec![] } else { completing(oracle, &grid, mark) };
        assert_eq!(indices(board.threats(side)), threats, "{board}");
    }
    assert_eq!(explanation.moves().len(), moves.len());
    for &(index, (value, _)) in &moves {
        let explained = explanation.moves().iter().find(|mv| mv.cell == cell(index)).unwrap();
        let place = format!("{index} in {board}, {}", board.rules());
        let names: Vec<String> = explained.reasons().map(|reason| reason.to_string()).collect();
        assert_eq!(names, reasons(oracle, &grid, index, board.rules().is_misere()), "{place}");

        let replies = oracle.moves(&grid.play(index));
        let traps = replies.iter().filter(|(_, (reply, _))| *reply < -value).count();
        assert_eq!(explained.traps, Some(traps), "{place}");
        let gives_away = value < moves[0].1.0;
        let refutation = replies.first().filter(|_| gives_away).map(|&(reply, _)| cell(reply));
        assert_eq!(explained.refutation(), refutation, "{place}");
    }
    moves.len()
}

#[test]
fn every_3x3_move_is_explained_as_the_oracle_would() {
    for game in [Rules::CLASSIC, Rules::CLASSIC.misere(true)] {
        for first in [b'X', b'O'] {
            let (solver, mut oracle) = (Solver::new(), oracle_for(game).solved(first));
            let boards: Vec<Board> = oracle.known.keys().map(|grid| board_of(grid, game)).collect();
            let moves: usize = boards.iter().map(|&board| check(board, &solver, &mut oracle)).sum();
            assert_eq!(moves, 16_167);
        }
    }
}

#[test]
fn so_are_samples_of_larger_boards() {
    let (solver, mut rng) = (Solver::new().budget(Budget::new().nodes(1 << 40)), Rng::with_seed(1));
    for (width, height, k) in [(4, 3, 3), (4, 4, 3), (4, 4, 4), (5, 4, 4), (5, 5, 4), (6, 6, 5)] {
        for misere in [false, true] {
            let game = rules(width, height, k).misere(misere);
            let mut oracle = oracle_for(game);
            let boards =
                (0..12).map(|_| random_position(game, Side::X, width * height - 8, &mut rng));
            let late: Vec<Board> = boards.filter(|board| board.legal_moves().len() <= 9).collect();
            let moves: usize = late.iter().map(|&board| check(board, &solver, &mut oracle)).sum();
            assert!(moves >= 40, "{game}");
        }
    }
}

#[test]
fn a_starved_explanation_says_less_but_nothing_false() {
    let (game, mut rng) = (rules(5, 5, 4), Rng::with_seed(2));
    let within =
        |nodes: u64, board| Solver::new().budget(Budget::new().nodes(nodes)).explain(board);
    let (mut known, mut unknown) = (0, 0);
    for _ in 0..10 {
        let board = random_position(game, Side::X, 6, &mut rng);
        let truth = within(1 << 40, board);
        for starved in [30, 300, 3000].map(|nodes| within(nodes, board)) {
            for mv in starved.moves() {
                let true_move = truth.moves().iter().find(|other| other.cell == mv.cell).unwrap();
                assert!(mv.traps.is_none() || mv.traps == true_move.traps, "{board}");
                assert!(mv.blunder().is_none() || mv.blunder() == true_move.blunder(), "{board}");
                *(if mv.traps.is_some() { &mut known } else { &mut unknown }) += 1;
            }
        }
    }
    assert!(known > 20 && unknown > 20, "{known} known and {unknown} unknown");
}

fn board(text: &str) -> Board {
    Parser::new().parse(text).unwrap()
}

fn sentences(board: Board) -> Vec<String> {
    let explanation = Solver::new().explain(board);
    let moves = explanation.move_sentences(CellStyle::Name).into_iter().map(|(_, text)| text);
    explanation.sentence(CellStyle::Name).into_iter().chain(moves).collect()
}

#[test]
fn sentences_give_the_cause_and_fold_equal_moves() {
    assert_eq!(
        sentences(board("empty")),
        [
            "a1, c1, a3 and c3 draw: 7 of O's 8 replies lose.",
            "b1, a2, b2, c2 and b3 draw: 4 of O's 8 replies lose.",
        ]
    );
    assert_eq!(
        sentences(board("XOX/OX./...")),
        [
            "X threatens to win at a3 and c3, and O can block only one.",
            "c2 and b3 lose in 2: X wins at a3.",
            "a3 loses in 2: it blocks, but X wins at c3.",
            "c3 loses in 2: it blocks, but X wins at a3.",
        ]
    );
    assert_eq!(
        sentences(board("X.X/OO./...")),
        [
            "X can win at b1.",
            "b1 wins in 1: it completes a line.",
            "c2 wins in 3: it blocks and forks.",
            "a3, b3 and c3 lose in 2: O wins at c2.",
        ]
    );
    let misere = sentences(Parser::new().misere(true).parse("XX./OO./...").unwrap());
    assert_eq!(misere[0], "X would complete a line at c1.");
    assert_eq!(misere.last().unwrap(), "c1 loses in 1: it completes a line.");
}

#[test]
fn a_few_sentences_cover_every_move_of_a_large_board_once() {
    let (solver, mut rng) = (Solver::new().budget(Budget::new().nodes(200_000)), Rng::with_seed(5));
    let mut shortened = 0;
    for plies in 3..12 {
        let board = random_position(rules(5, 5, 4), Side::X, plies, &mut rng);
        let sentences = solver.explain(board).move_sentences(CellStyle::Name);
        assert!(sentences.len() <= 12, "{sentences:?}");
        let subjects = sentences
            .iter()
            .flat_map(|(_, text)| text.split(':').next().unwrap().split([' ', ',']));
        let named = subjects.filter_map(|word| board.cell_named(word).ok());
        let mut named = indices(named);
        named.sort();
        assert_eq!(named, indices(board.legal_moves()), "{sentences:?}");
        shortened += sentences.iter().filter(|(_, text)| text.ends_with(" too.")).count();
    }
    assert!(shortened > 0);
}

#[test]
fn a_review_judges_every_move_as_the_oracle_does() {
    let (solver, mut rng) = (Solver::new(), Rng::with_seed(3));
    for game in [Rules::CLASSIC, Rules::CLASSIC.misere(true), rules(4, 3, 3)] {
        let mut oracle = oracle_for(game);
        for _ in 0..100 {
            let start = Board::new(game, Side::X);
            let (mut end, mut cells) = (start, Vec::new());
            while let Some(cell) = rng.choice(end.legal_moves()) {
                end = end.play(cell).unwrap();
                cells.push(cell);
            }
            let review = solver.review(start, cells.clone());
            assert_eq!((review.end, review.moves().count()), (end, cells.len()));

            let (mut grid, mut last_blunder) = (grid_of(start), None);
            for (played, cell) in review.moves().zip(cells) {
                let moves = oracle.moves(&grid);
                let before = moves[0].1.0;
                grid = grid.play(cell.index());
                let after = -oracle.truth(&grid).0;
                let values = played.blunder().map(|(before, after)| (before as i32, after as i32));
                assert_eq!(values, (after < before).then_some((before, after)));
                let right = moves.iter().filter(|(_, truth)| truth.0 == before);
                assert_eq!(played.right_moves, right.map(|mv| crate::cell(mv.0)).collect());
                last_blunder = values.map(|_| cell).or(last_blunder);
            }
            assert_eq!(review.deciding_move().map(|played| played.cell), last_blunder);
        }
    }
}

fn review(moves: &str) -> Review {
    Solver::new().review_written(board("empty"), moves, CellStyle::Index).unwrap()
}

#[test]
fn an_illegal_move_is_passed_over_and_the_same_side_moves() {
    let (replies, reader) = ("4,4,9,pass,1,0,2,8,3".split(','), ReplyReader::new(CellStyle::Index));
    let review =
        Solver::new().review_replies(board("empty"), replies, |it, at| reader.read(it, at));
    let illegal: Vec<_> = (review.attempts.iter())
        .filter_map(|attempt| match attempt {
            Attempt::Illegal(tried) => Some((attempt.side(), tried.reply.as_str(), tried.cause)),
            Attempt::Legal(_) => None,
        })
        .collect();
    assert_eq!(
        illegal,
        [
            (Side::O, "4", Some(IllegalMove::Taken)),
            (Side::O, "9", Some(IllegalMove::OffBoard)),
            (Side::O, "pass", None),
            (Side::O, "3", Some(IllegalMove::GameOver)),
        ]
    );
    assert_eq!(indices(review.moves().map(|played| played.cell)), [4, 1, 0, 2, 8]);
}

#[test]
fn a_review_names_the_deciding_move_and_the_right_ones() {
    for (moves, verdict) in [
        ("4,0,8,2,1,7,6,3,5", "No move changed the result: with no mistake, it is a draw."),
        (
            "0,3,1,4,8,6,2",
            "Move 6, O at a3, gave the game away: c1 or c2 would have won. \
             X missed a win at move 5: c1 would have won.",
        ),
        ("4,1,0,8", "Move 2, O at b1, gave the game away: a1, c1, a3 or c3 would have drawn."),
        ("0,3,1,4,5", "Move 5, X at c2, gave the win away: c1 would have won."),
    ] {
        assert_eq!(review(moves).sentence(CellStyle::Name), verdict);
    }
    let lost =
        Solver::new().review_written(board(".O./.X./..."), "a1,c3", CellStyle::Name).unwrap();
    assert_eq!(
        lost.sentence(CellStyle::Name),
        "No move changed the result: X could force a win from the start."
    );
    let correction = review("0,4,1,8").deciding_move().unwrap().correction(CellStyle::Number);
    assert_eq!(correction.unwrap(), "3 (c1) would have drawn: it blocks and threatens to win.");
}

#[test]
fn an_unproven_move_is_never_a_blunder() {
    let start = Board::new(rules(8, 8, 5), Side::X);
    let solver = Solver::new().budget(Budget::new().nodes(2000));
    let moves = "d4 a1 e4 h1 f4 a8 g4 h8 c4";
    let review = solver.review_written(start, moves, CellStyle::Name).unwrap();
    let (first, last) = (review.moves().next().unwrap(), review.moves().next_back().unwrap());
    assert_eq!((first.before, first.blunder(), first.refutation()), (None, None, None));
    assert!(first.sentence(CellStyle::Name).starts_with("d4 is unproven"));
    assert_eq!(last.evaluation.value(), Some(Value::Win));
    assert_eq!(review.deciding_move(), None);
    assert!(review.sentence(CellStyle::Name).contains("less than a proven blunder"));
}
