//! Moves, lists of moves and replies.

use noughts::{Board, CellStyle, IllegalReply, ReplyReader, Side, Size};

use crate::{cell, rules};

fn empty(side: usize) -> Board {
    Board::new(rules(side, side, 3), Side::X)
}

/// The indices of a list's moves, or its error.
fn indices(style: CellStyle, list: &str, side: usize) -> Result<Vec<usize>, String> {
    let board = empty(side);
    style.play(list, empty(side)).map_err(|error| error.to_string())?;
    let texts = style.split(list, board).unwrap();
    Ok(texts.map(|text| style.parse(text, board).unwrap().index()).collect())
}

#[test]
fn rows_and_columns_read_back_on_every_shape() {
    for (width, height) in [(3, 3), (16, 4), (4, 16)] {
        let size = Size::new(width, height).unwrap();
        let board = noughts::Parser::new().size(size).empty_board().unwrap();
        for (name, first) in [("rowcol", 1), ("rowcol0", 0)] {
            let style: CellStyle = name.parse().unwrap();
            assert_eq!(style.to_string(), name);
            for cell in size.cells() {
                let (row, column) = (cell.index() / width + first, cell.index() % width + first);
                let text = format!("{row},{column}");
                assert_eq!(format!("{:>6}", style.label(cell, board)), format!("{text:>6}"));
                assert_eq!(style.parse(&text, board), Ok(cell));
                assert_eq!(style.parse(&format!("{row} {column}"), board), Ok(cell));
            }
        }
    }
}

#[test]
fn punctuation_around_a_move_is_ignored() {
    let reader = ReplyReader::default();
    for text in [
        "[4]", "(4).", " '4' ", "\"b2.\"", "`B2`", "“4”", "4.", "4.00", "4.0.", "[[4.]]", "{4}\r",
        "**b2**.", "*4*",
    ] {
        assert_eq!(reader.read(text, empty(3)), Ok(cell(4)), "{text}");
    }
    for text in ["", ".", "[]", "4.5", "4.01", ".4", "4..", "4 or 5", "1,1", "4th", "b", "+4", "é4"]
    {
        assert_eq!(reader.read(text, empty(3)), Err(IllegalReply::Unreadable), "{text}");
    }
}

#[test]
fn lists_are_read_as_programs_print_them() {
    for list in
        ["1,4,0", "[1, 4, 0]", "(1, 4, 0).", "['b1', 'b2', 'a1']", "[1. 4. 0.]", "1.0\t4.0\n0.0"]
    {
        assert_eq!(indices(CellStyle::Index, list, 3), Ok(vec![1, 4, 0]), "{list}");
    }
    for list in
        ["1,2 0,1", "[[1,2],[0,1]]", "(1, 2), (0, 1)", "1 2; 0 1", "1,2,0,1", "c2 0,1", "1-2 0-1"]
    {
        assert_eq!(indices(CellStyle::RowCol0, list, 3), Ok(vec![5, 1]), "{list}");
    }
    assert_eq!(indices(CellStyle::Index, "[]", 3), Ok(vec![]));
}

#[test]
fn lists_are_read_as_people_paste_them() {
    for list in [
        "b2a1c3",
        "B2A1C3",
        "b2_a1_c3",
        "b2-a1-c3",
        "b2a1 c3.",
        "1. b2 a1 2. c3",
        "1.b2 2.a1 3.c3",
        "1) b2 2) a1 3) c3",
        "1. b2 a1\n3. c3\n4.",
        "7. b2 a1 8. c3",
        "1) 4 2) 0 3) 8",
        "1. 4 0 2. 8.",
        "1) 4. 2) 0. 3) 8.",
    ] {
        assert_eq!(indices(CellStyle::Index, list, 3), Ok(vec![4, 0, 8]), "{list}");
    }
    for list in ["1) (2, 2) 2) (1, 1)", "1. 2,2 2. 1,1"] {
        assert_eq!(indices(CellStyle::RowCol, list, 3), Ok(vec![4, 0]), "{list}");
        assert!(indices(CellStyle::Index, list, 3).unwrap_err().contains("rowcol"), "{list}");
    }
    assert_eq!(indices(CellStyle::Index, "h8i9j10", 15), Ok(vec![112, 128, 144]));
    assert!(indices(CellStyle::Index, "b2h8", 3).unwrap_err().starts_with("column 3: 'h8' is off"));
    assert!(indices(CellStyle::Index, "b2h8", 3).unwrap_err().ends_with("--size"));
    assert!(indices(CellStyle::Index, "1,9", 3).unwrap_err().ends_with("--cells"));
}

#[test]
fn a_list_that_could_mean_other_moves_is_refused() {
    for list in
        ["2,3 4,1", "2 3, 4 1", "(2, 3) (4, 1)", "[[1,2],[0,1],[2,2]]", "[(1, 2)]", "1-2 0-1"]
    {
        assert!(indices(CellStyle::Index, list, 6).unwrap_err().contains("rowcol0"), "{list}");
    }
    let triples = indices(CellStyle::RowCol0, "[[0,1,2],[1,1,0]]", 3);
    assert!(triples.unwrap_err().contains("column 7: '2' is not a move"));
}

#[test]
fn pairs_that_cannot_be_rows_and_columns_are_single_moves() {
    for (list, moves) in [
        ("4,0 8,2", &[4, 0, 8, 2][..]),
        ("0,1 2,3", &[0, 1, 2, 3]),
        ("1,2 0", &[1, 2, 0]),
        ("b2 1,2", &[4, 1, 2]),
        ("[1, 2]", &[1, 2]),
        ("[[1], [2]]", &[1, 2]),
    ] {
        assert_eq!(indices(CellStyle::Index, list, 3).as_deref(), Ok(moves), "{list}");
    }
}

#[test]
fn a_list_is_split_past_a_bad_move() {
    let texts = CellStyle::RowCol.split("(2, 2) pass (9, 1) a1", empty(3));
    assert_eq!(texts.unwrap().collect::<Vec<_>>(), ["2, 2", "pass", "9, 1", "a1"]);
}

#[test]
fn illegal_replies_are_told_apart() {
    use IllegalReply::{OffBoard, Taken, Unreadable};
    let board: Board = "..X/.../...".parse().unwrap();
    for (style, text, kind) in [
        (CellStyle::Index, "2", Taken(crate::cell(2))),
        (CellStyle::Index, "9", OffBoard),
        (CellStyle::Index, "-1", OffBoard),
        (CellStyle::Index, "99999999999999999999999", OffBoard),
        (CellStyle::Index, "d1", OffBoard),
        (CellStyle::Number, "0", OffBoard),
        (CellStyle::Name, "4", Unreadable),
        (CellStyle::RowCol, "1,3", Taken(crate::cell(2))),
        (CellStyle::RowCol, "1,4", OffBoard),
        (CellStyle::RowCol, "0,1", OffBoard),
        (CellStyle::RowCol, "4", Unreadable),
        (CellStyle::RowCol, "1,1,1", Unreadable),
    ] {
        let read = ReplyReader::new(style).read(text, board);
        assert_eq!(read, Err(kind), "{text}");
    }
}

#[cfg(feature = "regex")]
#[test]
fn two_groups_are_a_row_and_a_column() {
    let board: Board = "..X/.../...".parse().unwrap();
    let apart = ReplyReader::new(CellStyle::RowCol).extract("(.*);(.*)").unwrap();
    assert_eq!(apart.read("2.0; 3", board), Ok(cell(5)));
    assert_eq!(apart.read("1;3", board), Err(IllegalReply::Taken(cell(2))));
    assert_eq!(apart.read("-1;-1", board), Err(IllegalReply::OffBoard));
    assert_eq!(apart.read("2,2;", board), Err(IllegalReply::Unreadable));
}

#[cfg(feature = "regex")]
#[test]
fn a_pattern_takes_the_move_from_its_last_match() {
    let read = |style, pattern, text| {
        ReplyReader::new(style).extract(pattern).unwrap().read(text, empty(3))
    };
    assert_eq!(read(CellStyle::Index, r"<(\d)>", "Not <0>,\nso <4>."), Ok(cell(4)));
    assert_eq!(read(CellStyle::Index, r"[a-c]\d", "a1? No: b2!"), Ok(cell(4)));
    assert_eq!(read(CellStyle::Index, r"<(\d)>", "4"), Err(IllegalReply::Unreadable));
    assert_eq!(read(CellStyle::RowCol, r"row (\d), col (\d)", "row 1, col 3"), Ok(cell(2)));
    assert_eq!(read(CellStyle::RowCol, r"at (.*)", "at (4, 1)"), Err(IllegalReply::OffBoard));

    for (pattern, cause) in [("(", "regular"), ("(.)(.)", "rowcol"), ("(.)(.)(.)", "3 groups")] {
        let error = ReplyReader::default().extract(pattern).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
