//! The one reader of streams: lines, tables, drawn grids and arrays, as records with fields.
//!
//! Bytes become [`Text`]. `detect` tells what kind of stream that is, and `lines`, `table`, `grids` or
//! `list` cuts it into [`Record`]s. `docs/positions.md` has the rules.
//!
//! This serves the `noughts` command. It is not public API, and may change in any release.

#![allow(missing_debug_implementations, reason = "not public API")]
#![allow(clippy::should_implement_trait, reason = "records are lent, so `next` is no iterator's")]

mod detect;
mod fields;
mod grids;
mod header;
mod lines;
mod list;
pub mod logs;
mod problem;
mod record;
mod roles;
mod shapes;
mod stencil;
mod table;
mod text;

use crate::Parser;
use clap::ValueEnum;

pub use crate::notation::log::Role;
use detect::Layout;
use list::{Array, List};
pub use problem::{Problem, ReadError, quoted};
pub use record::Record;
pub use roles::{Columns, Place};
use stencil::Stencil;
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
        self.wanted != Role::Position || !self.columns.is_empty()
    }

    /// Whether a line with no columns or keys cannot be what is wanted.
    fn needs_table(&self) -> bool {
        self.kind == Some(Kind::Table) || self.wanted == Role::Move || !self.columns.is_empty()
    }
}

pub struct Records {
    text: Text,
    request: Request,
    layout: Layout,
    /// The array that is being read, which stands where a line or a grid would.
    list: Option<List>,
    record: Record,
    /// The first record is read ahead, for its keys. Until it is asked for, this says if there was one.
    has_first: Option<bool>,
    stencil: Option<Box<Stencil>>,
    /// How many records the general reader has read.
    read_in_full: usize,
}

impl Records {
    pub fn new(mut text: Text, request: Request) -> Result<Self, ReadError> {
        let mut record = Record::new(&request);
        let mut layout = detect::layout(&mut text, &request)?;
        if let Layout::Table(table) = &mut layout {
            table.find_columns(&mut text, &request, &mut record)?;
        }
        let mut records = Self {
            text,
            request,
            layout,
            list: None,
            record,
            has_first: None,
            stencil: None,
            read_in_full: 0,
        };
        records.has_first = Some(records.read()?);
        Ok(records)
    }

    /// Each record is lent, so that its buffers serve the next.
    pub fn next(&mut self) -> Result<Option<&Record>, ReadError> {
        let has_record = self.has_first.take().map_or_else(|| self.read(), Ok)?;
        Ok(has_record.then_some(&self.record))
    }

    /// The next record, if all of it has come already. This never waits, so a caller can gather a
    /// batch without keeping an answer from a program that asks one question at a time.
    pub fn next_if_arrived(&mut self) -> Option<&Record> {
        self.text.may_wait = false;
        let has_record = self.next().is_ok_and(|record| record.is_some());
        self.text.may_wait = true;
        has_record.then_some(&self.record)
    }

    /// Reads the next record, and says whether there was one.
    fn read(&mut self) -> Result<bool, ReadError> {
        while self.list.is_some() || self.text.peek(0)?.is_some() {
            self.record.begin(&self.text);
            if self.read_or_skip()? {
                if !matches!(self.layout, Layout::Table(_)) {
                    self.record.split(&self.request);
                }
                if self.request.wanted == Role::Position {
                    self.renew_stencil();
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Consumes a record, or something that is none, such as a comment. Says whether it was a record.
    fn read_or_skip(&mut self) -> Result<bool, ReadError> {
        let Self { text, request, layout, list, record, .. } = self;
        if let Some(open) = list {
            let has_element = open.read(text, record)?;
            list.take_if(|open| open.has_ended);
            return Ok(has_element);
        }
        if !matches!(layout, Layout::Table(_)) {
            match list::classify(text, 0, request)? {
                Array::Single => {}
                Array::Either => record.fault = Some(Problem::new(list::EITHER).advising("size")),
                Array::List(found) => {
                    *list = Some(found.open(text));
                    return Ok(false);
                }
            }
        }
        match layout {
            Layout::Lines(lines) => lines.read(text, record),
            Layout::Table(table) => table.read(text, record),
            Layout::Grids(grids) => grids.read(text, record),
        }
    }
}
