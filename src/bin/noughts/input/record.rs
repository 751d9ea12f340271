//! One line, row, grid or element, and what it holds.

use noughts::{Board, Key, Parser, Setup};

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
    pub(super) starts_from_position: bool,
}

impl Record {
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
        let is_rule = |column: &Column| {
            !column.holds_cells() && !matches!(column.key, Key::Turn | Key::XIsNext)
        };
        self.check(self.read_columns(is_rule)?)
    }

    pub fn field(&self, place: &Place) -> Result<&str, Problem> {
        Ok(self.fields(place)?.first().copied().unwrap_or_default())
    }

    /// The fields of a range of columns, as far as the row goes.
    pub fn fields(&self, place: &Place) -> Result<Vec<&str>, Problem> {
        self.check_fault()?;
        let missing =
            || self.blame(Problem::new(format_args!("this record has no column {place}")));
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
                // The parser also reads the objects of Python and JavaScript, but only for a position.
                Err(error) if request.needs_fields() => {
                    self.fault
                        .get_or_insert(Problem::new(format_args!("this is not JSON: {error}")));
                }
                Err(_) => {}
            }
        } else if request.wanted == Role::Moves {
            self.names.push(Role::Moves.name());
            self.fields.push(&self.text, 0);
        }
        self.columns = columns::find(&self.names, &self.fields, request);
        if let Some(place) =
            request.columns.place(Role::Position).filter(|_| !self.has_position_columns())
        {
            self.fault
                .get_or_insert(Problem::new(format_args!("this record has no column {place}")));
        }
    }

    pub(super) fn has_position_columns(&self) -> bool {
        self.columns.iter().any(Column::holds_cells)
    }

    fn check_fault(&self) -> Result<(), Problem> {
        self.fault.clone().map_or(Ok(()), |fault| Err(self.blame(fault)))
    }

    fn check(&self, setup: Setup) -> Result<Board, Problem> {
        self.parser.check(setup).map_err(|error| self.blame(Problem::new(error)))
    }

    /// A whole array may be on one line, so an element is named by its number.
    fn blame(&self, problem: Problem) -> Problem {
        match self.element {
            Some(number) => Problem::new(format_args!("element {number}: {}", problem.cause)),
            None => problem,
        }
    }

    fn read_columns(&self, is_wanted: impl Fn(&Column) -> bool) -> Result<Setup, Problem> {
        // A field of spaces is a missing position, and not the empty board.
        let text = |column: &Column| {
            Some(self.fields.get(column.at))
                .filter(|text| !text.trim().is_empty())
                .unwrap_or_default()
        };
        let is_meant =
            |column: &&Column| !column.may_be_other || self.parser.parse_side(text(column)).is_ok();
        let mut columns = self.columns.iter().filter(|column| is_wanted(column)).filter(is_meant);
        let fields: Vec<(Key, &str)> =
            columns.clone().map(|column| (column.key, text(column))).collect();
        self.parser.read_fields(&fields).map_err(|error| {
            self.blame(match error.field().and_then(|at| columns.nth(at)) {
                Some(column) => Problem::reading(text(column), &error)
                    .after(&self.text[..self.fields.start(column.at)]),
                None => Problem::new(error),
            })
        })
    }
}
