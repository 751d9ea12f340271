//! `best` and `analyze` with a position in the arguments.

use serde_json::json;

use crate::{noughts, piped};

#[test]
fn best_prints_the_move_and_nothing_else() {
    for (words, answer) in [
        ("XX./OO./...", "2"),
        ("XX. OO. ... o", "5"),
        ("XX./OO./... --turn o --cells name", "c2"),
        ("--first o XX./OO./... --cells number", "6"),
        ("XX./OO./... --cells numpad", "9"),
        ("--x-o---x", "5"),
        ("--cells name --- -x- --- --misere", "a1"),
        ("-x-o-xo-- --cells name", "a1"),
        ("-- --x-o---x", "5"),
        ("[0,0,-1,1,1,-1,-1,-1,-1] --digits -1,0,1", "2"),
        ("--moves 0,b2,1", "2"),
        ("X........ --moves 5,2 --cells number", "3"),
        ("empty --misere", "4"),
        ("XXXOO....", "none"),
        ("XXX./OOO./..../....", "3"),
        ("XX.OO.... --depth 1", "2"),
    ] {
        let run = noughts(&format!("best {words}"));
        assert_eq!(
            (run.status, run.out.as_str(), run.err.as_str()),
            (0, &*format!("{answer}\n"), ""),
            "{words}"
        );
    }
}

#[test]
fn any_player_gives_its_move_and_a_seed_repeats_it() {
    assert_eq!(noughts("best XX./OO./... o --player tricky").out, "5\n");
    assert_eq!(noughts("best XX./OO./... o --player blocker").out, "2\n");
    assert_eq!(noughts("best XXX/OO./... --player easy").out, "none\n");
    let json = noughts("best XX../OO../..../.... -k 3 --player perfect --json").json();
    assert_eq!((&json["k"], &json["best"]), (&json!(3), &json!(2)));

    let moves = |seed: u32| {
        piped(&format!("best --player random --seed {seed}"), ".........\n".repeat(30)).out
    };
    assert_eq!(moves(1), moves(1));
    assert_ne!(moves(1), moves(2));
    noughts("best empty --size 4x4 --player blocker").assert_fails(1, "3x3");
    noughts("best empty --seed 1").assert_fails(2, "--player");
}

#[test]
fn json_has_the_documented_shape() {
    let mut expected = json!({
        "position": "XX./OO./... x", "width": 3, "height": 3, "k": 3, "misere": false, "turn": "X",
        "status": "ongoing", "winning_cells": [], "value": "win", "plies": 1, "best": 2, "method": "table",
    });
    assert_eq!(noughts("best --json XX./OO./...").json(), expected);
    expected["line"] = json!([2]);
    expected["moves"] = json!([
        {"index": 2, "name": "c1", "value": "win", "plies": 1, "line": [2]},
        {"index": 5, "name": "c2", "value": "draw", "plies": null, "line": [5, 2, 6, 7, 8]},
        {"index": 6, "name": "a3", "value": "loss", "plies": 2, "line": [6, 5]},
        {"index": 7, "name": "b3", "value": "loss", "plies": 2, "line": [7, 5]},
        {"index": 8, "name": "c3", "value": "loss", "plies": 2, "line": [8, 5]},
    ]);
    expected["defences"] = json!([]);
    assert_eq!(noughts("analyze --json XX./OO./... --cells name").json(), expected);

    let won = noughts("analyze --json XXX/OO./... --misere").json();
    let fields =
        ["status", "winning_cells", "value", "plies", "best", "moves"].map(|key| won[key].clone());
    assert_eq!(json!(fields), json!(["o_won", [0, 1, 2], "win", 0, null, []]));
}

#[test]
fn analyze_draws_each_value_on_the_board() {
    let text = noughts("analyze XX./OO./...").out;
    for part in [
        "3x3, 3 in a row",
        "X to move: win in 1",
        "│ X  │ X  │ W1 │",
        "│ L2 │ L2 │ L2 │",
        "c2 only draws",
        "Best line: c1",
    ] {
        assert!(text.contains(part), "{part} in\n{text}");
    }
    assert!(!text.contains('\x1b'));
}

#[test]
fn an_estimate_never_passes_for_a_proof() {
    let words = "empty --size 8x8 --nodes 5000";
    let run = noughts(&format!("analyze {words} --json"));
    let json = run.json();
    run.assert_fails(0, "unproven");
    for object in [&json, &json["moves"][0]] {
        assert!(object["value"].is_null() && object["plies"].is_null());
        assert!(object["estimate"].is_i64() && object["depth"].is_u64());
    }
    assert!(json["method"] == "search" && json["nodes"].as_u64().unwrap() <= 5000);
    assert!(noughts(&format!("analyze {words}")).out.contains("~ an estimate, not a proof"));
    noughts(&format!("best {words} --require-proof")).assert_fails(3, "unproven");
    noughts("best empty --depth 2 --require-proof").assert_fails(3, "depth 2");
    assert_eq!(noughts("best empty --size 5x5 -k 4 --nodes 9999999 --require-proof").status, 0);
    assert_eq!(noughts("best empty --depth 9 --json").json()["value"], "draw");
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_is_2() {
    for (words, status, cause) in [
        ("best XO./.Q./..O", 1, "column 6: 'Q'"),
        ("best --q-x----", 1, "'q'"),
        ("best XXX/OOO/...", 1, "both"),
        ("best O........ --first x", 1, "--first"),
        ("best --moves 4,4", 1, "--moves: column 3: cannot play '4'"),
        ("best --moves 9", 1, "0 to 8"),
        ("best empty -k 4", 1, "longer than both"),
        ("best X............... --cells numpad", 1, "3x3"),
        ("best Cargo.toml", 1, "--file"),
        ("best --file no-such-file", 1, "no-such-file"),
        ("best empty --size 0x3", 2, "is 0"),
        ("best empty --size 17x17", 2, "256"),
        ("best empty --size 4x3 -k 5", 2, "longer than both"),
        ("best empty -k 1", 2, "at least 2"),
        ("best empty --time nan", 2, "seconds"),
        ("best empty --digits 0,0,1", 2, "different"),
        ("best --columns width=2", 2, "a role is"),
        ("best --columns turn=1-2", 2, "range"),
        ("best empty --jsno", 2, "--json"),
        ("table --size 5x5", 2, "16 cells"),
        ("play --opponent blocker --size 4x4", 2, "3x3"),
        ("grade", 2, "--player"),
    ] {
        let run = noughts(words);
        run.assert_fails(status, cause);
        assert_eq!(run.out, "", "{words}");
    }
}

#[test]
fn help_has_examples_and_completions_are_made() {
    for command in ["", "best", "analyze", "table", "play", "grade"] {
        assert!(noughts(&format!("{command} --help")).out.contains("Examples:"));
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(noughts(&format!("completions {shell}")).out.contains("require-proof"));
    }
}
