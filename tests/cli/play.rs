//! `play`, over pipes.

use crate::piped;

#[track_caller]
fn assert_says(flags: &str, typed: &str, parts: &[&str]) {
    let run = piped(&format!("play {flags}"), typed.replace(',', "\n") + "\n");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    let mut rest = run.out.as_str();
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no {part:?} in order in\n{}", run.out))
            .1;
    }
}

#[test]
fn a_win_marks_the_line_and_names_the_losing_move() {
    assert_says("--opponent blocker", "5,2 1,undo,undo,a1,3 1,undo,undo,5,7,3", &["You win."]);
    assert_says(
        "--opponent human",
        "1,9,2,5,3",
        &[
            "│[X]│[X]│[X]│",
            "X wins.",
            "a1 b1 c1",
            "Move 4, O at 5 (b2), gave the game away: 3 (c1) would have won",
        ],
    );
}

#[test]
fn the_perfect_player_wins_or_draws() {
    assert_says(
        "--as o --seed 1",
        "2,4,6,8,1,3,5,7,9",
        &["You are O", "X plays", "You lose.", "gave the game away"],
    );
    assert_says("--opponent human", "1,5,2,3,7,4,6,8,9", &["Draw.", "No move changed the result"]);
    assert_says(
        "--opponent human --misere --first o",
        "1,4,2,5,3",
        &["misère", "O to move", "X wins."],
    );
}

#[test]
fn each_bad_move_gets_its_own_message_and_another_try() {
    let messages = [
        "no move to undo",
        "already taken",
        "Row 4 is out of range",
        "Column 0 is out of range",
        "1 to 9",
        "a1 to c3",
        "not a move",
        "Hint: 1 (a1), draw",
        "left unfinished",
    ];
    assert_says("--opponent human", "undo,5,2 2,4 1,1 0,10,d1,banana,hint,quit,1", &messages);
}

#[test]
fn a_seed_repeats_the_game_and_the_end_of_input_ends_it() {
    let game = |seed: u32| {
        piped(&format!("play --opponent random --size 5x5 --as o --seed {seed}"), "a1\nb2\nc3\n")
            .out
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1).split_once('\n').unwrap().1, game(2).split_once('\n').unwrap().1);
    assert!(game(1).ends_with("The game is left unfinished.\n"));
}
