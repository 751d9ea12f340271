//! Reading positions and moves: examples, the manual's examples, and errors.

use noughts::{Board, CellStyle, Digits, Parser, Position, Rules, Side, Size};
use serde_json::Value;

use crate::{cell, rules};

fn parser_with(flags: &[&str]) -> Parser {
    flags.chunks(2).fold(Parser::new(), |parser, flag| match flag[0] {
        "--digits" => parser.digits(flag[1].parse::<Digits>().unwrap()),
        "--size" => parser.size(flag[1].parse::<Size>().unwrap()),
        "--turn" => parser.turn(flag[1].parse::<Side>().unwrap()),
        "--first" => parser.first(flag[1].parse::<Side>().unwrap()),
        "-k" => parser.k(flag[1].parse::<usize>().unwrap()),
        other => panic!("unknown flag {other}"),
    })
}

#[test]
fn each_example_gives_its_position_or_its_error() {
    let mut failures = Vec::new();
    for line in include_str!("notation.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let flags: Vec<&str> =
            case["flags"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let result = parser_with(&flags).parse(case["input"].as_str().unwrap());
        let is_right = match &result {
            Ok(board) => case["position"] == board.to_string(),
            Err(error) => {
                case["error"].as_str().is_some_and(|cause| error.to_string().contains(cause))
            }
        };
        if !is_right {
            failures.push(format!(
                "{line}\n  gave {:?}",
                result.map(|b| b.to_string()).map_err(|e| e.to_string())
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The page shows one board in every form: in `board` blocks with a blank line between examples,
/// and with any flags after the block's name.
#[test]
fn every_example_in_the_manual_is_the_board_that_it_says() {
    let page = include_str!("../../docs/positions.md").replace('\r', "");
    let mut examples = 0;
    for block in page.split("```board").skip(1) {
        let (flags, rest) = block.split_once('\n').unwrap();
        let parser = parser_with(
            &flags.split_whitespace().filter(|&word| word != "lines").collect::<Vec<_>>(),
        );
        let between = if flags.contains("lines") { "\n" } else { "\n\n" };
        for example in rest.split_once("\n```").unwrap().0.split(between) {
            assert_eq!(
                parser.parse(example).map(|board| board.to_string()).as_deref(),
                Ok("XO./.X./..O x"),
                "{example}"
            );
            examples += 1;
        }
    }
    assert!(examples > 20);
}

#[test]
fn an_error_points_at_its_line_and_column() {
    let location = |text: &str| text.parse::<Board>().unwrap_err().location();
    assert_eq!(location("XO./.Q./..O"), Some((1, 6)));
    assert_eq!(location("❌⭕⬜\n⬜Q⬜\n⬜⬜⭕"), Some((2, 2)));
    assert_eq!(location("[\n  \"X\", \"Q\", \"\"]"), Some((2, 9)));
    assert_eq!(location("XXX/OOO/..."), None);
}

#[test]
fn limits_are_named_and_echoes_are_short() {
    let message = |text: &str| text.parse::<Board>().unwrap_err().to_string();
    assert!(message(&" ".repeat(Parser::MAX_LEN + 1)).contains("64 KiB"));
    assert!(message(&"[".repeat(60_000)).contains("64 deep"));
    assert!(message(&[".".repeat(17).as_str(); 3].join("/")).contains("16"));
    assert!(message(&format!("[\"{}\", 1]", "é".repeat(5000))).len() < 200);
    assert!("X....O..........".parse::<Position>().unwrap_err().to_string().contains("4x4"));
}

#[test]
fn an_object_can_state_its_rules() {
    let text = r#"{"position": "X....O......", "width": 4, "height": 3, "k": 4, "misere": true}"#;
    assert_eq!(text.parse::<Board>().unwrap().rules(), rules(4, 3, 4).misere(true));
    assert!(Parser::new().k(3).parse(text).unwrap_err().to_string().contains("k is given twice"));
}

/// Quotes keep a text off the fast path, and a stated `k` keeps a setup off it.
#[test]
fn the_fast_path_agrees_with_the_general_one() {
    let parsers = [Parser::new(), Parser::new().turn(Side::O), Parser::new().first(Side::O)];
    let mut plain_positions = 0;
    for number in 0..3usize.pow(9) {
        let cells: String = (0..9).map(|at| [".", "X", "o"][number / 3usize.pow(at) % 3]).collect();
        let rows = format!("{}/{}/{}", &cells[..3], &cells[3..6], &cells[6..]);
        for text in [format!("{rows} x"), format!("{cells} O"), rows, cells] {
            for parser in parsers {
                let general = parser.read(&format!("`{text}`")).unwrap();
                assert_eq!(parser.read(&text), Ok(general));
                let mut stated_in_full = general;
                stated_in_full.k = Some(3);
                assert_eq!(parser.parse(&text), parser.check(stated_in_full));
                plain_positions += usize::from(parser.parse(&text).is_ok());
            }
        }
    }
    assert!(plain_positions > 4 * Position::COUNT);
}

#[test]
fn every_cell_reads_back_in_every_style() {
    for size in [Rules::CLASSIC.size(), Size::new(16, 4).unwrap(), Size::new(2, 16).unwrap()] {
        let board = Parser::new().size(size).rows(noughts::Rows::Up).empty_board().unwrap();
        for style in
            ["index", "number", "numpad", "name"].map(|name| name.parse::<CellStyle>().unwrap())
        {
            for cell in size.cells() {
                let expected = style.check(board).map(|()| cell);
                assert_eq!(style.parse(&style.label(cell, board).to_string(), board), expected);
                assert_eq!(
                    style.parse(
                        &CellStyle::Name.label(cell, board).to_string().to_uppercase(),
                        board
                    ),
                    expected
                );
            }
        }
    }
    let board = Position::EMPTY.into();
    assert_eq!(CellStyle::Numpad.parse("7", board), Ok(cell(0)));
    assert_eq!(CellStyle::Name.parse("c2", board), Ok(cell(5)));
    for (text, cause) in [
        ("0", "1 to 9"),
        ("d1", "a1 to c3"),
        ("99999999999999999999999", "off the"),
        ("é", "not a move"),
    ] {
        assert!(
            CellStyle::Number.parse(text, board).unwrap_err().to_string().contains(cause),
            "{text}"
        );
    }
}
