//! A position on one line: cells or rows between separators, then perhaps the side to move.

use alloc::vec::Vec;

use super::{row, rows};
use crate::{
    notation::{Fault, Parser, Setup, cells, symbol},
    rules::Side,
};

pub fn read(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let text = row::unquote(text);
    let (text, side) = split_side(text, parser).map_or((text, None), |(it, side)| (it, Some(side)));
    let setup = match Line::new(text) {
        _ if text.trim().eq_ignore_ascii_case("empty") => parser.empty_setup(),
        Line { fields, separator: None } => rows::read_flat(fields[0], parser)?,
        line if line.has_rows() => {
            rows::read(&Vec::from_iter(line.fields.into_iter().map(row::unquote)), parser)?
        }
        line => cells::read([line.fields.into_iter().map(row::cell)], parser)?,
    };
    Ok(setup.with_side(side)?)
}

/// A line cut at its outermost separator.
struct Line<'a> {
    fields: Vec<&'a str>,
    separator: Option<char>,
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Self {
        let (text, shows_empties) = (row::unquote(text), row::shows_empties(text));
        let text = if shows_empties { text.trim() } else { text };
        let unframed = text.strip_prefix(row::is_bar).and_then(|it| it.strip_suffix(row::is_bar));
        let text = unframed.unwrap_or(text);

        let cut = |it| Self { fields: row::fields(text, it), separator: Some(it) };
        // There are fewer rows than cells, so the rarest separator is the outermost.
        let cuts = row::SEPARATORS.into_iter().map(cut).filter(|line| line.fields.len() > 1);
        cuts.min_by_key(|line| line.fields.len()).unwrap_or_else(|| {
            match shows_empties && text.contains(' ') && row::bracketed(text).is_none() {
                true => Self { fields: text.split_whitespace().collect(), separator: Some(' ') },
                false => Self { fields: [text].into(), separator: None },
            }
        })
    }

    /// Whether the fields are rows rather than cells.
    fn has_rows(&self) -> bool {
        let mut fields = self.fields.iter();
        match self.separator {
            // Padding would not put two spaces beside a mark, so `X  /  O/…` has rows, however many.
            Some('/') if fields.any(|field| field.contains("  ") && row::is_marks(field)) => true,
            // ` X | O |   ` is one row of a grid, though ` X / O /   ` is a board.
            Some('/') => row::are_rows(&self.fields),
            _ => row::are_rows(&self.fields) && fields.any(|it| row::length(row::cell(it)) > 1),
        }
    }
}

/// Splits off a last letter that is set off otherwise than the cells are. One that is set off as
/// they are is a cell, or it could stand in for a cell that was dropped.
fn split_side<'a>(text: &'a str, parser: &Parser) -> Option<(&'a str, Side)> {
    let letter = symbol::packed(text.trim_end_matches(' ')).last()?;
    let side = symbol::side(letter)?;
    let before = text.trim_end_matches(' ').strip_suffix(letter)?;
    let shows_empties = row::shows_empties(text);

    let mut line = Line::new(text);
    let has_rows =
        line.has_rows() || matches!(line.fields[..], [board, _] if row::length(board) > 1);
    let last = line.fields.pop()?;
    // As one more field after rows: `XO./.X./..O/x`. Among rows of spaces, ` O ` is a row itself.
    let could_be_row = !shows_empties
        && row::length(last) > 1
        && line.fields.last().is_none_or(|row| row::length(last) + 1 >= row::length(row));
    if last.trim() == letter && has_rows && !could_be_row {
        // A bar at each end is a frame, which stays whole.
        let is_end = |c| row::separates(c) && !(row::is_bar(c) && text.starts_with(c));
        return Some((before.trim_end_matches(' ').trim_end_matches(is_end), side));
    }

    // After a space.
    let cells = before.strip_suffix(' ')?;
    let last_cell = cells.rsplit(row::separates).next()?;
    let is_side = match line.separator {
        None => shows_empties || rows::ends_with_side(text, cells, parser),
        // In `XO / X /  O x` the last row is too long.
        Some(_) if !shows_empties && has_rows && row::separator(&line.fields).is_none() => {
            let are_spaced = line.fields.iter().all(|row| row::is_spaced(row));
            !are_spaced && row::length(last_cell) >= row::length(line.fields[0])
        }
        // In `X,O,,,X,,,O, o` the space is not the padding that every field has.
        Some(_) if row::is_blank(last_cell) => {
            let others = cells.trim_end_matches(' ');
            let mut fields = others.split_terminator(others.chars().next_back()?).skip(1);
            fields.any(|field| !field.starts_with(&before[others.len()..]))
        }
        Some(' ') => false,
        Some(_) => line.fields.iter().all(|row| !row::is_spaced(row)),
    };
    is_side.then_some((cells, side))
}
