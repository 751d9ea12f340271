//! One line, row, grid or element, and what it holds.

use std::fmt::Display;

use crate::{Board, Key, Parser, Setup};

use super::{
    Place, Problem, Request, Role,
    columns::{self, Column},
    fields::Fields,
    lines,
};

#[derive(Default)]
pub struct Record {
    pub(super) line: usize,
    /// Its number in an array, from 1.
    pub(super) element: Option<usize>,
    /// As it is written.
    pub(super) text: String,
    pub(super) fields: Fields,
    /// The table's header, or the object's keys.
    pub(super) names: Vec<String>,
    /// If none of these holds cells, the whole text is the position.
    pub(super) columns: Vec<Column>,
    /// Why nothing in it can be trusted.
    pub(super) fault: Option<Problem>,
    pub(super) parser: Parser,
    /// `--columns` names the position, so a game starts from it.
    starts_from_position: bool,
}

impl Record {
    pub(super) fn new(request: &Request) -> Self {
        let starts_from_position = request.columns.place(Role::Position).is_some();
        Self { parser: request.parser, starts_from_position, ..Self::default() }
    }

    pub(super) fn begin(&mut self, line: usize) {
        self.line = line;
        self.element = None;
        self.fault = None;
    }

    /// The line that it starts on.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn board(&self) -> Result<Board, Problem> {
        self.check(self.setup()?)
    }

    /// The position as it is stated.
    pub fn setup(&self) -> Result<Setup, Problem> {
        self.check_fault()?;
        if self.has_position_columns() {
            return self.read_columns(|_| true);
        }
        let problem = |error| {
            lines::with_hint(Problem::reading(&self.text, &error), &self.text, &self.parser)
        };
        self.parser.read(&self.text).map_err(|error| self.blame(problem(error)))
    }

    /// Where the record's game starts. A log's own position is often its last, so that is not used unasked.
    pub fn start(&self) -> Result<Board, Problem> {
        if self.starts_from_position {
            return self.board();
        }
        self.check_fault()?;
        self.check(self.read_columns(|column| !column.holds_cells() && !column.holds_side())?)
    }

    pub fn field(&self, place: &Place) -> Result<&str, Problem> {
        Ok(self.fields(place)?.first().copied().unwrap_or_default())
    }

    /// The fields of a range of columns, as far as the row goes.
    pub fn fields(&self, place: &Place) -> Result<Vec<&str>, Problem> {
        self.check_fault()?;
        let missing = || self.blame(Problem::new(format_args!("there is no column {place}")));
        let columns = place.among(&self.names).ok_or_else(missing)?;
        Ok(self.fields.iter().take(columns.end).skip(columns.start).collect())
    }

    /// Gives fields to a record that is no table's row: an object's values, or else all its text as a game.
    pub(super) fn split(&mut self, request: &Request) {
        self.fields.clear();
        self.names.clear();
        if self.text.trim_start().starts_with('{') {
            match self.fields.split_object(&self.text) {
                Ok(keys) => self.names = keys,
                Err(error) => self.fault = Some(Problem::reading(&self.text, &error)),
            }
        } else if request.wanted == Role::Moves {
            self.names.push(Role::Moves.name());
            self.fields.push(&self.text, 0);
        }
        self.columns = columns::find(&self.names, &self.fields, request);
        match request.columns.place(Role::Position) {
            Some(place) if !self.has_position_columns() => {
                self.fail(format_args!("there is no column {place}"))
            }
            _ => {}
        }
    }

    fn fail(&mut self, cause: impl Display) {
        self.fault.get_or_insert_with(|| Problem::new(cause));
    }

    pub(super) fn has_position_columns(&self) -> bool {
        self.columns.iter().any(Column::holds_cells)
    }

    fn check_fault(&self) -> Result<(), Problem> {
        self.fault.clone().map_or(Ok(()), |fault| Err(self.blame(fault)))
    }

    fn check(&self, setup: Setup) -> Result<Board, Problem> {
        self.parser.check(setup).map_err(|error| self.blame(error.into()))
    }

    /// A whole array may be on one line, so an element is named by its number.
    fn blame(&self, problem: Problem) -> Problem {
        match self.element {
            Some(number) => Problem {
                cause: format!("element {number}: {}", problem.cause),
                place: None,
                ..problem
            },
            None => problem,
        }
    }

    fn read_columns(&self, is_wanted: fn(&Column) -> bool) -> Result<Setup, Problem> {
        let mut columns = self.columns.iter().filter(|column| {
            let is_side = || self.parser.parse_side(self.value(column)).is_ok();
            is_wanted(column) && (!column.is_lenient || is_side())
        });
        let fields: Vec<(Key, &str)> =
            columns.clone().map(|column| (column.key, self.value(column))).collect();
        self.parser.read_fields(&fields).map_err(|error| {
            let Some(column) = error.field().and_then(|field| columns.nth(field)) else {
                return self.blame(error.into());
            };
            let before = &self.text[..self.fields.start(column.at)];
            self.blame(Problem::reading(self.value(column), &error).after(before))
        })
    }

    /// A field of spaces is a missing position, and not the empty board.
    fn value(&self, column: &Column) -> &str {
        let text = self.fields.get(column.at);
        if text.trim().is_empty() { "" } else { text }
    }
}
