//! `--save`: resuming, and files that other programs have rewritten.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

use crate::{NOUGHTS, Run, run};

fn save(flags: &str, file: &Path) -> Run {
    let mut command = Command::new(NOUGHTS);
    run(command.args(["grade", "--json"]).args(flags.split(' ')).arg("--save").arg(file), b"")
}

/// The report, without the one figure that varies.
fn figures(run: &Run) -> Value {
    let mut report = run.json();
    report["seconds_per_move"].take();
    report
}

#[test]
fn a_saved_run_grades_the_same_and_keeps_to_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv");
    let with_file = |words: &str| run(Command::new(NOUGHTS).args(words.split(' ')).arg(&file), b"");
    let mut saved =
        with_file("grade --player easy --misere --repeat 2 --cells number --json --save").json();
    saved["seconds_per_move"] = Value::Null;
    assert_eq!(with_file("grade --json --answers").json(), saved);
    assert_eq!(with_file("grade --player random --misere --repeat 2 --json --save").json(), saved);

    let before = fs::read(&file).unwrap();
    with_file("grade --player easy --save").assert_fails(1, "rules");
    with_file("grade --player easy --misere -k 2 --save").assert_fails(1, "rules");
    with_file("grade -k 2 --answers").assert_fails(1, "2");
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn an_exploit_goes_on_from_its_saved_answers() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv");
    assert_eq!(save("--player perfect --exploit --sample 40", &file).json()["positions"], 40);
    let again = save("--player random --exploit --sample 40", &file).json();
    assert!(again["positions"] == 40 && again["seconds_per_move"].is_null(), "{again}");

    let whole = save("--player perfect --exploit", &file).json();
    assert_eq!(whole["verdict"], "unbeatable");
    assert_eq!(whole["positions"], fs::read_to_string(&file).unwrap().lines().count() - 1);
}

#[test]
fn a_file_that_a_spreadsheet_rewrote_resumes_and_grows() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv");
    let flags = |player, size| format!("--size 4x3 --misere --player {player} --sample {size}");
    let first = figures(&save(&flags("random", 8), &file));
    let clean = fs::read_to_string(&file).unwrap();
    let grown = figures(&save(&flags("perfect", 12), &file));

    let each_row = |change: fn(Vec<&str>) -> String| -> String {
        clean.lines().map(|row| change(row.split(',').collect()) + "\n").collect()
    };
    for rewritten in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.trim_end().to_owned(),
        clean.replace('\n', "\r"),
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(",k=", ".0,k=").replace("position,move", "Position,Move"),
        clean.clone() + ",,\n,,\n",
        each_row(|row| format!("\"{}\"", row.join("\",\""))),
        each_row(|row| format!("{},note,{},{}", row[2], row[1], row[0])),
    ] {
        fs::write(&file, &rewritten).unwrap();
        assert_eq!(figures(&save(&flags("perfect", 8), &file)), first, "{rewritten}");
        assert_eq!(figures(&save(&flags("perfect", 12), &file)), grown, "{rewritten}");
        assert_eq!(figures(&save(&flags("random", 12), &file)), grown, "{rewritten}");
        assert!(fs::read_to_string(&file).unwrap().starts_with(&rewritten));
    }
}

#[test]
fn a_file_that_cannot_be_resumed_is_left_alone_and_the_cause_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv");
    let utf16 = "\u{feff}position\tmove\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, cause) in [
        (utf16, "UTF-16"),
        (b"shopping,price\nmilk,1".to_vec(), "'shopping,price'"),
        (b"position,move\nXX./OO./... x,2\n12-Mar,4\nX../.../... o,4\n".to_vec(), "line 3"),
        (b"position,move,rules\nXX./OO./... x,2,k=3 misere\n".to_vec(), "other rules"),
    ] {
        fs::write(&file, &bytes).unwrap();
        save("--player perfect", &file).assert_fails(1, cause);
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn a_row_that_was_cut_off_is_kept_beside_the_file() {
    for row in ["..X/..", "..X/.../... o,", "..X/.../... o,\"unreadable: well, "] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("answers.csv");
        fs::write(&file, format!("position,move\n{row}")).unwrap();
        let run = save("--player perfect", &file);
        run.assert_fails(0, "answers.csv.set-aside");
        assert_eq!(run.json()["verdict"], "perfect");
        let aside = fs::read_to_string(folder.path().join("answers.csv.set-aside")).unwrap();
        assert_eq!(aside, format!("position,move\n{row}\n"));
    }
}

#[test]
fn saved_names_mean_the_same_cells_under_any_rows() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv");
    let flags =
        |player, size, rows| format!("--player {player} --sample {size} --cells name {rows}");
    let up = figures(&save(&flags("perfect", 30, "--rows up"), &file));
    let saved = fs::read_to_string(&file).unwrap();
    assert!(saved.starts_with("position,move,rows\n") && saved.ends_with(",up\n"), "{saved}");
    assert_eq!(figures(&save(&flags("random", 30, "--rows down"), &file)), up);
    assert_eq!(save(&flags("perfect", 60, "--rows down"), &file).json()["accuracy"], 1.0);
    let all = run(Command::new(NOUGHTS).args(["grade", "--json", "--answers"]).arg(&file), b"");
    assert!(all.json()["positions"] == 60 && all.json()["accuracy"] == 1.0, "{all:?}");

    // A file with no such column keeps to the default.
    fs::write(&file, "position,move\n").unwrap();
    save(&flags("perfect", 30, "--rows up"), &file);
    assert_eq!(figures(&save(&flags("random", 30, "--rows down"), &file)), up);
}

/// That release drew its samples on over 64 cells in another way.
#[test]
fn a_sample_that_0_3_0_saved_on_9x9_is_not_asked_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answers.csv");
    let saved = include_str!("../released/0.3.0/grade-9x9.csv");
    fs::write(&file, saved).unwrap();
    let report =
        save("--size 9x9 --sample 4 --cells name --nodes 2000 --player random", &file).json();
    assert!(report["positions"] == 4 && report["illegal"] == 0, "{report}");
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
}
