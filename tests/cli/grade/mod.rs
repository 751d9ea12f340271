//! `grade`, with real child processes.

mod answers;
#[cfg(unix)]
mod programs;
mod saves;

use std::process::Command;

use serde_json::json;

use crate::{NOUGHTS, Run, noughts, piped, run};

fn grade(flags: &[&str], agent: &[&str]) -> Run {
    run(Command::new(NOUGHTS).arg("grade").args(flags).arg("--").args(agent), b"")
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
    assert_eq!(piped("grade --answers - --turn x", "position,move\nempty,9\nempty,0\n").err, "");
}

#[test]
fn require_sets_the_status() {
    assert_eq!(noughts("grade --player blocker").status, 0);
    assert_eq!(noughts("grade --player blocker --require unbeatable").status, 3);
    assert_eq!(noughts("grade --player perfect --require unbeatable").status, 0);
    assert_eq!(noughts("grade --player perfect --sample 50 --require unbeatable").status, 3);
}

#[test]
fn require_holds_when_the_output_is_closed() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(NOUGHTS);
    command.args("grade --player blocker --require perfect".split(' ')).stdout(writer);
    assert_eq!(command.status().unwrap().code(), Some(3));
}

#[test]
fn a_sample_too_large_to_hold_is_refused() {
    noughts("grade --player random --size 7x7 --sample 4000000000").assert_fails(2, "10000000");
}

#[test]
fn a_player_is_named_as_in_a_match() {
    let player = format!("run:'{NOUGHTS}' best");
    let flags = ["grade", "--misere", "--require", "perfect", "--player", &player];
    assert_eq!(run(Command::new(NOUGHTS).args(flags), b"").status, 0);
}

#[test]
fn a_missing_program_is_named() {
    grade(&[], &["python3 agent.py"]).assert_fails(1, "no shell is used");
}

#[test]
fn an_exploit_proves_noughts_best_unbeatable() {
    let flags = ["--exploit", "--sample", "1000", "--require", "unbeatable"];
    let run = grade(&flags, &[NOUGHTS, "best"]);
    assert!(run.status == 0 && run.out.contains("As O: never loses"), "{run:?}");
}

#[test]
fn an_exploit_gives_the_verdict_that_a_sample_cannot() {
    let sampled = noughts("grade --player random --size 4x3 --sample 20").out;
    assert!(sampled.starts_with("Verdict: unknown, so it may be beatable;"), "{sampled}");
    assert!(sampled.contains("--exploit") && !sampled.contains("no lost game"), "{sampled}");
    let report = noughts("grade --player random --size 4x3 --exploit --json").json();
    assert_eq!(json!([report["verdict"], report["accuracy_interval"]]), json!(["beatable", null]));

    let capped = noughts("grade --player perfect --exploit --sample 20").out;
    assert!(capped.contains("raise --sample") && capped.contains("Covered: 20 "), "{capped}");
    let one_seat = noughts("grade --player perfect --size 4x3 --exploit").out;
    assert!(one_seat.contains("As O: not judged"), "{one_seat}");
}

#[test]
fn an_agent_that_writes_rows_and_columns_is_told_the_flag() {
    let agent = [NOUGHTS, "best", "--cells", "rowcol0"];
    let misread = grade(&[], &agent);
    assert!(misread.out.starts_with("Most replies are unreadable (4,520 of 4,520), such as '0,0'"));
    misread.assert_fails(0, "give --cells rowcol0");
    assert_eq!(grade(&["--cells", "rowcol0", "--require", "perfect"], &agent).status, 0);
}
