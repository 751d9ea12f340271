//! Splits rows into cells, for one-line forms, grids and arrays of strings alike.

use alloc::vec::Vec;

use super::is_side;
use crate::notation::symbol::{self, Symbol};

/// What can stand between cells or rows, other than spaces. `|` stands for every vertical bar.
pub const SEPARATORS: [char; 5] = ['/', ';', '|', ',', '\t'];

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '¦' | '｜' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

pub fn is_separator(c: char, separator: char) -> bool {
    c == separator || (separator == '|' && is_bar(c))
}

pub fn has_separator(text: &str, separator: char) -> bool {
    text.contains(|c| is_separator(c, separator))
}

/// The separator between the cells of these rows, if they have one.
pub fn separator(rows: &[&str]) -> Option<char> {
    // A tab that only indents a grid of another kind separates nothing.
    let counts = |row: &str, separator: char| {
        has_separator(if shows_empties(row) { row.trim() } else { row }, separator)
    };
    SEPARATORS.into_iter().find(|&separator| rows.iter().any(|row| counts(row, separator)))
}

/// The text between separators. A run of bars is one separator.
pub fn fields(text: &str, separator: char) -> Vec<&str> {
    let all: Vec<&str> = text.split(|c| is_separator(c, separator)).collect();
    let within_run =
        |at: usize| separator == '|' && all[at].is_empty() && at > 0 && at + 1 < all.len();
    (0..all.len()).filter(|&at| !within_run(at)).map(|at| all[at]).collect()
}

/// A field without its padding, quotes or Markdown emphasis.
pub fn cell(field: &str) -> &str {
    let text = unquote(field).trim();
    ["**", "*"]
        .iter()
        .find_map(|stars| text.strip_prefix(stars)?.strip_suffix(stars))
        .unwrap_or(text)
}

/// The text inside one pair of quotes, or else the text as it is.
pub fn unquote(text: &str) -> &str {
    let inside = |(open, close): (char, char)| {
        text.trim().strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close))
    };
    let quotes = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];
    quotes.into_iter().find_map(inside).unwrap_or(text)
}

/// The cells of `[X] [O] [ ]` or `(X)(O)( )`.
pub fn bracketed(row: &str) -> Option<Vec<&str>> {
    let mut cells = Vec::new();
    let mut rest = row.trim();
    while !rest.is_empty() {
        let (inside, after) = rest.strip_prefix(['[', '('])?.split_once([']', ')'])?;
        cells.push(cell(inside));
        rest = after.trim_start();
    }
    (cells.len() > 1).then_some(cells)
}

/// Whether the text has anything but marks, spaces and separators. If so, its spaces are not cells.
pub fn shows_empties(text: &str) -> bool {
    let separates = |c: char| SEPARATORS.iter().any(|&separator| is_separator(c, separator));
    symbol::packed(text)
        .any(|symbol| !(is_blank(symbol) || is_side(symbol) || symbol.starts_with(separates)))
}

/// Whether the text is some marks and nothing else.
pub fn is_marks(text: &str) -> bool {
    !text.trim().is_empty() && symbol::packed(text.trim()).all(is_side)
}

pub fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

/// Whether the row's cells are set off from each other by `separator`, which may be a space.
pub fn is_split_by(row: &str, wanted: char) -> bool {
    separator(&[row]).map_or(wanted == ' ' && is_spaced(row, 2), |found| found == wanted)
}

/// Whether the row is at least `least` cells with spaces between them.
pub fn is_spaced(row: &str, least: usize) -> bool {
    let is_cell = |word: &str| Symbol::read(word).is_some();
    row.split_whitespace().count() >= least && row.split_whitespace().all(is_cell)
}

/// Whether a list's fields are rows rather than cells. The majority decides, so that one mistyped
/// field is the one that gets the blame.
pub fn are_rows(fields: &[&str]) -> bool {
    // Nine fields could be the cells of a board, so there `10` and ` X ` are taken for cells.
    let few = fields.len() < 9;
    let is_row = |field: &&&str| match Symbol::read(cell(field)) {
        None => symbol::packed(cell(field)).count() > 1,
        Some(Symbol::Number(_)) if few => cell(field).len() > 2 && !field.contains(['-', '.']),
        Some(Symbol::Blank | Symbol::Mark(_)) if few => symbol::packed(unquote(field)).count() > 2,
        Some(_) => false,
    };
    fields.iter().filter(is_row).count() * 2 > fields.len()
}

pub fn words(row: &str) -> Vec<&str> {
    match row.split_whitespace().collect::<Vec<_>>()[..] {
        [word] => symbol::packed(word).collect(),
        ref words => words.iter().map(|word| cell(word)).collect(),
    }
}
