//! A drawn position: tells its rows from the rules drawn between them.

use alloc::vec::Vec;

use super::{
    borders::{self, Drawing},
    labels::Labels,
    line, row,
};
use crate::{
    notation::{Cause, Fault, Parser, Setup, cells, symbol},
    rules::Side,
};

/// Reads a form that is no literal.
pub fn read(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let mut lines = lines(text);
    match lines[..] {
        [] => return Err(cells::NONE.into()),
        [line] => return line::read(line, parser),
        _ => {}
    }
    let side = lone_side(lines[lines.len() - 1], &lines, parser);
    lines.truncate(lines.len() - usize::from(side.is_some()));
    let labels = Labels::take(&mut lines, parser)?;
    let is_underlined = is_underlined(&lines);
    let (rows, rule) = if is_underlined {
        lines.retain(|line| row::has_bars(line) || !row::is_drawing(line));
        let rule = lines.iter().copied().find(|line| row::has_bars(line));
        (lines, rule)
    } else {
        between_rules(&lines, labels.are_on_rows(), parser)?
    };
    let width = labels.width.or(parser.size.map(|size| size.width()));
    let drawing = Drawing { rule, is_underlined, margin: labels.margin, width };
    Ok(labels.read(borders::split(&rows, drawing)?, parser)?.with_side(side)?)
}

/// Lines end at a line break of any kind, or at one that is written out as `\n`.
pub fn all_lines(text: &str) -> impl Iterator<Item = &str> {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    text.split(end).flat_map(|line| line.trim_end_matches('\r').split("\\n"))
}

/// Where a slice of `text` starts in it.
pub fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The lines of the text, without blank ones unless they could be rows of spaces.
fn lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = all_lines(text).skip_while(|line| line.is_empty()).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    // Among rows of spaces even an empty line stays: it could be a row that lost them, which is an error.
    if !spaces_could_be_cells(&lines) {
        lines.retain(|line| !row::is_blank(line));
    }
    lines
}

fn spaces_could_be_cells(lines: &[&str]) -> bool {
    lines.iter().all(|line| !row::shows_empties(line) && !row::has_bars(line))
}

/// Splits off a first line that is a side's letter alone.
pub fn side_above<'a>(text: &'a str, parser: &Parser) -> (Option<Side>, &'a str) {
    let lines = lines(text);
    let side = lines.get(1).and_then(|_| lone_side(lines[0], &lines, parser));
    (side, side.map_or(text, |_| &text[offset(lines[1], text)..]))
}

/// The side that `line` names, if it is a letter alone and cannot be a row among `lines`.
fn lone_side(line: &str, lines: &[&str], parser: &Parser) -> Option<Side> {
    let could_be_row = match parser.size {
        Some(size) if size.width() == 1 => lines.len() == size.height(),
        _ => line.trim() != line && spaces_could_be_cells(lines),
    };
    symbol::side(line).filter(|_| !could_be_row)
}

/// Whether the rows are their own rules, as `_X_|___|_O_` is. The bottom one may have no line under it.
fn is_underlined(lines: &[&str]) -> bool {
    let is_underlined = |line: &&str| {
        let mut cells = line.trim_end().split(row::is_bar).skip(1).filter(|cell| !cell.is_empty());
        cells.all(|cell| cell.len() > 2 && cell.starts_with('_') && cell.ends_with('_'))
    };
    let mut upper = lines.iter().filter(|line| row::has_bars(line)).rev().skip(1).peekable();
    upper.peek().is_some() && upper.all(is_underlined)
}

/// The lines that are rows, and the longest rule.
fn between_rules<'a>(
    lines: &[&'a str],
    are_labelled: bool,
    parser: &Parser,
) -> Result<(Vec<&'a str>, Option<&'a str>), Cause> {
    // A line of dashes can be a row of empty cells, unless they run on where cells are set apart.
    let are_packed = lines
        .iter()
        .all(|line| row::is_drawing(line) || !line.trim().contains(|c| c == ' ' || row::is_bar(c)));
    let could_be_row = |line: &str| {
        line.chars().all(|c| matches!(c, '-' | '_') || row::is_bar(c) || c.is_whitespace())
            && (are_packed || !(line.contains("--") || line.contains("__")))
    };
    let is_rule = |line: &&str| row::is_drawing(line) && !could_be_row(line);
    let rule = lines.iter().copied().filter(is_rule).max_by_key(|rule| row::length(rule));
    let bands: Vec<&[&str]> = lines.split(is_rule).filter(|band| !band.is_empty()).collect();

    // One grid has a rule between all its rows or under its header, and never two rules in a row.
    let is_doubled = lines.windows(4).any(|four| four[1..3].iter().all(is_rule));
    let is_tall = |band: &&&[&str]| band.iter().filter(|line| !row::is_spacer(line)).count() > 1;
    let tall_bands = bands.iter().filter(is_tall).count();
    if parser.size.is_none() && (is_doubled || tall_bands > 1 || are_stacked(lines)) {
        return Err(Cause::Says(
            "expected one grid; put a blank line between grids, or give --size",
        ));
    }

    let rows = match bands[..] {
        [_] if rule.is_none() && !are_labelled => without_dashes(lines, parser)?,
        // Markdown needs a header, and people leave it blank.
        [[header], rows]
            if row::is_spacer(header) && row::has_bars(lines[1]) && lines[0] == *header =>
        {
            let could_be_row = !rows.iter().any(|row| row::shows_empties(row));
            row::without_doubtful(&bands.concat(), rows.to_vec(), could_be_row, parser)?
        }
        // Where every row has rules round it, it may also have spacers that make its cells tall.
        [_, _, _, ..] if tall_bands == 0 => {
            let row = |band: &&[&'a str]| {
                band.iter().copied().max_by_key(|line| (!row::is_spacer(line), line.len()))
            };
            bands.iter().filter_map(row).collect()
        }
        _ => bands.concat(),
    };
    Ok((rows, rule))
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
    let (count, last) = (lines.len(), lines.len() - 1);
    let is_framed = count % 2 == 1;
    let bars = |at: usize| lines[at].matches(row::is_bar).count();
    let places: [&dyn Fn(usize) -> bool; 4] = [
        &|at| at % 2 == 1,
        &|at| at % 2 == 0 && is_framed,
        &|at| (at == 0 || at == last) && lines[0].trim().len() + 2 == count,
        &|at| at == 1 && bars(1) > 0 && bars(1) == bars(0),
    ];
    let mut kept = lines.to_vec();
    for is_rule in places {
        let rules = Vec::from_iter((0..count).filter(|&at| is_rule(at)).map(|at| lines[at]));
        let is_dashes =
            |rule: &&str| row::is_drawing(rule) && rule.contains('-') && *rule == rules[0];
        if !rules.is_empty() && rules.iter().all(is_dashes) && kept.len() == count {
            let cells =
                |line| symbol::packed(line).filter(|&it| it == "-" || row::is_marks(it)).count();
            let could_be_rows = lines.iter().all(|line| cells(line) == cells(rules[0]));
            let rows = (0..count).filter(|&at| !is_rule(at)).map(|at| lines[at]).collect();
            kept = row::without_doubtful(lines, rows, could_be_rows, parser)?;
        }
    }
    Ok(kept)
}
