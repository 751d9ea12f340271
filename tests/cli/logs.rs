//! The one reader of move logs, through `review` and `grade --answers`.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{
    NOUGHTS, includes, piped,
    review::{games, objects},
};

#[test]
fn logs_as_people_publish_them_give_the_games_that_were_played() {
    for (flags, input) in [
        (
            "",
            "{'moves': [{'player': 'X', 'move': 4}, {'action': 'b1'}, 0]}\n{moves: [0, 8], p: NaN}",
        ),
        ("", "id,moves\n1,\"[{'move': 4}, {'move': 1}, {'move': 0}]\"\n2,0 8\n"),
        ("--columns moves=h,move=to", "{h: [{to: 4}, {to: 1}, {to: 0}]}\n{h: [{to: 0}, {to: 8}]}"),
        ("--cells rowcol0", "game,row,col\n1,1,1\n1,0,1\n1,0,0\n2,0,0\n2,2,2\n"),
        ("--cells rowcol0", "1-1,0-1,0-0,---\n0-0,2-2,---,---\n"),
        (
            "--cells rowcol0 --columns moves=2-4",
            "R,Ply 1,Ply 2,Ply 3\na,1-1,0-1,0-0\nb,0-0,2-2,--\n",
        ),
        ("", "[{move: 4}, {move: 1}, {move: 0}]\n[{move: 0}, {move: 8}]\n"),
        ("", "\nMy games\n4,1,0\n0,8\n"),
        ("", "**b2** **b1** *a1*\n0,8\n"),
        ("", "game,move\n1,4\n,1\n 1 ,0\n2,0\n,8\n"),
    ] {
        assert_eq!(games(flags, input), json!([[4, 1, 0], [0, 8]]), "{flags} on {input:?}");
    }
}

#[test]
fn a_blunder_goes_to_the_player_who_made_it() {
    let sides = ["side", "player", "Mover", "to_move", "currentPlayer", "next"]
        .map(|name| format!("game,{name},move,x,o\n1,O,4,ada,bob\n1,X,1,ada,bob\n"));
    let others = [
        "game,next_player,player,turn,move,x,o\n1,X,O,1,4,ada,bob\n1,O,X,2,1,ada,bob\n",
        "game,xIsNext,move,x,o\n1,false,4,ada,bob\n1,true,1,ada,bob\n",
        "game,side,move,x,o\n1,O,4,ada ,bob\n,X,1,,\n",
        "first,moves,x,o\nO,4 1,ada,bob\n",
        "{x: 'ada', o: 'bob', moves: [{side: 'O', move: 4}, {side: 'X', move: 1}]}",
        "{moves: [{x: 'bob', o: 'ada', move: 4}, {x: 'bob', o: ' ada', move: 1}]}",
    ];
    for log in sides.iter().map(String::as_str).chain(others) {
        let totals = json!(objects(&piped("review --json --by x,o", log)));
        let expected = json!([{"name": "ada", "blunders": 1}, {"name": "bob", "blunders": 0}]);
        assert!(includes(&totals, &expected), "{log}\n{totals}");
    }
}

#[test]
fn what_would_give_a_game_that_nobody_played_is_refused() {
    let long_line = format!("4{}1\n", " ".repeat(2 << 20));
    for (command, input, cause) in [
        ("review", &b"{moves: [{row: 1, col: 1}]}"[..], "--cells rowcol"),
        ("review", b"{moves: [{cell: 4}]}", "no key `move`"),
        ("review", b"id,moves\n1,\"[{move: 4}, {move: 1\"\n", "closing bracket"),
        (
            "review",
            b"{moves: [{side: 'X', move: 4}, {side: 'X', move: 1}]}",
            "move 2 is given to X",
        ),
        ("review --by who", b"{moves: [{move: 4}]}", "'who'"),
        ("review --by who", b"who,moves\nJos\xe9,4\nJos\xe8,4\n", "UTF-8"),
        ("review", b"game,move\n\xe9,4\n\xe8,4\n", "UTF-8"),
        ("grade --answers - --by who", b"who,board,move\nJos\xe9,X........,4\n", "UTF-8"),
        ("review", &[0; 500], "not a text file"),
        ("review", long_line.as_bytes(), "1 MiB"),
        ("review", "4,".repeat(10_001).as_bytes(), "10000 moves"),
    ] {
        let run = piped(command, input);
        run.assert_fails(1, cause);
        assert!(!run.out.contains("Jos") && !run.out.contains("to move"), "{run:?}");
    }
}

#[test]
fn an_endless_game_is_refused_before_the_input_ends() {
    let mut command = Command::new(NOUGHTS);
    let command = command.args(["review", "--json"]).stderr(Stdio::null());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    write!(input, "game,move\n{}", "1,4\n".repeat(10_500)).unwrap();
    assert!(lines.next().unwrap().contains("over the limit"));

    writeln!(input, "2,0").unwrap();
    drop(input);
    let rest = Vec::from_iter(lines.map(|line| serde_json::from_str::<Value>(&line).unwrap()));
    assert!(includes(&json!(rest), &json!([{"game": "2"}])), "{rest:?}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn strict_accuracy_is_the_accuracy_of_a_grade() {
    // Every first move draws, so an illegal one there counts in neither.
    let log = "game,who,board,move\n1,ada,empty,9\n1,ada,empty,4\n1,ada,....X....,0\n\
               1,ada,O...X....,1\n1,ada,OX..X....,1\n2,ada,empty,0\n2,ada,X........,4\n";
    let totals = piped("review --json --by who", log).json();
    let graded = piped("grade --json --answers -", log).json();
    assert_eq!(totals["accuracy"], 1.0);
    assert!(totals["strict_accuracy"] == graded["accuracy"] && graded["accuracy"] != 1.0);
}
