//! Tells a frame round a grid from a column of empty cells. Each has a bar with only spaces beyond it:
//!
//! ```text
//!  a frame          empty columns
//!   | X | O |          | X |
//!   +---+---+       ---+---+---
//!   | . | X |          | O |
//! ```

use alloc::vec::Vec;

use super::{labels::Labels, row, rows, ruling::Drawing};
use crate::notation::{Cause, cells::SHORTEST_IMPLIED_SIDE};

const DOUBT: Cause = Cause::Says("the outer bars could be a frame or empty columns; give --size");

/// The cells of each row. A bar on the left alone may set off the labels that the rows had.
pub fn split<'a>(
    drawing: &Drawing<'a>,
    labels: &Labels,
    width: Option<usize>,
) -> Result<Vec<Vec<&'a str>>, Cause> {
    let Drawing { rows: lines, rule, is_underlined } = drawing;
    let (had_labels, is_narrow) =
        (!labels.rows.is_empty(), width.unwrap_or(lines.len()) <= SHORTEST_IMPLIED_SIDE);
    if row::separator(lines) != Some('|') {
        return rows::split(lines, width);
    } else if let Some(inside) = lines.iter().map(|line| inside(line)).collect::<Option<Vec<_>>>()
        && !(is_narrow && inside.iter().all(|row| is_one_cell(row)))
    {
        return rows::split(&inside, width);
    }
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| row::fields(line, '|')).collect();
    let count = rows[0].len();
    let left_is_blank = rows.iter().all(|fields| fields.len() > 1 && row::is_blank(fields[0]));
    let right_is_blank = rows.iter().all(|it| it.len() > 2 && row::is_blank(it[it.len() - 1]));
    let blanks_are_cells = *is_underlined || !lines.iter().any(|line| row::shows_empties(line));

    // A rule shows how far the grid reaches, and a bar at the start leaves no room for a cell.
    let rule_passes_bar = rule.map(|rule| rule.len() - rule.trim_start().len() < rows[0][0].len());
    let padding = usize::from(had_labels && lines[0].contains("  "));
    let has_room = rows.iter().any(|fields| fields[0].len() > padding);
    let left = match (rule_passes_bar, width) {
        _ if !left_is_blank => false,
        _ if !has_room || !blanks_are_cells => true,
        (Some(passes), _) => !passes,
        (None, Some(width)) => count > width + usize::from(right_is_blank),
        (None, None) if right_is_blank && count >= SHORTEST_IMPLIED_SIDE + 2 => return Err(DOUBT),
        (None, None) => false,
    };
    let right = match width {
        _ if !right_is_blank => false,
        Some(width) => count - usize::from(left) > width,
        None if !blanks_are_cells => true,
        // A bar on one side may only set off the labels.
        None if left && had_labels && count == rows.len() + 1 => return Err(DOUBT),
        None if left => true,
        // A loop that prints a bar after each cell leaves `X | O | X | `, one wider than it is tall.
        None if count == SHORTEST_IMPLIED_SIDE => false,
        None if count == rows.len() && !lines[0].ends_with(" | ") && !labels.are_on_right => false,
        None => return Err(DOUBT),
    };
    if left && !right && !had_labels && width.is_none() {
        return Err(Cause::Says("expected a bar at both ends of each row, or at neither"));
    }

    let cell = |field: &&'a str| row::cell(field).trim_matches(|c| *is_underlined && c == '_');
    let (left, right) = (usize::from(left), usize::from(right));
    Ok(rows.iter().map(|it| it[left..it.len() - right].iter().map(cell).collect()).collect())
}

/// Whether the text is a cell with as much padding on each side, give or take one.
fn is_one_cell(text: &str) -> bool {
    let is_centred = text.trim_start().len().abs_diff(text.trim_end().len()) < 2;
    is_centred && !text.trim().contains(' ') && row::is_cell(row::cell(text).trim_matches('_'))
}

/// A row that has no bars but its frame, without that: `| X O X |`.
fn inside(line: &str) -> Option<&str> {
    let rest = line.trim().strip_prefix(row::is_bar)?;
    let row = rest.strip_suffix(row::is_bar).unwrap_or(rest);
    let unpadded = row.strip_prefix(' ').and_then(|row| row.strip_suffix(' '));
    (!row::has_bars(row)).then_some(unpadded.unwrap_or(row))
}
