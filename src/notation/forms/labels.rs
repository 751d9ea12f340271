//! The letters and numbers that label a grid's columns and rows, on any of its sides.

use alloc::vec::Vec;

use super::row;
use crate::{
    notation::{Cause, Parser, cells::SHORTEST_IMPLIED_SIDE},
    rules::{OddLabels, Rows},
};

#[derive(Default)]
pub struct Labels {
    pub columns: Vec<Run>,
    pub rows: Vec<Run>,
    pub are_on_right: bool,
}

/// The labels along one side.
pub struct Run {
    pub count: usize,
    pub are_letters: bool,
    /// `None` unless they count one by one, from 0, 1 or `a`.
    pub way: Option<Rows>,
    has_zero: bool,
    /// Each is one of the numbers in `--digits`, so they could be cells.
    are_digits: bool,
}

impl Run {
    /// `None` unless the words are different letters, or different numbers.
    fn new(words: &[&str], parser: &Parser) -> Option<Self> {
        let are_letters = words.first()?.starts_with(char::is_alphabetic);
        // In base 36, `a` is 10.
        let (base, first) = if are_letters { (36, 10) } else { (10, 1) };
        let values = words.iter().map(|word| u8::from_str_radix(word, base).ok().map(i32::from));
        let values: Vec<i32> = values.collect::<Option<_>>()?;
        let steps = || values.windows(2).map(|pair| pair[1] - pair[0]);
        let least = *values.iter().min()?;

        // Marks are letters too, so those must start at `a` and skip at most one at a time.
        let are_labels = !are_letters || (least == first && steps().all(|step| step.abs() <= 2));
        let counts = |by| least <= first && steps().all(|step| step == by);
        let way = if counts(1) { Some(Rows::Down) } else { counts(-1).then_some(Rows::Up) };
        let is_digit = |&value| parser.digits.is_some_and(|it| it.meaning(value).is_some());
        let are_digits = !are_letters && values.iter().all(is_digit);
        let run = Self { count: words.len(), are_letters, way, has_zero: least == 0, are_digits };
        (run.count > 1 && row::are_different(&values) && are_labels).then_some(run)
    }
}

impl Labels {
    /// Takes the labels off a grid's lines. Where rows have them, the lines that have none go too.
    pub fn take(lines: &mut Vec<&str>, parser: &Parser) -> Result<Self, Cause> {
        let is_written = |&at: &usize| !row::is_drawing(lines[at]) && !row::is_spacer(lines[at]);
        let mut body: Vec<usize> = (0..lines.len()).filter(is_written).collect();
        // The lower comes first, so that removing it does not move the upper.
        let mut headers = Vec::new();
        for at in [body.last().copied(), body.first().copied()].into_iter().flatten() {
            let run = Run::new(&row::words(lines[at]), parser).filter(|_| body.contains(&at));
            if let Some(run) = run.filter(|run| run.are_letters || run.way.is_some()) {
                body.retain(|&other| other != at);
                headers.push((at, run));
            }
        }

        let mut labels = Self::default();
        let width = headers.last().map(|(_, run)| run.count).or(parser.width());
        for (split, is_right) in [split_left, split_right].into_iter().zip([false, true]) {
            let (words, rows): (Vec<_>, Vec<_>) = body.iter().map(|&at| split(lines[at])).unzip();
            let Some(run) = Run::new(&words, parser) else { continue };
            if labels.are_beside(&run, &rows, width, parser)? {
                body.iter().zip(rows).for_each(|(&at, row)| lines[at] = row);
                labels.rows.push(run);
                labels.are_on_right = is_right;
            }
        }
        let rows = Vec::from_iter(body.iter().map(|&at| lines[at]));
        for (at, run) in headers {
            if !labels.rows.is_empty() || are_above(&run, lines[at], &rows, parser)? {
                lines.remove(at);
                labels.columns.push(run);
            }
        }
        if !labels.rows.is_empty() {
            *lines = rows;
        }
        Ok(labels)
    }

    /// Whether a run at one end of the rows is their labels, and not a column of cells.
    fn are_beside(
        &self,
        run: &Run,
        rows: &[&str],
        width: Option<usize>,
        parser: &Parser,
    ) -> Result<bool, Cause> {
        let fields = row::fields(row::unframed(rows[0]), '|');
        let has_only_spaces = !row::shows_empties(rows[0]) && row::separator(rows).is_none();
        let spaced = if has_only_spaces { row::length(rows[0]).div_ceil(2) } else { 0 };
        let cells = fields.len().max(row::words(rows[0]).len()).max(spaced);
        // Cells that show their own numbers have no dots among them.
        let has_dots = parser.digits.is_none() && rows.iter().any(|row| row.contains(['.', '·']));
        match width {
            Some(width) if run.are_digits || !self.rows.is_empty() => Ok(cells >= width),
            _ if !run.are_digits => Ok(run.way.is_some() || has_dots),
            _ if run.way.is_none() || cells < SHORTEST_IMPLIED_SIDE => Ok(false),
            _ => Err(Cause::Says("the numbers at the edge could be labels or cells; give --size")),
        }
    }

    /// How the labels differ from any that we write.
    pub fn oddity(&self) -> Option<OddLabels> {
        let has_letters = self.columns.iter().any(|run| run.are_letters);
        if self.rows.iter().any(|run| run.way.is_none() || run.way != self.rows[0].way) {
            Some(OddLabels::RowOrder)
        } else if self.columns.iter().any(|run| run.way != Some(Rows::Down)) {
            Some(OddLabels::ColumnOrder)
        } else {
            let has_other_names = |run: &Run| run.are_letters || (has_letters && run.has_zero);
            self.rows.iter().any(has_other_names).then_some(OddLabels::OtherNames)
        }
    }
}

/// Whether a run above or below rows that have no labels is not one more row, as `1 2 3` can be.
fn are_above(run: &Run, line: &str, rows: &[&str], parser: &Parser) -> Result<bool, Cause> {
    let cells = Vec::from_iter(rows.iter().flat_map(|row| row::words(row)));
    let is_alike = rows.first().is_some_and(|row| row::has_bars(row) == row::has_bars(line))
        && cells.len() == run.count * rows.len()
        && cells.iter().all(|cell| row::is_marks(cell) || cell.ends_with(char::is_numeric));
    // After a row of cells that show their own numbers, the others count on.
    let mut numbers = cells.iter().zip(run.count + usize::from(!run.has_zero)..);
    match numbers.find_map(|(cell, own)| Some(cell.parse::<usize>().ok()? == own)) {
        _ if !is_alike || run.are_letters || parser.digits.is_some() != run.are_digits => Ok(true),
        Some(counts_on) if !run.are_digits => Ok(!counts_on),
        _ => row::are_all_rows(rows.len(), true, parser),
    }
}

fn is_around_label(c: char) -> bool {
    c.is_whitespace() || row::is_bar(c) || c == '*'
}

/// A line's first word, and the row after it.
fn split_left(line: &str) -> (&str, &str) {
    let start = line.trim_start_matches(is_around_label);
    let rest = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let label = &start[..start.len() - rest.len()];
    // The dot of `1. X O .` is the label's. That of `1.XO.` could be a cell, so that has no label.
    if rest.starts_with(['.', '-', '_']) && !rest.starts_with(". ") {
        return ("", line);
    }
    let rest = rest.strip_prefix('.').unwrap_or(rest).trim_start_matches(['*', ':', ')']);
    match line.trim_start().starts_with(row::is_bar) {
        true => (label, rest.trim_start()),
        false => (label, rest.strip_prefix([' ', ',', ';', '\t']).unwrap_or(rest)),
    }
}

/// A line's last word, and the row before it.
fn split_right(line: &str) -> (&str, &str) {
    let end = line.trim_end_matches(is_around_label);
    let rest = end.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let is_apart = rest.ends_with(|c| is_around_label(c) || row::separates(c));
    let label = if is_apart { &end[rest.len()..] } else { "" };
    // Spaces after a mark may be cells, so only the label's own gap goes.
    let bare = rest.trim_end_matches(['*', ' ']);
    let rest = if bare.ends_with(row::separates) || rest.contains('*') { bare } else { rest };
    (label, rest.strip_suffix([' ', ',', ';', '\t']).unwrap_or(rest))
}
