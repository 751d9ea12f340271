//! The names of a log's columns and keys.

use alloc::vec::Vec;

use crate::{
    notation::{Key, Parser},
    rules::Side,
};

/// What a column or a key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub enum Role {
    /// The board.
    Position,
    /// The side to move.
    Turn,
    /// One move.
    Move,
    /// One move's row.
    Row,
    /// One move's column.
    Column,
    /// A whole game.
    Moves,
    /// What the moves of one game have in common.
    Game,
}

/// A role's own name comes before any other.
const NAMES: [(Role, &str); 10] = [
    (Role::Position, "position"),
    (Role::Turn, "turn"),
    (Role::Move, "move"),
    (Role::Row, "row"),
    (Role::Column, "column"),
    (Role::Moves, "moves"),
    (Role::Game, "game"),
    (Role::Move, "action"),
    (Role::Column, "col"),
    (Role::Game, "game_id"),
];

impl Role {
    #[cfg(feature = "cli")]
    pub(crate) fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name.trim())).map(|it| it.0)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The place of this role's name among `names`.
    pub(crate) fn among<'a>(self, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
        let mut known = NAMES.iter().filter(|&&(role, _)| role == self);
        known.find_map(|(_, known)| {
            names.clone().position(|it| it.trim().eq_ignore_ascii_case(known))
        })
    }
}

/// The places of the names that could say whose move a row has, the likeliest first. Beside a
/// `player`, a `next_player` is the one after it.
pub fn side_columns<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(Key, usize)> {
    let rank = |(at, name): (usize, &str)| {
        let key = Key::named(name).filter(|key| matches!(key, Key::Turn | Key::XIsNext))?;
        Some((name.to_ascii_lowercase().contains("next"), key, at))
    };
    let mut columns = Vec::from_iter(names.enumerate().filter_map(rank));
    columns.sort_by_key(|&(is_next, ..)| is_next);
    columns.into_iter().map(|(_, key, at)| (key, at)).collect()
}

/// The side in one of those columns. It may have none, since a `turn` can count the moves and a
/// `player` can be a name.
pub fn side_in(key: Key, text: &str) -> Option<Side> {
    match key {
        Key::Turn => text.trim().parse().ok(),
        _ => Parser::new().read_fields(&[(key, text)]).ok()?.turn,
    }
}
