//! Finds the columns of a table that has one for each cell, and their order.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::Named;
use crate::notation::Parser;

/// These may hold `x`, `1` or nothing, and still are no cells.
const OTHER_NAMES: [&str; 13] = [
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
];

/// How many columns of cells a table needs.
pub fn count(parser: &Parser) -> usize {
    parser.empty_setup().size.area()
}

/// The columns that are headed `0` to `8`, or `1` to `9`, in that order.
pub fn numbered(names: &[String], parser: &Parser) -> Option<Vec<usize>> {
    let column = |number: usize| names.iter().rposition(|name| name.parse() == Ok(number));
    [0, 1].into_iter().find_map(|first| (first..first + count(parser)).map(column).collect())
}

/// The columns with the surest sign that exactly enough of them have. They are in the order that
/// their names give, or else as they stand.
pub fn find(row: Named, parser: &Parser) -> Option<Vec<usize>> {
    let names = row.names;
    let width = if names.is_empty() { row.values.len() } else { names.len() };
    let is_blank = |at: usize| row.value(at).trim().is_empty();
    let is_cell = |at: usize| parser.is_cell(row.value(at));
    let place_of = |at: usize| place(names.get(at)?);
    let signs: [&dyn Fn(usize) -> bool; 5] = [
        &|at| is_cell(at) && !is_blank(at),
        &is_cell,
        // A number may be a cell that needs `--digits`.
        &|at| is_cell(at) || row.value(at).trim().parse::<i32>().is_ok(),
        &|at| place_of(at).is_some(),
        &|_| !names.is_empty(),
    ];
    let is_listed = |name: &String| OTHER_NAMES.iter().any(|it| name.eq_ignore_ascii_case(it));
    let is_free = |&at: &usize| !names.get(at).is_some_and(is_listed) && row.key(at).is_none();
    let free = Vec::from_iter((0..width).filter(is_free));
    let having =
        |sign: &dyn Fn(usize) -> bool| free.iter().copied().filter(|&at| sign(at)).collect();
    let cells: Vec<usize> =
        signs.into_iter().map(having).find(|it: &Vec<_>| it.len() == count(parser))?;

    let is_padded_title = names.is_empty() && cells.iter().all(|&at| is_blank(at));
    if is_padded_title || row.values.len() < width {
        return None;
    }
    let by_place: BTreeMap<usize, usize> =
        cells.iter().filter_map(|&at| Some((place_of(at)?, at))).collect();
    Some(if by_place.len() == cells.len() { by_place.into_values().collect() } else { cells })
}

/// Where a column's name puts it among the cells: `cell_4` gives 4.
pub fn place(name: &str) -> Option<usize> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    name[stem.len()..].parse().ok().or_else(|| compass_place(&name.to_lowercase()))
}

/// `ml` and `middle-left-square` give 3.
fn compass_place(name: &str) -> Option<usize> {
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    let (row, column) =
        if name.len() == 2 { name.split_at_checked(1)? } else { (words.next()?, words.next()?) };
    let third = |word: &str, first, last| {
        let thirds = [(first, 0), ("middle", 1), ("center", 1), ("centre", 1), (last, 2)];
        let third = thirds.into_iter().find(|(name, _)| !word.is_empty() && name.starts_with(word));
        third.map(|(_, at)| at)
    };
    Some(third(row, "top", "bottom")? * 3 + third(column, "left", "right")?)
}
