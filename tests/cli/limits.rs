//! Huge searches, and input that is no position at all, under a cap on memory.

use std::process::Command;

use crate::{NOUGHTS, Run, run};

fn capped(words: &str, input: &[u8]) -> Run {
    capped_at(256, words, input)
}

fn capped_at(mebibytes: usize, words: &str, input: &[u8]) -> Run {
    let mut command = Command::new(NOUGHTS);
    if cfg!(target_os = "linux") {
        command = Command::new("sh");
        let script = format!("ulimit -v {} && exec \"$0\" \"$@\"", mebibytes << 10);
        command.args(["-c", &script, NOUGHTS]);
    }
    run(command.args(words.split_whitespace()), input)
}

/// With all the memory that it may take, this search would fill 150 MiB.
#[test]
fn the_threat_search_settles_for_the_memory_that_the_system_has() {
    let run = capped_at(60, "best --size 11x11 --moves f6,g7 --memory 4000 --nodes 1000000", b"");
    run.assert_fails(0, "this answer is unproven");
}

#[test]
fn a_huge_line_is_refused_and_the_next_is_answered() {
    let input = [&b"X........\n"[..], &vec![b'X'; 300 << 20], b"\n\nXX.OO....\n"].concat();
    for (words, input, answers) in [
        ("best", &input[..], "4 error 2"),
        ("best", &input[10..], "error 2"),
        ("best --input grids", &input[10..], "error 2"),
    ] {
        let run = capped(words, input);
        run.assert_fails(1, "64 KiB");
        assert_eq!(run.answers(), answers);
    }
}

#[test]
fn an_endless_grid_is_one_error() {
    let run =
        capped("best --input grids", ("X . .\n".repeat(500_000) + "\nXX.\nOO.\n...\n").as_bytes());
    run.assert_fails(1, "64 KiB");
    assert_eq!(run.answers(), "error 2");
}

#[test]
fn a_million_blank_lines_are_passed_over() {
    let run = capped("best", format!("title{}XX.OO....\n", "\n".repeat(1_000_000)).as_bytes());
    assert_eq!(run.answers(), "error 2");
}

#[test]
fn bytes_that_are_no_text_get_a_short_safe_message() {
    for (input, cause) in [
        ("[".repeat(60_000).into_bytes(), "64 deep"),
        (b"XO.\xff\xfe...O".to_vec(), "column 4: these bytes are not valid UTF-8"),
        (b"XO.\0X...O".to_vec(), "column 4: a NUL byte"),
        (format!("[\"\x1b[2J{}\", 1]", "z".repeat(9000)).into_bytes(), "\\u{1b}[2J"),
    ] {
        let run = capped("best", &[&input[..], b"\nXX.OO....\n"].concat());
        run.assert_fails(1, cause);
        assert!(run.err.len() < 200 && !run.err.trim_end().contains(char::is_control), "{run:?}");
        assert_eq!(run.answers(), "error 2");
    }
}

#[test]
fn a_search_makes_do_with_the_memory_there_is() {
    assert_eq!(
        capped("best empty --size 5x5 -k 4 --memory 9999999 --nodes 9999999 --json", b"").json()["value"],
        "draw"
    );
}

#[test]
fn the_limits_apply_to_each_element_of_an_array() {
    let element = format!("{{\"board\":\"XX.OO....\",\"note\":\"{}\"}},", "n".repeat(30_000));
    let huge = format!("{{\"board\":\"{}\"}},", "X".repeat(3 << 20));
    let input = format!("[{huge}{}\"X........\"]", element.repeat(10_000));
    let run = capped("best", input.as_bytes());
    run.assert_fails(1, "element 1: this is over the limit of 1 MiB");
    assert_eq!(run.answers(), format!("error {}4", "2 ".repeat(10_000)));
}

#[test]
fn a_quoted_field_can_have_many_lines_and_an_open_one_costs_one_row() {
    let long = format!("board,note\nXX.OO....,\"{}\"\nX........,\n", "a line\n".repeat(5000));
    assert_eq!(capped("best", long.as_bytes()).answers(), "2 4");
    let open = format!("board,note\nX........,\"open\n{}", "XX.OO....,\n".repeat(200_000));
    assert_eq!(capped("best", open.as_bytes()).answers(), format!("error{}", " 2".repeat(200_000)));
}
