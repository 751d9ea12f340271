//! Sentences above and below a grid, and what they say about the side to move.

use alloc::vec::Vec;

use super::row;
use crate::{
    notation::{Cause, Fault, Parser, Setup, looks, plain, symbol},
    rules::Side,
};

/// Whether a line is prose, which is skipped above and below a grid.
///
/// A row with a mistake or a remark in it is not prose, since skipping it would change the board.
pub(crate) fn is_prose(line: &str) -> bool {
    let line = plain::split_rules(line).map_or(line, |(rest, _)| rest).trim();
    let long_words = words(line).filter(|word| word.len() > 1 && !row::is_cell(word));
    let other_letters = long_words.flat_map(symbol::packed).filter(|c| !row::is_cell(c)).count();
    let is_phrase = line.contains([' ', ':']);

    let mut start = line.chars().filter(|c| !c.is_whitespace() && *c != ',').take(3);
    let starts_as_row = start.all(|c| "XOxo.-_".contains(c));
    let is_labels = line.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("abc"));
    let is_code = line.starts_with("```")
        || (line.contains('=') && line.ends_with([')', '"', '\'', ';']))
        || looks::without_tags(line).contains(|c| row::is_bar(c) || "[]{}".contains(c));
    other_letters >= (if is_phrase { 2 } else { 3 }) && !(starts_as_row || is_labels || is_code)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |c: char| c.is_alphabetic() || "❌⭕●○".contains(c);
    text.split(move |c| !is_in_word(c)).filter(|word| !word.is_empty())
}

/// Splits text into the prose above, what lies between, and the prose below.
pub fn split(text: &str) -> [&str; 3] {
    let lines: Vec<&str> = row::lines(text).filter(|line| !row::is_blank(line)).collect();
    let is_board = |line: &&str| !is_prose(line);
    let Some(first) = lines.get(1).and_then(|_| lines.iter().position(is_board)) else {
        return ["", text, ""];
    };
    let last = lines.iter().rposition(is_board).unwrap_or(first);
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let start = lines[..first].last().map_or(0, |line| offset(line) + line.len());
    let end = lines.get(last + 1).map_or(text.len(), |line| offset(line));
    [&text[..start], &text[start..end], &text[end..]]
}

/// Obeys `X to move` and `O to move`. Any other mention of O could mean either, so it is not guessed at.
pub fn obey(prose: [&str; 2], mut setup: Setup, parser: &Parser) -> Result<Setup, Fault> {
    let words: Vec<&str> = prose.into_iter().flat_map(row::lines).flat_map(words).collect();
    for phrase in words.windows(3) {
        if phrase[1].eq_ignore_ascii_case("to") && phrase[2].eq_ignore_ascii_case("move") {
            setup = setup.with_side(side(phrase[0])).map_err(|cause| cause.at(phrase[0]))?;
        }
    }
    let advice = "the text names O, and either side could be next; write `O to move` or \
        `X to move`, or give --turn";
    match words.iter().find(|word| side(word) == Some(Side::O)) {
        Some(word) if setup.leaves_side_open(parser) => Err(Cause::Says(advice).at(word)),
        _ => Ok(setup),
    }
}

fn side(word: &str) -> Option<Side> {
    let colours = [("black", Side::X), ("white", Side::O)];
    let colour = colours.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
    symbol::side(word).or(colour.map(|(_, side)| side))
}
