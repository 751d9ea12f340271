//! What each release saved. Its own binary wrote its folder in
//! `released/`, so those files are never edited to suit a change.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

use crate::{NOUGHTS, includes, run};

/// Each line of every release's file of this name, with that release's folder.
fn cases(name: &str) -> Vec<(PathBuf, String)> {
    let mut cases = Vec::new();
    for version in ["0.1.0", "0.2.0"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released").join(version);
        let lines = fs::read_to_string(folder.join(name)).unwrap();
        cases.extend(lines.lines().map(|line| (folder.clone(), line.to_owned())));
    }
    cases
}

#[test]
fn released_save_files_resume_whole() {
    for (released, line) in cases("saves.jsonl") {
        let case: Value = serde_json::from_str(&line).unwrap();
        let saved = fs::read_to_string(released.join(case["file"].as_str().unwrap())).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("answers.csv");
        fs::write(&file, &saved).unwrap();

        // This agent cannot answer, so the run fails if it is asked anything.
        let mut grade = Command::new(NOUGHTS);
        grade.args(["grade", "--json", "--save"]).arg(&file);
        grade.args(case["flags"].as_str().unwrap().split(' ')).args(["--", NOUGHTS, "--version"]);
        let run = run(&mut grade, b"");

        assert!(run.status == 0 && includes(&run.json(), &case["report"]), "{line}\n{run:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), saved);
    }
}
