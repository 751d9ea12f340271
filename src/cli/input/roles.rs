//! `--columns`: what a column or key is for, and where it is.

use std::{fmt, ops::Range, str::FromStr};

use super::ReadError;
use super::{Layout, Records, Role, quoted};

#[derive(Clone)]
pub enum Place {
    /// A header or a key.
    Name(String),
    /// From 0.
    Numbers(Range<usize>),
}

impl Place {
    fn new(text: &str) -> Self {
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
pub struct Columns(Vec<(Role, Place)>);

impl Columns {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn places(&self) -> impl Iterator<Item = &Place> {
        self.0.iter().map(|(_, place)| place)
    }

    /// The columns that are given by number, from 0. A game's id could be anything, so it is left out.
    pub(super) fn numbers(&self) -> impl Iterator<Item = usize> {
        let places = self.0.iter().filter(|(role, _)| *role != Role::Game);
        places.filter_map(|(_, place)| place.among(&[])).flatten()
    }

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

/// Each error here is the one error for the whole file.
impl Records {
    pub fn require_position(&self) -> Result<(), ReadError> {
        if let Some(place) = self.request.columns.place(Role::Position) {
            return self.check(place.clone()).map(drop);
        }
        if matches!(self.layout, Layout::Table(_)) && !self.record.has_position_columns() {
            let what = "no `position` or `board` column, and not exactly one column for each cell";
            return Err(self.lacks(what, Some(Role::Position)));
        }
        Ok(())
    }

    /// Where the records keep a role other than the position.
    pub fn find(&self, role: Role) -> Result<Place, ReadError> {
        if let Some(place) = self.request.columns.place(role) {
            return self.check(place.clone());
        }
        let names = &self.record.names;
        match role.among(names.iter().map(String::as_str)) {
            Some(at) => Ok(Place::Name(names[at].clone())),
            None if self.is_empty() => Ok(Place::Name(role.name().into())),
            None => Err(self.lacks(&format!("no `{}` column", role.name()), Some(role))),
        }
    }

    /// A column by its header, its key or its number from 1.
    pub fn find_named(&self, name: &str) -> Result<Place, ReadError> {
        self.check(Place::new(name))
    }

    fn check(&self, place: Place) -> Result<Place, ReadError> {
        let names = &self.record.names;
        let has_any_number = names.is_empty() && matches!(self.layout, Layout::Table(_));
        let is_there =
            place.among(names).is_some_and(|columns| has_any_number || columns.end <= names.len());
        if is_there || self.is_empty() {
            Ok(place)
        } else {
            Err(self.lacks(&format!("no column {place}"), None))
        }
    }

    /// An input with nothing in it lacks no column.
    fn is_empty(&self) -> bool {
        self.record.names.is_empty() && self.has_first == Some(false)
    }

    fn lacks(&self, what: &str, role: Option<Role>) -> ReadError {
        let names: Vec<String> =
            self.record.names.iter().take(100).map(|name| quoted(name)).collect();
        let columns = match names.is_empty() {
            true => "it has no header".to_owned(),
            false => format!("its columns are {}", names.join(", ")),
        };
        let advice =
            role.map(|role| format!("; say where it is with --columns {}=WHERE", role.name()));
        let cause = format!("it has {what} ({columns}){}", advice.unwrap_or_default());
        ReadError::new(&self.text.path, cause)
    }
}
