//! A stream as records, whatever its kind.

use std::mem;

use super::{
    ReadError, Record, Request, Text,
    detect::{self, Layout},
    lines, quoted,
    stencil::Stencil,
};
use crate::{Position, log::columns::Place, notation::Key};

/// The general reader reads at most this many records before the stencil is cut anew.
const MAX_PATIENCE: usize = 256;

pub struct Records {
    text: Text,
    layout: Layout,
    /// It is lent, so that its buffers serve the next.
    record: Record,
    /// The record has been read, but not taken. The first is, for its columns.
    is_ahead: bool,
    stencil: Option<Box<Stencil>>,
    /// How many records the general reader has read.
    read_in_full: usize,
}

impl Records {
    pub fn new(text: Text, request: Request) -> Result<Self, ReadError> {
        let (layout, record) = (Layout::Unknown, Record::new(request));
        let mut records =
            Self { text, layout, record, is_ahead: false, stencil: None, read_in_full: 0 };
        records.is_ahead = records.read()?;
        if records.text.is_file {
            records.check_for_one_board()?;
        }
        Ok(records)
    }

    pub fn next(&mut self) -> Result<Option<&Record>, ReadError> {
        self.next_if(|_| true)
    }

    /// Takes the next record only if it passes the test.
    pub fn next_if(
        &mut self,
        test: impl FnOnce(&Record) -> bool,
    ) -> Result<Option<&Record>, ReadError> {
        if !mem::take(&mut self.is_ahead) && !self.read()? {
            return Ok(None);
        }
        self.is_ahead = !test(&self.record);
        Ok((!self.is_ahead).then_some(&self.record))
    }

    /// Whether the next record can be read without waiting for a program that waits for an answer.
    pub fn has_arrived(&self) -> bool {
        let is_by_lines = matches!(self.layout, Layout::Lines(_) | Layout::Table(_));
        self.text.is_file || (is_by_lines && lines::has_content(self.text.rest()))
    }

    /// Gives `take` the positions that come next, each with its line, for as long as they have
    /// arrived, they fit the stencil, and it says to go on.
    pub fn take_plain(&mut self, take: impl FnMut(Position, usize) -> bool) {
        if let Some(stencil) = self.stencil.as_deref().filter(|_| !self.is_ahead) {
            stencil.read_lines(&mut self.text, take);
        }
    }

    /// Reads the next record, and says whether there was one.
    fn read(&mut self) -> Result<bool, ReadError> {
        let Self { text, layout, record, .. } = self;
        while matches!(layout, Layout::Array(_)) || text.peek(0).is_some() {
            record.begin(text);
            let is_record = match layout {
                Layout::Unknown => {
                    let found = detect::layout(text, record);
                    *layout = found.map_err(|cause| ReadError::new(&text.path, cause))?;
                    continue;
                }
                Layout::Lines(lines) => lines.read(text, record),
                Layout::Table(table) => table.read(text, record),
                Layout::Grids(grids) => grids.read(text, record),
                Layout::Recorded(games) => games.read(text, record),
                Layout::Array(list) => list.read(text, record),
            };
            if matches!(layout, Layout::Array(list) if list.has_ended) {
                *layout = Layout::Unknown;
            }
            text.check()?;
            if is_record {
                if !matches!(layout, Layout::Table(_)) {
                    record.split_object();
                }
                self.renew_stencil();
                return Ok(true);
            }
        }
        text.check()?;
        // Answers to a pipe cannot wait for this.
        self.check_for_one_board().map(|()| false)
    }

    fn check_for_one_board(&self) -> Result<(), ReadError> {
        let request = &self.record.request;
        if matches!(self.layout, Layout::Lines(_)) && lines::are_one_board(&self.text.top, request)
        {
            let cause =
                "its lines could be boards, or the rows of one board; say which with --size";
            return Err(ReadError::new(&self.text.path, cause));
        }
        Ok(())
    }

    /// Now and then, cuts a stencil from the record that the general reader has just read.
    fn renew_stencil(&mut self) {
        self.read_in_full += 1;
        let is_due =
            self.read_in_full.is_power_of_two() || self.read_in_full.is_multiple_of(MAX_PATIENCE);
        let stencil = match &self.layout {
            _ if !is_due || !self.record.request.wants_positions() => return,
            Layout::Lines(_) => Stencil::cut(&self.record, None),
            Layout::Table(table) if self.record.line > table.header.line => {
                Stencil::cut(&self.record, Some(table))
            }
            _ => None,
        };
        self.stencil = stencil.map(Box::new).or(self.stencil.take());
    }

    /// The first record, if it has fields. What it lacks, the whole file is taken to lack.
    pub fn first_with_fields(&self) -> Option<&Record> {
        let is_object = self.is_ahead && self.record.is_object;
        (is_object || matches!(self.layout, Layout::Table(_))).then_some(&self.record)
    }

    pub fn require_position(&self) -> Result<(), ReadError> {
        if let Some(place) = self.record.request.columns.given(Key::Position) {
            return self.require(place);
        }
        if matches!(self.layout, Layout::Table(_)) && !self.record.layout.has_position() {
            let what = "no `position` or `board` column, and not exactly one column for each cell";
            return Err(self.lacks(what, Some("position")));
        }
        Ok(())
    }

    /// Requires every column that `--columns` names.
    pub fn require_given(&self) -> Result<(), ReadError> {
        let places = self.record.request.columns.0.iter().map(|(_, place)| place);
        places.filter(|place| !place.0.is_empty()).try_for_each(|place| self.require(place))
    }

    pub fn require(&self, place: &Place) -> Result<(), ReadError> {
        let Some(Record { names, .. }) = self.first_with_fields() else { return Ok(()) };
        match place.among(names) {
            Some(columns) if names.is_empty() || columns.end <= names.len() => Ok(()),
            _ => Err(self.lacks(&format!("no column {}", quoted(&place.0)), None)),
        }
    }

    /// The one error for a file without some column. `role` is how `--columns` can name it.
    pub fn lacks(&self, what: &str, role: Option<&str>) -> ReadError {
        let names = Vec::from_iter(self.record.names.iter().take(100).map(|name| quoted(name)));
        let columns = match names.is_empty() {
            true => "it has no header".to_owned(),
            false => format!("its columns are {}", names.join(", ")),
        };
        let advice = role.map(|role| format!("; say where it is with --columns {role}=WHERE"));
        let cause = format!("it has {what} ({columns}){}", advice.unwrap_or_default());
        ReadError::new(&self.text.path, cause)
    }
}
