//! Tells a grid's rows from the rules that are drawn between them.

use alloc::vec::Vec;

use super::row;
use crate::notation::{Cause, Parser, symbol};

pub struct Drawing<'a> {
    pub rows: Vec<&'a str>,
    /// The longest rule across the grid.
    pub rule: Option<&'a str>,
    /// The rows are their own rules, as `_X_|___|_O_` is.
    pub is_underlined: bool,
}

/// Removes the rules, unless the lines `are_rows` already.
pub fn remove<'a>(
    lines: Vec<&'a str>,
    are_rows: bool,
    parser: &Parser,
) -> Result<Drawing<'a>, Cause> {
    let barred = Vec::from_iter(lines.iter().copied().filter(|line| row::has_bars(line)));
    // The bottom row may have no line under it.
    if barred.len() > 1 && barred[..barred.len() - 1].iter().all(|line| is_underlined(line)) {
        let rows = lines.iter().copied().filter(|it| row::has_bars(it) || !row::is_drawing(it));
        return Ok(Drawing { rows: rows.collect(), rule: Some(barred[0]), is_underlined: true });
    } else if are_rows {
        return Ok(Drawing { rows: lines, rule: None, is_underlined: false });
    }

    // A line of dashes can be a row of empty cells, unless they run on where cells are set apart.
    let runs_on = |line: &str| line.contains("--") || line.contains("__");
    let has_gaps = |line: &str| line.trim().contains(' ') || row::has_bars(line);
    let is_packed = |row: &str| row.contains(['-', '_']) && !row::is_drawing(row) && !has_gaps(row);
    let are_apart =
        lines.iter().any(|line| has_gaps(line) && !(row::is_drawing(line) && runs_on(line)))
            && !lines.iter().any(|line| is_packed(row::unframed(line)));
    let could_be_row =
        |line: &str| row::is_spacer(&line.replace(['-', '_'], "")) && !(are_apart && runs_on(line));
    let is_rule = |line: &&str| row::is_drawing(line) && !could_be_row(line);
    let rule = lines.iter().copied().filter(is_rule).max_by_key(|rule| row::length(rule));
    let bands: Vec<&[&str]> = lines.split(is_rule).filter(|band| !band.is_empty()).collect();

    // One grid has a rule between all its rows or under its header, and never two rules in a row.
    let is_doubled = lines.windows(4).any(|four| four[1..3].iter().all(is_rule));
    let is_tall = |band: &&&[&str]| band.iter().filter(|line| !row::is_spacer(line)).count() > 1;
    let tall_bands = bands.iter().filter(is_tall).count();
    if parser.size.is_none() && (is_doubled || tall_bands > 1 || are_stacked(&lines)) {
        return Err(Cause::Says(
            "expected one grid; put a blank line between grids, or give --size",
        ));
    }

    let rows = match bands[..] {
        [_] if rule.is_none() => without_dashes(&lines, parser)?,
        // Markdown needs a header, and people leave it blank.
        [[header], rows] if row::is_spacer(header) && row::has_bars(lines[1]) => {
            let could_be_row = !rows.iter().any(|row| row::shows_empties(row));
            let is_header = row::are_all_rows(rows.len(), could_be_row, parser)?;
            bands[usize::from(is_header)..].concat()
        }
        // Where every row has rules round it, it may also have spacers that make its cells tall.
        [_, _, _, ..] if tall_bands == 0 => {
            let rank = |line: &&str| (!row::is_spacer(line), line.len());
            bands.iter().filter_map(|band| band.iter().copied().max_by_key(rank)).collect()
        }
        _ => bands.concat(),
    };
    Ok(Drawing { rows, rule, is_underlined: false })
}

fn is_underlined(line: &str) -> bool {
    let mut cells = line.trim_end().split(row::is_bar).skip(1).filter(|cell| !cell.is_empty());
    cells.all(|cell| cell.len() > 2 && cell.starts_with('_') && cell.ends_with('_'))
}

/// Whether the lines could be square boards from a spreadsheet, where a blank line is `,,`.
fn are_stacked(lines: &[&str]) -> bool {
    let Some(separator @ (',' | ';' | '\t')) = row::separator(lines) else { return false };
    let width = row::fields(lines[0], separator).len();
    let mut gaps = lines.iter().skip(width).step_by(width + 1);
    lines.len() > 2 * width && gaps.all(|gap| gap.split(separator).all(|f| row::cell(f).is_empty()))
}

/// The lines without those of dashes that stand where rules would, and are no rows.
fn without_dashes<'a>(lines: &[&'a str], parser: &Parser) -> Result<Vec<&'a str>, Cause> {
    let (count, bars) = (lines.len(), |at: usize| lines[at].matches(row::is_bar).count());
    // The first rule and the step to the next: between rows, round each, round all, under a header.
    let places = [
        (1, 2, true),
        (0, 2, count % 2 == 1),
        (0, count - 1, row::unframed(lines[0]).len() + 2 == count),
        (1, count, count > 1 && bars(1) > 0 && bars(1) == bars(0)),
    ];
    let cells = |line| symbol::packed(line).filter(|&it| it == "-" || row::is_marks(it)).count();
    for (first, step, _) in places.into_iter().filter(|place| place.2 && count > 2) {
        let (rule, is_rule) = (lines[first], |at: usize| at % step == first);
        let are_dashes = row::is_drawing(rule) && rule.contains('-');
        if are_dashes && (0..count).all(|at| !is_rule(at) || lines[at] == rule) {
            let rows = Vec::from_iter((0..count).filter(|&at| !is_rule(at)).map(|at| lines[at]));
            let could_be_rows = rows.iter().all(|row| cells(row) == cells(rule));
            if row::are_all_rows(rows.len(), could_be_rows, parser)? {
                return Ok(rows);
            }
        }
    }
    Ok(lines.to_vec())
}
