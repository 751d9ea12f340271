//! A grid's labels, and the way that rows count.

use noughts::{Board, CellStyle, Digits, Parser, Rows, Side};

use crate::cell;

const MARKS: [&str; 3] = ["X X .", "O . .", "O . ."];

/// The grid with these labels on the left, on the right, above and below.
fn grid(left: &[&str], right: &[&str], above: &str, below: &str) -> String {
    let row =
        |at| [left.get(at), MARKS.get(at), right.get(at)].map(|it| *it.unwrap_or(&"")).join(" ");
    [above.to_owned(), row(0), row(1), row(2), below.to_owned()].join("\n")
}

#[test]
fn labels_on_any_side_say_which_way_rows_count() {
    for (numbers, rows, name) in
        [(["1", "2", "3"], Rows::Down, "c1"), (["3", "2", "1"], Rows::Up, "c3")]
    {
        for (left, right) in [(&numbers[..], &[][..]), (&[], &numbers), (&numbers, &numbers)] {
            for (above, below) in [("", ""), ("a b c", ""), ("", "A B C"), ("a b c", "a b c")] {
                let text = grid(left, right, above, below);
                let board: Board = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
                assert_eq!((board.to_string().as_str(), board.rows()), ("XX./O../O.. x", rows));
                assert_eq!(board.name_of(cell(2)).to_string(), name);
                assert_eq!(board.play(cell(4)).unwrap().cell_named(name), Ok(cell(2)));

                let other = if rows == Rows::Up { Rows::Down } else { Rows::Up };
                assert_eq!(
                    Parser::new().rows(other).parse(&text).unwrap_err().option(),
                    Some("rows")
                );
            }
        }
    }
}

#[test]
fn framed_grids_and_grids_of_numbers_have_labels_too() {
    let digits = Parser::new().digits(Digits::new(0, 1, 2).unwrap());
    for (parser, text) in [
        (Parser::new(), "  +-------+\n3 | X X . | 3\n2 | O . . | 2\n1 | O . . | 1\n  +-------+"),
        (Parser::new(), "3|X|X| |3\n2|O| | |2\n1|O| | |1\n  a b c"),
        (Parser::new(), "| |a|b|c| |\n|-|-|-|-|-|\n|3|X|X| |3|\n|2|O| | |2|\n|1|O| | |1|"),
        (Parser::new(), "3,●,●,,3\n2,○,,,2\n1,○,,,1"),
        (Parser::new(), "  abc\n3 XX.\n2 O..\n1 O.."),
        (digits, "3 1 1 0\n2 2 0 0\n1 2 0 0"),
        (digits, "  0 1 2\n2 1 1 0\n1 2 0 0\n0 2 0 0"),
    ] {
        let read = parser.parse(text).map(|board| format!("{board:#}"));
        assert_eq!(read.as_deref(), Ok("XX./O../O.. x rows=up"), "{text}");
    }
    assert_eq!(digits.parse("0 1 2\n1 0 0\n2 0 0").unwrap().to_string(), ".XO/X../O.. x");
}

#[test]
fn no_cell_is_named_against_odd_labels() {
    let down = ["1", "2", "3"];
    for (text, has_pairs) in [
        (grid(&["1", "3", "2"], &[], "", ""), false),
        (grid(&["9", "8", "7"], &[], "", ""), false),
        (grid(&down, &["3", "2", "1"], "", ""), false),
        (grid(&down, &[], "a b d", ""), false),
        (grid(&down, &[], "a b c", "c b a"), false),
        (grid(&["A", "B", "C"], &[], "1 2 3", ""), true),
        (grid(&["0", "1", "2"], &[], "a b c", ""), true),
    ] {
        let board = text.parse::<Board>().unwrap().play(cell(4)).unwrap();
        assert_eq!(CellStyle::Index.parse("2", board), Ok(cell(2)), "{text}");
        assert!(CellStyle::Index.parse("c1", board).unwrap_err().to_string().contains("labels"));
        assert!(CellStyle::Name.check(board).is_err(), "{text}");
        assert_eq!(CellStyle::RowCol.check(board).is_ok(), has_pairs, "{text}");
    }
}

#[test]
fn rows_change_names_and_pairs_and_nothing_else() {
    let down: Board = "XO../..../....".parse().unwrap();
    let up = down.with_rows(Rows::Up);
    assert_eq!((up, up.to_string(), up.turn()), (down, down.to_string(), Side::X));
    assert_eq!(format!("{up:#}").parse::<Board>().unwrap().rows(), Rows::Up);
    for (style, label) in
        [("index", "3"), ("number", "4"), ("name", "d3"), ("rowcol", "3,4"), ("rowcol0", "2,3")]
    {
        let style: CellStyle = style.parse().unwrap();
        assert_eq!(style.label(cell(3), up).to_string(), label);
        assert_eq!(style.parse(label, up), Ok(cell(3)));
    }
}
