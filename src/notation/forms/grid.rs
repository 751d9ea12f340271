//! A position drawn over several lines: tells its rows from the rules drawn between them.

use alloc::{vec, vec::Vec};

use super::{
    Readings,
    borders::{self, Drawing},
    labels, row,
};
use crate::{
    notation::{Cause, Parser, symbol},
    rules::Side,
};

/// Lines end at a line break of any kind, or at one that is written out as `\n`.
pub fn all_lines(text: &str) -> impl Iterator<Item = &str> {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    text.split(end).flat_map(|line| line.trim_end_matches('\r').split("\\n"))
}

/// The lines of the text, without blank ones unless they could be rows of spaces.
pub fn lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = all_lines(text).skip_while(|line| line.is_empty()).collect();
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    // Among rows of spaces even an empty line stays: it could be a row that lost them, which is an error.
    if !lines.iter().all(|line| spaces_could_be_cells(line)) {
        lines.retain(|line| !row::is_blank(line));
    }
    lines
}

fn spaces_could_be_cells(text: &str) -> bool {
    !row::shows_empties(text) && !text.contains(row::is_bar)
}

/// The side that `line` names, if it is a letter alone and cannot be a row among `lines`.
pub fn lone_side(line: &str, lines: &[&str], parser: &Parser) -> Option<Side> {
    let could_be_row = match parser.size {
        Some(size) if size.width() == 1 => lines.len() == size.height(),
        _ => line.trim() != line && lines.iter().all(|line| spaces_could_be_cells(line)),
    };
    symbol::side(line).filter(|_| !could_be_row)
}

pub fn readings(lines: &[&str], parser: &Parser) -> Readings {
    let side = lines.last().and_then(|last| lone_side(last, lines, parser));
    let lines = &lines[..lines.len() - usize::from(side.is_some())];

    let readings = match underlined(lines) {
        Some(rows) => {
            let rule = rows.iter().copied().find(|row| row.contains(row::is_bar));
            read_rows(&[rows], Drawing { rule, is_underlined: true }, parser)
        }
        None => between_rules(lines, parser),
    };
    readings.into_iter().map(|reading| Ok(reading?.with_side(side)?)).collect()
}

fn read_rows(choices: &[Vec<&str>], drawing: Drawing, parser: &Parser) -> Readings {
    let grids = choices.iter().flat_map(|rows| labels::choices(rows));
    let read = |grid: labels::Rows| {
        let readings = borders::readings(&grid, drawing, parser).into_iter();
        let width = grid.width;
        readings.map(move |reading| labels::check_width(reading?, width))
    };
    grids.flat_map(read).collect()
}

/// The lines of a grid like `_X_|___|_O_`, whose rows are their own rules, without any roof.
fn underlined<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    let is_underlined = |line: &&str| {
        let mut cells = line.trim_end().split(row::is_bar).skip(1).filter(|cell| !cell.is_empty());
        cells.all(|cell| cell.len() > 2 && cell.starts_with('_') && cell.ends_with('_'))
    };
    let has_bars = |line: &&str| line.contains(row::is_bar);
    let rows: Vec<&str> =
        lines.iter().copied().filter(|line| has_bars(line) || !is_drawing(line)).collect();
    // The bottom row may have no line under it.
    let (_, upper) = rows.split_last()?;
    (upper.iter().any(has_bars) && upper.iter().all(is_underlined)).then_some(rows)
}

fn between_rules(lines: &[&str], parser: &Parser) -> Readings {
    let packed = lines
        .iter()
        .all(|line| is_drawing(line) || !line.trim().contains(|c| c == ' ' || row::is_bar(c)));
    let is_rule = |line: &&str| is_drawing(line) && !could_be_row(line, packed);
    let rule = lines.iter().copied().filter(is_rule).max_by_key(|rule| rule.chars().count());
    let bands: Vec<&[&str]> = lines.split(is_rule).filter(|band| !band.is_empty()).collect();

    // One grid has a rule between all its rows or under its header, and never two rules in a row.
    let inner = lines.get(1..lines.len().saturating_sub(1)).unwrap_or_default();
    let is_doubled = inner.windows(2).any(|pair| pair.iter().all(is_rule));
    let tall_bands = bands.iter().filter(|band| drawn_lines(band) > 1).count();
    if parser.size.is_none() && (is_doubled || tall_bands > 1 || are_stacked(lines)) {
        return vec![Err(Cause::SeveralGrids.into())];
    }

    let mut choices = match rule {
        Some(_) => vec![rows_between_rules(&bands)],
        None => without_dashes(lines),
    };
    // Markdown needs a header, and people leave it blank.
    let is_markdown = lines.len() > 2
        && is_drawing(lines[1])
        && lines[1].contains('|')
        && !lines[2..].iter().any(is_rule);
    if is_markdown && is_spacer(lines[0]) && columns(lines[0]) == columns(lines[2]) {
        choices.push(lines[2..].to_vec());
    }
    read_rows(&choices, Drawing { rule, is_underlined: false }, parser)
}

/// Whether the lines could be square boards from a spreadsheet, where a blank line is `,,`.
fn are_stacked(lines: &[&str]) -> bool {
    let Some(separator @ (',' | ';' | '\t')) = row::separator(lines) else { return false };
    let width = row::fields(lines[0], separator).len();
    let mut gaps = lines.iter().skip(width).step_by(width + 1);
    lines.len() > 2 * width && gaps.all(|gap| gap.split(separator).all(|f| row::cell(f).is_empty()))
}

/// Whether the line has only what rules are drawn with, and some of it runs across.
fn is_drawing(line: &str) -> bool {
    let runs_across =
        |c: char| !row::is_bar(c) && matches!(c, '-' | '_' | '=' | '+' | '—' | '–' | '─'..='╿');
    line.contains(runs_across)
        && line.chars().all(|c| runs_across(c) || row::is_bar(c) || c.is_whitespace() || c == ':')
}

/// Whether a drawn line is also a row of empty cells, in a grid whose cells are `packed` or not.
fn could_be_row(line: &str, packed: bool) -> bool {
    let only_cells =
        line.chars().all(|c| matches!(c, '-' | '_') || row::is_bar(c) || c.is_whitespace());
    only_cells && (packed || !(line.contains("--") || line.contains("__")))
}

fn drawn_lines(band: &[&str]) -> usize {
    band.iter().filter(|line| !is_spacer(line)).count()
}

fn columns(line: &str) -> usize {
    row::fields(line, '|').len()
}

fn is_spacer(line: &str) -> bool {
    line.chars().all(|c| row::is_bar(c) || c.is_whitespace())
}

/// Where every row has rules round it, it may also have spacer lines that make its cells tall.
fn rows_between_rules<'a>(bands: &[&[&'a str]]) -> Vec<&'a str> {
    if bands.len() < 3 || bands.iter().any(|band| drawn_lines(band) > 1) {
        return bands.concat();
    }
    let row =
        |band: &&[&'a str]| band.iter().copied().max_by_key(|line| (!is_spacer(line), line.len()));
    bands.iter().filter_map(row).collect()
}

/// The lines as they are, and without those lines of dashes that stand where rules would.
fn without_dashes<'a>(lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut choices = vec![lines.to_vec()];
    let is_dashes = |line: &str| is_drawing(line) && line.contains('-');
    for first in [1, 0] {
        let mut rules = lines.iter().skip(first).step_by(2);
        let is_framed = first == 1 || lines.len() % 2 == 1;
        if is_framed
            && rules.next().is_some_and(|rule| is_dashes(rule) && rules.all(|other| other == rule))
        {
            choices.push(lines.iter().copied().skip(1 - first).step_by(2).collect());
        }
    }
    if let [top, rows @ .., bottom] = lines
        && is_dashes(top)
        && top == bottom
        && top.trim().len() == rows.len()
    {
        choices.push(rows.to_vec());
    }
    if let [header, rule, rest @ ..] = lines
        && is_dashes(rule)
        && columns(rule) > 1
        && columns(rule) == columns(header)
    {
        choices.push([&[*header], rest].concat());
    }
    choices
}
