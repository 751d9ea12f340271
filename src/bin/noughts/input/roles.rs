//! `--columns`: what a column or key is for, and where it is.

use std::{fmt, ops::Range, str::FromStr};

use clap::ValueEnum;

use super::quoted;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Role {
    Position,
    Turn,
    #[value(alias = "action")]
    Move,
    Row,
    #[value(alias = "col")]
    Column,
    Moves,
    #[value(alias = "game_id")]
    Game,
}

impl Role {
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::from_str(name.trim(), true).ok()
    }

    pub(super) fn name(self) -> String {
        self.to_possible_value().unwrap_or_default().get_name().to_owned()
    }
}

#[derive(Clone)]
pub enum Place {
    /// A header or a key.
    Name(String),
    /// From 0.
    Numbers(Range<usize>),
}

impl Place {
    pub(super) fn new(text: &str) -> Self {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse::<u16>(), last.trim().parse::<u16>()) {
            (Ok(first @ 1..), Ok(last)) if first <= last => {
                Self::Numbers(usize::from(first - 1)..last.into())
            }
            _ => Self::Name(text.trim().to_owned()),
        }
    }

    /// Its columns, under a header with these names.
    pub(super) fn among(&self, names: &[String]) -> Option<Range<usize>> {
        match self {
            Self::Numbers(columns) => Some(columns.clone()),
            Self::Name(wanted) => {
                let exact = names.iter().position(|name| name == wanted);
                let at = exact
                    .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))?;
                Some(at..at + 1)
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Columns(pub(super) Vec<(Role, Place)>);

impl Columns {
    pub fn place(&self, role: Role) -> Option<&Place> {
        self.0.iter().find(|(given, _)| *given == role).map(|(_, place)| place)
    }
}

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut columns = Self::default();
        for pair in text.split(',') {
            let (role, place) =
                pair.split_once('=').ok_or("write ROLE=WHERE, such as position=board,move=3")?;
            let role = Role::named(role)
                .ok_or("a role is position, turn, move, row, column, moves or game")?;
            let place = Place::new(place);
            if columns.place(role).is_some() {
                return Err("a role is given twice");
            }
            if matches!(&place, Place::Numbers(range) if range.len() > 1)
                && !matches!(role, Role::Position | Role::Moves)
            {
                return Err("only position and moves can take a range of columns");
            }
            columns.0.push((role, place));
        }
        Ok(columns)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(&quoted(name)),
            Self::Numbers(columns) => columns.end.fmt(f),
        }
    }
}
