//! The ways to read rows that have no frame.

use alloc::{vec, vec::Vec};

use super::{Readings, row};
use crate::notation::{Cause, Fault, Parser, Setup, cells, symbol};

pub fn readings(rows: &[&str], parser: &Parser) -> Readings {
    if let Some(cells) = rows.iter().map(|row| row::bracketed(row)).collect::<Option<Vec<_>>>() {
        return vec![cells::read(cells, parser)];
    }
    if let Some(separator) = row::separator(rows) {
        let cells = rows.iter().map(|row| row::fields(row, separator).into_iter().map(row::cell));
        return vec![cells::read(cells, parser)];
    }
    if rows.iter().any(|row| row::shows_empties(row)) {
        return vec![cells::read(rows.iter().copied().map(row::words), parser)];
    }
    with_spaces(rows, parser)
}

/// Rows of only marks and spaces, where the spaces may be cells, gaps, both in turn, or an indent.
fn with_spaces(rows: &[&str], parser: &Parser) -> Readings {
    let read =
        |split: &dyn Fn(&str) -> Vec<&str>| cells::read(rows.iter().map(|row| split(row)), parser);
    // A far-fetched reading counts only if it passes its test, or has the size asked for.
    let only_if = |test: &dyn Fn(Setup) -> bool, reading: Result<Setup, Fault>| {
        let counts = |setup| parser.size.is_some() || test(setup);
        reading.and_then(|setup| counts(setup).then_some(setup).ok_or(Cause::NeedsSize.into()))
    };
    let if_square = |reading| only_if(&|setup| setup.size.width() == setup.size.height(), reading);

    let as_cells = read(&|row| symbol::packed(row).collect());
    let as_gaps = only_if(&|setup| has_even_gaps(rows, setup.size.width()), read(&row::words));
    let mut readings = match rows.iter().all(|row| row::is_spaced(row, 3)) {
        true if rows.len() == 1 && !rows[0].contains("  ") => vec![as_gaps, if_square(as_cells)],
        true => vec![if_square(as_cells), as_gaps],
        false => vec![as_cells, if_square(as_gaps)],
    };

    let length = |row: &str| symbol::packed(row).count();
    if rows.len() > 1 && rows.iter().all(|row| length(row) == length(rows[0])) {
        if rows.iter().all(|row| symbol::packed(row).skip(1).step_by(2).all(row::is_blank)) {
            readings.push(if_square(read(&|row| symbol::packed(row).step_by(2).collect())));
        }
        let indent = length(rows[0]).saturating_sub(rows.len());
        if rows.iter().all(|row| symbol::packed(row).take(indent).all(row::is_blank)) {
            readings.push(if_square(read(&|row| symbol::packed(row).skip(indent).collect())));
        }
    }
    readings
}

/// Whether the marks within each row of the board are the same distance apart.
fn has_even_gaps(rows: &[&str], width: usize) -> bool {
    let mut gaps = rows.iter().flat_map(|row| {
        let marks = symbol::packed(row).zip(0..).filter(|(symbol, _)| !row::is_blank(symbol));
        let places: Vec<usize> = marks.map(|(_, place)| place).collect();
        let pairs = places.chunks(width).flat_map(|row| row.windows(2));
        pairs.map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
    });
    gaps.next().is_none_or(|first| gaps.all(|gap| gap == first))
}
