//! The one vocabulary of a table's columns and an object's keys, and what their values mean.

use alloc::{string::String, vec::Vec};

use super::{
    Cause, Fault, Parser, Setup, cells, fact::Fact, fast, plain, read_any_form, symbol::Symbol,
};
use crate::rules::{Side, Size};

/// What a column of a table, or a key of an object, holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub(crate) enum Key {
    /// The board, in any form.
    #[default]
    Position,
    /// One cell. The cells come in order, row by row.
    Cell,
    /// The side to move.
    Turn,
    XIsNext,
    /// It counts only beside a height.
    Width,
    Height,
    K,
    Misere,
    /// Which way row numbers run.
    Rows,
    /// The rules in full, as `k=4` or `k=3 misere`.
    Rules,

    // From here on they are a log's, and say nothing of a position.
    Move,
    /// One move's row.
    Row,
    Column,
    /// A whole game.
    Moves,
    /// What the moves of one game have in common.
    Game,
    /// The side that starts a game.
    First,
    /// The position that a game starts from.
    Start,
    /// How many of a game's first moves were not the players' own.
    Opening,
}

/// Where a record has several names for one thing, the earliest here counts.
const NAMES: [(Key, &[&str]); 19] = [
    (Key::Position, &Key::BOARD_NAMES),
    (Key::Turn, &["turn", "side", "player", "mover", "next", "tomove", "toplay"]),
    (Key::Turn, &["sidetomove", "playertomove", "currentplayer", "currentturn"]),
    (Key::Turn, &["nextplayer", "nextturn", "activeplayer", "whoseturn"]),
    (Key::XIsNext, &["xisnext", "isxnext"]),
    (Key::Width, &["width"]),
    (Key::Height, &["height"]),
    (Key::K, &["k"]),
    (Key::Misere, &["misere", "misère"]),
    (Key::Rows, &["rows"]),
    (Key::Rules, &["rules"]),
    (Key::Move, &["move", "action"]),
    (Key::Row, &["row"]),
    (Key::Column, &["column", "col"]),
    (Key::Moves, &["moves"]),
    (Key::Game, &["game", "gameid", "game#"]),
    (Key::First, &["first"]),
    (Key::Start, &["start"]),
    (Key::Opening, &["randomplies"]),
];

impl Key {
    const BOARD_NAMES: [&str; 6] = ["board", "position", "cells", "squares", "grid", "state"];

    pub fn named(name: &str) -> Option<Self> {
        let name = Vec::from_iter(letters(name));
        NAMES.iter().find(|(_, known)| known.iter().any(|it| it.as_bytes() == name)).map(|it| it.0)
    }

    /// The place of this key's name among `names`.
    pub fn among(self, names: &[String]) -> Option<usize> {
        let mut known = NAMES.into_iter().filter(|&(key, _)| key == self).flat_map(|it| it.1);
        known.find_map(|known| names.iter().position(|name| letters(name).eq(known.bytes())))
    }

    pub fn is_of_log(self) -> bool {
        self >= Self::Move
    }

    /// The place of this name among those for a board.
    pub(super) fn board_rank(name: &str) -> Option<usize> {
        Self::BOARD_NAMES.into_iter().position(|known| letters(name).eq(known.bytes()))
    }
}

/// Case and punctuation do not count, so `toMove` is `to_move`. But `Move #` is a move's number.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    let counts = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#' || !byte.is_ascii();
    name.bytes().skip_while(|&byte| byte == b'#').filter(counts).map(|it| it.to_ascii_lowercase())
}

/// Reads a position whose parts are already apart. With no position and no cells, the board is
/// empty. A side or a rule that is blank or null is not stated.
pub(super) fn read(fields: &[(Key, &str)], parser: &Parser) -> Result<Setup, Fault> {
    let all =
        |wanted: Key| fields.iter().filter(move |field| field.0 == wanted).map(|field| field.1);
    let length = |key: Key| all(key).find_map(|text| number(text).ok());

    // A width and a height that no board has are of something else, such as a picture.
    let lengths = length(Key::Width).zip(length(Key::Height));
    let size = lengths.and_then(|(width, height)| Size::new(width, height).ok());
    let parser = parser.size(size.or(parser.size));
    let setup = match (all(Key::Position).next(), all(Key::Cell).next()) {
        (Some(text), _) => {
            fast::read(text.as_bytes(), &parser).map_or_else(|| read_any_form(text, &parser), Ok)
        }
        (None, Some(_)) => cells::read([all(Key::Cell)], &parser),
        (None, None) => Ok(parser.empty_setup()),
    };
    let mut setup = setup.map_err(|fault| match fault.cause {
        Cause::AgainstOption(found, given) if size.is_some() => {
            Cause::Contradiction(found, given).into()
        }
        _ => fault,
    })?;

    if let Some((width, height)) =
        lengths.filter(|&(w, h)| w.saturating_mul(h) == setup.size.area())
    {
        // They fit these cells, so they are the board's after all.
        Size::new(width, height).map_err(Cause::Rules)?;
    }

    let mut unread_side = None;
    for &(key, text) in fields {
        let facts = match key {
            _ if is_missing(text) => continue,
            // A value that is missing, as R and ARFF write it.
            Key::K | Key::Misere if matches!(text.trim(), "NA" | "?") => continue,
            Key::Turn => {
                let side = parser.side(text).map_err(|cause| unread_side = Some(cause.at(text)));
                [side.ok().map(Fact::Turn), None]
            }
            Key::XIsNext => {
                [Some(Fact::Turn(if boolean(text)? { Side::X } else { Side::O })), None]
            }
            Key::K => [Some(Fact::K(number(text)?)), None],
            Key::Misere => [Some(Fact::Misere(boolean(text)?)), None],
            // Other programs keep a number or a list under this name.
            Key::Rows => [plain::rows(text).ok().map(Fact::Rows), None],
            Key::Rules => rules(text)?,
            _ => continue,
        };
        setup = setup.with(facts).map_err(|cause| cause.at(text))?;
    }
    // Beside a `player` that gives the side, a `turn` may be a move number.
    unread_side.filter(|_| setup.turn.is_none()).map_or(Ok(setup), Err)
}

pub(super) fn is_missing(text: &str) -> bool {
    matches!(Symbol::read(text), Some(Symbol::Blank | Symbol::Null))
}

fn number(text: &str) -> Result<usize, Fault> {
    match Symbol::read(text) {
        Some(Symbol::Number(number @ 0..)) => Ok(number.try_into().unwrap_or(usize::MAX)),
        _ => Err(Cause::about(text, "is not a whole number").at(text)),
    }
}

/// The one reading of yes and no, for fields and for options.
pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    let is_among =
        |words: &str| words.split(' ').any(|word| text.trim().eq_ignore_ascii_case(word));
    let is_yes = is_among("true t yes y on 1 1.0 misere misère");
    (is_yes || is_among("false f no n off 0 0.0 normal standard")).then_some(is_yes)
}

fn boolean(text: &str) -> Result<bool, Fault> {
    yes_or_no(text).ok_or_else(|| Cause::about(text, "is not true or false").at(text))
}

/// Other programs write `rules` too. What has no word of ours in it says nothing.
fn rules(text: &str) -> Result<[Option<Fact>; 2], Fault> {
    match plain::split_rules(text)? {
        (_, [None, None, _]) if !text.contains("k=") => Ok([None, None]),
        (rest, [k, misere, _]) if rest.trim().is_empty() => {
            Ok([k, misere.or(Some(Fact::Misere(false)))])
        }
        _ => Err(Cause::about(text, "is not rules such as k=4 or k=3 misere").at(text)),
    }
}
