//! Files and arguments of many kinds, each with its answers or its error.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::{NOUGHTS, includes, piped, run};

/// A case has `args`, in which `{file}` is a file that holds `file`. They give the lines `out`, an
/// object that includes `json`, or a failure whose one message contains `error`.
#[test]
fn each_case_gives_its_answers_or_its_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    let mut failures = Vec::new();
    for line in include_str!("inputs.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        fs::write(&path, case["file"].as_str().unwrap_or_default()).unwrap();
        let args = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let args = args.map(|arg| arg.replace("{file}", path.to_str().unwrap()));
        let run = run(Command::new(NOUGHTS).args(args), b"");

        let message = run.err.replace(path.to_str().unwrap(), "");
        let ends_rightly = match case["error"].as_str() {
            Some(cause) => {
                run.status == 1 && message.contains(cause) && message.matches("error:").count() == 1
            }
            None => run.status == 0,
        };
        let prints_rightly = match (case.get("out"), case.get("json")) {
            (Some(out), _) => *out == json!(run.out.lines().collect::<Vec<_>>()),
            (_, Some(object)) => run.status == 0 && includes(&run.json(), object),
            _ => case.get("error").is_some(),
        };
        if !ends_rightly || !prints_rightly {
            failures.push(format!("{line}\n  gave {run:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The manual's `file` blocks each hold one position, and have their flags after the block's name.
#[test]
fn every_file_in_the_manual_is_the_board_that_it_says() {
    let page = include_str!("../../docs/positions.md").replace('\r', "");
    let blocks: Vec<&str> = page.split("```file").skip(1).collect();
    assert!(blocks.len() > 5);
    for block in blocks {
        let (flags, rest) = block.split_once('\n').unwrap();
        let run = piped(&format!("best --json {flags}"), rest.split_once("```").unwrap().0);
        assert_eq!(run.json()["position"], "XO./.X./..O x", "{block}");
    }
}
