//! Cells, lists and counts, as every sentence writes them.

use crate::{
    notation::CellStyle,
    rules::{Board, Cell},
};

/// A list of up to this many cells names them all, which is always enough for 5x5.
pub const LONGEST_LIST: usize = 25;

/// A longer list names this many, and counts the others.
const NAMES_IN_A_LONG_LIST: usize = 5;

/// The form of a word that agrees with `count`.
pub fn agree(count: usize, singular: &'static str, plural: &'static str) -> &'static str {
    if count == 1 { singular } else { plural }
}

/// `1 line` or `3 lines`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", agree(count, "", "s"))
}

/// `a, b and c`, with `conjunction` before the last.
pub fn list(words: &[String], conjunction: &str) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => words.concat(),
    }
}

/// Writes the cells of a board. Under any style but `Name` a cell is written both ways, as in
/// `2 (c1)`, because a bare number would be lost among the counts.
#[derive(Clone, Copy)]
pub struct Names {
    pub board: Board,
    pub style: CellStyle,
}

impl Names {
    pub fn one(self, cell: Cell) -> String {
        self.style.named(cell, self.board)
    }

    pub fn list(self, cells: impl IntoIterator<Item = Cell>, conjunction: &str) -> String {
        let mut names: Vec<String> = cells.into_iter().map(|cell| self.one(cell)).collect();
        if names.len() > LONGEST_LIST {
            let others = names.drain(NAMES_IN_A_LONG_LIST..).len();
            names.push(count(others, "other"));
        }
        list(&names, conjunction)
    }
}
