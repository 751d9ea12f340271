//! One line, row, grid or element, and what it holds.

use crate::{
    Board, Parser, Setup,
    notation::{
        Fault, literal,
        named::{Chosen, Layout, Named, Source},
    },
};

use super::{
    Place, Problem, Request, Role,
    fields::Fields,
    lines,
    text::{Text, WINDOW},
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
    /// If this has no position, the whole text is one.
    pub(super) layout: Layout,
    pub(super) is_object: bool,
    /// Why nothing in it can be trusted.
    pub(super) fault: Option<Problem>,
    pub(super) parser: Parser,
    encoding: &'static str,
    /// `--columns` names the position, so a game starts from it.
    starts_from_position: bool,
}

impl Record {
    pub(super) fn new(request: &Request) -> Self {
        let starts_from_position = request.columns.place(Role::Position).is_some();
        Self { parser: request.parser, starts_from_position, ..Self::default() }
    }

    pub(super) fn begin(&mut self, text: &Text) {
        self.line = text.line;
        self.encoding = text.encoding();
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
            return self.read(Layout::read);
        }
        if self.is_object {
            let problem = Problem::new("expected a \"board\" or \"position\" key");
            return Err(self.blame(problem.hinting("name another with --columns position=KEY")));
        }
        let problem = |error| {
            lines::with_hint(
                Problem::reading(&self.text, self.encoding, &error),
                &self.text,
                &self.parser,
            )
        };
        self.parser.read(&self.text).map_err(|error| self.blame(problem(error)))
    }

    /// Where the record's game starts. A log's own position is often its last, so that is not used unasked.
    pub fn start(&self) -> Result<Board, Problem> {
        if self.starts_from_position {
            return self.board();
        }
        self.check_fault()?;
        self.check(self.read(Layout::read_rules)?)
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
        self.is_object = false;
        if literal::starts_object(literal::without_assignment(&self.text)) {
            match self.fields.split_object(&self.text) {
                Ok(keys) => (self.names, self.is_object) = (keys, true),
                Err(error) if request.needs_fields() => {
                    self.fail(Problem::reading(&self.text, self.encoding, &error));
                }
                // The parser also takes a side, rules or prose round an object.
                Err(_) => {}
            }
        } else if request.wanted == Role::Moves {
            self.names.push(Role::Moves.name().into());
            self.fields.push(&self.text, 0);
        }
        if !self.is_object && !request.needs_fields() {
            self.layout = Layout::default();
            return;
        }
        if self.text.len() > WINDOW {
            self.fault = Some(Problem::new("this is over the limit of 1 MiB"));
        }
        self.find_layout(Source::Object, request);
        if let Some(place) = request.columns.place(Role::Position)
            && !self.has_position_columns()
        {
            self.fail(Problem::new(format_args!("there is no column {place}")));
        }
    }

    pub(super) fn find_layout(&mut self, source: Source, request: &Request) {
        let given =
            |role| Some(request.columns.place(role)?.among(&self.names).unwrap_or_default());
        let chosen = Chosen {
            position: given(Role::Position),
            turn: given(Role::Turn),
            may_assume_side: request.wanted != Role::Position,
        };
        let named = Named { names: &self.names, values: &self.fields.values() };
        self.layout = Layout::find(named, source, &chosen, &self.parser);
    }

    fn fail(&mut self, problem: Problem) {
        self.fault.get_or_insert(problem);
    }

    pub(super) fn has_position_columns(&self) -> bool {
        self.layout.has_position()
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

    /// Asks the layout, and puts a fault at its place in the record.
    fn read(
        &self,
        ask: fn(&Layout, &[&str], &Parser) -> Result<Setup, Fault>,
    ) -> Result<Setup, Problem> {
        let values = self.fields.values();
        ask(&self.layout, &values, &self.parser).map_err(|fault| {
            let error = fault.locate_among(values.iter().copied());
            let Some(at) = error.field() else { return self.blame(error.into()) };
            let before = &self.text[..self.fields.start(at)];
            self.blame(Problem::reading(values[at], self.encoding, &error).after(before))
        })
    }
}
