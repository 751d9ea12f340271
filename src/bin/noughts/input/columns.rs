//! Which columns of a table hold what.

use std::collections::BTreeMap;

use noughts::{Parser, Side};

pub const POSITION_COLUMNS: [&str; 2] = ["position", "board"];
pub const TURN_COLUMNS: [&str; 3] = ["turn", "side", "player"];
/// These may hold `x`, `1` or nothing, and still are no cells.
const OTHER_COLUMNS: [&str; 14] = [
    "",
    "#",
    "index",
    "id",
    "unnamed: 0",
    "class",
    "label",
    "target",
    "result",
    "outcome",
    "winner",
    "value",
    "best",
    "move",
];

/// Whether a field, in the column with this index, could be a cell.
type FieldTest<'a> = &'a dyn Fn(usize, &str) -> bool;

/// Whether an object's key of this name gives the side to move, so that tables know the same names.
pub fn names_turn(name: &str) -> bool {
    let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    let board = Parser::new().parse(&format!("{{board: empty, '{letters}': o}}"));
    board.is_ok_and(|board| board.turn() == Side::O)
}

pub fn column_name(field: &str) -> String {
    field.trim().to_lowercase()
}

/// How many cells a board has, and so how many columns of them a table needs.
pub fn cell_count(parser: &Parser) -> usize {
    parser.empty_board().map_or(9, |board| board.rules().size().area())
}

/// The columns that are headed `0` to `8`, or `1` to `9`, in the order of the cells.
pub fn labelled_columns(names: &[String], count: usize) -> Option<Vec<usize>> {
    let column = |label: usize| names.iter().rposition(|name| name.trim().parse() == Ok(label));
    [0, 1].into_iter().find_map(|first| (first..first + count).map(column).collect())
}

/// Where a column's name, such as `cell_4`, `tl` or `top-left-square`, puts it among the cells.
fn place(name: &str) -> Option<usize> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    name[stem.len()..].parse().ok().or_else(|| compass_place(name))
}

fn compass_place(name: &str) -> Option<usize> {
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphabetic()).collect();
    let (row, column) =
        if name.len() == 2 { name.split_at_checked(1)? } else { (words[0], *words.get(1)?) };
    let place = |word: &str, [first, last]: [&str; 2]| {
        let names = [(first, 0), ("middle", 1), ("center", 1), ("centre", 1), (last, 2)];
        names.iter().find(|(name, _)| !word.is_empty() && name.starts_with(word)).map(|&(_, at)| at)
    };
    Some(place(row, ["top", "bottom"])? * 3 + place(column, ["left", "right"])?)
}

/// The columns of this row that hold cells, if exactly enough of them can. They are in the order
/// that their names give, or else as they stand.
pub fn cell_columns(fields: &[String], names: &[String], parser: &Parser) -> Option<Vec<usize>> {
    let is_other = |name: &String| OTHER_COLUMNS.contains(&name.as_str()) || names_turn(name);
    let place_of = |at: usize| place(names.get(at)?);
    let tests: [FieldTest; 5] = [
        &|_, field| parser.is_cell(field) && !field.trim().is_empty(),
        &|_, field| parser.is_cell(field),
        &|_, field| could_be_cell(field, parser),
        &|at, _| place_of(at).is_some(),
        &|_, _| !names.is_empty(),
    ];
    let candidates: Vec<usize> =
        (0..fields.len()).filter(|&at| !names.get(at).is_some_and(is_other)).collect();
    let passing = |test: FieldTest| -> Vec<usize> {
        candidates.iter().copied().filter(|&at| test(at, &fields[at])).collect()
    };
    let columns =
        tests.into_iter().map(passing).find(|columns| columns.len() == cell_count(parser))?;
    // A title padded with empty fields is no empty board.
    if names.is_empty() && columns.iter().all(|&at| fields[at].trim().is_empty()) {
        return None;
    }
    let by_place: BTreeMap<usize, usize> =
        columns.iter().filter_map(|&at| Some((place_of(at)?, at))).collect();
    Some(if by_place.len() == columns.len() { by_place.into_values().collect() } else { columns })
}

/// Any number could be a cell's label, or a digit that the parser should ask about.
pub fn could_be_cell(field: &str, parser: &Parser) -> bool {
    parser.is_cell(field) || field.trim().parse::<i32>().is_ok()
}
