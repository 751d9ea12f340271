//! Where a row or an object keeps what: by the names in `Key`, unless the user says otherwise.

use std::{ops::Range, str::FromStr};

use crate::notation::{
    Cause, Fault, Key,
    named::{Chosen, Named},
};

/// Names are kept for as long as a log is read.
const MAX_NAME_BYTES: usize = 4096;

/// A header or a key, a column's number from 1, or a range of them such as `1-9`.
#[derive(Clone, Debug)]
pub struct Place(pub String);

impl Place {
    /// The columns from 0, if they are given by number.
    pub fn numbers(&self) -> Option<Range<usize>> {
        let (first, last) = self.0.split_once('-').unwrap_or((&self.0, &self.0));
        let (first, last) = (first.trim().parse::<u16>().ok()?, last.trim().parse::<u16>().ok()?);
        (1..=last).contains(&first).then(|| usize::from(first - 1)..last.into())
    }

    /// Its columns, under a header with these names.
    pub fn among(&self, names: &[String]) -> Option<Range<usize>> {
        self.numbers().or_else(|| {
            let exact = names.iter().position(|name| *name == self.0);
            let at = exact.or(names.iter().position(|name| name.eq_ignore_ascii_case(&self.0)))?;
            Some(at..at + 1)
        })
    }

    pub fn lack(&self) -> Cause {
        Cause::about(&self.0, "is no column or key here")
    }
}

/// A player's name or a game's id, which other records are compared with.
pub fn checked_name(name: &str) -> Result<String, Fault> {
    let refuse = |why| Err(Cause::about(name, why).at(name));
    if name.contains(char::REPLACEMENT_CHARACTER) {
        refuse("is not valid UTF-8, so it cannot be told from other names; save the file as UTF-8")
    } else if name.len() > MAX_NAME_BYTES {
        refuse("is over the limit of 4096 bytes for a name")
    } else {
        Ok(name.trim().to_owned())
    }
}

/// The places that the user has given. Written `position=obs,turn=3`.
#[derive(Clone, Debug, Default)]
pub struct Columns(pub Vec<(Key, Place)>);

impl Columns {
    pub fn given(&self, key: Key) -> Option<&Place> {
        self.0.iter().find(|(given, _)| *given == key).map(|(_, place)| place)
    }

    /// A blank place only says to ignore its key, so it is left out.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.0.iter().map(|(_, place)| place).filter(|place| !place.0.is_empty())
    }

    /// The columns that are given by number. A game's id could be anything, so it is left out.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        let places = self.0.iter().filter(|(key, _)| *key != Key::Game);
        places.filter_map(|(_, place)| place.numbers()).flatten()
    }

    /// The columns that hold `key`.
    pub fn find(&self, key: Key, names: &[String]) -> Option<Range<usize>> {
        match self.given(key) {
            Some(place) => place.among(names),
            None => key.among(names).map(|at| at..at + 1),
        }
    }

    pub fn field<'a>(&self, key: Key, fields: Named<'a>) -> Option<&'a str> {
        self.find(key, fields.names).map(|columns| fields.value(columns.start))
    }

    /// What is given about the position.
    pub fn chosen(&self, names: &[String], may_assume_side: bool) -> Chosen {
        let given = |key| Some(self.given(key)?.among(names).unwrap_or_default());
        Chosen { position: given(Key::Position), turn: given(Key::Turn), may_assume_side }
    }

    /// The fields that hold a whole game, unless these are one move's. Beside a move, a `moves`
    /// that is a lone number counts them.
    pub fn list<'a>(&self, fields: Named<'a>) -> Option<Vec<&'a str>> {
        let list = Vec::from_iter(self.find(Key::Moves, fields.names)?.map(|at| fields.value(at)));
        let is_one_move =
            [Key::Move, Key::Row, Key::Column].iter().any(|&it| self.given(it).is_some())
                || (is_count(list[0]) && fields.get(Key::Move).or(fields.get(Key::Row)).is_some());
        (self.given(Key::Moves).is_some() || !is_one_move).then_some(list)
    }
}

pub fn is_count(text: &str) -> bool {
    text.trim().parse::<u32>().is_ok()
}

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        use Key::{Column, Game, Move, Moves, Position, Row, Turn};

        let mut columns = Self::default();
        for pair in text.split(',') {
            let (role, place) =
                pair.split_once('=').ok_or("write ROLE=WHERE, such as position=board,move=3")?;
            let key = Key::named(role)
                .filter(|key| matches!(key, Position | Turn | Move | Row | Column | Moves | Game))
                .ok_or("a role is position, turn, move, row, column, moves or game")?;
            let place = Place(place.trim().to_owned());
            if columns.given(key).is_some() {
                return Err("a role is given twice");
            }
            if place.numbers().is_some_and(|it| it.len() > 1) && !matches!(key, Position | Moves) {
                return Err("only position and moves can take a range of columns");
            }
            columns.0.push((key, place));
        }
        Ok(columns)
    }
}
