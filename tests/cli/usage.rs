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

#[test]
fn the_help_names_every_command_on_one_screen() {
    let help = noughts("--help").out;
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.chars().count() <= 80));
    // The script for fish has a line for each command that clap knows.
    let script = noughts("completions fish").out;
    let commands = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let names: Vec<&str> = commands.filter_map(|line| line.split('"').nth(3)).collect();
    assert!(names.contains(&"best"), "{script}");
    for name in names.into_iter().filter(|&name| name != "analyse") {
        assert!(help.contains(&format!("\n  {name} ")), "{name}");
    }
}
