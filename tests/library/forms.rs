//! Seeded properties of the forms, on boards of every shape.

use std::env;

use fastrand::Rng;
use noughts::{Board, Digits, Parser, Side};
use serde_json::json;

use crate::{games::random_position, rules};

type Rows = Vec<Vec<String>>;

/// Writes rows of cells. An empty cell is one of `empties`, where `#` stands for the cell's own number.
struct Form {
    empties: &'static [&'static str],
    write: fn(&Rows) -> String,
}

fn join(rows: &Rows, cells: &str, between: &str) -> String {
    rows.iter().map(|row| row.join(cells)).collect::<Vec<_>>().join(between)
}

fn each(rows: &Rows, wrap: impl Fn(&str) -> String) -> Rows {
    rows.iter().map(|row| row.iter().map(|cell| wrap(cell)).collect()).collect()
}

fn boxed(rows: &Rows, bar: &str, rule: &str) -> String {
    let rule = rule.repeat(rows.iter().map(Vec::len).max().unwrap());
    let lines =
        rows.iter().map(|row| format!("{bar} {} {bar}\n{rule}\n", row.join(&format!(" {bar} "))));
    format!("{rule}\n{}", lines.collect::<String>())
}

fn labelled(rows: &Rows) -> String {
    let letters = ('a'..).take(rows.iter().map(Vec::len).max().unwrap()).map(String::from);
    let lines = rows.iter().zip(1..).map(|(row, number)| format!("\n{number:<3}{}", row.join(" ")));
    format!("   {}{}", letters.collect::<Vec<_>>().join(" "), lines.collect::<String>())
}

fn markdown(rows: &Rows) -> String {
    let mut lines: Vec<String> =
        rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
    lines.insert(1, format!("|{}", "---|".repeat(rows[0].len())));
    lines.join("\n")
}

/// Underscores pad the cells, and so draw the rules. With no frame, the last row has none.
fn underlined(rows: &Rows, frame: &str) -> String {
    let line = |(at, row): (usize, &Vec<String>)| {
        let line = format!("{frame} {} {frame}", row.join(" | "));
        if frame.is_empty() && at + 1 == rows.len() { line } else { line.replace(' ', "_") }
    };
    rows.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

const SIGNS: &[&str] = &[".", "-", "_", "·", "b", "E", "⬜"];
const SIGNS_OR_SPACE: &[&str] = &[".", "-", "_", " "];
const ANY: &[&str] = &[".", "-", "_", "b", " ", "#"];

const FORMS: &[Form] = &[
    Form { empties: SIGNS_OR_SPACE, write: |rows| join(rows, "", "") },
    Form { empties: SIGNS_OR_SPACE, write: |rows| join(rows, "", "/") },
    Form { empties: SIGNS, write: |rows| join(rows, "", " ") },
    Form { empties: SIGNS, write: |rows| join(rows, "", "|") },
    Form { empties: SIGNS, write: |rows| join(rows, " ", " ") },
    Form { empties: SIGNS, write: |rows| join(rows, " ", " / ") },
    Form { empties: SIGNS_OR_SPACE, write: |rows| join(rows, " / ", " / ") },
    Form { empties: &[".", "b", "", " ", "#"], write: |rows| join(rows, ",", ",") },
    Form { empties: &[".", "", " "], write: |rows| join(rows, ", ", ", ") },
    Form { empties: &[".", ""], write: |rows| join(rows, "\t", "\t") },
    Form { empties: &[".", ""], write: |rows| join(rows, ",", ";") },
    Form { empties: SIGNS_OR_SPACE, write: |rows| join(rows, "", "\n") },
    Form { empties: &[".", "-", "_", "#"], write: |rows| join(rows, " ", "\r\n") },
    Form { empties: ANY, write: |rows| join(rows, "|", "\n") },
    Form {
        empties: ANY,
        write: |rows| join(rows, " | ", &format!("\n{}\n", "-".repeat(rows[0].len() * 4 - 3))),
    },
    Form {
        empties: ANY,
        write: |rows| {
            join(
                &each(rows, |cell| format!(" {cell} ")),
                "|",
                &format!("\n{}\n", vec!["---"; rows[0].len()].join("+")),
            )
        },
    },
    Form { empties: ANY, write: |rows| boxed(rows, "|", "+---") },
    Form { empties: ANY, write: |rows| format!("```\n{}```", boxed(rows, "║", "╬═══")) },
    Form { empties: ANY, write: markdown },
    Form { empties: &[" ", ".", "#"], write: |rows| underlined(rows, "") },
    Form {
        empties: &[" ", "#"],
        write: |rows| format!("{}\n{}", " ___".repeat(rows[0].len()), underlined(rows, "|")),
    },
    Form { empties: ANY, write: |rows| join(&each(rows, |cell| format!("[{cell}]")), " ", "\n") },
    Form { empties: SIGNS, write: labelled },
    Form { empties: &["", " ", "."], write: |rows| json!(rows).to_string() },
    Form {
        empties: &["", " ", "."],
        write: |rows| json!(rows.concat()).to_string().replace('"', "'"),
    },
    Form {
        empties: &["null", "None", "#"],
        write: |rows| format!("[{}]", join(rows, ", ", ",\n")),
    },
    Form {
        empties: &[" ", "-"],
        write: |rows| json!(rows.iter().map(|row| row.concat()).collect::<Vec<_>>()).to_string(),
    },
    Form { empties: &["."], write: |rows| format!("{:#}", json!({"board": rows})) },
    Form { empties: &["0"], write: |rows| format!("[[{}]]", join(rows, " ", "]\n [")) },
    Form { empties: &["0"], write: |rows| join(rows, " ", "\n") },
];

fn rows_of(board: Board, empty: &str, rng: &mut Rng) -> Rows {
    let marks = if empty == "0" {
        ["1", "-1"]
    } else {
        rng.choice([["X", "O"], ["x", "o"], ["❌", "⭕"], ["🇽", "🅾️"]]).unwrap()
    };
    let (size, origin) = (board.rules().size(), rng.usize(0..2));
    let symbol = |cell| match board.mark_at(cell) {
        Some(side) => marks[usize::from(side == Side::O)].to_owned(),
        None if empty == "#" => (cell.index() + origin).to_string(),
        None => empty.to_owned(),
    };
    size.cells()
        .iter()
        .map(symbol)
        .collect::<Vec<_>>()
        .chunks(size.width())
        .map(<[_]>::to_vec)
        .collect()
}

/// Calls `check` with many boards, each with a form, its rows of cells and a parser for them.
fn for_many(seed: u64, mut check: impl FnMut(Board, &Form, Rows, Parser, &mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    let rounds = env::var("NOUGHTS_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let (width, height) =
            if rng.bool() { (3, 3) } else { (rng.usize(3..=8), rng.usize(3..=8)) };
        let game = rules(width, height, width.min(height).min(5));
        let mut board = random_position(game, Side::X, rng.usize(0..width * height), &mut rng);
        if rng.bool() {
            board = board.play(rng.choice(board.legal_moves()).unwrap()).unwrap();
        }
        for form in FORMS {
            let empty = *rng.choice(form.empties).unwrap();
            let digits = (empty == "0").then(|| Digits::new(0, 1, -1).unwrap());
            check(
                board,
                form,
                rows_of(board, empty, &mut rng),
                Parser::new().digits(digits),
                &mut rng,
            );
        }
    }
}

/// Beyond 3x3, text with spaces in it can be exactly how another board is written: a flat string,
/// perhaps with a side after it, or a full board with padding. Only a size tells them apart.
fn is_coincidence(text: &str, board: Board, read: Board) -> bool {
    let (size, other) = (board.rules().size(), read.rules().size());
    let length = |text: &str| text.replace('\u{fe0f}', "").chars().count();
    let is_flat = length(text) == other.area() || length(text.trim_end()) == other.area() + 2;
    size.area() > 9
        && size != other
        && text.contains(' ')
        && (is_flat || read.ply() == other.area())
}

/// Shows the shortest failures, which are the easiest to read.
fn assert_none(mut failures: Vec<String>) {
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(25)].join("\n")
    );
}

#[test]
fn every_form_reads_back_on_3x3_and_with_a_size() {
    let mut failures = Vec::new();
    for_many(1, |board, form, rows, parser, _| {
        let (text, size) = ((form.write)(&rows), board.rules().size());
        // Beyond 3x3, text without a size may need one, or be exactly how another board is written.
        let unaided = match parser.parse(&text) {
            Ok(read) => read == board || is_coincidence(&text, board, read),
            Err(error) => {
                let is_flat = text.chars().all(|c| "XOxo ❌⭕🇽🅾\u{fe0f}".contains(c));
                let reads_as_square = is_flat && error.illegal().is_some();
                size.area() > 9 && (error.to_string().contains("--size") || reads_as_square)
            }
        };
        if !unaided || parser.size(size).parse(&text) != Ok(board) {
            let show = |parser: Parser| {
                parser.parse(&text).map(|b| b.to_string()).map_err(|e| e.to_string())
            };
            failures.push(format!(
                "{text:?}\n  gave {:?} and {:?}",
                show(parser),
                show(parser.size(size))
            ));
        }
    });
    assert_none(failures);
}

/// The text of a board with one cell dropped, and perhaps a side after it.
fn with_a_cell_dropped(form: &Form, mut rows: Rows, parser: Parser, rng: &mut Rng) -> String {
    let whole = (form.write)(&rows);
    let (row, column) = (rng.usize(..rows.len()), rng.usize(..rows[0].len()));
    rows[row].remove(column);
    let side = ["", " x", " o", "/x"][rng.usize(..4)];
    // A side that the whole text cannot take is a second mistake.
    let side = if parser.parse(&(whole + side)).is_ok() { side } else { "" };
    (form.write)(&rows) + side
}

#[test]
fn dropping_a_cell_is_an_error_on_3x3_and_with_a_size() {
    let mut failures = Vec::new();
    for_many(2, |board, form, rows, parser, rng| {
        let size = board.rules().size();
        let parser = if size.area() == 9 && rng.bool() { parser } else { parser.size(size) };
        let text = with_a_cell_dropped(form, rows, parser, rng);
        if let Ok(read) = parser.parse(&text) {
            failures.push(format!("{text:?} from {board} gave {read}"));
        }
    });
    assert_none(failures);
}

#[test]
fn without_a_size_dropping_a_cell_is_an_error_unless_empty_cells_are_spaces() {
    let mut failures = Vec::new();
    for_many(4, |board, form, rows, parser, rng| {
        let shows_empties = rows
            .iter()
            .flatten()
            .any(|cell| !cell.trim().is_empty() && cell.parse::<Side>().is_err());
        let text = with_a_cell_dropped(form, rows, parser, rng);
        // The one empty cell may be the one that was dropped.
        let has_two_empties = board.rules().size().area() - board.ply() > 1;
        if shows_empties
            && has_two_empties
            && let Ok(read) = parser.parse(&text)
        {
            failures.push(format!("{text:?} from {board} gave {read}"));
        }
    });
    assert_none(failures);
}

#[test]
fn the_full_form_reads_back_as_the_same_game() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..2000 {
        let (width, height) = (rng.usize(3..=8), rng.usize(3..=8));
        let game = rules(width, height, rng.usize(2..=width.max(height))).misere(rng.bool());
        let board = random_position(game, Side::O, rng.usize(0..4), &mut rng);
        assert_eq!(format!("{board:#}").parse(), Ok(board));
    }
    assert_eq!(format!("{:#}", Board::new(rules(4, 3, 3), Side::X)), "..../..../.... x");
    let misere = Board::new(rules(3, 3, 2).misere(true), Side::O);
    assert_eq!(format!("{misere}, {misere:#}"), ".../.../... o, .../.../... o k=2 misere");
}

#[test]
fn empty_cells_written_as_spaces_are_not_taken_for_padding() {
    for text in [
        " x   x   x    x   o  o o x o",
        "O X X   /O  X   O/X    X O",
        "O O X/OXX / X  O x",
        "      \n  x  \no     ",
        "   /   /   /   x",
        "          X      ",
        "XXO/ X / O / O",
        "    /    / O  / X X/ O ",
        "   /X  /O /   /O  /   /  X/  O/x",
    ] {
        assert!(text.parse::<Board>().is_err(), "{text:?}");
    }
    for padded in ["X O X  X X O  O X O", "XOX / XXO / OXO / o"] {
        assert_eq!(padded.parse::<Board>().unwrap().to_string(), "XOX/XXO/OXO o");
    }
}

#[test]
fn the_canonical_form_reads_back_on_narrow_boards() {
    let mut rng = Rng::with_seed(3);
    for (width, height) in (2..=16).flat_map(|long| [(long, 1), (1, long), (long, 2), (2, long)]) {
        let game = rules(width, height, 2);
        let board = random_position(game, Side::O, rng.usize(0..4), &mut rng);
        assert_eq!(Parser::new().size(game.size()).k(2).parse(&board.to_string()), Ok(board));
    }
}
