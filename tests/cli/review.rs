//! `review`, of one game and of files.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{NOUGHTS, Run, includes, noughts, piped, run};

pub fn objects(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The legal moves of each game.
#[track_caller]
pub fn games(flags: &str, input: &str) -> Value {
    let run = piped(&format!("review --json {flags}"), input);
    assert_eq!(run.status, 0, "{run:?}");
    let cells = |game: &Value| -> Value {
        game["moves"].as_array().unwrap().iter().map(|played| played["move"].clone()).collect()
    };
    objects(&run).iter().map(cells).collect()
}

#[test]
fn json_has_the_documented_shape() {
    let review = noughts("review 4,1 --json").json();
    let first = json!({"side": "X", "move": 4, "before": "draw", "after": "draw", "blunder": null});
    let second = json!({
        "side": "O", "move": 1, "name": "b1", "position": ".../.X./... o", "before": "draw",
        "after": "loss", "blunder": "draw_to_loss", "right_moves": [0, 2, 6, 8], "refutation": 0,
    });
    let whole =
        json!({"status": "ongoing", "start": ".../.../... x", "illegal": [], "deciding_move": 1});
    for (actual, expected) in
        [(&review["moves"][0], first), (&review["moves"][1], second), (&review, whole)]
    {
        assert!(includes(actual, &expected), "{actual}");
    }
}

#[test]
fn a_bad_move_is_reported_and_passed_over() {
    let run = piped("review --json", "moves\n4 4 9 zz 1 0 2 8 3");
    run.assert_fails(0, "4 of 9 moves, read as --cells index, could not be played");
    assert_eq!(
        run.json()["illegal"],
        json!([
            {"at": 1, "side": "O", "reply": "4", "kind": "taken"},
            {"at": 1, "side": "O", "reply": "9", "kind": "off_board"},
            {"at": 1, "side": "O", "reply": "zz", "kind": "unreadable"},
            {"at": 5, "side": "O", "reply": "3", "kind": "game_over"},
        ])
    );
    assert!(
        noughts("review 4,4").out.contains("O  '4' is passed over: that cell is already taken.")
    );
}

#[test]
fn totals_count_illegal_attempts_and_only_critical_moves() {
    let log = "x,o,moves\nada,bob,4 4 1 0 2 8\n";
    let bob = objects(&piped("review --by x,o --json", log)).pop().unwrap();
    // O's second move is in a lost position, where no move is worse than another.
    let counts = json!({"name": "bob", "moves": 2, "illegal": 1, "critical": 1, "blunders": 1});
    assert!(includes(&bob, &counts) && bob["accuracy"] == 0.0, "{bob}");
}

#[test]
fn a_lost_game_of_gomoku_shows_where_it_turned() {
    let words = "review h8 h9 i9 j10 g7 g9 i8 j8 j7 i10 h7 a1 i7 f7 k7 --size 15x15 --nodes 3000";
    let review = noughts(&format!("{words} --json")).json();
    let (at, moves) = (review["turning_move"].as_u64().unwrap() as usize, &review["moves"]);
    assert!(includes(&moves[at], &json!({"side": "O", "after": "loss", "blunder": null})));
    assert!(moves[at]["safer"][0].is_u64() && moves[at]["line"][0] == moves[at]["move"]);
    assert!(moves[0]["estimate"].is_i64() && moves[0]["safer"].is_null(), "{review}");
    let text = noughts(words).out;
    assert!(text.contains(&format!("The winning line: {}.", at + 2)), "{text}");
    assert!(text.contains("Turning point!") && text.lines().all(|it| it.len() <= 80), "{text}");
}

#[test]
fn unproven_moves_are_marked() {
    let run = noughts("review d4 a1 --size 8x8 --nodes 1000");
    run.assert_fails(0, "2 of 2 moves have only an estimate");
    assert!(run.out.contains("(a1) is unproven") && !run.out.contains("Blunder"), "{run:?}");
    let long = noughts("review p16 a1 h8 i9 --size 16x16 --nodes 1000").out;
    assert!(long.contains("Unproven, with estimates: 1.p16(") && long.contains(" 4.i9("), "{long}");
    let table = piped("review --size 8x8 --nodes 1000 --by who", "who,moves\nada,d4 a1\n").out;
    assert!(table.contains("strict  unproven") && table.ends_with("-         2\n"), "{table}");
}

#[test]
fn every_layout_gives_the_same_games() {
    for (flags, input) in [
        ("", "4,1,0\n0,8\n"),
        ("", "\u{feff}b2 b1 a1\r\n\r\n[0, 8]"),
        ("", "4,1,0,?\n0,8,?,?\n"),
        ("--cells rowcol", "2,2 1,2 1,1\n(1, 1) (3, 3)\n"),
        ("", "id,moves\n1,\"4,1,0\"\n2,0 8\n"),
        ("", "board,moves\nXO..X....,4 1 0\nX.......O,0 8\n"),
        ("--columns moves=record", "record;result\n4,1,0;x\n0,8;o\n"),
        ("--columns moves=1-4", "m1,m2,m3,m4,class\n4,1,0,?,win\n0,8,NA,NA,win\n"),
        ("--columns moves=1-4", "4,1,0,,win\n0,8,?,?,win\n"),
        ("--columns moves=1-4", "4 1 0\n0 8\n"),
        ("", "game,move\na,4\na,1\na,0\nb,0\nb,8\n"),
        ("--cells rowcol0", "game,row,column\n1,1,1\n1,0,1\n1,0,0\n2,0,0\n2,2,2\n"),
        ("--columns game=g,move=m", "g,moves,m\n1,3,4\n1,3,1\n1,3,0\n2,2,0\n2,2,8\n"),
        ("", "{\"moves\":[4,1,0]}\n{\"moves\":\"a1 c3\"}\n"),
        ("", "[{\"moves\":[4,1,0]},\n {\"moves\":[\"a1\",\"no idea\",\"c3\"]}]"),
        ("--extract <(\\d)>", "game,move\n1,\"not <0>, but <4>\"\n1,<1>\n1,<0>\n2,<0>\n2,so <8>\n"),
    ] {
        assert_eq!(games(flags, input), json!([[4, 1, 0], [0, 8]]), "{flags} on {input:?}");
    }
}

#[test]
fn a_game_takes_its_rules_and_its_start_from_the_file() {
    let review =
        piped("review --json", "moves,width,height,k,misere\n0 4 1 5 2,4,4,3,true\n").json();
    assert!(
        includes(&review, &json!({"line": 2, "width": 4, "k": 3, "status": "o_won"})),
        "{review}"
    );
    let review =
        piped("review --json --columns position=from", "from,moves\nXX./OO./...,2\n").json();
    assert!(includes(&review, &json!({"start": "XX./OO./... x", "status": "x_won"})), "{review}");
}

#[test]
fn a_turn_column_says_who_starts_and_is_checked() {
    let log = "game,turn,move\n1,o,4\n1,x,4\n1,x,0\n2,x,4\n2,x,0\n";
    let run = piped("review --json", log);
    run.assert_fails(1, "line 5: in this game, move 2 is given to X, but O is to move");
    assert_eq!(objects(&run)[0]["position"], "X../.O./... o");
    piped("review --first x", log).assert_fails(1, "move 1 is given to O, but X is to move");
    // A `turn` may also count the moves.
    assert_eq!(games("", "game,turn,move\n1,1,4\n1,2,0\n"), json!([[4, 0]]));
    piped("review --columns turn=by", "game,by,move\n1,ada,4\n").assert_fails(1, "'ada'");
}

#[test]
fn totals_go_to_the_name_on_each_row_or_to_each_side() {
    let totals = |by: &str| {
        let log = "game,move,who,x,o\n1,4,ada,ada,bob\n1,4,bob,ada,bob\n1,1,bob,ada,bob\n\
                   2,4,bob,bob,ada\n2,0,ada,bob,ada\n";
        objects(&piped(&format!("review --json --by {by}"), log))
    };
    let expected = [
        json!({"name": "ada", "moves": 2, "illegal": 0, "unproven": 0, "critical": 1, "blunders": 0, "accuracy": 1.0, "strict_accuracy": 1.0}),
        json!({"name": "bob", "moves": 2, "illegal": 1, "unproven": 0, "critical": 1, "blunders": 1, "accuracy": 0.0, "strict_accuracy": 0.0}),
    ];
    assert_eq!(totals("who"), expected);
    assert_eq!(totals("x,o"), expected);
    assert!(!piped("review --by who", "who,moves\n\x1b[2Jada,4\n").out.contains('\x1b'));
}

#[test]
fn a_bad_game_does_not_stop_the_others() {
    let run = piped("review --json", "4,0\n2,3 1,1\n8\n");
    run.assert_fails(1, "line 2: these pairs could be rows and columns");
    let lines: Vec<_> =
        objects(&run).iter().map(|game| json!([game["line"], game["error"].is_string()])).collect();
    assert_eq!(json!(lines), json!([[1, false], [2, true], [3, false]]));

    let run = piped("review --json", "game,move\n1,4\n1,0,spare\n1,8\n2,4\n");
    run.assert_fails(1, "line 3");
    assert_eq!(
        objects(&run).iter().map(|game| &game["game"]).collect::<Vec<_>>(),
        [&json!(null), &json!("2")]
    );
}

#[test]
fn what_cannot_be_reviewed_gets_one_error_with_its_cause() {
    for (flags, input, status, cause) in [
        ("", "who,what\nada,4\nbob,5\n", 1, "--columns"),
        ("--by name", "who,moves\nada,4\n", 1, "'who', 'moves'"),
        ("--columns game=id", "game,move\n1,4\n", 1, "no column"),
        ("", "game,row,column\n1,2,2\n", 2, "--cells rowcol"),
        ("--by a,b,c", "", 2, "one column, or two"),
        ("Cargo.toml", "", 1, "--file"),
        ("2,3 1,1", "", 1, "--cells rowcol"),
    ] {
        let run = piped(&format!("review {flags}"), input);
        run.assert_fails(status, cause);
        assert_eq!((run.out.as_str(), run.err.lines().count()), ("", 1), "{run:?}");
    }
}

#[test]
fn a_game_is_reviewed_before_the_next_arrives() {
    let mut command = Command::new(NOUGHTS);
    let piped = command.args(["review", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines();
    for (game, status) in [("0,3,1,4,2", "x_won"), ("4,1", "ongoing")] {
        writeln!(input, "{game}").unwrap();
        assert!(lines.next().unwrap().unwrap().contains(status));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

/// Runs the `console` blocks of the page. `cat` makes its file, and `…` stands for lines left out.
#[test]
fn the_manuals_examples_print_what_it_shows() {
    let folder = tempfile::tempdir().unwrap();
    let pages = [include_str!("../../docs/reviewing.md"), include_str!("../../docs/matches.md")];
    let blocks = pages.iter().flat_map(|page| page.split("```console").skip(1));
    let steps = blocks.flat_map(|block| block.split("```").next().unwrap().split("\n$ ").skip(1));
    let mut commands = 0;
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap();
        if let Some(name) = command.strip_prefix("cat ") {
            fs::write(folder.path().join(name), shown).unwrap();
            continue;
        }
        let words = command.split(' ').skip(1);
        let out = run(Command::new(NOUGHTS).args(words).current_dir(&folder), b"").out;
        assert!(shown.split("…\n").all(|part| out.contains(part)), "{command} prints\n{out}");
        commands += 1;
    }
    assert!(commands >= 4);
}
