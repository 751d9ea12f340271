//! Finds the columns of a table that has one for each cell, and their order.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::Named;
use crate::notation::Parser;

/// These may hold `x`, `1` or nothing, and still are no cells.
const ID_NAMES: [&str; 5] = ["", "#", "index", "id", "unnamed: 0"];
const RESULT_NAMES: [&str; 6] = ["class", "label", "target", "result", "outcome", "winner"];
const ANSWER_NAMES: [&str; 4] = ["value", "best", "move", "action"];

/// What may show that a column holds cells, from the surest to the weakest.
#[derive(Clone, Copy)]
enum Sign {
    /// `x`, `o`, `b`
    Symbol,
    SymbolOrBlank,
    /// A number may be a cell that needs `--digits`.
    SymbolBlankOrNumber,
    /// `cell_4`, `TL`
    NameWithPlace,
    AnyName,
}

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
    use Sign::*;

    let names = row.names;
    let width = if names.is_empty() { row.values.len() } else { names.len() };
    let is_blank = |at: usize| row.value(at).trim().is_empty();
    let place_of = |at: usize| place(names.get(at)?);
    let has = |sign: Sign, at: usize| match sign {
        Symbol => parser.is_cell(row.value(at)) && !is_blank(at),
        SymbolOrBlank => parser.is_cell(row.value(at)),
        SymbolBlankOrNumber => {
            parser.is_cell(row.value(at)) || row.value(at).trim().parse::<i32>().is_ok()
        }
        NameWithPlace => place_of(at).is_some(),
        AnyName => !names.is_empty(),
    };
    let candidates: Vec<usize> = (0..width).filter(|&at| !is_something_else(row, at)).collect();
    let cells = [Symbol, SymbolOrBlank, SymbolBlankOrNumber, NameWithPlace, AnyName]
        .into_iter()
        .map(|sign| candidates.iter().copied().filter(|&at| has(sign, at)).collect::<Vec<_>>())
        .find(|cells| cells.len() == count(parser))?;

    let is_padded_title = names.is_empty() && cells.iter().all(|&at| is_blank(at));
    if is_padded_title || row.values.len() < width {
        return None;
    }
    let by_place: BTreeMap<usize, usize> =
        cells.iter().filter_map(|&at| Some((place_of(at)?, at))).collect();
    Some(if by_place.len() == cells.len() { by_place.into_values().collect() } else { cells })
}

fn is_something_else(row: Named, at: usize) -> bool {
    let mut others = ID_NAMES.iter().chain(&RESULT_NAMES).chain(&ANSWER_NAMES);
    let is_listed = |name: &String| others.any(|other| name.eq_ignore_ascii_case(other));
    row.names.get(at).is_some_and(is_listed) || row.key(at).is_some()
}

/// Where a column's name puts it among the cells.
pub fn place(name: &str) -> Option<usize> {
    number_in(name).or_else(|| compass_place(&name.to_lowercase()))
}

/// `cell_4` gives 4.
fn number_in(name: &str) -> Option<usize> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    name[stem.len()..].parse().ok()
}

/// `ml` and `middle-left-square` give 3.
fn compass_place(name: &str) -> Option<usize> {
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    let (row, column) =
        if name.len() == 2 { name.split_at_checked(1)? } else { (words.next()?, words.next()?) };
    let third = |word: &str, first, last| {
        let thirds = [(first, 0), ("middle", 1), ("center", 1), ("centre", 1), (last, 2)];
        thirds
            .iter()
            .find(|(name, _)| !word.is_empty() && name.starts_with(word))
            .map(|&(_, at)| at)
    };
    Some(third(row, "top", "bottom")? * 3 + third(column, "left", "right")?)
}
