//! `--answers`: logs as people and models write them.

use std::{fs, process::Command};

use serde_json::{Value, json};

use crate::{NOUGHTS, includes, piped, review::objects, run};

#[test]
fn each_example_log_gives_its_report_or_its_error() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("log");
    for line in include_str!("answers.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        fs::write(&file, case["file"].as_str().unwrap()).unwrap();
        let args = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let args = args.map(|arg| arg.replace("{file}", file.to_str().unwrap()));
        let run = run(Command::new(NOUGHTS).args(args), b"");
        match case["error"].as_str() {
            Some(cause) => run.assert_fails(1, cause),
            None => {
                assert!(run.status == 0 && includes(&run.json(), &case["json"]), "{line}\n{run:?}")
            }
        }
    }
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
fn a_move_can_be_a_row_and_a_column_in_any_kind_of_file() {
    for (flags, log) in [
        ("", "board,row,column\n..X......,2,2\nX........,4,1\n"),
        ("--columns row=y,column=x", "board,move,x,y\n..X......,1,2,2\nX........,2,1,4\n"),
        ("", r#"[{"board":"..X......","move":[2,2]}, {"board":"X........","move":[4,1]}]"#),
        (r"--extract (\d)-(\d)", "board,move\n..X......,\"1-1?\nNo: 2-2\"\nX........,4-1\n"),
    ] {
        let run = piped(&format!("grade --json --answers - --cells rowcol {flags}"), log);
        let expected = json!({"positions": 2, "accuracy": 0.5, "illegal_kinds": {"off_board": 1}});
        assert!(includes(&run.json(), &expected), "{log}\n{run:?}");
    }
    piped("grade --answers -", "board,row,column\n..X......,2,2\n").assert_fails(2, "rowcol0");
}

#[test]
fn each_set_of_rules_and_each_name_gets_its_report() {
    let log = "model,position,move,k\nada,XX.OO.... x,2,3\nbob,XX.OO.... x,8,3\n\
               ada ,XX.O.....,8,3\nada,XX../OO../.... x,2,3\nada,XX../OO../.... x,2,4\n";
    let reports = |flags| json!(objects(&piped(&format!("grade --json --answers - {flags}"), log)));
    let by_rules = json!([{"width": 3, "positions": 2}, {"width": 4, "k": 3}, {"k": 4}]);
    assert!(includes(&reports(""), &by_rules), "{}", reports(""));
    let by_name = json!([
        {"name": "ada", "positions": 2, "accuracy": 1.0}, {"name": "bob", "accuracy": 0.0},
        {"name": "ada", "k": 3}, {"name": "ada", "k": 4},
    ]);
    assert!(includes(&reports("--by model"), &by_name), "{}", reports("--by model"));

    let ids = String::from_iter((0..1001).map(|id| format!("{id},X........,4\n")));
    piped("grade --answers - --by id", format!("id,board,move\n{ids}")).assert_fails(1, "1000");
}

#[test]
fn an_assumed_side_is_counted_in_a_note() {
    let log = "board,move\nXX.OO....,5\nXX..O....,2\nX...O....,2\n";
    let run = piped("grade --answers -", log);
    assert!(run.err.contains("2 of the records") && run.err.contains("--turn"), "{run:?}");
    assert_eq!(piped("grade --answers - --turn o", log).err, "");
}

#[test]
fn games_that_o_started_count_too() {
    let log = "position,move\nO........,4\nXX.OO....,8\n";
    let run = piped("grade --json --answers -", log);
    run.assert_fails(0, "read as X's");
    assert!(includes(&run.json(), &json!({"either_first": true, "positions": 2, "total": 9040})));

    let run = piped("grade --json --answers - --first o", log);
    assert!(includes(&run.json(), &json!({"either_first": false, "first": "O", "accuracy": 0.5})));
    piped("grade --answers - --first x", log).assert_fails(1, "line 2");
    assert_eq!(piped("grade --answers -", log.replace("....,8", ".... x,8")).err, "");
}

#[test]
fn a_report_on_mostly_unreadable_replies_leads_with_the_flag_to_try() {
    for (flags, reply, advice) in [
        ("", "(1 1)", "--cells rowcol0"),
        ("--cells rowcol", "4", "--cells index"),
        ("", "I take the centre", "give --extract"),
        ("--extract <(.)>", "I take the centre", "Check that --extract"),
    ] {
        let log = format!("position,move\nX........,{reply}\n");
        let text = piped(&format!("grade --answers - {flags}"), &log).out;
        let lead = text.split("Verdict").next().unwrap();
        assert!(lead.contains(reply) && lead.contains(advice), "{text}");
        piped(&format!("grade --json --answers - {flags}"), &log).assert_fails(0, advice);
    }
    let half = piped("grade --answers -", "position,move\nX........,pass\nX........,4\n").out;
    assert!(half.starts_with("Verdict"), "{half}");
}

#[test]
fn a_log_of_long_replies_is_graded_by_their_last_moves() {
    let log = r#"{"board": "X../.../...", "reply": "A corner is tempting, but <move>2,2</move>"}
{"board": "XX./.O./...", "reply": "I must block.\n<move>(1, 3)</move>"}
{"board": "XO./.X./...", "reply": "<move>2,1</move> or rather <move>3,3</move>"}
{"board": "X../.O./..X", "reply": "<move>1,3</move>"}
{"board": "XO./.../...", "reply": "<move>1,2</move>"}"#;
    let flags = "--columns move=reply --cells rowcol --extract <move>(.*?)</move>";
    let run = piped(&format!("grade --answers - {flags}"), log);
    let counts = "Accuracy:  50.0% of 4 critical positions
Blunders:  1 (0 win to loss, 1 draw to loss, 0 win to draw)
Slow wins: 0
Illegal:   1 (1 taken, 0 off the board, 0 unreadable)";
    assert!(run.out.contains("Covered: 5 of 4,520") && run.out.contains(counts), "{run:?}");
}
