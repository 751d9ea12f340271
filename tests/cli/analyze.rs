//! What `analyze` says of each move.

use serde_json::json;

use crate::noughts;

#[test]
fn the_text_says_why_in_the_style_asked_for() {
    let text = noughts("analyze X../.O./..X").out;
    for part in [
        "O to move: draw; best 1 (b1)",
        "b1, a2, c2 and b3 draw: each threatens to win, and 4 of X's 5 replies lose.\n",
        "c1 loses in 4: X blocks at a3 and forks.\n",
    ] {
        assert!(text.contains(part), "{part} in\n{text}");
    }
    let text = noughts("analyze XX./.O./... --cells number").out;
    assert!(text.contains("X threatens to win at 3 (c1).\n3 (c1) draws: it blocks"), "{text}");
}

#[test]
fn no_move_is_called_best_where_every_move_draws() {
    let text = noughts("analyze empty").out;
    assert!(text.contains("X to move: every move draws\n"), "{text}");
    assert!(!text.to_lowercase().contains("best"), "{text}");
}

#[test]
fn a_5x5_analysis_fits_a_screen() {
    for moves in ["12", "12,0", "12,6,8", "0,1,12,7"] {
        let text =
            noughts(&format!("analyze empty --size 5x5 -k 4 --nodes 500000 --moves {moves}")).out;
        let (_, sentences) = text.split_once("plies").unwrap();
        assert!(text.lines().count() <= 32 && sentences.contains(": "), "{text}");
        assert!(sentences.lines().all(|line| line.len() <= 80), "{text}");
    }
}

#[test]
fn explain_adds_keys_to_the_json_and_changes_none() {
    let mut explained = noughts("analyze --json --explain X.O/.O./..X").json();
    assert_eq!(explained["threats"], json!({"x": [], "o": [6]}));
    assert_eq!(explained["sentence"], "O threatens to win at a3.");
    assert_eq!(
        explained["moves"][0],
        json!({"index": 6, "name": "a3", "value": "win", "plies": 3, "reasons": ["block", "fork"],
               "traps": 0, "refutation": null, "sentence": "a3 wins in 3: it blocks and forks.",
               "line": [6, 1, 3]})
    );
    assert_eq!(explained["moves"][1]["refutation"], 6);

    let plain = noughts("analyze --json X.O/.O./..X").json();
    let added = ["threats", "sentence", "reasons", "traps", "refutation"];
    explained.as_object_mut().unwrap().retain(|key, _| !added.contains(&key.as_str()));
    for mv in explained["moves"].as_array_mut().unwrap() {
        mv.as_object_mut().unwrap().retain(|key, _| !added.contains(&key.as_str()));
    }
    assert_eq!(explained, plain);
}

#[test]
fn an_unproven_move_has_no_traps_and_no_refutation() {
    let json = noughts("analyze --json --explain empty --size 8x8 --nodes 5000").json();
    let first = &json["moves"][0];
    assert_eq!(
        json!([first["value"], first["traps"], first["refutation"]]),
        json!([null, null, null])
    );
    assert!(first["sentence"].as_str().unwrap().contains(" is unproven, estimate "));
}

#[test]
fn a_15x15_analysis_fits_a_screen() {
    for (moves, part) in [
        ("h8,h9", "~1"),
        ("h8,a1,i8,b1,j8,c1,k8,d1", "g8 and l8 win in 1"),
        ("h8,g8,i8,h9,j8,i9,k8", "\nEvery other move loses in 2: X wins at l8.\n"),
        ("h8,a1,i8,o1,j8,a15", "Best line: 1.g8 2."),
        ("h8,a1,i8,o1,j8,a15", "unproven, and may win too."),
    ] {
        let text = noughts(&format!("analyze empty --size 15x15 --nodes 2000 --moves {moves}")).out;
        assert!(text.contains(part) && !text.contains(" L ") && !text.contains("L2"), "{text}");
        assert!(text.lines().count() <= 32, "{text}");
        assert!(text.lines().all(|line| line.len() <= 80), "{text}");
    }
}
