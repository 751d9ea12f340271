//! The one reader of streams: lines, tables, drawn grids and arrays, as records with fields.
//!
//! Bytes become [`Text`], `detect` tells what kind of stream that is, and the module for that kind
//! cuts it into [`Record`]s. `docs/positions.md` has the rules.

mod columns;
mod detect;
mod fields;
mod grids;
mod lines;
mod list;
mod problem;
mod record;
mod roles;
mod shapes;
mod table;
mod text;

use clap::ValueEnum;
use noughts::{Parser, Position};

use crate::exit::Failure;
use detect::Detected;
use grids::Grids;
use list::{Array, List};
pub use problem::{Problem, quoted};
pub use record::Record;
pub use roles::{Columns, Place, Role};
use table::Table;
pub use text::Text;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    Lines,
    Table,
    Grids,
}

/// What a command wants from a stream, and what its flags say about it.
pub struct Request {
    pub parser: Parser,
    pub kind: Option<Kind>,
    pub columns: Columns,
    /// `Position` for positions alone, `Move` for positions with a move each, or `Moves` for games.
    pub wanted: Role,
}

impl Request {
    fn needs_fields(&self) -> bool {
        self.wanted != Role::Position || !self.columns.0.is_empty()
    }

    fn must_be_table(&self) -> bool {
        self.kind == Some(Kind::Table) || self.wanted == Role::Move || !self.columns.0.is_empty()
    }
}

enum Layout {
    Lines { has_columns: bool },
    Table(Box<Table>),
    Grids(Grids),
}

pub struct Records {
    text: Text,
    request: Request,
    layout: Layout,
    /// The array that is being read, which stands where a line or a grid would.
    list: Option<List>,
    /// Objects are split into fields only if something needs those.
    splits_objects: bool,
    record: Record,
    /// The first record is read ahead, for its keys.
    is_read_ahead: bool,
    is_empty: bool,
}

impl Records {
    pub fn new(mut text: Text, request: Request) -> Result<Self, Failure> {
        let starts_from_position = request.columns.place(Role::Position).is_some();
        let mut record =
            Record { parser: request.parser, starts_from_position, ..Record::default() };
        let layout = match detect::detect(&mut text, &request)? {
            Detected::Lines { has_columns } => Layout::Lines { has_columns },
            Detected::Table(header) => {
                Layout::Table(Box::new(Table::new(header, &mut text, &request, &mut record)?))
            }
            Detected::Grids => Layout::Grids(Grids::default()),
        };
        let mut records = Self {
            text,
            request,
            layout,
            list: None,
            splits_objects: true,
            record,
            is_read_ahead: true,
            is_empty: false,
        };
        records.is_empty = !records.read()?;
        let Self { request, record, .. } = &records;
        records.splits_objects = request.needs_fields()
            || (record.has_position_columns() && request.parser.read(&record.text).is_err());
        if !records.splits_objects && !matches!(records.layout, Layout::Table(_)) {
            records.record.columns.clear();
        }
        Ok(records)
    }

    /// Each record is lent, so that its buffers serve the next.
    pub fn next(&mut self) -> Result<Option<&Record>, Failure> {
        let has_record =
            if std::mem::take(&mut self.is_read_ahead) { !self.is_empty } else { self.read()? };
        Ok(has_record.then_some(&self.record))
    }

    /// Takes the lines that come next, as far as they have arrived and [`Parser::parse_plain`] reads them.
    pub fn take_plain_lines(&mut self, mut take: impl FnMut(Position)) {
        if !matches!(self.layout, Layout::Lines { .. }) || self.list.is_some() || self.is_read_ahead
        {
            return;
        }
        let (parser, all) = (self.request.parser, self.text.rest().as_bytes());
        let mut rest = all;
        while let Some(length) =
            [13, 9, 11].into_iter().find(|&length| rest.get(length) == Some(&b'\n'))
            && let Some(position) = parser.parse_plain(&rest[..length])
        {
            take(position);
            rest = &rest[length + 1..];
        }
        self.text.consume(all.len() - rest.len());
    }

    /// Where the records keep a role. The error is the one for the whole file.
    pub fn find(&self, role: Role) -> Result<Place, Failure> {
        let names = &self.record.names;
        let place = match self.request.columns.place(role) {
            Some(place) => return self.find_place(place.clone()),
            None if role == Role::Position => {
                let has_position =
                    !matches!(self.layout, Layout::Table(_)) || self.record.has_position_columns();
                has_position.then_some(Place::Numbers(0..0))
            }
            None => {
                let own_name = names.iter().find(|name| name.eq_ignore_ascii_case(&role.name()));
                own_name
                    .or(names.iter().find(|name| Role::named(name) == Some(role)))
                    .cloned()
                    .map(Place::Name)
            }
        };
        let name = role.name();
        let wanted = match role {
            Role::Position => {
                "no `position` or `board` column, and not exactly one column for each cell"
                    .to_owned()
            }
            _ => format!("no `{name}` column"),
        };
        place.ok_or_else(|| {
            self.lacks(&wanted, &format!("; say where it is with --columns {name}=WHERE"))
        })
    }

    /// A column by its header, its key or its number from 1.
    pub fn find_named(&self, name: &str) -> Result<Place, Failure> {
        self.find_place(Place::new(name))
    }

    fn find_place(&self, place: Place) -> Result<Place, Failure> {
        let names = &self.record.names;
        match place.among(names) {
            Some(columns)
                if columns.end <= names.len()
                    || (names.is_empty() && matches!(self.layout, Layout::Table(_))) =>
            {
                Ok(place)
            }
            _ if self.is_empty && names.is_empty() => Ok(place),
            _ => Err(self.lacks(&format!("no column {place}"), "")),
        }
    }

    fn lacks(&self, what: &str, advice: &str) -> Failure {
        let names = &self.record.names;
        let listed = Vec::from_iter(names.iter().take(100).map(|name| quoted(name))).join(", ");
        let columns = if names.is_empty() {
            "it has no header".to_owned()
        } else {
            format!("its columns are {listed}")
        };
        Failure::file("read", &self.text.path, format_args!("it has {what} ({columns}){advice}"))
    }

    /// Reads the next record, and says whether there was one.
    fn read(&mut self) -> Result<bool, Failure> {
        let Self { text, request, layout, list, record, .. } = self;
        loop {
            (record.line, record.element, record.fault) = (text.line, None, None);
            if let Layout::Table(table) = layout {
                return table.read(text, record);
            }
            if let Some(open) = list {
                if open.read(text, record)? {
                    break;
                }
                *list = None;
                continue;
            }
            if text.peek(&mut 0)?.is_none() {
                return Ok(false);
            }
            let array = if request.kind.is_none() {
                list::classify(text, 0, request)?
            } else {
                Array::Single
            };
            if !matches!(array, Array::Single) {
                *list = List::open(text);
            }
            let has_record = match (array, &mut *layout) {
                (Array::List, _) => false,
                (Array::Either, _) => list::refuse(list.take(), text, record)?,
                (_, Layout::Grids(grids)) => grids.read(text, record)?,
                (_, layout) => lines::read(
                    text,
                    matches!(layout, Layout::Lines { has_columns: true }),
                    record,
                )?,
            };
            if has_record {
                break;
            }
        }
        if self.splits_objects {
            self.record.split(&self.request);
        }
        Ok(true)
    }
}
