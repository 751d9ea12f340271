//! Lines and turning points: every line is legal, and ends as it claims.

use fastrand::Rng;
use noughts::{
    Analysis, Board, Budget, Cell, CellStyle, Evaluation, Rules, Side, Solver, Status, Value,
    explain::Review,
};

use crate::{games::random_position, rules};

fn within(nodes: u64) -> Solver {
    Solver::new().budget(Budget::new().nodes(nodes))
}

fn gomoku(moves: &str) -> Board {
    CellStyle::Name.play(moves, Board::new(rules(15, 15, 5), Side::X)).unwrap()
}

fn names(board: Board, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| board.name_of(cell).to_string()).collect()
}

#[track_caller]
fn check_line(board: Board, line: &[Cell], worth: Evaluation) {
    let place = format!("{:?} ({worth}) in {board:#}", names(board, line.iter().copied()));
    let end = line.iter().fold(board, |board, &cell| board.play(cell).expect(&place));
    match worth.value() {
        Some(Value::Win) => assert_eq!(end.status(), Status::Won(board.turn()), "{place}"),
        Some(Value::Loss) => assert_eq!(end.status(), Status::Won(!board.turn()), "{place}"),
        Some(Value::Draw) => assert_eq!(end.winner(), None, "{place}"),
        None => {}
    }
    assert!(worth.plies().is_none_or(|plies| plies as usize == line.len()), "{place}");
}

/// Returns how many of the lines are wins or losses.
#[track_caller]
fn check_lines(analysis: &Analysis) -> usize {
    let board = analysis.answer().board();
    assert_eq!(analysis.lines().len(), analysis.moves().len().min(5));
    assert_eq!(analysis.line().first().copied(), analysis.answer().best_move());
    let is_decisive = |&(line, &(cell, worth)): &(&Vec<Cell>, &(Cell, Evaluation))| {
        assert_eq!(line[0], cell);
        check_line(board, line, worth);
        matches!(worth.value(), Some(Value::Win | Value::Loss))
    };
    analysis.lines().iter().zip(analysis.moves()).filter(is_decisive).count()
}

#[test]
fn lines_end_as_they_claim_by_every_method_and_on_any_budget() {
    let mut rng = Rng::with_seed(1);
    let to_depth = Solver::new().budget(Budget::new().depth(4).nodes(u64::MAX));
    for (game, plies) in [
        (Rules::CLASSIC, 2..7),
        (Rules::CLASSIC.misere(true), 2..7),
        (rules(5, 4, 3).misere(true), 7..12),
        (rules(5, 5, 4), 6..12),
        (rules(7, 7, 4), 3..9),
        (rules(9, 9, 4), 4..8),
    ] {
        let mut decisive = 0;
        for plies in plies {
            let board = random_position(game, Side::X, plies, &mut rng);
            for solver in [within(0), within(300), within(10_000)] {
                decisive += check_lines(&solver.analyze(board));
            }
            if game.size().area() <= 25 {
                decisive += check_lines(&to_depth.analyze(board));
            }
        }
        assert!(decisive >= 10, "{decisive} in {game}");
    }
}

#[test]
fn a_long_win_at_gomoku_comes_with_its_game_and_its_defences() {
    let solver = within(10_000);
    let won = solver.analyze(gomoku("h8 a1 i8 o1"));
    assert_eq!(won.answer().evaluation().value(), Some(Value::Win));
    assert!(check_lines(&won) > 0 && won.line().len() >= 9, "{:?}", won.line());

    let lost = won.answer().board().play(won.line()[0]).unwrap();
    assert!(!won.defences().is_empty());
    for &(defence, answer) in won.defences() {
        let board = lost.play(defence).unwrap().play(answer).unwrap();
        assert_eq!(solver.best(board).evaluation().value(), Some(Value::Loss), "{defence:?}");
    }
}

#[test]
fn the_loser_blocks_a_four_even_when_it_cannot_block_both() {
    let board = gomoku("h8 a1 i8 o1 j8 a15");
    let line = names(board, within(2000).analyze(board).line().iter().copied());
    assert_eq!(line, ["g8", line[1].as_str(), line[2].as_str()]);
    assert!(["f8", "k8"].contains(&line[1].as_str()), "{line:?}");
}

#[test]
fn unproven_moves_have_the_lines_that_were_searched() {
    for board in [gomoku("h8 h9"), Board::new(rules(8, 8, 5), Side::X)] {
        let analysis = within(40_000).analyze(board);
        assert_eq!(check_lines(&analysis), 0);
        assert!(analysis.lines().iter().all(|line| line.len() > 1), "{:?}", analysis.lines());
    }
}

fn review(moves: &str, nodes: u64) -> Review {
    within(nodes).review_written(gomoku(""), moves, CellStyle::Name).unwrap()
}

#[test]
fn a_lost_game_of_gomoku_has_a_turning_move() {
    // O ignores an open three.
    let review = review("h8 h9 i9 j10 g7 g9 i8 j8 j7 i10 h7 a1 i7 f7 k7", 20_000);
    let turning = review.turning_move().unwrap();
    assert_eq!((turning.board.turn(), turning.before, turning.blunder()), (Side::O, None, None));
    assert!(turning.board.ply() <= 11 && review.deciding_move().is_none());
    check_line(turning.board, &turning.line, turning.evaluation);
    assert!((1..=5).contains(&turning.safer.len()) && !turning.safer.contains(&turning.cell));
    assert!(review.sentence(CellStyle::Name).contains("less than a proven blunder"));
    for later in review.moves().skip(turning.board.ply()) {
        let value = if later.board.turn() == Side::X { Value::Win } else { Value::Loss };
        assert_eq!(later.evaluation.value(), Some(value));
    }
}

#[test]
fn a_review_names_a_missed_five_and_a_needlessly_quick_loss() {
    let review = review("h8 g8 i8 h9 j8 i9 k8 g9 f9 l8", 2000);
    let [.., ignores, misses, _] = &Vec::from_iter(review.moves())[..] else { panic!() };
    assert_eq!(names(ignores.board, ignores.holds_longer), ["l8"]);
    assert!(names(misses.board, misses.missed().unwrap()).contains(&"l8".to_owned()));
    assert!(review.sentence(CellStyle::Name).contains("at move 9: l8 would have won at once."));
    assert_eq!(review.turning_move(), None);
}

#[test]
fn where_all_is_proven_the_turning_move_is_the_blunder_that_lost() {
    let (solver, mut rng, mut lost) = (within(u64::MAX), Rng::with_seed(2), 0);
    for game in [Rules::CLASSIC, Rules::CLASSIC.misere(true), rules(6, 3, 3)] {
        for _ in 0..12 {
            let start = random_position(game, Side::X, game.size().area() / 4, &mut rng);
            let (mut end, mut cells) = (start, Vec::new());
            while let Some(cell) = rng.choice(end.legal_moves()) {
                end = end.play(cell).unwrap();
                cells.push(cell);
            }
            let review = solver.review(start, cells);
            let deciding = review.deciding_move().filter(|_| end.winner().is_some());
            assert_eq!(review.turning_move(), deciding);
            for blunder in review.moves().filter(|played| played.blunder().is_some()) {
                check_line(blunder.board, &blunder.line, blunder.evaluation);
            }
            lost += usize::from(deciding.is_some());
        }
    }
    assert!(lost > 15);
}

#[test]
fn five_in_a_row_has_words_of_its_own() {
    for (moves, words) in [
        ("h8 a1 i8 o1 j8", "it makes an open three"),
        ("h8 a1 i8 o1 k8", "it makes an open three"),
        ("h8 a1 i8 o1 j8 a15 k8", "it makes an open four"),
        ("h8 g8 i8 h9 j8 i9 k8", "it makes a four."),
        ("h8 g8 i8 h9 j8 i9 k8 l8", "it blocks a four."),
        ("h8 h9 i8 i9 j8 k8", "it blocks an open three"),
        ("h8 a1 i8 o1 j8 a15 k8 g8 l8", "it makes five."),
    ] {
        let sentence = review(moves, 0).moves().next_back().unwrap().sentence(CellStyle::Name);
        assert!(sentence.contains(words), "{moves}: {sentence}");
    }
    let closed = review("h8 g8 i8 o1 j8", 0);
    assert!(!closed.moves().next_back().unwrap().sentence(CellStyle::Name).contains("three"));

    let by_fours = within(2000).explain(gomoku("h8 g8 i8 a1 j8 o1 k9 a15 k10 o15"));
    assert_eq!(by_fours.sentence(CellStyle::Name).unwrap(), "X has a win by fours.");
}
