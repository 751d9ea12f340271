//! The commands' names, and the flags that they share.

use crate::noughts;

#[test]
fn a_position_with_no_command_points_to_best() {
    for position in ["XX./OO./...", "--x-o----", "X.. .O. ... --json", "empty"] {
        noughts(position).assert_fails(2, "noughts best POSITION");
    }
    let mistyped = noughts("reveiw");
    mistyped.assert_fails(2, "'review'");
    assert!(!mistyped.err.contains("POSITION"), "{mistyped:?}");
}

#[test]
fn analyse_is_analyze() {
    assert_eq!(
        noughts("analyse --x-o---- --json").json(),
        noughts("analyze --x-o---- --json").json()
    );
}

#[test]
fn threads_leave_a_node_limited_answer_as_it_is() {
    let answer = |threads| {
        noughts(&format!("best empty --size 8x8 --nodes 20000 --json --threads {threads}"))
    };
    assert_eq!(answer(1).json(), answer(4).json());
    answer(0).assert_fails(2, "--threads");
}
