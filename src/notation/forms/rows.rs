//! Splits rows that have no frame into cells.

use alloc::vec::Vec;

use super::row;
use crate::notation::{Cause, Fault, Parser, Setup, cells, symbol};

const NEEDS_SIZE: Cause =
    Cause::Says("the spaces here could be cells or gaps; give the shape with --size");

pub fn read(rows: &[&str], parser: &Parser) -> Result<Setup, Fault> {
    cells::read(split(rows, parser.width())?, parser)
}

/// The cells of each row. `width` is how many there are, if that is known.
pub fn split<'a>(rows: &[&'a str], width: Option<usize>) -> Result<Vec<Vec<&'a str>>, Cause> {
    let each = |cut: &dyn Fn(&'a str) -> Vec<&'a str>| rows.iter().map(|row| cut(row)).collect();
    let has_spaces = rows.iter().any(|row| row.contains(' '));
    if let Some(cells) = rows.iter().map(|row| row::bracketed(row)).collect() {
        Ok(cells)
    } else if let Some(separator) = row::separator(rows) {
        Ok(each(&|row| row::fields(row, separator).into_iter().map(row::cell).collect()))
    } else if !has_spaces || rows.iter().any(|row| row::shows_empties(row)) {
        Ok(each(&row::words))
    } else {
        Ok(match step(rows, width)? {
            None => each(&row::words),
            Some(step) => each(&|row| symbol::packed(row).step_by(step).collect()),
        })
    }
}

/// In rows of only marks and spaces, how many characters each cell takes, or `None` if the board is
/// full and its spaces are all gaps. With no `width`, only a square board is beyond doubt.
fn step(rows: &[&str], width: Option<usize>) -> Result<Option<usize>, Cause> {
    let all = |test: &dyn Fn(&str) -> bool| rows.iter().all(|row| test(row));
    let (cells, length) = (width.unwrap_or(rows.len()), row::length(rows[0]));
    let are_even = all(&|row| row::length(row) == length);
    let are_spaced = all(&row::is_spaced);
    let is_full = all(&|row| {
        row::words(row).len() == cells && row::length(row.trim()) == row::length(rows[0].trim())
    });
    let alternate = all(&|row| symbol::packed(row).skip(1).step_by(2).all(row::is_blank));
    match width {
        _ if are_even && length == cells && (width.is_some() || !are_spaced) => Ok(Some(1)),
        _ if is_full && (width.is_some() || are_spaced || !are_even) => Ok(None),
        Some(_) if are_even && alternate && length.div_ceil(2) == cells => Ok(Some(2)),
        None if are_even || are_spaced => Err(NEEDS_SIZE),
        _ => Ok(Some(1)),
    }
}

/// Reads a whole board that has no separator, unless spaces are that: `XO  X   O` or `XOX OXO OXO`.
pub fn read_flat(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    if row::shows_empties(text) {
        return read(&[text], parser);
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    match (is_area(row::length(text), parser), is_full_with_gaps(text, parser)) {
        (true, true) => Err(NEEDS_SIZE.into()),
        (false, true) if row::is_spaced(text) => cells::read([words], parser),
        (false, true) => read(&words, parser),
        _ => cells::read([symbol::packed(text)], parser),
    }
}

/// Whether a flat `text` of marks and spaces is a board only without its last letter, as `cells`.
pub fn ends_with_side(text: &str, cells: &str, parser: &Parser) -> bool {
    let is_whole = is_area(row::length(text), parser) || row::is_spaced(text);
    let fits_without = is_area(row::length(cells), parser) && !is_full_with_gaps(text, parser);
    !text.ends_with("  ") && (!is_whole || fits_without)
}

/// Whether the text is a full board's marks with small gaps between its cells, or between its rows.
fn is_full_with_gaps(text: &str, parser: &Parser) -> bool {
    let lengths: Vec<usize> = text.split_whitespace().map(row::length).collect();
    let has_rows = lengths.len() > 2 && lengths[0] > 2 && parser.size.is_none();
    lengths.len() > 1
        && lengths.iter().all(|&length| length == lengths[0])
        && (has_rows || is_area(lengths.iter().sum(), parser))
        && !text.trim().contains("   ")
}

fn is_area(count: usize, parser: &Parser) -> bool {
    cells::shape(count, 1, parser.size).is_ok()
}
