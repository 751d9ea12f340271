//! The manual's recipe for puzzles, run in a shell as it is written.

use std::{env, fs, path::Path, process::Command};

use crate::{NOUGHTS, run};

fn block(language: &str) -> &'static str {
    let page = include_str!("../../docs/grading.md");
    let (_, page) = page.split_once("## Grade a model's log").unwrap();
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn puzzles_are_made_asked_and_graded_by_model() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ask.py"), block("py")).unwrap();
    let (commands, shown) = block("console").split_once("…\n").unwrap();
    let script = block("sh").to_owned() + &commands.replace("$ ", "");
    let binaries = Path::new(NOUGHTS).parent().unwrap().display();

    let mut shell = Command::new("sh");
    shell.args(["-ec", &script]).env("PATH", format!("{binaries}:{}", env::var("PATH").unwrap()));
    let run = run(shell.current_dir(&folder), b"");
    assert!(run.status == 0 && run.err.is_empty() && run.out.ends_with(shown), "{run:?}");
    let puzzles = fs::read_to_string(folder.path().join("puzzles.jsonl")).unwrap();
    assert_eq!(puzzles.lines().count(), 3 * 40);
}
