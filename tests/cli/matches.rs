//! `match`, between built-in players and programs.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};

use crate::{NOUGHTS, Run, includes, noughts, run};

fn play(players: [&str; 2], flags: &str, file: &Path) -> Run {
    let mut command = Command::new(NOUGHTS);
    command.args(["match", "--json"]).args(players).args(flags.split_whitespace());
    run(command.arg("--save").arg(file), b"")
}

fn review(flags: &str, file: &Path) -> Vec<Value> {
    let mut command = Command::new(NOUGHTS);
    command.args(["review", "--json"]).args(flags.split_whitespace());
    let run = run(command.arg("--file").arg(file), b"");
    assert_eq!(run.status, 0, "{run:?}");
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn random_players_win_as_often_as_the_published_odds_say() {
    let score = noughts("match random random --games 20000 --json").json();
    let share = |seat: &str, result: &str| score[seat][result].as_f64().unwrap() / 10_000.0;
    for (found, exact) in [
        (share("as_x", "win"), 737.0),
        (share("as_o", "loss"), 737.0),
        (share("as_o", "win"), 363.0),
        (share("as_x", "draw"), 160.0),
    ] {
        assert!((found - exact / 1260.0).abs() < 0.02, "{score}");
    }
}

#[test]
fn a_seed_repeats_a_match() {
    let score = |seed| noughts(&format!("match easy medium --random-plies 1 --seed {seed}")).out;
    assert!(score(1) == score(1) && score(1) != score(2));
}

#[test]
fn a_program_is_told_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let best = format!("run:'{NOUGHTS}' best --cells rowcol");
    let flags = "--misere --cells rowcol --games 21";
    let score = play([&best, "perfect"], flags, &folder.path().join("games")).json();
    let drawn =
        json!({"as_x": {"draw": 11}, "as_o": {"draw": 10}, "score": 0.5, "forfeits": [0, 0]});
    assert!(includes(&score, &drawn) && score["players"][0] == best, "{score}");
}

#[test]
fn what_cannot_be_played_is_refused() {
    for (words, status, cause) in [
        ("perfect clever", 2, "run:COMMAND"),
        ("perfect run:", 2, "after run:"),
        ("perfect run:'open", 2, "quote"),
        ("perfect blocker --size 4x4", 2, "classic"),
        ("perfect hard --random-plies 9", 2, "under 9"),
        ("perfect run:no-such-program", 1, "cannot start"),
        ("perfect hard --save Cargo.toml", 1, "header"),
    ] {
        let run = noughts(&format!("match {words}"));
        run.assert_fails(status, cause);
        assert_eq!(run.out, "");
    }
}

#[cfg(unix)]
#[test]
fn an_illegal_move_or_a_time_out_loses_only_that_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.csv");
    let stubborn = r#"run:sh -c 'while read board; do echo "4,"; done'"#;
    let run = play([stubborn, "perfect"], "--games 4", &file);
    run.assert_fails(0, "4 (b2) is no legal move");
    assert!(includes(&run.json(), &json!({"score": 0.0, "forfeits": [4, 0]})), "{run:?}");
    let totals = review("--by x,o", &file);
    assert!(totals.iter().any(|it| it["name"] == stubborn && it["illegal"] == 4), "{totals:?}");

    // Its late answer to the first game must not be taken for a move in the second.
    let mark = folder.path().join("slept");
    let late = format!(
        "run:sh -c 'mkdir {mark:?} 2>/dev/null && sleep 2 && echo 0; exec {NOUGHTS:?} best'"
    );
    let run = play(["perfect", &late], "--games 3 --timeout 1.5", &file);
    run.assert_fails(0, "timed out");
    let expected = json!({"as_x": {"win": 1, "draw": 1}, "as_o": {"draw": 1}, "forfeits": [0, 1]});
    assert!(includes(&run.json(), &expected), "{run:?}");
    assert_eq!(review("", &file).len(), 4 + 3);
}

#[cfg(unix)]
#[test]
fn the_finished_games_outlast_an_interrupt_or_a_crash() {
    for (ending, status) in [("kill -TERM $PPID; sleep 600", 130), ("printf 1; exit 9", 1)] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("games.csv");
        let agent =
            format!("run:sh -c 'for n in 1 2 3; do read b; echo no; done; read b; {ending}'");
        let mut command = crate::interruptible(NOUGHTS);
        command.args(["match", "perfect", &agent, "--json", "--timeout", "600", "--save"]);
        let run = run(command.arg(&file), b"");
        assert!(run.status == status && run.json()["games"] == 3, "{run:?}");
        assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 1 + 3);
    }
}

#[test]
fn a_review_of_the_saved_games_blames_nobody_for_the_random_moves() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.csv");
    let flags = "--size 4x3 --first o --random-plies 2 --games 20";
    assert_eq!(play(["perfect", "tricky"], flags, &file).status, 0);
    let flawless = json!({"illegal": 0, "blunders": 0, "accuracy": 1.0});
    assert!(includes(&json!(review("--by x,o", &file)), &json!([flawless, flawless])));

    let games = review("", &file);
    assert!(games.iter().all(|game| game["start"] == "..../..../.... o"));
    assert!(games.chunks(2).all(|pair| pair[0]["moves"][1] == pair[1]["moves"][1]));
}
