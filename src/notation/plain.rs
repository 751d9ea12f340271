//! The forms that need no allocator: `XO./.X./..O x k=3 misere` and `XO..X...O`.

use super::{Cause, Fault, Parser, Setup, cells, fact::Fact, symbol};
use crate::rules::{Rows, Side};

pub(super) fn read(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let (cells, side) = split_side(text);
    if let Some(space) = cells.matches(char::is_whitespace).next() {
        return Err(Cause::about(space, "is read only with the feature `alloc`").at(space));
    }
    let setup = match cells {
        "empty" => parser.empty_setup(),
        _ => cells::read(cells.split('/').map(symbol::packed), parser)?,
    };
    Ok(setup.with_side(side)?)
}

/// Whether the text is surely in one of these forms, which are quicker to read than the others.
pub(super) fn is_plain(text: &str) -> bool {
    let cells = split_side(text).0.as_bytes();
    let is_flat = |&byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_');
    let is_in_rows = |&byte: &u8| matches!(byte, b'X' | b'O' | b'x' | b'o' | b'.' | b'-' | b'/');
    // A slash beside the first or the last symbol sets off a cell or the side.
    let has_rows = || cells[1] != b'/' && cells[cells.len() - 2] != b'/';
    cells.len() >= 9 && (cells.iter().all(is_flat) || (cells.iter().all(is_in_rows) && has_rows()))
}

fn split_side(text: &str) -> (&str, Option<Side>) {
    match text.rsplit_once(' ') {
        Some((cells, letter @ ("x" | "o" | "X" | "O"))) => (cells, symbol::side(letter)),
        _ => (text, None),
    }
}

pub(super) fn rows(text: &str) -> Result<Rows, Cause> {
    match text.trim() {
        word if word.eq_ignore_ascii_case("down") => Ok(Rows::Down),
        word if word.eq_ignore_ascii_case("up") => Ok(Rows::Up),
        _ => Err(Cause::about(text, "is not down or up")),
    }
}

/// Splits `k=N`, `misere` and `rows=up`, in any order, off the end of the text.
pub(super) fn split_rules(mut text: &str) -> Result<(&str, [Option<Fact>; 3]), Fault> {
    let (mut k, mut misere, mut way) = (None, None, None);
    loop {
        let trimmed = text.trim_end();
        let (rest, word) = trimmed.rsplit_once(char::is_whitespace).unwrap_or(("", trimmed));
        if word.ends_with(['}', ']']) {
            // The word is inside a literal, as in `{"note": "try k=3"}`.
            return Ok((text, [k, misere, way]));
        } else if let (None, Some(("k" | "K", number))) = (k, word.split_once('=')) {
            let not_a_number = |_| Cause::about(number, "is not a whole number").at(number);
            k = Some(Fact::K(number.parse().map_err(not_a_number)?));
        } else if let (None, Some(value)) = (way, word.strip_prefix("rows=")) {
            way = Some(Fact::Rows(rows(value).map_err(|cause| cause.at(value))?));
        } else if ["misere", "misère"].iter().any(|name| word.eq_ignore_ascii_case(name)) {
            misere = Some(Fact::Misere(true));
        } else {
            return Ok((text, [k, misere, way]));
        }
        text = rest;
    }
}
