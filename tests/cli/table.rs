//! `table`. The C header is compiled and checked with the C binding's tests.

use serde_json::{Value, json};

use crate::noughts;

#[test]
fn csv_has_a_row_for_each_position() {
    let table = noughts("table").out;
    assert_eq!(table.lines().count(), 1 + 5478);
    assert!(table.starts_with(
        "position,value,plies,best,best_moves\n.../.../... x,draw,,0,0 1 2 3 4 5 6 7 8\n"
    ));
    for row in ["XXO/OX./O.. x,win,1,7,7 8", "XXX/OO./... o,loss,0,,", "XOX/XOO/OXX o,draw,,,"] {
        assert!(table.lines().any(|line| line == row), "{row}");
    }
    assert!(noughts("table --first o --cells name").out.contains("\nOO./XX./... o,win,1,c1,c1\n"));
    assert_eq!(noughts("table --size 4x3").out.lines().count(), 1 + 111_973);
}

#[test]
fn jsonl_states_the_rules_in_each_row() {
    let row: Value =
        serde_json::from_str(noughts("table --misere --format jsonl").out.lines().next().unwrap())
            .unwrap();
    assert_eq!(
        json!([row["position"], row["misere"], row["best"], row["best_moves"]]),
        json!([".../.../... x", true, 4, [4]])
    );
}

#[test]
fn stats_has_the_known_counts() {
    let stats = noughts("table --stats --json").json();
    let figures = ["positions", "win", "loss", "draw", "games", "perfect_games", "value", "plies"]
        .map(|key| &stats[key]);
    assert_eq!(json!(figures), json!([5478, 2836, 1574, 1068, 255_168, 3584, "draw", null]));
    let text = noughts("table --stats --size 4x3").out;
    assert!(
        text.starts_with("4x3, 3 in a row")
            && text.contains("win in 7")
            && text.contains("111,973"),
        "{text}"
    );
    assert!(text.lines().any(|line| line.split_whitespace().take(2).eq(["2", "132"])), "{text}");
}
