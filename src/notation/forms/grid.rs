//! A drawn position. The side to move comes off it, then its labels, its rules and its frame.

use alloc::vec::Vec;

use super::{frame, labels::Labels, line, row, ruling};
use crate::{
    notation::{Cause, Fault, Parser, Setup, cells, symbol},
    rules::Side,
};

/// Reads a form that is no literal.
pub fn read(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let mut lines: Vec<&str> = row::lines(text).skip_while(|line| line.is_empty()).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    // Among rows of spaces even an empty line stays: it could be a row that lost them.
    let has_header = lines.first().is_some_and(|it| it.trim().starts_with(['a', 'A', '0', '1']));
    if !lines.iter().skip(has_header.into()).all(has_only_marks_and_spaces) {
        lines.retain(|line| !row::is_blank(line));
    }
    let above = take_side(0, &mut lines, parser);
    let below = take_side(lines.len().saturating_sub(1), &mut lines, parser);
    let setup = match lines[..] {
        [] => return Err(cells::NONE.into()),
        [line] => line::read(line, parser)?,
        _ => read_lines(lines, parser)?,
    };
    Ok(setup.with_side(above)?.with_side(below)?)
}

fn has_only_marks_and_spaces(line: &&str) -> bool {
    !row::shows_empties(line) && !row::has_bars(line)
}

/// Takes off the line `at` if it is a side's letter alone, and cannot be a row.
fn take_side(at: usize, lines: &mut Vec<&str>, parser: &Parser) -> Option<Side> {
    let side = symbol::side(lines.get(at)?).filter(|_| lines.len() > 1)?;
    // The first line may be labels.
    let mut rows = lines[1..].iter().filter(|line| !row::is_drawing(line));
    let could_be_row = match parser.size {
        Some(size) if size.width() == 1 => lines.len() == size.height(),
        _ => lines[at].contains([' ', '\t']) && rows.all(has_only_marks_and_spaces),
    };
    (!could_be_row).then(|| lines.remove(at)).and(Some(side))
}

fn read_lines(mut lines: Vec<&str>, parser: &Parser) -> Result<Setup, Fault> {
    let labels = Labels::take(&mut lines, parser)?;
    let has_row_labels = !labels.rows.is_empty();
    let drawing = ruling::remove(lines, has_row_labels, parser)?;
    let width = labels.columns.first().map(|run| run.count);
    let mut rows = frame::split(&drawing, &labels, width.or(parser.width()))?;
    let has_letters = labels.columns.iter().any(|run| run.are_letters);
    if has_letters && has_row_labels && parser.digits.is_none() {
        erase_notes(&mut rows);
    }
    let setup = cells::read(rows, parser)?;
    if width.is_some_and(|width| width != setup.size.width()) {
        return Err(Cause::Says("expected a label for each column of cells, and no more").into());
    }
    let rows = labels.rows.first().and_then(|run| run.way);
    Ok(Setup { rows, odd_labels: labels.oddity(), ..setup })
}

/// Blanks what the boards that we draw show in their empty cells: values such as `W3` and `~+12`,
/// `?` and `!`, names, and numbers.
fn erase_notes(rows: &mut [Vec<&str>]) {
    let cells = rows.concat();
    let numbers = Vec::from_iter(cells.iter().filter_map(|cell| cell.parse::<u16>().ok()));
    // Numbers that repeat, and a `1` and a `2` with no other marks, may be the marks themselves.
    let numbers_are_notes = row::are_different(&numbers)
        && !numbers.contains(&0)
        && (numbers.len() > 2 || cells.iter().any(|cell| row::is_marks(cell)));
    let empty = if cells.contains(&".") { "." } else { "" };
    for cell in rows.iter_mut().flatten() {
        let stem = cell.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_note = match stem.as_bytes() {
            [] => numbers_are_notes,
            b"W" | b"D" | b"L" | b"?" | b"!" | [b'~', ..] | [b'0'..=b'9', .., b','] => true,
            [b'a'..=b'p'] => stem != *cell,
            _ => false,
        };
        *cell = if is_note { empty } else { cell.trim_matches(['[', ']']) };
    }
}
