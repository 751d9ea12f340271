//! One line, row, grid, element or recorded game, and what it holds.

use super::{Problem, Request, Text, Written, fields::Fields, lines, text::WINDOW};
use crate::{
    Board, ParseError, Setup,
    log::{self, GameLog, LogReader},
    notation::{
        Fault, Key, literal,
        named::{Layout, Named, Source},
    },
};

pub const TOO_LONG: &str = "this is over the limit of 1 MiB";

#[derive(Default)]
pub struct Record {
    pub request: Request,
    /// The line that it starts on.
    pub line: usize,
    /// Its number in an array, from 1.
    pub element: Option<usize>,
    /// As it is written.
    pub text: String,
    pub fields: Fields,
    /// The table's header, or the object's keys.
    pub names: Vec<String>,
    /// If this has no position, the whole text is one.
    pub layout: Layout,
    pub is_object: bool,
    /// Why nothing in it can be trusted.
    pub fault: Option<Problem>,
    encoding: &'static str,
}

impl Record {
    pub fn new(request: Request) -> Self {
        Self { request, ..Self::default() }
    }

    pub fn begin(&mut self, text: &Text) {
        self.line = text.line;
        self.encoding = text.encoding();
        self.element = None;
        self.fault = None;
    }

    pub fn board(&self) -> Result<Board, Problem> {
        let parser = &self.request.parser;
        if self.fields.len() == 0 && log::is_record(&self.text) {
            return self.read_text(|text| log::read_position(text, parser));
        }
        parser.check(self.setup()?).map_err(|error| self.blame(error.into()))
    }

    /// The position as it is stated.
    pub fn setup(&self) -> Result<Setup, Problem> {
        let parser = &self.request.parser;
        if self.layout.has_position() {
            return self.read_fields(|fields| self.layout.read(fields.values, parser));
        }
        if let Some(place) = self.request.columns.given(Key::Position) {
            return self.read_fields(|_| Err(place.lack().into()));
        }
        if self.is_object {
            let problem = Problem::new("expected a \"board\" or \"position\" key");
            return Err(self.blame(problem.hinting("name another with --columns position=KEY")));
        }
        let setup = self.read_text(|text| parser.read(text));
        setup.map_err(|problem| lines::with_hint(problem, &self.text, parser))
    }

    /// As much of a game as it holds.
    pub fn game(&self, reader: &LogReader) -> Result<GameLog, Problem> {
        let source = if self.is_object { Source::Object } else { Source::Row };
        match self.is_object || self.fields.len() > 0 {
            true => self.read_fields(|fields| reader.read_fields(fields, source)),
            false => self.read_text(|text| reader.read(text)),
        }
    }

    /// Its one move.
    pub fn written(&self) -> Option<Written> {
        self.look(|fields| self.request.columns.written(fields))
    }

    /// Reads its whole text.
    fn read_text<T>(&self, read: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, Problem> {
        self.check_fault()?;
        read(&self.text).map_err(|it| self.blame(Problem::reading(&self.text, self.encoding, &it)))
    }

    /// Reads its fields, and puts a fault at its place in the record.
    pub fn read_fields<T>(
        &self,
        read: impl FnOnce(Named) -> Result<T, Fault>,
    ) -> Result<T, Problem> {
        self.check_fault()?;
        let values = self.fields.values();
        read(Named { names: &self.names, values: &values }).map_err(|fault| {
            let mut errors = values.iter().map(|value| fault.locate(value)).enumerate();
            let Some((at, error)) = errors.find(|(_, error)| error.location().is_some()) else {
                return self.blame(crate::ParseError::from(fault.cause).into());
            };
            let before = &self.text[..self.fields.start(at)];
            self.blame(Problem::reading(values[at], self.encoding, &error).after(before))
        })
    }

    /// Looks at its fields, even if they cannot be trusted.
    pub fn look<T>(&self, look: impl FnOnce(Named) -> T) -> T {
        look(Named { names: &self.names, values: &self.fields.values() })
    }

    /// For a record that is no table's row: if it is an object, its values become its fields.
    pub fn split_object(&mut self) {
        self.fields.clear();
        self.names.clear();
        (self.is_object, self.layout) = (false, Layout::default());
        if self.text.len() > WINDOW
            && (self.request.needs_fields() || self.text.starts_with(['{', '(']))
        {
            self.fault = Some(Problem::new(TOO_LONG));
        } else if literal::starts_object(literal::without_assignment(&self.text)) {
            match self.fields.split_object(&self.text) {
                Ok(keys) => {
                    (self.names, self.is_object) = (keys, true);
                    self.find_layout(Source::Object);
                }
                Err(error) if self.request.needs_fields() => {
                    self.fault.get_or_insert(Problem::reading(&self.text, self.encoding, &error));
                }
                // The parser also takes a side, rules or prose round an object.
                Err(_) => {}
            }
        }
    }

    /// Finds the fields of its position. Where a game starts is for the reader of logs to say.
    pub fn find_layout(&mut self, source: Source) {
        let Request { parser, columns, .. } = &self.request;
        if !self.request.wants_games() {
            let chosen = columns.chosen(&self.names, !self.request.wants_positions());
            self.layout = self.look(|fields| Layout::find(fields, source, &chosen, parser));
        }
    }

    fn check_fault(&self) -> Result<(), Problem> {
        self.fault.clone().map_or(Ok(()), |fault| Err(self.blame(fault)))
    }

    /// A whole array may be on one line, so an element is named by its number.
    fn blame(&self, problem: Problem) -> Problem {
        let Some(number) = self.element else { return problem };
        Problem { cause: format!("element {number}: {}", problem.cause), place: None, ..problem }
    }
}
