//! `play`, over pipes.

use serde_json::Value;

use crate::{noughts, piped};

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
        "'4 1' is off the 3x3 board, whose cells are 1,1 to 3,3",
        "'1 0' is off",
        "1 to 9",
        "a1 to c3",
        "not a move",
        "Hint: 1 (a1) keeps the draw, while 4 other moves lose.",
        "undo   take back",
        "left unfinished",
    ];
    assert_says("--opponent human", "undo,5,2 2,4 1,1 0,10,d1,banana,hint,help,quit,1", &messages);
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

#[test]
fn a_game_starts_from_a_position_and_moves() {
    assert_says(
        "X../.O./..X --as o",
        "c1,a2",
        &["O to move", "X plays 7 (a3)", "You lose.", "Move 4"],
    );
    assert_says("--opponent human --moves 5,2", "undo,1,quit", &["│ O │ 3 │", "O to move: 1"]);
    assert_says("--opponent human XX.OO.... --turn o", "6", &["O wins.", " 5. O  6 (c2) wins"]);
    assert_says("XXXOO....", "", &["You win."]);
    noughts("play --moves 5,5").assert_fails(1, "--moves: column 3: cannot play '5'");
    noughts("play XXX/OOO/...").assert_fails(1, "both");
}

#[test]
fn it_ends_with_what_review_prints() {
    let played = piped("play --opponent human", "5\n2\n1\n9\n4\n7\n6\n").out;
    let reviewed = noughts("review 5,2,1,9,4,7,6 --cells number").out;
    let moves = &reviewed[reviewed.find(" 1. X").unwrap()..];
    assert!(moves.contains("Blunder!") && played.ends_with(moves), "{played}");
}

#[test]
fn the_moves_are_printed_and_saved_however_the_game_ends() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["games.sgf", "games.csv"] {
        let path = folder.path().join(name).display().to_string();
        let flags = format!("--opponent human --rows up --save {path}");
        assert_says(&flags, "a1,c3,b1,undo,a2,quit", &["Moves: a1 c3 a2\n", "unfinished"]);
        assert_says(&format!("XX.OO.... {flags}"), "c3", &["X wins.", "Moves: c3\n"]);
        assert_says(&flags, "quit", &["quit\nThe game is left"]);

        let games = noughts(&format!("review --json --file {path}")).out;
        let games: Vec<Value> = games.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        let ends = games.iter().map(|game| [&game["position"], &game["moves"][0]["name"]]);
        assert_eq!(Vec::from_iter(ends), [["..O/X../X.. o", "a1"], ["XXX/OO./... o", "c3"]]);
    }
    noughts(&format!("play --save {}", folder.path().display())).assert_fails(1, "cannot write");
}

#[test]
fn every_board_that_is_drawn_can_be_pasted_back() {
    let won = "--size 15x15 --moves h8a1i8b1j8c1k8o15l8";
    for rows in ["down", "up"] {
        let styles = ["index", "number", "numpad", "name", "rowcol", "rowcol0"];
        let plays =
            styles.map(|style| ("--moves a1b2", format!("play --opponent human --cells {style}")));
        let others = [
            ("--moves a1b2c3", "analyze"),
            ("--moves a1a2b1b2c1", "analyze"),
            ("--size 7x7 --moves d4c3 --nodes 500", "analyze"),
            ("--size 15x15 --moves h8a1i8b1j8c2 --nodes 2000", "analyze"),
            (won, "analyze"),
        ];
        for (flags, command) in plays.into_iter().chain(others.map(|(a, b)| (a, b.to_owned()))) {
            let board = noughts(&format!("best --json --rows {rows} {flags}")).json();
            let out = piped(&format!("{command} --rows {rows} {flags}"), "").out;
            let is_header = |line: &&str| line.split_whitespace().take(2).eq(["a", "b"]);
            let is_row = |line: &&str| line.trim_start().starts_with(|c: char| !c.is_alphabetic());
            let mut lines = out.lines().skip_while(|line| !is_header(line));
            let grid = Vec::from_iter(lines.next().into_iter().chain(lines.take_while(is_row)));
            let pasted = piped("best --json --nodes 1", grid.join("\n")).json();
            assert_eq!(
                [&pasted["position"], &pasted["rows"]],
                [&board["position"], &board["rows"]],
                "{out}"
            );
        }
    }
}

#[test]
fn any_bytes_at_the_prompt_get_an_answer() {
    let long = format!("5{}1\n", " ".repeat(5000));
    let typed = [b"\xef\xbb\xbf1\r\n\xff\x1b[2J\n", long.as_bytes(), b"2"].concat();
    let run = piped("play --opponent human", typed);
    assert_eq!((run.status, run.out.matches("is not a move").count()), (0, 2), "{run:?}");
    assert!(run.out.contains("│ X │ O │ 3 │") && !run.out.contains('\x1b'), "{run:?}");
}

#[test]
fn rows_and_columns_count_as_the_style_says() {
    assert_says("--opponent human --cells rowcol0", "0 0,quit", &["│  X  │ 0,1 │"]);
    assert_says("--opponent human --cells index", "1 1,quit", &["│ X │ 1 │ 2 │"]);
}

#[test]
fn a_large_board_is_played_by_name() {
    assert_says(
        "--opponent human --size 15x15 --nodes 1000",
        "h8,a1,i8,b1,j8,c1,k8,1 4,hint,l8",
        &["a cell's name", "\n 8  .  .  .  .  .  .  .  X  .", "Hint: g8 wins at once", "X wins."],
    );
}
