//! What each release read, printed for machines and saved. Its own binary wrote its folder in
//! `released/`, so those files are never edited to suit a change.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

use crate::{NOUGHTS, includes, noughts, run};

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
fn released_commands_print_what_they_did() {
    for (_, line) in cases("runs.jsonl") {
        let case: Value = serde_json::from_str(&line).unwrap();
        let args = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let input = case["input"].as_str().unwrap_or_default();
        let run = run(Command::new(NOUGHTS).args(args), input.as_bytes());

        let out = run.out.lines().map(|line| match line.starts_with('{') {
            true => serde_json::from_str(line).unwrap(),
            false => Value::from(line),
        });
        assert!(
            case["status"] == run.status && includes(&out.collect(), &case["out"]),
            "{line}\n{run:?}"
        );
    }
}

#[test]
fn released_exports_are_the_same_to_the_byte() {
    let fnv = |text: String| {
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
    };
    assert_eq!(fnv(noughts("table").out), 0x9c0e_1170_b334_c4fb);
    assert_eq!(fnv(noughts("table --first o --misere").out), 0x5ab4_1173_3075_d5be);
    assert_eq!(fnv(noughts("table --size 4x3").out), 0xc973_8d98_2dae_c6a7);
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
