//! The letters and numbers that label a grid's columns and rows, on any of its sides.

use alloc::{collections::BTreeSet, vec::Vec};

use super::row;
use crate::{
    notation::{Cause, Fault, Parser, Setup, cells, symbol},
    rules::{OddLabels, Rows},
};

/// What a grid's labels tell.
#[derive(Default)]
pub struct Labels {
    /// How many columns are labelled.
    pub width: Option<usize>,
    /// The characters that the first row's label took up.
    pub margin: usize,
    columns: Vec<Run>,
    rows: Vec<Run>,
}

/// The labels along one side. Letters count from 1.
#[derive(PartialEq)]
struct Run {
    values: Vec<u8>,
    are_letters: bool,
}

impl Run {
    /// `None` unless the words are different letters, or different numbers.
    fn new(words: &[&str]) -> Option<Self> {
        let are_letters = words.first()?.starts_with(char::is_alphabetic);
        let value = |word: &&str| match word.as_bytes() {
            [letter] if are_letters && letter.is_ascii_alphabetic() => {
                Some(letter.to_ascii_lowercase() - b'a' + 1)
            }
            _ => word.parse().ok().filter(|_| !are_letters),
        };
        let values: Vec<u8> = words.iter().map(value).collect::<Option<_>>()?;
        let run = Self { values, are_letters };
        let are_different = BTreeSet::from_iter(&run.values).len() == words.len();
        // Marks are letters too, so those must start at `a` and skip at most one at a time.
        let is_alphabet =
            run.least() == 1 && run.values.windows(2).all(|it| it[0].abs_diff(it[1]) <= 2);
        (words.len() > 1 && are_different && (is_alphabet || !are_letters)).then_some(run)
    }

    fn least(&self) -> u8 {
        self.values.iter().copied().min().unwrap_or_default()
    }

    /// The way that they count, if they do so one by one from 0 or 1.
    fn direction(&self) -> Option<Rows> {
        let counts = |step: i16| {
            self.values.windows(2).all(|it| i16::from(it[1]) - i16::from(it[0]) == step)
        };
        let ways = [(Rows::Down, 1), (Rows::Up, -1)];
        ways.into_iter()
            .find_map(|(rows, step)| (self.least() <= 1 && counts(step)).then_some(rows))
    }

    /// Whether each is one of the numbers in `--digits`.
    fn are_digits(&self, parser: &Parser) -> bool {
        let is_digit =
            |&value: &u8| parser.digits.is_some_and(|it| it.numbers().contains(&value.into()));
        !self.are_letters && self.values.iter().all(is_digit)
    }
}

impl Labels {
    /// Takes the labels off a grid's lines.
    pub fn take(lines: &mut Vec<&str>, parser: &Parser) -> Result<Self, Cause> {
        let is_written = |&at: &usize| !row::is_drawing(lines[at]) && !row::is_spacer(lines[at]);
        let mut body: Vec<usize> = (0..lines.len()).filter(is_written).collect();
        let mut headers = Vec::new();
        for end in [<[usize]>::last, <[usize]>::first] {
            let Some(&at) = end(&body) else { break };
            if let Some(run) =
                Run::new(&words(lines[at])).filter(|it| it.are_letters || it.direction().is_some())
            {
                body.retain(|&other| other != at);
                headers.push((at, run));
            }
        }
        let mut labels =
            Self { width: headers.last().map(|(_, run)| run.values.len()), ..Self::default() };
        let length = |lines: &[&str]| body.first().map_or(0, |&at| row::length(lines[at]));
        let with_label = length(lines);
        labels.take_from_rows(lines, &body, split_left, parser)?;
        labels.margin = with_label - length(lines);
        labels.take_from_rows(lines, &body, split_right, parser)?;

        for (at, run) in headers {
            let mut rest = lines.clone();
            rest.remove(at);
            if labels.are_on_rows() || is_header(&run, lines[at], &rest, parser)? {
                *lines = rest;
                labels.columns.push(run);
            }
        }
        labels.width = labels.columns.first().map(|run| run.values.len());
        Ok(labels)
    }

    /// Takes a label off one end of each line in `body`, if each has one there.
    fn take_from_rows(
        &mut self,
        lines: &mut [&str],
        body: &[usize],
        split: fn(&str) -> (&str, &str),
        parser: &Parser,
    ) -> Result<(), Cause> {
        let (labels, rows): (Vec<&str>, Vec<&str>) =
            body.iter().map(|&at| split(lines[at])).unzip();
        let Some(run) = Run::new(&labels) else { return Ok(()) };
        let is_in_order = run.direction().is_some();
        let cells = match row::has_bars(rows[0]) {
            true => row::fields(rows[0].trim().trim_matches(row::is_bar), '|').len(),
            false => words(rows[0]).len(),
        };
        let are_labels = if run.are_digits(parser) || (self.are_on_rows() && self.width.is_some()) {
            match self.width.or(parser.size.map(|size| size.width())) {
                Some(width) => cells >= width,
                None if is_in_order && cells >= cells::SHORTEST_IMPLIED_SIDE => {
                    return Err(Cause::Says(
                        "the numbers at the edge could be labels or cells; give --size",
                    ));
                }
                None => false,
            }
        } else {
            // Numbers in another order are cells that show their own number, unless others show none.
            let has_other_empties = rows.iter().any(|row| row.contains(['.', '_', '·']));
            is_in_order || (has_other_empties && parser.digits.is_none())
        };
        if are_labels {
            body.iter().zip(rows).for_each(|(&at, row)| lines[at] = row);
            self.rows.push(run);
        }
        Ok(())
    }

    pub fn are_on_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Reads the cells that these labels were round.
    pub fn read(&self, mut rows: Vec<Vec<&str>>, parser: &Parser) -> Result<Setup, Fault> {
        let has_letters = self.columns.iter().any(|run| run.are_letters);
        if has_letters && self.are_on_rows() && parser.digits.is_none() {
            erase_notes(&mut rows);
        }
        let mut setup = cells::read(rows, parser)?;
        if self.width.is_some_and(|width| width != setup.size.width()) {
            return Err(
                Cause::Says("expected as many cells in a row as there are column labels").into()
            );
        }
        setup.rows = self.rows.first().and_then(Run::direction);
        let has_other_names = |run: &Run| run.are_letters || (has_letters && run.least() == 0);
        setup.odd_labels =
            if self.rows.iter().any(|run| setup.rows.is_none() || run.direction() != setup.rows) {
                Some(OddLabels::RowOrder)
            } else if self.columns.iter().any(|run| run.direction() != Some(Rows::Down)) {
                Some(OddLabels::ColumnOrder)
            } else {
                self.rows.iter().any(has_other_names).then_some(OddLabels::OtherNames)
            };
        Ok(setup)
    }
}

/// Whether a line that counts like labels is not a row, as `1 2 3` can be.
fn is_header(run: &Run, line: &str, rest: &[&str], parser: &Parser) -> Result<bool, Cause> {
    let rows = Vec::from_iter(rest.iter().copied().filter(|line| !row::is_drawing(line)));
    let is_number = |word: &str| word.ends_with(|c: char| c.is_ascii_digit());
    let is_alike = |row: &&str| {
        words(row).len() == words(line).len()
            && words(row).into_iter().all(|it| is_number(it) || row::is_marks(it))
    };
    let could_be_row = !run.are_letters
        && rows.iter().all(is_alike)
        && (parser.digits.is_none() || run.are_digits(parser));
    if could_be_row
        && parser.digits.is_none()
        && rows.iter().any(|row| words(row).into_iter().any(is_number))
    {
        return Ok(false);
    }
    let all = [&rows[..], &[line]].concat();
    Ok(!could_be_row || row::without_doubtful(&all, rows, true, parser)?.len() < all.len())
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || row::separates(c) || c == '*'
}

/// What a line has between its gaps, or its characters if it has no gaps.
fn words(line: &str) -> Vec<&str> {
    match Vec::from_iter(line.split(is_gap).filter(|word| !word.is_empty()))[..] {
        [word] => symbol::packed(word).collect(),
        ref words => words.to_vec(),
    }
}

/// A line's first word, and the row after it.
fn split_left(line: &str) -> (&str, &str) {
    let start = line.trim_start_matches(|c: char| c.is_whitespace() || row::is_bar(c) || c == '*');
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
    let end = line.trim_end_matches(|c: char| c.is_whitespace() || row::is_bar(c) || c == '*');
    let rest = end.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let label = if rest.ends_with(is_gap) { &end[rest.len()..] } else { "" };
    let rest = rest.trim_end_matches(['*', ' ']);
    (label, rest.strip_suffix([',', ';', '\t']).unwrap_or(rest))
}

/// Blanks what the boards that we draw show in their empty cells: values such as `W3` and `~+12`,
/// `?` and `!`, names, and numbers.
fn erase_notes(rows: &mut [Vec<&str>]) {
    let cells = rows.concat();
    let numbers = Vec::from_iter(cells.iter().filter_map(|cell| cell.parse::<u16>().ok()));
    // Numbers that repeat, and a `1` and a `2` with no other marks, may be the marks themselves.
    let numbers_are_notes = BTreeSet::from_iter(&numbers).len() == numbers.len()
        && !numbers.contains(&0)
        && (numbers.len() > 2 || cells.iter().any(|cell| row::is_marks(cell)));
    let empty = if cells.contains(&".") { "." } else { "" };
    for cell in rows.iter_mut().flatten() {
        let stem = cell.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_note = match stem.as_bytes() {
            [] => numbers_are_notes,
            b"W" | b"D" | b"L" | b"?" | b"!" | [b'~', ..] | [b'0'..=b'9', b','] => true,
            [b'a'..=b'p'] => stem != *cell,
            _ => false,
        };
        *cell = if is_note { empty } else { cell.trim_matches(['[', ']']) };
    }
}
