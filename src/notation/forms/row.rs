//! The parts of a line, and what they look like.

use alloc::vec::Vec;

use crate::notation::{Cause, Parser, cells::SHORTEST_IMPLIED_SIDE, symbol, symbol::Symbol};

/// What can stand between cells or rows, other than spaces. `|` stands for every vertical bar.
pub const SEPARATORS: [char; 5] = ['/', ';', '|', ',', '\t'];

pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '¦' | '｜' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

pub fn is_separator(c: char, separator: char) -> bool {
    c == separator || (separator == '|' && is_bar(c))
}

pub fn separates(c: char) -> bool {
    SEPARATORS.contains(&c) || is_bar(c)
}

pub fn has_bars(text: &str) -> bool {
    text.contains(is_bar)
}

pub fn unframed(line: &str) -> &str {
    line.trim().trim_matches(is_bar)
}

/// In characters, as they are seen.
pub fn length(text: &str) -> usize {
    symbol::packed(text).count()
}

/// The separator between the cells of these rows, if they have one.
pub fn separator(rows: &[&str]) -> Option<char> {
    // A tab that only indents a grid of another kind separates nothing.
    let rows = rows.iter().map(|&row| if shows_empties(row) { row.trim() } else { row });
    let rows = Vec::from_iter(rows);
    SEPARATORS.into_iter().find(|&it| rows.iter().any(|row| row.contains(|c| is_separator(c, it))))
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
    let inside = |stars| text.strip_prefix(stars)?.strip_suffix(stars);
    inside("**").or(inside("*")).unwrap_or(text)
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
    !symbol::packed(text).all(|it| is_blank(it) || is_marks(it) || it.starts_with(separates))
}

/// Whether the text is some marks and nothing else.
pub fn is_marks(text: &str) -> bool {
    !text.trim().is_empty() && symbol::packed(text.trim()).all(|it| symbol::side(it).is_some())
}

pub fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

pub fn is_cell(text: &str) -> bool {
    Symbol::read(text).is_some()
}

/// Whether the row is three or more cells with spaces between them.
pub fn is_spaced(row: &str) -> bool {
    let mut words = row.split(' ').filter(|word| !word.is_empty());
    words.clone().count() >= SHORTEST_IMPLIED_SIDE && words.all(is_cell)
}

/// Whether the line has only what rules are drawn with, and some of it runs across.
pub fn is_drawing(line: &str) -> bool {
    let runs_across =
        |c: char| !is_bar(c) && matches!(c, '-' | '_' | '=' | '+' | '—' | '–' | '─'..='╿');
    line.contains(runs_across)
        && line.chars().all(|c| runs_across(c) || is_bar(c) || c.is_whitespace() || c == ':')
}

pub fn is_spacer(line: &str) -> bool {
    line.chars().all(|c| is_bar(c) || c.is_whitespace())
}

/// Whether `count` lines are all the rows of a grid, so that the others are its rules or labels.
/// If the others could be rows too, only the size can tell.
pub fn are_all_rows(count: usize, others_could_be: bool, parser: &Parser) -> Result<bool, Cause> {
    match parser.size {
        Some(size) => Ok(count == size.height()),
        None if count < SHORTEST_IMPLIED_SIDE => Ok(false),
        None if others_could_be => Err(Cause::Says("a line may or may not be a row; give --size")),
        None => Ok(true),
    }
}

/// Whether a list's fields are rows rather than cells. The majority decides, so that one mistyped
/// field is the one that gets the blame.
pub fn are_rows(fields: &[&str]) -> bool {
    // Nine fields could be the cells of a board, so there `10` and ` X ` are taken for cells.
    let few = fields.len() < 9;
    let is_row = |field: &&&str| match Symbol::read(cell(field)) {
        None => length(cell(field)) > 1,
        Some(Symbol::Number(_)) if few => cell(field).len() > 2 && !field.contains(['-', '.']),
        Some(Symbol::Blank | Symbol::Mark(_)) if few => length(unquote(field)) > 2,
        Some(_) => false,
    };
    fields.iter().filter(is_row).count() * 2 > fields.len()
}

/// What a row has between its gaps, or its characters if it has none. Brackets mark a completed line.
pub fn words(row: &str) -> Vec<&str> {
    let words = row.split(|c: char| c.is_whitespace() || separates(c) || "[]".contains(c));
    match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
        [word] => symbol::packed(word).collect(),
        ref words => words.iter().map(|word| cell(word)).collect(),
    }
}

/// Lines end at a line break of any kind, or at one that is written out as `\n`.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    text.split(end).flat_map(|line| line.trim_end_matches('\r').split("\\n"))
}

pub fn are_different<T: PartialEq>(values: &[T]) -> bool {
    (1..values.len()).all(|at| !values[..at].contains(&values[at]))
}
