//! Sentences above and below a grid, and what they say about the side to move.

use alloc::vec::Vec;

use super::{grid, offset, row};
use crate::{
    notation::{
        Cause, Fault, Parser, Setup, looks,
        symbol::{self, Symbol},
    },
    rules::Side,
};

impl Parser {
    /// Whether a line is prose, which is skipped above and below a grid.
    ///
    /// A row with a mistake or a remark in it is not prose, since skipping it would change the board.
    pub fn is_prose(line: &str) -> bool {
        let line = line.trim();
        let is_cell = |text: &str| Symbol::read(text).is_some();
        let long_words = words(line).filter(|word| word.len() > 1 && !is_cell(word));
        let other_letters = long_words.flat_map(symbol::packed).filter(|c| !is_cell(c)).count();
        let is_phrase = line.contains([' ', ':']);

        let mut start = line.chars().filter(|c| !c.is_whitespace() && *c != ',').take(3);
        let starts_as_row = start.all(|c| "XOxo.-_".contains(c));
        let is_code = line.starts_with("```")
            || looks::without_tags(line).contains(|c| row::is_bar(c) || "[]{}".contains(c));
        other_letters >= (if is_phrase { 2 } else { 3 }) && !starts_as_row && !is_code
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |c: char| c.is_alphabetic() || "❌⭕".contains(c);
    text.split(move |c| !is_in_word(c)).filter(|word| !word.is_empty())
}

/// Splits text into the prose above, what lies between, and the prose below, if there is any.
pub fn split(text: &str) -> Option<[&str; 3]> {
    let lines: Vec<&str> = grid::all_lines(text).filter(|line| !row::is_blank(line)).collect();
    let first = lines.iter().position(|line| !Parser::is_prose(line))?;
    let last = lines.iter().rposition(|line| !Parser::is_prose(line))?;
    let start = lines[..first].last().map_or(0, |line| offset(line, text) + line.len());
    let end = lines.get(last + 1).map_or(text.len(), |line| offset(line, text));
    (end - start < text.len()).then(|| [&text[..start], &text[start..end], &text[end..]])
}

/// Obeys `X to move` and `O to move`. Any other mention of O could mean either, so it is not guessed at.
pub fn obey(prose: [&str; 2], mut setup: Setup, parser: &Parser) -> Result<Setup, Fault> {
    let words: Vec<&str> = prose.into_iter().flat_map(grid::all_lines).flat_map(words).collect();
    for phrase in words.windows(3) {
        if phrase[1].eq_ignore_ascii_case("to") && phrase[2].eq_ignore_ascii_case("move") {
            setup =
                setup.with_side(symbol::side(phrase[0])).map_err(|cause| cause.at(phrase[0]))?;
        }
    }
    match words.iter().find(|word| symbol::side(word) == Some(Side::O)) {
        Some(word) if setup.leaves_side_open(parser) => Err(Cause::ProseNamesO.at(word)),
        _ => Ok(setup),
    }
}
