//! Random streams with spoilt lines: each line gets one output, and the fast path changes none.

use fastrand::Rng;
use noughts::{Position, Side};
use serde_json::Value;

use crate::{piped, review::objects};

const FIELDS: [&str; 9] = ["7", "12345", "yes", "null", "x", "-1.5", "a b", "", "é:1"];
const MISTAKES: &str = "XOxo.-_be0123 ,;\t/|\"'\\#%[]{}:=(\n\u{feff}";

/// `--columns`, the top of a file, and each line. `#` is the next cell, `?` the side and `*` any field.
fn forms() -> Vec<[String; 3]> {
    serde_json::from_str(include_str!("stencils.json")).unwrap()
}

/// `letters` are the empty cell, X and O.
fn lines(form: &str, letters: &str, count: usize, rng: &mut Rng) -> Vec<String> {
    let positions: Vec<Position> = Position::all(Side::X).chain(Position::all(Side::O)).collect();
    let symbol = |mark: Option<Side>| letters.as_bytes()[mark.map_or(0, |side| side as usize + 1)];
    let line = |number: usize| {
        let position = positions[rng.usize(..positions.len())];
        let mut cells = Position::SIZE.cells().iter().map(|cell| position.mark_at(cell));
        let mut line = String::new();
        for c in form.chars() {
            match c {
                '#' => line.push(symbol(cells.next().unwrap()).into()),
                '?' if rng.u8(..8) == 0 => line.push(rng.choice(['x', 'O', '1', '2']).unwrap()),
                '?' => line.push(if position.turn() == Side::X { 'x' } else { 'o' }),
                '*' => line += FIELDS[rng.usize(..FIELDS.len().min(number + 1))],
                c => line.push(c),
            }
        }
        line
    };
    (0..count).map(line).collect()
}

/// The line with a character dropped, added or changed, or cut off.
fn spoilt(line: &str, rng: &mut Rng) -> String {
    let mut line = Vec::from_iter(line.chars());
    let at = rng.usize(..line.len());
    let end = if rng.u8(..6) == 0 { line.len() } else { at + rng.usize(..2) };
    let mistake = MISTAKES.chars().nth(rng.usize(..MISTAKES.chars().count()));
    line.splice(at..end, mistake.filter(|_| rng.u8(..8) > 0));
    line.into_iter().collect()
}

/// Each position's answer, or its error without the number of its line.
fn outputs(flags: &str, columns: &str, file: String) -> Vec<Value> {
    let columns = if columns.is_empty() { String::new() } else { format!("--columns {columns}") };
    let run = piped(&format!("best --json {flags} {columns}"), file);
    assert!(run.status < 2 && !run.err.contains(|c: char| c.is_control() && c != '\n'), "{run:?}");
    let mut outputs = objects(&run);
    for output in &mut outputs {
        output["line"] = Value::Null;
        // A quoted field that spans lines is quoted with any empty lines in it.
        if output["error"].as_str().is_some_and(|error| error.contains("\\n")) {
            output["error"] = Value::Null;
        }
    }
    outputs
}

/// A stencil takes only lines that follow one another, so the general reader gets all of a file
/// that has an empty line after each.
#[test]
fn a_stencil_reads_what_the_general_reader_does() {
    let spellings = [
        (".XO", ""),
        ("_XO", "--size 3x3"),
        ("-xo", "--turn o"),
        ("bxo", "--first o"),
        ("012", "--digits 0,1,2"),
        ("210", "--digits 2,1,0 --first x"),
    ];
    let mut rng = Rng::with_seed(1);
    for [columns, top, form] in forms() {
        for (letters, flags) in spellings {
            let mut lines = lines(&form, letters, 300, &mut rng);
            for line in &mut lines[40..] {
                if rng.u8(..3) == 0 {
                    *line = spoilt(line, &mut rng);
                }
            }
            let top = top.clone() + &lines[..40].join("\n") + "\n";
            let [fast, general] = ["\n", "\n\n"]
                .map(|gap| outputs(flags, &columns, top.clone() + &lines[40..].join(gap)));
            let difference = fast.iter().zip(&general).find(|(one, other)| one != other);
            assert_eq!((difference, fast.len()), (None, general.len()), "{form} {flags}");
        }
    }
}

#[test]
fn however_lines_are_spoilt_each_has_one_output_and_the_good_ones_keep_theirs() {
    let mut rng = Rng::with_seed(2);
    for [columns, top, form] in forms() {
        for (letters, flags) in [(".XO", ""), ("012", "--digits 0,1,2"), ("-xo", "--input lines")] {
            let is_table = !top.is_empty() || !columns.is_empty() || form.ends_with('*');
            if is_table && flags == "--input lines" {
                continue;
            }
            let mut lines = lines(&form, letters, 200, &mut rng);
            let clean = outputs(flags, &columns, top.clone() + &lines.join("\n"));
            assert_eq!(clean.len(), lines.len(), "{form} {flags}");

            let mut is_good = vec![true; lines.len()];
            let known_from = if flags == "--input lines" { 0 } else { 3 };
            for (line, is_good) in lines.iter_mut().zip(&mut is_good).skip(known_from) {
                let changed = spoilt(line, &mut rng);
                // It must still be one line with content. In a table, quotes may span lines.
                let content = changed.trim_start_matches([' ', '\t', ',', ';', '"', '\u{feff}']);
                let is_quoted = |line: &str| line.matches(['"', '\'']).count() % 2 == 1;
                let is_skipped = content.is_empty() || content.starts_with(['#', '%']);
                let is_several = changed.contains('\n') || (is_table && is_quoted(&changed));
                if !is_skipped && !is_several && rng.bool() {
                    (*line, *is_good) = (changed, false);
                }
            }
            let found = outputs(flags, &columns, top.clone() + &lines.join("\n"));
            assert_eq!(found.len(), lines.len(), "{form} {flags}");
            for at in (0..lines.len()).filter(|&at| is_good[at]) {
                assert_eq!(found[at], clean[at], "{form} {flags}: {:?}", lines[at]);
            }
        }
    }
}
