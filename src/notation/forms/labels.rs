//! The letters and numbers that label a grid's columns and rows.

use alloc::vec::Vec;

use super::row;
use crate::notation::{Cause, Fault, Setup, symbol};

/// A grid's rows, with what its labels told.
#[derive(Clone)]
pub struct Rows<'a> {
    /// Each row's cells, with any border but no label.
    pub rows: Vec<&'a str>,
    /// The characters that the first row's label took up.
    pub margin: usize,
    /// How many columns are labelled.
    pub width: Option<usize>,
}

/// The rows with and without whatever could be labels, since digits can also be cells.
pub fn choices<'a>(lines: &[&'a str]) -> Vec<Rows<'a>> {
    let whole = Rows { rows: lines.to_vec(), margin: 0, width: None };
    let headless = without_column_labels(lines);
    let mut choices = Vec::new();
    for rows in headless.into_iter().chain([whole]) {
        choices.extend(without_row_labels(&rows));
        choices.push(rows);
    }
    choices
}

pub fn check_width(setup: Setup, labelled: Option<usize>) -> Result<Setup, Fault> {
    let cause = Cause::Expected("as many cells in a row as there are column labels");
    labelled.is_none_or(|width| width == setup.size.width()).then_some(setup).ok_or(cause.into())
}

fn without_column_labels<'a>(lines: &[&'a str]) -> Option<Rows<'a>> {
    let above = lines.first().and_then(|line| column_labels(line));
    let below = lines.last().and_then(|line| column_labels(line));
    let rows = lines
        .get(usize::from(above.is_some())..lines.len().saturating_sub(below.is_some().into()))?;
    Some(Rows { rows: rows.to_vec(), margin: 0, width: Some(above.or(below)?) })
}

fn column_labels(line: &str) -> Option<usize> {
    let is_gap = |c: char| c.is_whitespace() || row::is_bar(c) || matches!(c, ',' | ';' | '*');
    let mut labels: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    if let [word] = labels[..] {
        labels = symbol::packed(word).collect();
    }
    counts_up(labels.iter().copied()).then_some(labels.len())
}

fn without_row_labels<'a>(grid: &Rows<'a>) -> Option<Rows<'a>> {
    let (labels, rows): (Vec<&str>, Vec<&str>) =
        grid.rows.iter().map(|line| split_label(line)).unzip();
    let margin = grid.rows.first()?.chars().count() - rows[0].chars().count();
    let in_order = counts_up(labels.iter().copied()) || counts_up(labels.iter().rev().copied());
    in_order.then_some(Rows { rows, margin, width: grid.width })
}

fn split_label(line: &str) -> (&str, &str) {
    let start = line.trim_start_matches(|c: char| c.is_whitespace() || row::is_bar(c) || c == '*');
    let rest = start.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let label = &start[..start.len() - rest.len()];
    // The dot of `1. X O .` is the label's. That of `1.XO.` could be a cell, so that has no label.
    if rest.starts_with(['.', '-', '_']) && !rest.starts_with(". ") {
        return ("", line);
    }
    let rest = rest.strip_prefix('.').unwrap_or(rest).trim_start_matches(['*', ':', ')']);
    let is_table_cell = line.trim_start().starts_with(row::is_bar);
    (
        label,
        if is_table_cell {
            rest.trim_start()
        } else {
            rest.strip_prefix([' ', ',', ';', '\t']).unwrap_or(rest)
        },
    )
}

/// Whether the labels are `a b c`, `0 1 2` or `1 2 3`, as far as they go.
fn counts_up<'a>(labels: impl ExactSizeIterator<Item = &'a str> + Clone) -> bool {
    let numbers =
        |first: usize| labels.clone().zip(first..).all(|(label, n)| label.parse() == Ok(n));
    let letters = labels.len() <= 26
        && labels
            .clone()
            .zip(b'a'..=b'z')
            .all(|(label, c)| label.as_bytes().eq_ignore_ascii_case(&[c]));
    labels.len() > 1 && (letters || numbers(0) || numbers(1))
}
