//! Records of gomoku games. How one starts says which kind it is.

use std::{iter, sync::Arc};

use super::{
    GameLog,
    columns::{Place, checked_name},
    psq, sgf,
};
use crate::notation::{Cause, Fault, Parser};

/// Whether the text starts as a record does: an SGF game, or Piskvork's `.psq`.
pub fn is_record(text: &str) -> bool {
    sgf::first_node(trimmed(text)).is_some() || trimmed(text).starts_with(psq::START)
}

/// The text of each game in a file of records.
pub fn records(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let (record, rest) = Some(trimmed(text))
            .filter(|text| !text.is_empty())
            .map(|text| text.split_at(record_length(text).unwrap_or(text.len())))?;
        text = rest;
        Some(record)
    })
}

/// Where the first record ends, unless more text could be a part of it. One that is cut short, or
/// is no record, ends where a line starts the next.
pub fn record_length(text: &str) -> Option<usize> {
    let starts_game = |text: &str| sgf::starts_game(text) || text.starts_with(psq::START);
    let mut lines = text.match_indices('\n').map(|(at, _)| at + 1);
    let next =
        lines.find(|&at| starts_game(text[at..].trim_start_matches([' ', '\t', '\u{feff}'])));
    sgf::tree_length(&text[..next.unwrap_or(text.len())]).or(next)
}

/// Reads a text that is one record. `by` asks for its moves to be credited to its players.
pub fn read(text: &str, parser: &Parser, by: &[Place]) -> Result<GameLog, Fault> {
    let mut records = records(text);
    let record = records.next().unwrap_or_default();
    if let Some(rest) = records.next() {
        return Err(Cause::Says("expected one game, and nothing after it").at(rest));
    }
    let read = if record.starts_with(psq::START) { psq::read } else { sgf::read };
    let (mut game, opening) = read(record, parser)?;

    let by = Vec::from_iter(by.iter().map(|place| place.0.to_ascii_lowercase()));
    match &game.players {
        _ if by.is_empty() => {}
        Some([x, o]) if by == ["x", "o"] || by == ["pb", "pw"] => {
            game.credit(&Arc::from([checked_name(x)?, checked_name(o)?]), opening);
        }
        Some(_) => return Err(Cause::Says("for a record's players, give --by x,o").into()),
        None => return Err(Cause::Says("this record has no players for --by").into()),
    }
    Ok(game)
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}
