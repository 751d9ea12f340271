//! Grading through the library.

use std::collections::HashSet;

use noughts::{
    Agent, Board, Budget, Cell, Position, Rules, Side, Solver, Strategy,
    grade::{ForeignPosition, Grader, Odds, Reply, Report, Seat, Verdict},
};

use crate::{cell, rules};

fn first_empty(board: Board) -> Cell {
    board.legal_moves().first().unwrap()
}

fn best(board: Board) -> Cell {
    Position::from_board(board).unwrap().best_move().unwrap()
}

fn grade(strategy: Strategy, repeat: usize) -> Report {
    let (mut agent, solver) = (Agent::new(strategy, 0), Solver::new());
    Grader::default()
        .repeat(repeat)
        .grade(|board| agent.choose_on(board, &solver).unwrap().unwrap())
}

fn assert_odds(seat: &Seat, expected: [f64; 3]) {
    let Odds { win, draw, loss } = seat.vs_random.unwrap();
    assert!(
        [win, draw, loss]
            .iter()
            .zip(expected)
            .all(|(odds, expected)| (odds - expected).abs() < 1e-12),
        "{seat:?}"
    );
}

#[test]
fn blocker_has_the_known_odds() {
    let report = grade(Strategy::Blocker, 1);
    assert_odds(&report.as_x, [13.0 / 16.0, 11.0 / 64.0, 1.0 / 64.0]);
    assert_odds(&report.as_o, [164.0 / 315.0, 358.0 / 945.0, 19.0 / 189.0]);
}

#[test]
fn two_random_players_have_the_published_odds() {
    let mut grader = Grader::default();
    for board in grader.positions() {
        board.legal_moves().iter().for_each(|cell| grader.record(board, cell.into()).unwrap());
    }
    let report = grader.report();
    assert_eq!((report.positions, report.critical), (4520, 3191));
    assert_odds(&report.as_x, [737.0 / 1260.0, 160.0 / 1260.0, 363.0 / 1260.0]);
    assert_odds(&report.as_o, [363.0 / 1260.0, 160.0 / 1260.0, 737.0 / 1260.0]);
}

#[test]
fn the_levels_are_beatable_and_ordered() {
    let reports = [Strategy::Hard, Strategy::Medium, Strategy::Easy, Strategy::Random]
        .map(|level| grade(level, 30));
    assert!(reports.iter().all(|report| report.verdict == Verdict::Beatable));
    assert!(reports.is_sorted_by(|stronger, weaker| stronger.accuracy > weaker.accuracy));
    assert_eq!(grade(Strategy::Perfect, 5).verdict, Verdict::Perfect);
}

#[test]
fn a_missed_win_is_unbeatable_but_not_perfect() {
    let missed: Board = "XX./OO./... x".parse().unwrap();
    let report =
        Grader::default().grade(|board| if board == missed { cell(5) } else { best(board) });
    assert_eq!((report.verdict, report.blunders.win_to_draw), (Verdict::Unbeatable, 1));
    assert_eq!(
        (report.worst[0].board, report.worst[0].right_moves.first()),
        (missed, Some(cell(2)))
    );
}

#[test]
fn an_illegal_reply_loses_the_game() {
    let report = Grader::default().grade(|board| match board.ply() {
        1 => Reply::Unreadable("pass".into()),
        _ => best(board).into(),
    });
    assert_eq!(
        (report.verdict, report.illegal, report.blunders.total()),
        (Verdict::Beatable, 9, 0)
    );
    assert_eq!(report.as_o.beaten_by, Some(vec![cell(0)]));
    assert_odds(&report.as_o, [0.0, 0.0, 1.0]);
    assert_eq!(report.accuracy, Some(3182.0 / 3191.0));
}

#[test]
fn a_sample_gives_an_interval_and_no_guesses() {
    let grader = |size| Grader::default().sample(size).seed(9);
    let report = grader(500).grade(first_empty);
    let (low, high) = report.accuracy_interval.unwrap();
    assert!(low < 0.4143 && 0.4143 < high && high - low < 0.12);
    assert_eq!((report.positions, report.as_x.vs_random), (500, None));
    assert_eq!(grader(500).grade(best).verdict, Verdict::Unknown);

    let larger: HashSet<Board> = grader(600).positions().into_iter().collect();
    assert!(grader(500).positions().iter().all(|board| larger.contains(board)));
    assert_eq!(grader(9999).grade(best).accuracy_interval, None);
}

#[test]
fn a_seat_that_is_lost_anyway_does_not_count_against_the_player() {
    let (game, solver) = (rules(4, 2, 2), Solver::new());
    let report = Grader::new(game, Side::O).grade(|board| solver.best(board).best_move().unwrap());
    assert_eq!(report.verdict, Verdict::Perfect);
    assert!(report.as_x.beaten_by.is_some() && report.as_o.beaten_by.is_none());
}

#[test]
fn positions_that_cannot_be_proven_are_counted_apart() {
    let solver = Solver::new().budget(Budget::new().nodes(2000));
    let report = Grader::new(rules(6, 6, 5), Side::X).solver(solver).sample(40).grade(first_empty);
    assert_eq!((report.positions, report.total, report.verdict), (40, None, Verdict::Unknown));
    assert!((1..40).contains(&report.unproven) && report.critical + report.unproven <= 40);
}

#[test]
fn a_failed_run_resumes_without_asking_twice() {
    let (mut grader, mut asked) = (Grader::default(), 0);
    let mut player = |board| {
        asked += 1;
        if asked == 100 { Err("interrupted") } else { Ok(best(board).into()) }
    };
    assert_eq!(grader.try_grade(&mut player), Err("interrupted"));
    assert_eq!(grader.try_grade(&mut player).unwrap().verdict, Verdict::Perfect);
    assert_eq!(asked, 4521);
}

#[test]
fn positions_from_other_games_are_refused() {
    let record = |text: &str| Grader::default().record(text.parse().unwrap(), cell(8).into());
    assert_eq!(record("XXXOO...."), Err(ForeignPosition::Finished));
    assert_eq!(
        record("O........"),
        Err(ForeignPosition::OtherGame { rules: Rules::CLASSIC, first: Side::O })
    );
}
