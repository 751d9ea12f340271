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
        ("perfect hard --nodes 1,2,3", 2, "A's and B's"),
        ("perfect pbrain:engine", 2, "five in a row"),
        (r"perfect run:C:\no\such\python.exe", 1, r"cannot start `C:\no\such\python.exe`"),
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
        // It is started afresh after its first illegal move.
        let moves = "for n in 1 2; do read b || exit; echo no; done";
        let agent = format!("run:sh -c '{moves}; read b; {ending}'");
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

#[test]
fn repeated_games_give_no_verdict() {
    // Both always make the same moves, and `best` wins every game.
    let best = format!("run:'{NOUGHTS}' best");
    let folder = tempfile::tempdir().unwrap();
    let score = play([&best, "blocker"], "", &folder.path().join("games")).json();
    assert!(
        includes(&score, &json!({"games": 100, "distinct_games": 2, "stronger": null})),
        "{score}"
    );
    assert!(score["score_interval"][0].as_f64() < Some(0.5), "{score}");

    let mut command = Command::new(NOUGHTS);
    let repeated = run(command.args(["match", &best, "blocker"]), b"").out;
    let one_sided = noughts("match perfect tricky --size 4x3").out;
    for (text, cause) in [(repeated, "too few games differ"), (one_sided, "same side won")] {
        assert!(text.contains(cause) && text.contains("--random-plies"), "{text}");
    }
    let score = noughts("match random perfect --json").json();
    let share = score["score"].as_f64().unwrap();
    let expected = 1.0 / (1.0 + 10_f64.powf(-score["elo"].as_f64().unwrap() / 400.0));
    assert!(score["stronger"] == 1 && (share - expected).abs() < 1e-9, "{score}");
}

#[test]
fn each_player_has_its_own_budget() {
    let share = |nodes| {
        let flags = "--size 5x5 -k 4 --random-plies 2 --games 20 --json";
        let score = noughts(&format!("match perfect perfect --nodes {nodes} {flags}")).json();
        (score["score"].as_f64().unwrap(), score["players"][1].clone())
    };
    let (weak, strong) = (share("1,500"), share("500,1"));
    assert!(weak.0 < 0.45 && strong.0 > 0.55 && weak.1 == "perfect 2", "{weak:?} {strong:?}");
}

#[test]
fn each_opening_starts_a_pair_of_games() {
    let folder = tempfile::tempdir().unwrap();
    let (book, file) = (folder.path().join("book.txt"), folder.path().join("games.csv"));
    let with_book = |text: &str| {
        fs::write(&book, text).unwrap();
        play(["easy", "hard"], &format!("--games 6 --openings {}", book.display()), &file)
    };
    for (text, status, cause) in
        [("", 1, "none"), ("a1\nb2 b2\n", 1, "line 2"), ("0 3 1 4 2\n", 2, "ends the game")]
    {
        with_book(text).assert_fails(status, cause);
    }
    assert_eq!(with_book("\u{feff}a1 b2\r\n\r\n8\r\n").status, 0);
    let rows = fs::read_to_string(&file).unwrap();
    let openings = [",2,a1 b2 ", ",1,c3 ", ",2,a1 b2 "].map(|opening| [opening; 2]);
    assert_eq!(rows.lines().count(), 1 + 6);
    assert!(
        rows.lines().skip(1).zip(openings.concat()).all(|(row, it)| row.contains(it)),
        "{rows}"
    );
}

#[test]
fn a_file_keeps_each_game_once_and_reads_back_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--size 4x3 --misere --first o --rows up --random-plies 1 --games";
    let [csv, sgf] = ["games.csv", "games.sgf"].map(|name| {
        let file = folder.path().join(name);
        play(["easy", "random"], &format!("{flags} 4"), &file);
        play(["easy", "random"], &format!("{flags} 6"), &file).assert_fails(0, "had 4 of these");
        let games = review("", &file);

        let whole = fs::read_to_string(&file).unwrap();
        fs::write(&file, &whole[..whole.len() - 25]).unwrap();
        play(["easy", "random"], "", &file).assert_fails(1, "cut short");
        Vec::from_iter(
            games.iter().map(|game| json!([game["start"], game["misere"], game["moves"]])),
        )
    });
    assert_eq!((csv.len(), &csv), (6, &sgf));
}

#[test]
fn a_file_of_the_last_release_is_added_to_in_its_own_columns() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.csv");
    fs::copy("tests/cli/released/0.3.0/games.csv", &file).unwrap();
    let earlier = review("", &file);
    assert_eq!(play(["blocker", "blocker"], "--games 1 --rows up", &file).status, 0);
    let games = review("", &file);
    assert_eq!((earlier.len(), &earlier[..]), (6, &games[..6]));
    assert!(includes(&games[6]["moves"][1], &json!({"move": 8})), "{}", games[6]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_half_row() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.csv");
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" match easy hard --save "$1""#;
    run(Command::new("sh").args(["-c", script, NOUGHTS]).arg(&file), b"")
        .assert_fails(1, "cannot save");
    assert!(fs::read_to_string(&file).unwrap().ends_with(",down\n"));
}

#[cfg(unix)]
#[test]
fn games_that_are_out_of_step_reach_no_total() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.csv");
    play(["easy", "hard"], "--games 2", &file);
    let good = fs::read_to_string(&file).unwrap();
    for script in [format!("echo Welcome; {NOUGHTS:?} best"), format!("{NOUGHTS:?} best; echo 4")] {
        let run = play([&format!("run:sh -c '{script}'"), "hard"], "--games 4", &file);
        run.assert_fails(1, "more lines than");
        assert_eq!((run.out.as_str(), &fs::read_to_string(&file).unwrap()), ("", &good));
    }
    // The banner ended its match before any game did.
    assert_eq!(
        fs::read_to_string(folder.path().join("games.csv.set-aside")).unwrap().lines().count(),
        4
    );
}

/// Plays on 7x5 against an engine that logs what it is told, and runs `answer` for each move.
#[cfg(unix)]
fn against_engine(answer: &str, flags: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let (script, log) = (folder.path().join("engine.sh"), folder.path().join("log"));
    let text = format!(
        "echo Banner 1,0; while read -r line; do echo \"$line\" >> {log:?}; case $line in\n\
         *START*) x=0; echo OK;; BEGIN|TURN*|DONE) echo MESSAGE 3,3; {answer};; END) exit;; esac; done"
    );
    fs::write(&script, text).unwrap();
    let flags = format!("--size 7x5 {flags}");
    let run =
        play([&format!("pbrain:sh {script:?}"), "depth:1"], &flags, &folder.path().join("games"));
    (run, fs::read_to_string(log).unwrap())
}

#[cfg(unix)]
#[test]
fn a_gomoku_engine_is_told_the_game_in_its_protocol() {
    let book = tempfile::NamedTempFile::new().unwrap();
    fs::write(&book, "g5 b5 f5").unwrap();
    let flags = format!("--games 2 --time 0.25,9 --first o --openings {}", book.path().display());
    let (run, log) = against_engine(r#"printf '%s,0\r\n' $x; x=$((x + 1))"#, &flags);
    assert!(includes(&run.json(), &json!({"games": 2, "forfeits": [0, 0]})), "{run:?}");
    let start = "RECTSTART 7,5\nINFO rule 0\nINFO timeout_match 0\nINFO timeout_turn 250\n";
    assert!(log.starts_with(&format!("{start}BOARD\n5,4,2\n1,4,1\n6,4,2\nDONE\nTURN ")), "{log}");
    assert!(log.matches(start).count() == 2 && log.ends_with("END\n"), "{log}");
}

#[cfg(unix)]
#[test]
fn a_gomoku_engine_that_misbehaves_loses_the_game_or_ends_the_match() {
    for (answer, status, cause) in [
        ("echo 9,9", 0, "no legal move"),
        ("yes DEBUG", 0, "timed out"),
        ("echo ERROR unsupported size", 1, "unsupported size"),
        ("exit 3", 1, "crashed"),
        ("yes 0,0", 1, "floods"),
    ] {
        let timeout = if cause == "timed out" { "0.3" } else { "60" };
        let flags = format!("--games 1 --time 0.1 --timeout {timeout}");
        against_engine(answer, &flags).0.assert_fails(status, cause);
    }
}
