//! `bench`, on its quickest tasks.

use serde_json::json;

use crate::{includes, noughts};

#[test]
fn prints_a_row_for_each_task_that_is_chosen() {
    let run = noughts("bench 3x3");
    let rows: Vec<&str> = run.out.lines().collect();
    assert_eq!(run.status, 0, "{run:?}");
    assert!(
        rows[1].starts_with("look up 3x3") && rows[1].ends_with("273900000  correct"),
        "{run:?}"
    );
    assert!(rows[2].starts_with("total"), "{run:?}");
}

#[test]
fn a_proof_is_checked_and_takes_the_same_nodes_on_every_run() {
    let [first, second] = [(); 2].map(|()| noughts("bench 7x7 --json").json());
    let expected = json!({"tasks": [{"name": "prove 7x7 k=5", "correct": true}]});
    assert!(includes(&first, &expected), "{first}");
    assert!(first["tasks"][0]["nodes"].as_u64().unwrap() > 0);
    assert_eq!(first["tasks"][0]["nodes"], second["tasks"][0]["nodes"]);
}

#[test]
fn an_unknown_task_is_an_error_that_lists_the_tasks() {
    noughts("bench chess").assert_fails(2, "solve 4x4 k=3, solve 4x4 k=4");
}
