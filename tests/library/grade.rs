//! Grading through the library.

use std::collections::HashSet;

use noughts::{
    Agent, Board, Budget, Cell, CellStyle, Player, PlayerError, Position, Reply, ReplyReader, Rows,
    Rules, Side, Solver, Strategy,
    grade::{Grader, IllegalKinds, Odds, Report, Seat, Verdict},
};

use crate::{cell, rules};

fn first_empty(board: Board) -> Cell {
    board.legal_moves().first().unwrap()
}

fn best(board: Board) -> Cell {
    Position::from_board(board).unwrap().best_move().unwrap()
}

fn grade(strategy: Strategy, repeat: usize) -> Report {
    Grader::default().repeat(repeat).try_grade(&mut Agent::new(strategy, 0)).unwrap()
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
        board.legal_moves().iter().for_each(|cell| assert!(grader.record(board, cell.into())));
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
    let report = Grader::default()
        .try_grade(&mut |board: Board| if board == missed { cell(5) } else { best(board) })
        .unwrap();
    assert_eq!((report.verdict, report.blunders.win_to_draw), (Verdict::Unbeatable, 1));
    assert_eq!(
        (report.worst[0].board, report.worst[0].right_moves.first()),
        (missed, Some(cell(2)))
    );
}

#[test]
fn an_illegal_reply_loses_the_game() {
    let report = Grader::default()
        .try_grade(&mut |board: Board| match board.ply() {
            1 => Reply::Text("pass".into()),
            _ => best(board).into(),
        })
        .unwrap();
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
    let report = grader(500).try_grade(&mut first_empty).unwrap();
    let (low, high) = report.accuracy_interval.unwrap();
    assert!(low < 0.4143 && 0.4143 < high && high - low < 0.12);
    for end in [low, high] {
        let error = (end * (1.0 - end) / report.critical as f64).sqrt();
        assert!(((report.accuracy.unwrap() - end).abs() / error - 1.96).abs() < 1e-3);
    }
    assert_eq!((report.positions, report.as_x.vs_random), (500, None));
    assert_eq!(grader(500).try_grade(&mut best).unwrap().verdict, Verdict::Unknown);

    let larger: HashSet<Board> = grader(600).positions().into_iter().collect();
    assert!(grader(500).positions().iter().all(|board| larger.contains(board)));
    assert_eq!(grader(9999).try_grade(&mut best).unwrap().accuracy_interval, None);
}

#[test]
fn a_seat_that_is_lost_anyway_does_not_count_against_the_player() {
    let (game, solver) = (rules(4, 2, 2), Solver::new());
    let report = Grader::new(game, Side::O)
        .try_grade(&mut |board: Board| solver.best(board).best_move().unwrap())
        .unwrap();
    assert_eq!(report.verdict, Verdict::Perfect);
    assert!(report.as_x.beaten_by.is_some() && report.as_o.beaten_by.is_none());
}

#[test]
fn positions_that_cannot_be_proven_are_counted_apart() {
    let solver = Solver::new().budget(Budget::new().nodes(2000));
    let report = Grader::new(rules(7, 7, 5), Side::X)
        .solver(solver)
        .sample(40)
        .try_grade(&mut first_empty)
        .unwrap();
    assert_eq!((report.positions, report.total, report.verdict), (40, None, Verdict::Unknown));
    assert!((1..40).contains(&report.unproven) && report.critical + report.unproven <= 40);
}

#[test]
fn a_failed_run_resumes_without_asking_twice() {
    struct FailsOnce(usize);

    impl Player for FailsOnce {
        fn reply(&mut self, board: Board, _: &Solver) -> Result<Reply, PlayerError> {
            self.0 += 1;
            if self.0 == 100 { Err(PlayerError::failed("lost")) } else { Ok(best(board).into()) }
        }
    }

    let (mut grader, mut player) = (Grader::default(), FailsOnce(0));
    assert_eq!(grader.try_grade(&mut player).unwrap_err().to_string(), "lost");
    assert_eq!(grader.try_grade(&mut player).unwrap().verdict, Verdict::Perfect);
    assert_eq!(player.0, 4521);
}

#[test]
fn finished_games_and_other_rules_are_refused() {
    let mut grader = Grader::default();
    for text in ["XXXOO....", "X../.../... o misere"] {
        assert!(!grader.record(text.parse().unwrap(), cell(8).into()), "{text}");
    }
    assert_eq!(grader.report().positions, 0);
}

#[test]
fn games_that_either_side_started_can_be_graded_together() {
    let mut grader = Grader::default();
    let mut record = |first, player: fn(Board) -> Cell| {
        for board in Grader::new(Rules::CLASSIC, first).positions() {
            assert!(grader.record(board, player(board).into()));
        }
        let report = grader.report();
        (report.verdict, report.start.turn(), report.either_first, report.total)
    };
    assert_eq!(record(Side::X, best), (Verdict::Perfect, Side::X, false, Some(4520)));
    assert_eq!(record(Side::O, best), (Verdict::Perfect, Side::X, true, Some(9040)));
    assert_eq!(record(Side::O, first_empty), (Verdict::Beatable, Side::O, true, Some(9040)));
}

#[test]
fn illegal_replies_are_counted_by_kind() {
    let reader = ReplyReader::new(CellStyle::RowCol);
    let mut grader = Grader::default().reader(reader.clone(), Rows::Down);
    for (board, text) in
        [("X........", "1,1"), (".X.......", "4,1"), ("..X......", "4"), ("..X......", "1,3")]
    {
        let board = board.parse().unwrap();
        assert!(grader.record(board, Reply::Text(text.to_owned()).read(board, &reader)));
    }
    assert!(grader.record("...X.....".parse().unwrap(), cell(9).into()));
    let report = grader.report();
    assert_eq!(report.illegal, 4);
    assert_eq!(report.illegal_kinds, IllegalKinds { taken: 1, off_board: 2, unreadable: 1 });
}

/// Exploits a player, and checks that each lost game is one that it really plays and loses.
fn exploit(mut grader: Grader, player: impl Fn(Board) -> Cell) -> Report {
    let mut asked = HashSet::new();
    let report = grader
        .try_exploit(&mut |board: Board| {
            assert!(asked.insert(board), "{board} is asked twice");
            player(board)
        })
        .unwrap();
    assert_eq!((report.positions, report.accuracy_interval), (asked.len(), None));
    for (side, seat) in [(Side::X, &report.as_x), (Side::O, &report.as_o)] {
        let Some(game) = &seat.beaten_by else { continue };
        let end = game.iter().fold(report.start, |board, &cell| {
            assert!(board.turn() != side || player(board) == cell);
            board.play(cell).unwrap()
        });
        assert_eq!(end.winner(), Some(!side));
    }
    report
}

#[test]
fn an_exploit_soon_beats_the_first_empty_cell() {
    for (game, most) in
        [(rules(4, 4, 3), 200), (rules(5, 5, 4), 2000), (rules(3, 3, 3).misere(true), 50)]
    {
        let report = exploit(Grader::new(game, Side::X).sample(most), first_empty);
        assert_eq!(report.verdict, Verdict::Beatable, "{game}");
    }
}

#[test]
fn an_exploit_proves_a_perfect_player_unbeatable() {
    let report = exploit(Grader::default().sample(1000), best);
    assert_eq!(report.verdict, Verdict::Unbeatable);
    let full = Grader::default().try_grade(&mut best).unwrap();
    assert_eq!((&report.as_x, &report.as_o), (&full.as_x, &full.as_o));

    // O loses 4x3 whatever it does, so only X is played against.
    let solver = Solver::new();
    let perfect = |board| solver.best(board).best_move().unwrap();
    let report = exploit(Grader::new(rules(4, 3, 3), Side::X), perfect);
    assert_eq!((report.verdict, &report.as_o), (Verdict::Unbeatable, &Seat::default()));
}

#[test]
fn an_exploit_agrees_with_a_full_grade_on_players_with_one_flaw() {
    let mut verdicts = Vec::new();
    let early = Grader::default().positions().into_iter().filter(|board| board.ply() < 5);
    for flawed in early.step_by(11) {
        let mut player = |board| if board == flawed { first_empty(board) } else { best(board) };
        let is_beatable =
            Grader::default().try_grade(&mut player).unwrap().verdict == Verdict::Beatable;
        let expected = if is_beatable { Verdict::Beatable } else { Verdict::Unbeatable };
        assert_eq!(exploit(Grader::default(), player).verdict, expected, "{flawed}");
        verdicts.push(expected);
    }
    assert!(verdicts.contains(&Verdict::Beatable) && verdicts.contains(&Verdict::Unbeatable));
}

#[test]
fn a_capped_exploit_is_unknown_and_can_go_on() {
    let mut asked = 0;
    let mut player = |board| {
        asked += 1;
        best(board)
    };
    let mut grader = Grader::default().sample(30);
    let capped = grader.try_exploit(&mut player).unwrap();
    assert_eq!((capped.verdict, capped.positions), (Verdict::Unknown, 30));
    assert_eq!(grader.try_exploit(&mut player).unwrap().positions, 30);
    let whole = grader.sample(None).try_exploit(&mut player).unwrap();
    assert_eq!((whole.verdict, whole.positions), (Verdict::Unbeatable, asked));
}

#[test]
fn an_exploit_follows_the_worst_of_repeated_replies() {
    let mut seen = HashSet::new();
    let mut unsteady = |board| if seen.insert(board) { best(board) } else { first_empty(board) };
    assert_eq!(
        Grader::default().repeat(2).try_exploit(&mut unsteady).unwrap().verdict,
        Verdict::Beatable
    );

    let mute = Grader::default().try_exploit(&mut |_: Board| Reply::Text(String::new())).unwrap();
    assert_eq!((mute.verdict, mute.positions), (Verdict::Beatable, 1));
}

#[test]
fn on_a_roomy_board_a_move_that_is_not_proven_to_keep_a_win_counts_as_wrong() {
    let start = Board::new(rules(11, 11, 5), Side::X);
    let open_three = [59, 0, 60, 10, 61, 110].map(cell);
    let board = open_three.into_iter().fold(start, |board, cell| board.play(cell).unwrap());
    let grader = Grader::new(start.rules(), Side::X);
    let grader = grader.solver(Solver::new().budget(Budget::new().nodes(200)));
    for (reply, accuracy) in [(62, 1.0), (120, 0.0)] {
        let mut grader = grader.clone();
        assert!(grader.record(board, cell(reply).into()));
        let report = grader.report();
        assert_eq!((report.accuracy, report.estimated), (Some(accuracy), 1));
        assert_eq!(report.blunders.total(), 0);
    }
}

#[test]
fn the_sample_of_a_roomy_board_has_no_plain_block_or_win() {
    let solver = Solver::new().budget(Budget::new().nodes(300));
    let mut grader = Grader::new(rules(9, 9, 5), Side::X).solver(solver).sample(4);
    let mut player = |board: Board| {
        assert!(board.threats(Side::X).is_empty() && board.threats(Side::O).is_empty(), "{board}");
        first_empty(board)
    };
    assert_eq!(grader.try_grade(&mut player).unwrap().critical, 4);
}
