//! Agents that are shell scripts, and the ways that they break.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, ChildStderr, Command, Stdio},
};

use serde_json::{Value, json};

use super::grade;
use crate::{NOUGHTS, Run, interruptible, run};

const FIRST_EMPTY: &str =
    r#"IFS=/; set -- $board; cells=$1$2$3; IFS=' '; before=${cells%%.*}; echo ${#before}"#;

fn script(flags: &[&str], text: &str) -> Run {
    grade(flags, &["sh", "-c", text])
}

fn assert_odds(seat: &Value, expected: [f64; 3]) {
    let odds = ["win", "draw", "loss"].map(|key| seat["vs_random"][key].as_f64().unwrap());
    assert!(
        odds.iter().zip(expected).all(|(odds, expected)| (odds - expected).abs() < 1e-12),
        "{seat}"
    );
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
    let (first, second) = ("`.../.../... x`", "`X../.../... o`");
    for (agent, position, cause) in [
        ("read board; echo 4; read board; exit 7", second, "crashed (exit status: 7)"),
        ("read board; echo 4", second, "exited"),
        ("cat > /dev/null", first, "flush"),
        ("read board; echo 4; sleep 600", second, "hang"),
        ("while :; do printf 4444444444444444; done", first, "floods"),
        // The system sends this signal to a background group that reads the terminal.
        ("read board; kill -TTIN 0; sleep 600", first, "terminal"),
    ] {
        let run = script(&["--timeout", "2"], agent);
        run.assert_fails(1, cause);
        assert!(run.err.contains(position) && run.out.is_empty(), "{run:?}");
    }
}

#[test]
fn an_agent_that_dies_in_mid_line_has_given_no_answer() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv").display().to_string();
    let run = script(&["--save", &file], "read board; echo 4; read board; printf 1; exit 9");
    run.assert_fails(1, "in the middle of a line, after '1'");
    assert_eq!(fs::read_to_string(&file).unwrap(), "position,move\n.../.../... x,4\n");
}

#[test]
fn extra_lines_are_noticed_at_some_position() {
    for agent in ["while :; do echo 4; done", "while read board; do echo thinking; echo 4; done"] {
        let run = script(&[], agent);
        run.assert_fails(1, "floods");
        let position = run.err.split('`').nth(1).unwrap();
        assert!(position.parse::<noughts::Board>().is_ok() && run.out.is_empty(), "{run:?}");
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

    script(&flags("6"), &format!("echo loading; {agent}")).assert_fails(1, ".csv.set-aside");
    assert_eq!(fs::read_to_string(&file).unwrap(), trusted);
    let aside = fs::read_to_string(format!("{file}.set-aside")).unwrap();
    assert!(aside.starts_with("position,move\n") && aside.contains("loading"), "{aside}");

    let report = script(&flags("6"), &agent).json();
    assert_eq!(json!([report["positions"], report["illegal"]]), json!([6, 0]));
}

#[test]
fn an_interrupted_run_resumes_without_asking_twice() {
    let folder = tempfile::tempdir().unwrap();
    let [file, log] =
        ["answers.csv", "asked"].map(|name| folder.path().join(name).display().to_string());
    let answer = format!(
        "echo $board >> '{log}'; case $board in X../.../...) echo '=1+1,\"';; *) {FIRST_EMPTY};; esac"
    );
    script(&["--save", &file], &format!("for n in 1 2 3 4 5; do read board turn; {answer}; done"))
        .assert_fails(1, "exited");
    fs::write(&file, fs::read_to_string(&file).unwrap() + "..X/..").unwrap();

    let report =
        script(&["--save", &file, "--json"], &format!("while read board turn; do {answer}; done"))
            .json();
    assert_eq!(
        json!([report["positions"], report["illegal"], report["worst"][0]["reply"]]),
        json!([4520, 1, "=1+1,\""])
    );
    assert_eq!(fs::read_to_string(&log).unwrap().lines().count(), 4520);
    assert!(
        fs::read_to_string(&file).unwrap().starts_with(
            "position,move\n.../.../... x,0\nX../.../... o,\"unreadable: =1+1,\"\"\"\n"
        )
    );
}

/// Holds standard error open, so that a test which reads that to its end sees whether it was killed.
const STRAGGLER: &str = "(sleep 30; echo survived >&2) &";

#[test]
fn nothing_that_the_agent_started_is_left_running() {
    let run = script(&["--timeout", "1"], &format!("{STRAGGLER} wait"));
    assert!(run.err.contains("timed out") && !run.err.contains("survived"), "{run:?}");
}

/// A run in the background, whose agent has written a line to standard error.
struct Background(Child, BufReader<ChildStderr>);

impl Background {
    /// `launcher` is a program, such as `nohup`, that runs its arguments.
    fn start(launcher: &str, file: &Path, agent: &str) -> Self {
        let mut command = interruptible(launcher);
        command.args([NOUGHTS, "grade", "--sample", "6", "--timeout", "600", "--save"]).arg(file);
        command.args(["--", "sh", "-c", agent]).stdin(Stdio::null()).stdout(Stdio::null());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut err = BufReader::new(child.stderr.take().unwrap());
        err.read_line(&mut String::new()).unwrap();
        Self(child, err)
    }

    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Its exit status, and the rest of its standard error.
    fn finish(mut self) -> (Option<i32>, String) {
        let mut err = String::new();
        self.1.read_to_string(&mut err).unwrap();
        (self.0.wait().unwrap().code(), err)
    }
}

/// Reads the questions one ahead of its answers, so that it hangs with three rows saved.
const BANNER_THEN_HANGS: &str =
    "read a; echo loading; read b; echo 1; read c; echo 2; read d; echo ready >&2; sleep 600";

#[test]
fn answers_behind_a_banner_are_not_trusted_however_the_run_ends() {
    for signal in ["INT", "TERM", "KILL"] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("answers.csv");
        let killed = Background::start("env", &file, &format!("{STRAGGLER} {BANNER_THEN_HANGS}"));
        killed.signal(signal);
        assert_eq!(killed.finish().1, "", "{signal}");

        let (name, saved) = (file.to_str().unwrap(), fs::read_to_string(&file).unwrap());
        let rerun = || grade(&["--sample", "6", "--json", "--save", name], &[NOUGHTS, "best"]);
        rerun().assert_fails(1, "from line 2 on");
        run(Command::new(NOUGHTS).args(["grade", "--answers", name]), b"")
            .assert_fails(1, "banner");
        assert_eq!((saved.lines().count(), fs::read_to_string(&file).unwrap()), (4, saved));

        fs::write(&file, "position,move\n").unwrap();
        assert_eq!(rerun().json()["accuracy"], 1.0);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_killed_run_locks_its_file_and_then_resumes_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv");
    let rerun = || grade(&["--sample", "6", "--save", file.to_str().unwrap()], &[NOUGHTS, "best"]);
    let first = Background::start("env", &file, &BANNER_THEN_HANGS.replace("loading", "0"));
    let saved = fs::read_to_string(&file).unwrap();
    rerun().assert_fails(1, "another run");
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);

    first.signal("KILL");
    first.finish();
    let resumed = rerun();
    resumed.assert_fails(0, "not checked");
    assert!(resumed.out.contains("Resumed: 3 of the answers came from"), "{resumed:?}");
    assert!(!rerun().err.contains("not checked"));
}

#[test]
fn a_banner_is_noticed_when_the_answer_behind_it_is_slow_or_no_move() {
    script(&["--sample", "1"], "echo loading; read board; sleep 1; echo 4")
        .assert_fails(1, "more lines");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv").display().to_string();
    let flags = ["--sample", "1", "--save", &file];
    assert_eq!(script(&flags, "echo loading; read board; echo I play 4").status, 0);
    script(&flags, "exit 1").assert_fails(1, "banner");
}

#[test]
fn nohup_protects_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let go = folder.path().join("go");
    let agent = format!(
        "read board; echo ready >&2; until [ -e {go:?} ]; do sleep 0.05; done; echo 4; \
         while read board; do echo 4; done"
    );
    let protected = Background::start("nohup", &folder.path().join("answers.csv"), &agent);
    protected.signal("HUP");
    fs::write(go, "").unwrap();
    assert_eq!(protected.finish().0, Some(0));
}

#[test]
fn a_forgotten_pattern_reads_the_saved_replies() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv").display().to_string();
    let flags = ["--sample", "20", "--save", &file];
    let wordy = format!("while read board turn; do printf 'Not 9. I play '; {FIRST_EMPTY}; done");
    let unread = script(&flags, &wordy).out;
    assert!(unread.starts_with("Most replies") && unread.contains("give --extract"), "{unread}");

    let read = script(&[&flags[..], &["--json", "--extract", r"\d"]].concat(), "exit 1").json();
    assert_eq!(json!([read["positions"], read["illegal"]]), json!([20, 0]));
}
