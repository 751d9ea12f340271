//! A position on one line: cells or rows between separators, then perhaps the side to move.

use alloc::{vec, vec::Vec};

use super::{Readings, row, rows};
use crate::{
    notation::{Cause, Parser, cells, symbol},
    rules::Side,
};

/// A line cut at its outermost separator.
enum Split<'a> {
    Cells(Vec<&'a str>, char),
    Rows(Vec<&'a str>),
    Flat(&'a str),
}

struct TrailingSide<'a> {
    cells: &'a str,
    set_off_by: char,
    side: Side,
}

pub fn readings(line: &str, parser: &Parser) -> Readings {
    let spaces_could_be_cells = !row::shows_empties(line) && row::separator(&[line]).is_none();
    let length = symbol::packed(line).count();
    // One short of a square, any other reading could be that square with a cell dropped.
    if spaces_could_be_cells
        && parser.size.is_none()
        && (4..=16).any(|side| side * side == length + 1)
    {
        return vec![Err(Cause::NeedsSize.into())];
    }

    let whole = || split(line).read(parser);
    let Some(TrailingSide { cells, set_off_by, side }) = trailing_side(line) else {
        return whole();
    };
    let before = split(cells);
    // A side that looks like one more cell could fill in for a dropped one.
    if before.separates_cells_by(set_off_by) {
        return whole();
    }
    let with_side =
        before.read(parser).into_iter().map(|reading| Ok(reading?.with_side(Some(side))?));
    match before {
        Split::Cells(..) => with_side.collect(),
        _ if spaces_could_be_cells => whole().into_iter().chain(with_side).collect(),
        _ => with_side.chain(whole()).collect(),
    }
}

fn trailing_side(line: &str) -> Option<TrailingSide<'_>> {
    // Spaces after the letter are padding, unless they could be the cells of a last row.
    let is_set_apart =
        line.trim_end().rsplit_once(' ').is_some_and(|(_, last)| super::is_side(last));
    let (shows_empties, whole) = (row::shows_empties(line), line);
    let line = if is_set_apart || shows_empties { line.trim_end_matches(' ') } else { line };
    let letter = symbol::packed(line).last()?;
    let side = symbol::side(letter)?;
    let before = &line[..line.len() - letter.len()];
    let rest = before.trim_end_matches(' ');
    let gap = &before[rest.len()..];

    let last = rest.chars().next_back()?;
    let mut separators = row::SEPARATORS.into_iter().chain([':']);
    if let Some(separator) = separators.find(|&separator| row::is_separator(last, separator))
        // In `X,O,,,,,,, x` the space is not the padding that every field has.
        && before.split(last).skip(1).all(|field| field.starts_with(gap))
    {
        let cells = rest.trim_end_matches(last);
        let is_side = !cells.is_empty() && (shows_empties || !could_end_in_row(whole, last));
        return is_side.then_some(TrailingSide { cells, set_off_by: separator, side });
    }
    Some(TrailingSide { cells: before.strip_suffix(' ')?, set_off_by: ' ', side })
}

/// Whether a padded letter could be a last row with spaces for cells, even if one was dropped.
fn could_end_in_row(line: &str, separator: char) -> bool {
    let mut lengths = line.rsplit(separator).map(|field| symbol::packed(field).count());
    let (last, before) = (lengths.next().unwrap_or(0), lengths.next().unwrap_or(0));
    last > 1 && last + 1 >= before
}

fn split(line: &str) -> Split<'_> {
    let line = row::unquote(line);
    let line = if row::shows_empties(line) { line.trim() } else { line };
    let line = line
        .strip_prefix(row::is_bar)
        .and_then(|rest| rest.strip_suffix(row::is_bar))
        .unwrap_or(line);

    // There are fewer rows than cells, so the rarest separator is the outermost.
    let cuts =
        row::SEPARATORS.into_iter().map(|separator| (row::fields(line, separator), separator));
    let outermost =
        cuts.filter(|(fields, _)| fields.len() > 1).min_by_key(|(fields, _)| fields.len());
    let (fields, separator) = match outermost {
        Some(cut) => cut,
        None if row::bracketed(line).is_some() => return Split::Flat(line),
        None => (line.split_whitespace().collect(), ' '),
    };
    // ` X | O |   ` is one row of a grid, though `X  / O /   ` is a board.
    let is_drawn_row =
        separator != '/' && fields.iter().all(|field| symbol::packed(row::cell(field)).count() < 2);
    // Padding would not put two spaces beside a mark, so `X  /  O/…` has rows, however many.
    let has_spaces_as_cells =
        separator == '/' && fields.iter().any(|field| field.contains("  ") && row::is_marks(field));
    match separator {
        ' ' if fields.len() < 2 || !row::shows_empties(line) => Split::Flat(line),
        _ if has_spaces_as_cells || (row::are_rows(&fields) && !is_drawn_row) => {
            Split::Rows(fields.into_iter().map(row::unquote).collect())
        }
        _ => Split::Cells(fields.into_iter().map(row::cell).collect(), separator),
    }
}

impl Split<'_> {
    fn separates_cells_by(&self, wanted: char) -> bool {
        match self {
            Self::Cells(_, separator) => *separator == wanted,
            Self::Rows(rows) => rows.iter().all(|row| row::is_split_by(row, wanted)),
            Self::Flat(text) => {
                let are_rows = text.split(' ').all(|word| symbol::packed(word).count() > 2);
                wanted == ' ' && !row::shows_empties(text) && !are_rows
            }
        }
    }

    fn read(&self, parser: &Parser) -> Readings {
        match self {
            Self::Cells(cells, _) => vec![cells::read([cells.iter().copied()], parser)],
            Self::Rows(rows) => rows::readings(rows, parser),
            Self::Flat(text) if text.eq_ignore_ascii_case("empty") => {
                vec![Ok(parser.empty_setup())]
            }
            Self::Flat(text) => {
                let mut readings = rows::readings(&[text], parser);
                // A full board shows no empties, and may still have spaces between its rows.
                let rows: Vec<&str> = text.split_whitespace().collect();
                if rows.len() > 1 && rows.iter().all(|row| row::is_marks(row)) {
                    readings.extend(rows::readings(&rows, parser));
                }
                readings
            }
        }
    }
}
