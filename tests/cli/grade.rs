//! `grade`, with real child processes.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::{NOUGHTS, Run, noughts, piped, run};

fn grade(flags: &[&str], agent: &[&str]) -> Run {
    run(Command::new(NOUGHTS).arg("grade").args(flags).arg("--").args(agent), b"")
}

fn assert_odds(seat: &Value, expected: [f64; 3]) {
    let odds = ["win", "draw", "loss"].map(|key| seat["vs_random"][key].as_f64().unwrap());
    assert!(
        odds.iter().zip(expected).all(|(odds, expected)| (odds - expected).abs() < 1e-12),
        "{seat}"
    );
}

#[test]
fn noughts_best_is_perfect() {
    for flags in [&[][..], &["--first", "o"]] {
        let run = grade(&[flags, &["--require", "perfect"]].concat(), &[NOUGHTS, "best"]);
        assert!(
            run.status == 0 && run.out.starts_with("Verdict: perfect\nCovered: all 4,520"),
            "{run:?}"
        );
    }
}

#[test]
fn an_agent_that_counts_cells_another_way_is_told_the_flag() {
    for style in ["number", "numpad"] {
        let agent = [NOUGHTS, "best", "--cells", style];
        let misread = grade(&["--json"], &agent);
        let report = misread.json();
        assert!(report["verdict"] == "beatable" && report["illegal"].as_u64() > Some(0));
        misread.assert_fails(0, &format!("give --cells {style}"));
        assert_eq!(grade(&["--cells", style], &agent).err, "");
    }
    piped("grade --answers -", "position,move\nempty,9\n").assert_fails(0, "--cells number");
    assert_eq!(piped("grade --answers -", "position,move\nempty,9\nempty,0\n").err, "");
}

#[test]
fn require_sets_the_status() {
    assert_eq!(noughts("grade --player blocker").status, 0);
    assert_eq!(noughts("grade --player blocker --require unbeatable").status, 3);
    assert_eq!(noughts("grade --player perfect --require unbeatable").status, 0);
    assert_eq!(noughts("grade --player perfect --sample 50 --require unbeatable").status, 3);
}

#[test]
fn recorded_answers_are_read_like_any_table() {
    let log = "My model's log\nGame;Board;Move\n1;xx-oo----;C1\n2;X../.../...;8.0\n3;XX.O.....;the corner\n4;XX;1\n";
    let run = piped("grade --answers - --json", log);
    run.assert_fails(1, "line 6");
    let report = run.json();
    let figures = json!([
        report["verdict"],
        report["positions"],
        report["illegal"],
        report["blunders"]["draw_to_loss"],
        report["as_x"]
    ]);
    assert_eq!(figures, json!(["unknown", 3, 1, 1, {"beaten_by": null, "vs_random": null}]));
    piped("grade --answers -", "position\nX........\n").assert_fails(1, "`move` column");
}

#[test]
fn a_saved_run_grades_the_same_and_keeps_to_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv");
    let with_file = |words: &str| run(Command::new(NOUGHTS).args(words.split(' ')).arg(&file), b"");
    let mut saved =
        with_file("grade --player easy --misere --repeat 2 --cells number --json --save").json();
    saved["seconds_per_move"] = Value::Null;
    assert_eq!(with_file("grade --misere --json --answers").json(), saved);
    assert_eq!(with_file("grade --player random --misere --repeat 2 --json --save").json(), saved);

    let before = fs::read(&file).unwrap();
    with_file("grade --player easy --save").assert_fails(1, "rules");
    with_file("grade --player easy --misere -k 2 --save").assert_fails(1, "-k is 2");
    with_file("grade -k 2 --answers").assert_fails(1, "-k is 2");
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn a_missing_program_is_named() {
    grade(&[], &["python3 agent.py"]).assert_fails(1, "no shell is used");
}

#[cfg(unix)]
mod scripts {
    use std::{thread, time::Duration};

    use super::*;

    const FIRST_EMPTY: &str =
        r#"IFS=/; set -- $board; cells=$1$2$3; IFS=' '; before=${cells%%.*}; echo ${#before}"#;

    fn script(flags: &[&str], text: &str) -> Run {
        grade(flags, &["sh", "-c", text])
    }

    #[test]
    fn the_first_empty_cell_has_its_known_grade() {
        let agent = format!("while read board turn; do {FIRST_EMPTY}; done");
        let report = script(&["--json"], &agent).json();
        let figures =
            ["verdict", "positions", "critical", "illegal", "slow_wins"].map(|key| &report[key]);
        assert_eq!(json!(figures), json!(["beatable", 4520, 3191, 0, 299]));
        assert_eq!(
            report["blunders"],
            json!({"win_to_draw": 338, "win_to_loss": 1017, "draw_to_loss": 514})
        );
        assert!((report["accuracy"].as_f64().unwrap() - 0.4143).abs() < 5e-5);
        assert_eq!(
            json!([report["as_x"]["beaten_by"], report["as_o"]["beaten_by"]]),
            json!([[0, 1, 2, 4, 3, 7], [0, 1, 3, 2, 6]])
        );
        assert_odds(&report["as_x"], [25.0 / 32.0, 1.0 / 24.0, 17.0 / 96.0]);
        assert_odds(&report["as_o"], [416.0 / 945.0, 4.0 / 105.0, 493.0 / 945.0]);

        let text = script(&[], &agent).out;
        for part in [
            "Verdict: beatable",
            "41.4% of 3,191",
            "turns a win into a loss",
            "│ ? │",
            "beaten by 0 1 3 2 6",
            "Time per move",
        ] {
            assert!(text.contains(part), "{part} in\n{text}");
        }
    }

    #[test]
    fn blocker_has_its_known_grade() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("blocker.csv").display().to_string();
        run(Command::new(NOUGHTS).args(["grade", "--player", "blocker", "--save", &file]), b"");
        // A child that replays the built-in player's moves, which were saved in the order of asking.
        let agent = format!(
            "exec 3<'{file}'; read header <&3; while read board; do read row <&3; echo ${{row#*,}}; done"
        );
        let report = script(&["--json"], &agent).json();
        assert_eq!(
            report["blunders"],
            json!({"win_to_draw": 495, "win_to_loss": 542, "draw_to_loss": 264})
        );
        assert_odds(&report["as_x"], [13.0 / 16.0, 11.0 / 64.0, 1.0 / 64.0]);
        assert_odds(&report["as_o"], [164.0 / 315.0, 358.0 / 945.0, 19.0 / 189.0]);
    }

    #[test]
    fn a_broken_agent_gets_a_message_with_the_position_and_the_cause() {
        for (agent, cause) in [
            ("read board; echo 4; read board; exit 7", "crashed (exit status: 7)"),
            ("read board; echo 4", "exited"),
            ("cat > /dev/null", "flush"),
            ("read board; echo 4; sleep 600", "hang"),
            ("while :; do echo 4; done", "floods"),
            ("while read board; do echo thinking; echo 4; done", "floods"),
            ("while :; do printf 4444444444444444; done", "floods"),
        ] {
            let run = script(&["--timeout", "2"], agent);
            run.assert_fails(1, cause);
            assert!(run.err.contains("/") && run.out.is_empty(), "{run:?}");
        }
    }

    #[test]
    fn an_extra_line_from_a_slow_agent_is_noticed() {
        let agent = "while read board; do sleep 0.05; echo 4; done";
        script(&["--sample", "5"], &format!("echo loading; {agent}")).assert_fails(1, "more lines");
        assert_eq!(script(&["--sample", "5"], &format!("{agent}; echo goodbye")).status, 0);
    }

    #[test]
    fn answers_that_are_out_of_step_are_kept_but_not_resumed() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("answers.csv").display().to_string();
        let flags = |size| ["--save", &file, "--json", "--sample", size];
        let agent = format!("while read board turn; do sleep 0.05; {FIRST_EMPTY}; done");
        script(&flags("2"), &agent);
        let trusted = fs::read_to_string(&file).unwrap();

        script(&flags("6"), &format!("echo loading; {agent}")).assert_fails(1, ".csv.out-of-step");
        assert_eq!(fs::read_to_string(&file).unwrap(), trusted);
        let aside = fs::read_to_string(format!("{file}.out-of-step")).unwrap();
        assert!(aside.starts_with("position,move\n") && aside.contains("loading"), "{aside}");

        let report = script(&flags("6"), &agent).json();
        assert_eq!(json!([report["positions"], report["illegal"]]), json!([6, 0]));
    }

    #[test]
    fn nothing_that_the_agent_started_is_left_running() {
        let run = script(&["--timeout", "1"], "sleep 600 2>&- & echo $! >&2; wait");
        let status =
            format!("/proc/{}/stat", run.err.lines().next().unwrap().parse::<u32>().unwrap());
        let is_gone = || fs::read_to_string(&status).map_or(true, |status| status.contains(") Z"));
        assert!((0..500).any(|_| is_gone() || (thread::sleep(Duration::from_millis(10)), false).1));
    }

    #[test]
    fn an_interrupted_run_resumes_without_asking_twice() {
        let folder = tempfile::tempdir().unwrap();
        let [file, log] =
            ["answers.csv", "asked"].map(|name| folder.path().join(name).display().to_string());
        let answer = format!(
            "echo $board >> '{log}'; case $board in X../.../...) echo '=1+1,\"';; *) {FIRST_EMPTY};; esac"
        );
        script(
            &["--save", &file],
            &format!("for n in 1 2 3 4 5; do read board turn; {answer}; done"),
        )
        .assert_fails(1, "exited");
        fs::write(&file, fs::read_to_string(&file).unwrap() + "..X/..").unwrap();

        let report = script(
            &["--save", &file, "--json"],
            &format!("while read board turn; do {answer}; done"),
        )
        .json();
        assert_eq!(
            json!([report["positions"], report["illegal"], report["worst"][0]["reply"]]),
            json!([4520, 1, "=1+1,\""])
        );
        assert_eq!(fs::read_to_string(&log).unwrap().lines().count(), 4520);
        assert!(fs::read_to_string(&file).unwrap().starts_with(
            "position,move\n.../.../... x,0\nX../.../... o,\"unreadable: =1+1,\"\"\"\n"
        ));
    }
}
