//! A classic purely defensive player for 3x3.

use crate::rules::{Cell, CellSet};

// One octal digit to a row, the bottom row first.
const CENTRE: u64 = 0o020;
const ROWS: [u64; 3] = [0o007, 0o070, 0o700];
const COLUMNS: [u64; 3] = [0o111, 0o222, 0o444];

pub fn choose(opponent: CellSet, empty: CellSet) -> Option<Cell> {
    let empty_in = |cells: u64| CellSet::from_bits(cells) & empty;
    let mut threatened = ROWS
        .into_iter()
        .chain(COLUMNS)
        .filter(|line| (line & opponent.words()[0]).count_ones() == 2);
    empty_in(CENTRE)
        .first()
        .or_else(|| threatened.find_map(|line| empty_in(line).first()))
        .or_else(|| COLUMNS.into_iter().flat_map(empty_in).last())
}
