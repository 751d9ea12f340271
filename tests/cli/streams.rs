//! Lines, tables and grids, however they were saved.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use crate::{NOUGHTS, noughts, piped};

const CELLS: &str = "x,x,b,o,o,b,b,b,b,yes\nx,b,b,b,b,b,b,b,b,no\nx,x,x,o,o,b,b,b,b,yes\n";
const HEADER: &str = "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\n";
const POSITIONS: &str =
    "id,position,note\n1,XX./OO./...,\"a, b\"\n2,X../.../...,\n3,XXX/OO./...,c\n";

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(at, line)| change(at, line) + "\n").collect()
}

#[track_caller]
fn assert_answers(flags: &str, input: impl AsRef<[u8]>, answers: &str) {
    let run = piped(&format!("best {flags}"), &input);
    let status = i32::from(answers.contains("error"));
    assert_eq!(
        (run.answers().as_str(), run.status),
        (answers, status),
        "{:?}: {}",
        String::from_utf8_lossy(input.as_ref()),
        run.err
    );
}

#[test]
fn a_table_gives_the_same_answers_however_it_is_saved() {
    let nine_columns = each_line(CELLS, |_, line| line[..17].to_owned());
    for table in [CELLS.to_owned(), format!("{HEADER}{CELLS}"), POSITIONS.to_owned(), nine_columns]
    {
        let has_header = !table.starts_with('x');
        let mut copies = vec![
            table.clone(),
            table.replace(',', ";"),
            table.replace(',', "\t"),
            table.to_uppercase(),
            format!("\u{feff}{table}"),
            table.replace('\n', "\r\n"),
            table.replace('\n', "\r"),
            table.trim_end().to_owned(),
            format!("```csv\n{table}```\n"),
            table.replace('\n', "\n\n,,,,,,,,\n"),
            table.replace('\n', ",\n"),
            each_line(&table, |at, line| {
                format!(
                    "{},{line}",
                    if at == 0 && has_header { String::new() } else { at.to_string() }
                )
            }),
        ];
        if !table.contains('"') {
            copies.push(each_line(&table, |_, line| format!("\"{}\"", line.replace(',', "\",\""))));
            copies.push(table.replace(',', ", "));
            copies.push(table.replace('b', ""));
        }
        if has_header {
            copies.push(format!("Board positions, by game\n\n{table}"));
            copies.push(format!("My games,,,,,,,,,\n,,,,,,,,,\n{table}"));
            copies.push(format!("sep=,\n{table}"));
        }
        copies.iter().for_each(|copy| assert_answers("", copy, "2 4 none"));
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let marked = format!("\u{feff}{table}");
            assert_answers(
                "",
                Vec::from_iter(marked.encode_utf16().flat_map(to_bytes)),
                "2 4 none",
            );
        }
    }
}

#[test]
fn tables_of_other_kinds_are_read() {
    let attributes: String = (0..9).map(|cell| format!("@attribute c{cell} {{b,o,x}}\n")).collect();
    assert_answers(
        "",
        format!(
            "% notes\n@relation r\n{attributes}@attribute class {{yes,no}}\n\n@data\n{CELLS}% end\n"
        ),
        "2 4 none",
    );
    assert_answers("", "board,player\nXX.OO....,o\nXX.OO....,x\nXX.OO....,\n", "5 2 2");
    assert_answers("", "turn,player,board\n5,O,XX.OO....\n", "5");
    assert_answers("", "position\nXX.OO....\n", "2");
    assert_answers("", "board,Current Player,next\nXX.OO....,O,7\n", "5");
    assert_answers("", "0,1,2,3,4,5,6,7,8\nX,X,,O,O,,,,\n", "2");
    assert_answers("", "a,b,c,d,e,f,g,h,i,winner\nx,x,x,o,o,b,b,b,b,x\n", "none");
    assert_answers("", "id,board\n1,\"XX.\nOO.\n...\"\n2,\"[\"\"X........\"\"]\"\n", "2 4");
    assert_answers("--digits 0,1,-1", ",0,1,2,3,4,5,6,7,8,y\n0,1,1,0,-1,-1,0,0,0,0,1\n", "2");
    assert_answers("--digits 0,1,2", "0,1,1,0,2,2,0,0,0,0\n7,1,0,0,0,0,0,0,0,0\n", "2 4");
    assert_answers("", b"r\xe9sultat,position\nd\xe9faite,XX.OO....\n", "2");
}

#[test]
fn cell_columns_go_by_their_names_where_those_give_a_place() {
    for header in ["BR,BM,BL,MR,MM,ML,TR,TM,TL", "c9,c8,c7,c6,c5,c4,c3,c2,c1", "8,7,6,5,4,3,2,1,0"]
    {
        assert_answers("", format!("{header}\nb,b,b,b,o,o,b,x,x\n"), "2");
        assert_answers("", header, "");
    }
    assert_answers(
        "--digits 0,1,2",
        "step,c0,c1,c2,c3,c4,c5,c6,c7,c8,reward\n0,1,1,0,2,2,0,0,0,0,1\n",
        "2",
    );
    piped("best", "").assert_fails(0, "no positions");
}

#[test]
fn one_bad_record_costs_only_its_own_answer() {
    assert_answers(
        "",
        "XX.OO....\n\n# a comment\nXX.OO...\n         \nX........\n",
        "2 error error 4",
    );
    assert_answers("", "XX.OO...\nX........\n", "error 4");
    assert_answers("", "XX.OO...\nXX.Q.....\n", "error error");
    assert_answers("", "hello\nX........\n", "error 4");
    assert_answers("", "XX.OO..Q.\nposition\nX........\n", "error 4");
    assert_answers("", format!("x,x,q,o,o,b,b,b,b,yes\n{CELLS}"), "error 2 4 none");
    assert_answers(
        "",
        format!("{HEADER}x,x,q,o,o,b,b,b,b,yes\nx,b,b\n{CELLS}"),
        "error error 2 4 none",
    );
    assert_answers(
        "",
        "position,note\nXX.OO....,\"open\nX........,\"fine\"\nXX.OO....,\n",
        "error 4 2",
    );
    assert_answers(
        "",
        "position,turn\nX........,x\nX........,?\n,o\nX........,o\n",
        "error error error 4",
    );
    assert_answers("--turn x", "position,turn\nXX.OO....,o\nXX.OO....,x\n", "error 2");
    assert_answers("", "X X .\nO Q .\n. . .\n\nX . .\n. . .\n. . .\n", "error 4");
    assert_answers("", "board\nX........\n         \nX........\n", "4 error 4");
    assert_answers("", "?,?,?,?,?,?,?,?,?\nx,b,b,b,b,b,b,b,b\n", "error 4");
    assert_answers("", "X X .\nO O .\n. . .\nO plays next\n", "error");
    // Found by fuzzing: cells were sought beyond the header's last column.
    assert_answers(
        "",
        "id,a,b,c,d,f,g,h,i,j\n1,q,x,x,b,o,o,b,b,b,b\n2,x,x,b,o,o,b,b,b,b\n",
        "error 2",
    );
    assert_answers("", "1,1,0,2,2,0,0,0,0,yes\n", "error");
}

#[test]
fn an_error_gives_its_line_and_column() {
    piped("best", "X........\n\nXO./.Q./..O\n").assert_fails(1, "line 3, column 6: 'Q'");
    piped("best", "id,position\n12,XO./.Q./..O\n").assert_fails(1, "line 2, column 9: 'Q'");
    piped("best", format!("{CELLS}x,b,b,q,b,b,b,b,b,no")).assert_fails(1, "line 4, column 7: 'q'");
    piped("best", "X..\n...\n...\n\nX..\n.Q.\n...\n").assert_fails(1, "line 6, column 2: 'Q'");
    piped("best", "XX./OO./... # mine\n").assert_fails(1, "line 1, column 13: a comment");
    piped("best", "obs,move\nXX.OO....,2\n").assert_fails(1, "`position` or `board` column");
    let json = piped("analyze --json", "\nXXX/OOO/...\n").json();
    assert!(json["line"] == 2 && json["error"].as_str().unwrap().contains("both"));
}

#[test]
fn grids_end_at_blank_lines() {
    let drawn = " X | X |   \n---+---+---\n O | O |   \n---+---+---\n   |   |   \n";
    let dashed = "X | X |\n---------\nO | O |\n---------\n  |   |\n";
    let markdown = "| X | X |   |\n|---|---|---|\n| O | O |   |\n|   |   |   |\n";
    let json = "{\n  \"board\": [\n    \"XX.\",\n    \"OO.\",\n    \"...\"\n  ]\n}\n";
    for grid in [
        drawn,
        dashed,
        markdown,
        json,
        "XX \nOO \n   \n",
        "```\nXX.\nOO.\n...\n```\n",
        "[[X X .]\n [O O .]\n [. . .]]\n",
    ] {
        assert_answers("", grid, "2");
        assert_answers("", format!("\n{grid}\n\n# next\nO\nXX.\nOO.\n...\n \n{grid}"), "2 5 2");
    }
    assert_answers("", "XX.\nOO.\n...\n# second\nX..\n...\n...\n", "2 4");
    assert_answers(
        "",
        "   |   |\n X | X |\n___|___|___\n   |   |\n O | O |\n___|___|___\n   |   |\n   |   |\n",
        "2",
    );
    assert_answers("", "   \n X \n   \n\n   \n   \n   \n", "0 0");
    assert_answers(
        "--input grids",
        "X........\n.........\n.........\n",
        &noughts("best X......../........./.........").answers(),
    );
}

#[test]
fn a_grid_that_starts_like_a_position_names_its_flag() {
    let underlined = "_X_|_X_|___\n_O_|_O_|___\n   |   |\n";
    for grid in [underlined, "---------\n| X X _ |\n| O O _ |\n| _ _ _ |\n---------\n"] {
        piped("best", grid).assert_fails(1, "--input grids");
        assert_answers("--input grids", grid, "2");
    }
    assert_answers("", "_____________\n|_X_|_X_|___|\n|_O_|_O_|___|\n|___|___|___|\n", "2");
    assert_answers("", "________\nXX_OO____\nX________\n", "error 2 4");
}

#[test]
fn grids_stacked_in_a_spreadsheet_are_not_one_tall_board() {
    for separator in [",", ";"] {
        let sheet = "X,O,\n,,\n,,\n,,\nX,,\n,O,\n,,\n".replace(',', separator);
        piped("best", &sheet).assert_fails(1, "blank line between grids");
        assert_eq!(piped("best --json --size 3x7", &sheet).json()["height"], 7);
    }
}

#[test]
fn the_output_of_table_and_of_json_reads_back() {
    let table = noughts("table").out;
    let best = table
        .lines()
        .skip(1)
        .map(|row| row.split(',').nth(3).filter(|best| !best.is_empty()).unwrap_or("none"));
    assert_answers("", &table, &best.collect::<Vec<_>>().join(" "));
    let json = piped("best --json --misere", &table).out;
    assert_eq!(piped("best --json", &json).out, json);
}

/// Long enough for lines to cross the end of the reader's buffer many times.
#[test]
fn long_streams_mix_plain_lines_with_others_and_keep_count() {
    let lines =
        "XX./OO./... o\nxx-oo----\r\nX../.../...\nX X . O O . . . .\nXXXOO....\n".repeat(20_000);
    let note = |at: usize| if at.is_multiple_of(7) { "\"a, b\"" } else { "c" };
    let rows = each_line(&lines, |at, line| format!("{at},{line},{}", note(at)));
    for input in [format!("# top\n{lines}X"), format!("id,board,note\n{rows}1,X,")] {
        let run = piped("best", input);
        run.assert_fails(1, "line 100002,");
        assert!(run.answers() == "5 2 4 2 none ".repeat(20_000) + "error");
    }
}

#[test]
fn a_program_can_ask_one_question_at_a_time() {
    let endless = format!("{{\"note\":\"{}", "n".repeat(2 << 20));
    for (arguments, questions) in [
        (&["best"][..], ["XX.OO....\n", "XX\n", "X........\r\n"]),
        (&["best", "--input", "lines"], ["XX.OO....\n", "position\n", "X........\n"]),
        (
            &["best", "--threads", "2"],
            ["XX.../OO.../...../..... k=3\n", "XX\n", "XXXX./OOOO./...../...../.....\n"],
        ),
        (&["best"], ["position\nXX.OO....\n", "XX\n", "X........\n"]),
        (&["best"], ["XX.\nOO.\n...\n\n", "XX\n\n", "X..\n...\n...\n\n"]),
        (&["best"], ["[{\"board\":\"XX.OO....\"},\n", "{},\n", "\"X........\"]\n"]),
        (&["best"], ["[\"XX.\",\"OO.\",\"...\"]\n", "[1]\n", "X........\r"]),
        (&["best"], ["[{\"board\":\"XX.OO....\"},\n", &endless, "\"},\"X........\"]\n"]),
    ] {
        let mut command = Command::new(NOUGHTS);
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (send, answers) = mpsc::channel();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || stdout.lines().try_for_each(|line| send.send(line.unwrap())));
        for (question, answer) in questions.into_iter().zip(["2", "error", "4"]) {
            child.stdin.as_ref().unwrap().write_all(question.as_bytes()).unwrap();
            assert_eq!(
                answers.recv_timeout(Duration::from_secs(60)).as_deref(),
                Ok(answer),
                "{question}"
            );
        }
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn searches_that_share_the_cores_keep_their_order_and_their_errors() {
    let input = "X..../.O.../...../.....\nXXX../OOO../...../.....\nXX\n".to_owned()
        + "XO.../.XO../...../.....\nXXXX./OOO../...../.....\nXX.OO....\nXOXO./OX.../...../.....\n";
    for command in ["best", "analyze"] {
        let [alone, shared] = [1, 3]
            .map(|threads| piped(&format!("{command} --time inf --threads {threads}"), &input));
        alone.assert_fails(1, "line 3");
        assert_eq!((shared.status, shared.out, shared.err), (1, alone.out, alone.err));
    }
}

#[test]
fn a_short_first_line_is_answered_while_the_pipe_is_open() {
    let mut command = Command::new(NOUGHTS);
    command.args(["best", "--input", "lines"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"X\n").unwrap();
    let (send, answer) = mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    thread::spawn(move || send.send(stdout.lines().next().unwrap().unwrap()));
    assert_eq!(answer.recv_timeout(Duration::from_secs(60)).as_deref(), Ok("error"));
    child.wait().unwrap();
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = Command::new(NOUGHTS)
        .args(["table", "--size", "4x3"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn utf16_that_is_cut_short_is_called_so() {
    let bytes: Vec<u8> = "\u{feff}XX.OO....".encode_utf16().flat_map(u16::to_le_bytes).collect();
    piped("best", &bytes[..bytes.len() - 1]).assert_fails(1, "not valid UTF-16");
}

#[test]
fn utf16_with_no_mark_is_not_text() {
    for table in [POSITIONS, "XX.OO....\n", "{\"board\":\"XX.OO....\"}\n"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let run = piped("best", Vec::from_iter(table.encode_utf16().flat_map(to_bytes)));
            run.assert_fails(1, "save it as UTF-8");
            assert_eq!(run.out, "");
        }
    }
}
