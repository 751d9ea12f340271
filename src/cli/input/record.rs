//! One line, row, grid, element or recorded game, and what it holds.

use super::{Problem, Request, fields::Field, problem::with_hint};
use crate::{
    Board, Setup,
    log::{self, GameLog},
    notation::{
        Fault, Key,
        literal::{self, Node, Value},
        named::{Layout, Named, Source},
    },
};

#[derive(Default)]
pub struct Record {
    pub request: Request,
    /// The line that it starts on.
    pub line: usize,
    /// Its number in an array, from 1.
    pub element: Option<usize>,
    /// As it is written.
    pub text: String,
    /// `None` if it is neither a row nor an object, and so has no fields.
    pub source: Option<Source>,
    pub fields: Vec<Field>,
    /// The table's header, or the object's keys.
    pub names: Vec<String>,
    /// If this has no position, the whole text is one.
    pub layout: Layout,
    /// Why nothing in it can be trusted.
    pub fault: Option<Problem>,
}

impl Record {
    pub fn board(&self) -> Result<Board, Problem> {
        let parser = &self.request.reader.parser;
        if self.source.is_none() && self.fault.is_none() && log::is_record(&self.text) {
            return Ok(log::read_position(&self.text, parser)?);
        }
        parser.check(self.setup()?).map_err(|error| self.blame(error.into()))
    }

    /// The position as it is stated.
    pub fn setup(&self) -> Result<Setup, Problem> {
        let (parser, columns) = (&self.request.reader.parser, &self.request.reader.columns);
        if self.layout.has_position() || self.fault.is_some() {
            return self.read(|fields| self.layout.read(fields.values, parser));
        }
        let problem = match (columns.given(Key::Position), self.source) {
            (Some(place), _) => return self.read(|_| Err(place.lack().into())),
            (None, Some(Source::Object)) => {
                Problem::new("expected a \"board\" or \"position\" key")
                    .hinting("name another with --columns position=KEY")
            }
            _ => match parser.read(&self.text) {
                Ok(setup) => return Ok(setup),
                Err(error) => with_hint(error.into(), &self.text, parser),
            },
        };
        Err(self.blame(problem))
    }

    /// As much of a game as it holds.
    pub fn game(&self) -> Result<GameLog, Problem> {
        self.read(|fields| match self.source {
            Some(source) => self.request.reader.read_fields(fields, source),
            None => self.request.reader.read_text(&self.text),
        })
    }

    /// Reads it, and puts a fault at its place.
    pub fn read<T>(&self, read: impl FnOnce(Named) -> Result<T, Fault>) -> Result<T, Problem> {
        let result = match &self.fault {
            Some(fault) => Err(fault.clone()),
            None => self.look(read).map_err(|fault| fault.locate(&self.text).into()),
        };
        result.map_err(|problem| self.blame(problem))
    }

    /// Looks at its fields, even if they cannot be trusted.
    pub fn look<T>(&self, look: impl FnOnce(Named) -> T) -> T {
        let values = Vec::from_iter(self.fields.iter().map(|field| field.value(&self.text)));
        look(Named { names: &self.names, values: &values })
    }

    /// For a record that is no table's row: if it is an object, its values become its fields.
    pub fn split_object(&mut self) {
        (self.source, self.fields, self.names, self.layout) = Default::default();
        match literal::object(&self.text) {
            Some(Ok(Node { value: Value::Object(entries), .. })) => {
                for (name, node) in entries {
                    let start = node.source.as_ptr().addr() - self.text.as_ptr().addr();
                    self.fields.push(Field::new(node.field(), start, &self.text));
                    self.names.push(name.into_owned());
                }
                self.find_layout(Source::Object);
            }
            Some(Err(fault)) if self.request.needs_fields() => {
                self.fault.get_or_insert(fault.locate(&self.text).into());
            }
            // The parser also takes a side, rules or prose round an object.
            _ => {}
        }
    }

    /// Finds the fields of its position. Where a game starts is for the reader of logs to say.
    pub fn find_layout(&mut self, source: Source) {
        let Request { wanted, reader, .. } = &self.request;
        self.source = Some(source);
        if *wanted != Key::Moves {
            let chosen = reader.columns.chosen(&self.names, *wanted == Key::Move);
            self.layout = self.look(|fields| Layout::find(fields, source, &chosen, &reader.parser));
        }
    }

    /// A whole array may be on one line, so an element is named by its number.
    fn blame(&self, problem: Problem) -> Problem {
        let Some(number) = self.element else { return problem };
        Problem { cause: format!("element {number}: {}", problem.cause), place: None, ..problem }
    }
}
