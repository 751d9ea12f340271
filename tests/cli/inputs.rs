//! Files and arguments of many kinds, each with its answers or its error.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::{NOUGHTS, includes, run};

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
