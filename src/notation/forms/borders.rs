//! Tells a frame round a grid from a column of empty cells. Each has a bar with only spaces beyond it:
//!
//! ```text
//!  a frame          empty columns
//!   | X | O |          | X |
//!   +---+---+       ---+---+---
//!   | . | X |          | O |
//! ```
//!
//! The rule across the grid shows how far it reaches. Where nothing does, its width must.

use alloc::vec::Vec;

use super::{row, rows};
use crate::notation::{Cause, cells};

#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// The longest rule drawn across the grid.
    pub rule: Option<&'a str>,
    /// Cells are padded with underscores.
    pub is_underlined: bool,
    /// The characters that the first row's label took up.
    pub margin: usize,
    /// The cells in a row, if the labels or the caller say.
    pub width: Option<usize>,
}

/// The cells of each row.
pub fn split<'a>(lines: &[&'a str], drawing: Drawing) -> Result<Vec<Vec<&'a str>>, Cause> {
    if row::separator(lines) != Some('|') {
        return rows::split(lines, drawing.width);
    }
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| row::fields(line, '|')).collect();
    // A frame round rows of another kind: `| X O X |`.
    let inside = |fields: &Vec<&'a str>| match fields[..] {
        [left, row] | [left, row, _]
            if row::is_blank(left) && fields[2..].iter().all(|it| row::is_blank(it)) =>
        {
            Some(row.strip_prefix(' ').and_then(|it| it.strip_suffix(' ')).unwrap_or(row))
        }
        _ => None,
    };
    if let Some(inside) = rows.iter().map(inside).collect::<Option<Vec<_>>>()
        && inside.iter().any(|row| !row::is_cell(row.trim_matches(['_', '*'])))
    {
        return rows::split(&inside, drawing.width);
    }
    let (left, right) = frame(lines, &rows, drawing)?;
    let cell =
        |field: &&'a str| row::cell(field).trim_matches(|c| drawing.is_underlined && c == '_');
    Ok(rows
        .iter()
        .map(|fields| fields[left..fields.len() - right].iter().map(cell).collect())
        .collect())
}

/// How many fields lie outside the frame, on the left and on the right.
fn frame(lines: &[&str], rows: &[Vec<&str>], drawing: Drawing) -> Result<(usize, usize), Cause> {
    let Drawing { rule, margin, width, is_underlined } = drawing;
    let mut firsts = rows.iter().map(|fields| fields[0]);
    let mut lasts = rows.iter().map(|fields| fields[fields.len() - 1]);
    let all_have_bars = rows.iter().all(|fields| fields.len() > 1);
    let left_is_blank = all_have_bars && firsts.clone().all(row::is_blank);
    let right_is_blank = all_have_bars && lasts.clone().all(row::is_blank);
    let blanks_are_cells = is_underlined || !lines.iter().any(|line| row::shows_empties(line));

    // On the left, a bar at the very start of each line leaves no room for a cell.
    let has_room = !firsts.all(str::is_empty);
    let first_bar = margin + row::length(rows[0][0]);
    let rule_passes_bar = rule.map(|rule| rule.len() - rule.trim_start().len() < first_bar);
    let left_may_be_frame = left_is_blank && !(has_room && rule_passes_bar == Some(true));
    let left_may_be_cells =
        !left_is_blank || (has_room && blanks_are_cells && rule_passes_bar != Some(false));

    // On the right, `X | O | X | ` ends in a bar and its padding. An empty cell takes more room.
    let padding = usize::from(rows[0].get(1).is_some_and(|field| row::length(field) > 1));
    let last_bar = margin + row::length(lines[0].trim_end());
    let right_has_room = rule.is_some_and(|rule| row::length(rule.trim_end()) > last_bar + padding)
        || lasts.all(|field| row::length(field) > padding);

    let frames = [
        ((1, 1), left_may_be_frame && right_is_blank),
        // A bar on the left alone sets off row labels, as in `1 | X | O | .`.
        ((1, 0), left_may_be_frame && (width.is_some() || (margin > 0 && !right_is_blank))),
        ((0, 0), left_may_be_cells && (!right_is_blank || blanks_are_cells || width.is_some())),
        ((0, 1), !left_is_blank && right_is_blank && !(right_has_room && blanks_are_cells)),
    ];
    let possible =
        frames.into_iter().filter_map(|(frame, is_possible)| is_possible.then_some(frame));
    let fits = |&(left, right): &(usize, usize)| {
        let cells = rows[0].len() - left - right;
        width.map_or(cells >= cells::SHORTEST_IMPLIED_SIDE, |width| cells == width)
    };
    match Vec::from_iter(possible.clone().filter(fits))[..] {
        [frame] => Ok(frame),
        [] => possible
            .min()
            .ok_or(Cause::Says("expected a bar at both ends of each row, or at neither")),
        _ => Err(Cause::Says(
            "the outer bars could be a frame or the edges of empty columns; give --size",
        )),
    }
}
