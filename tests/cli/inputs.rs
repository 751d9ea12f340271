//! Files and arguments of many kinds, each with its answers or its error.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::{NOUGHTS, includes, piped, run};

#[test]
fn each_case_gives_its_answers_or_its_one_error() {
    check_cases(include_str!("inputs.jsonl"), true);
}

#[test]
fn spoilt_and_doubtful_inputs_get_no_wrong_answer() {
    check_cases(include_str!("faults.jsonl"), false);
}

#[test]
fn gomoku_is_read_as_its_players_keep_it() {
    check_cases(include_str!("gomoku.jsonl"), false);
}

/// A case has `args`, in which `{file}` is a file that holds `file`, and `{new}` a path where nothing
/// is. With `stdin`, they give the lines `out` and a `status`, a first object that includes `json`, or
/// a failure whose message contains `error`.
fn check_cases(cases: &str, has_one_message: bool) {
    let mut failures = Vec::new();
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| case[key].as_str().unwrap_or_default();
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("input"), text("file")).unwrap();
        let args = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let args = args.map(|arg| arg.replace("{file}", "input").replace("{new}", "new"));
        let run =
            run(Command::new(NOUGHTS).args(args).current_dir(&folder), text("stdin").as_bytes());

        let messages = run.err.matches("error:").count();
        let ends_rightly = match case["error"].as_str() {
            Some(cause) => {
                run.status == 1 && run.err.contains(cause) && (messages == 1 || !has_one_message)
            }
            None => case["status"].as_i64().unwrap_or(0) == i64::from(run.status),
        };
        let first = run.out.lines().next().and_then(|line| serde_json::from_str(line).ok());
        let prints_rightly = match (case.get("out"), case.get("json")) {
            (Some(out), _) => *out == json!(run.out.lines().collect::<Vec<_>>()),
            (_, Some(object)) => first.is_some_and(|first| includes(&first, object)),
            _ => case.get("error").is_some() && !run.out.contains("\"moves\""),
        };
        if !ends_rightly || !prints_rightly {
            failures.push(format!("{line:.400}\n  gave {run:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The page is held to the same cases.
#[test]
fn a_text_gives_the_position_game_or_cause_that_it_does_in_the_page() {
    for line in include_str!("pastes.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let options = case["options"].as_object().unwrap().iter();
        let mut command = Command::new(NOUGHTS);
        command.args([text(&case["command"]), "--json".into(), text(&case["text"])]);
        let run =
            run(command.args(options.map(|(name, it)| format!("--{name}={}", text(it)))), b"");
        match case["cause"].as_str() {
            Some(cause) => run.assert_fails(1, cause),
            None => assert_eq!(
                [&run.json()["start"], &run.json()["position"]],
                [&case["start"], &case["end"]],
                "{line}"
            ),
        }
    }
}

/// The manual's `file` blocks each hold one position, and have their flags after the block's name.
#[test]
fn every_file_in_the_manual_is_the_board_that_it_says() {
    let page = include_str!("../../docs/files.md").replace('\r', "");
    let blocks: Vec<&str> = page.split("```file").skip(1).collect();
    assert!(blocks.len() > 4);
    for block in blocks {
        let (flags, rest) = block.split_once('\n').unwrap();
        let run = piped(&format!("best --json {flags}"), rest.split_once("```").unwrap().0);
        assert_eq!(run.json()["position"], "XO./.X./..O x", "{block}");
    }
}
