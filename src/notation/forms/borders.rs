//! Tells a frame round a grid from a column of empty cells. Each has a bar with only spaces beyond it:
//!
//! ```text
//!  a frame          empty columns
//!   | X | O |          | X |
//!   +---+---+       ---+---+---
//!   | . | X |          | O |
//! ```
//!
//! The rule across the grid shows how far it reaches. Where nothing does, both readings are made.

use alloc::{vec, vec::Vec};

use super::{Readings, labels::Rows, row, rows};
use crate::notation::{Cause, Parser, cells};

#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// The longest rule drawn across the grid.
    pub rule: Option<&'a str>,
    /// Cells are padded with underscores.
    pub is_underlined: bool,
}

/// Which sides of a grid have a frame.
#[derive(Clone, Copy)]
struct Frame {
    left: bool,
    right: bool,
}

pub fn readings(grid: &Rows, drawing: Drawing, parser: &Parser) -> Readings {
    if row::separator(&grid.rows) != Some('|') {
        return rows::readings(&grid.rows, parser);
    }
    let rows: Vec<Vec<&str>> = grid.rows.iter().map(|line| row::fields(line, '|')).collect();
    let frames = possible_frames(grid, &rows, drawing.rule, parser);
    if frames.is_empty() {
        let cause = Cause::Expected("a bar at both ends of each row, or at neither");
        return vec![Err(cause.at(grid.rows[0]))];
    }
    frames.into_iter().flat_map(|frame| read_inside(frame, &rows, drawing, parser)).collect()
}

fn possible_frames(
    grid: &Rows,
    rows: &[Vec<&str>],
    rule: Option<&str>,
    parser: &Parser,
) -> Vec<Frame> {
    let length = |text: &str| text.chars().count();
    let all_have_bars = rows.iter().all(|fields| fields.len() > 1);
    let mut firsts = rows.iter().map(|fields| fields[0]);
    let mut lasts = rows.iter().map(|fields| fields[fields.len() - 1]);

    // On the left, a bar at the very start of each line leaves no room for a cell.
    let left_is_blank = all_have_bars && firsts.clone().all(row::is_blank);
    let has_no_room = firsts.all(str::is_empty);
    let first_bar = grid.margin + length(rows[0][0]);
    let rule_passes_bar = rule.map(|rule| length(rule) - length(rule.trim_start()) < first_bar);
    let left_may_be_frame = left_is_blank && (has_no_room || rule_passes_bar != Some(true));
    let left_may_be_cells = !left_is_blank || (!has_no_room && rule_passes_bar != Some(false));

    // On the right, `X | O | X | ` ends in a bar and its padding. An empty cell takes more room.
    let right_is_blank = all_have_bars && lasts.clone().all(row::is_blank);
    let padding = usize::from(rows[0].get(1).is_some_and(|field| length(field) > 1));
    let last_bar = grid.margin + length(grid.rows[0].trim_end());
    let right_has_room = rule.is_some_and(|rule| length(rule.trim_end()) > last_bar + padding)
        || lasts.all(|field| length(field) > padding);

    // A bar on the left alone sets off row labels, as in `1 | X | O | .`, or else it needs a known width.
    let width_is_known = grid.width.is_some() || parser.size.is_some();
    let may_be_open_on_right = width_is_known || (grid.margin > 0 && !right_is_blank);
    let frames = [
        (Frame { left: true, right: true }, left_may_be_frame && right_is_blank),
        (Frame { left: true, right: false }, left_may_be_frame && may_be_open_on_right),
        (Frame { left: false, right: false }, left_may_be_cells),
        (Frame { left: false, right: true }, !left_is_blank && right_is_blank && !right_has_room),
    ];
    frames.into_iter().filter_map(|(frame, is_possible)| is_possible.then_some(frame)).collect()
}

fn read_inside(frame: Frame, rows: &[Vec<&str>], drawing: Drawing, parser: &Parser) -> Readings {
    let (left, right) = (usize::from(frame.left), usize::from(frame.right));
    let rows = rows.iter().map(|fields| &fields[left..fields.len() - right]);
    if frame.left && rows.clone().all(|fields| fields.len() == 1) {
        // A frame round rows of another kind: `| X O X |`.
        let unpad =
            |text| str::strip_prefix(text, ' ').and_then(|t| t.strip_suffix(' ')).unwrap_or(text);
        return rows::readings(&rows.map(|fields| unpad(fields[0])).collect::<Vec<_>>(), parser);
    }
    let cell = |field| row::cell(field).trim_matches(|c| drawing.is_underlined && c == '_');
    vec![cells::read(rows.map(|fields| fields.iter().copied().map(cell)), parser)]
}
