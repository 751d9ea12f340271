//! A stream as records, whatever its kind.

use std::mem;

use super::{
    Problem, Record, Request, Text,
    detect::{self, Layout},
    lines, quoted,
    stencil::Stencil,
    text::WINDOW,
};
use crate::{
    ParseError, Position,
    cli::exit::Failure,
    log::moves::NO_MOVE,
    notation::{Key, named::Source},
};

/// The general reader reads at most this many records before the stencil is cut anew.
const MAX_PATIENCE: usize = 256;

pub struct Records {
    text: Text,
    layout: Layout,
    /// The latest. It is lent, so that its buffers serve the next.
    pub record: Record,
    /// The record has been read, but not taken. The first is, for its columns.
    is_ahead: bool,
    /// The record outran the window, and its rest is still to be skipped.
    is_cut: bool,
    stencil: Option<Box<Stencil>>,
    /// How many records the general reader has read.
    read_in_full: usize,
}

impl Records {
    pub fn new(text: Text, request: Request) -> Result<Self, Failure> {
        let (layout, record) = (Layout::Unknown, Record { request, ..Record::default() });
        let (is_ahead, is_cut, stencil, read_in_full) = Default::default();
        let mut records = Self { text, layout, record, is_ahead, is_cut, stencil, read_in_full };
        records.is_ahead = records.read()?;
        if records.text.is_file {
            records.check_for_one_board()?;
        }
        if records.record.source.is_some() {
            records.check_columns()?;
        }
        Ok(records)
    }

    /// The next record, if it passes the test. Otherwise it stays the next.
    pub fn next_if(&mut self, test: impl Fn(&Record) -> bool) -> Result<Option<&Record>, Failure> {
        if !mem::take(&mut self.is_ahead) && !self.read()? {
            return Ok(None);
        }
        self.is_ahead = !test(&self.record);
        Ok((!self.is_ahead).then_some(&self.record))
    }

    pub fn next(&mut self) -> Result<Option<&Record>, Failure> {
        self.next_if(|_| true)
    }

    /// Whether the next record can be read without waiting for a program that waits for an answer.
    pub fn has_arrived(&self) -> bool {
        let is_by_lines = matches!(self.layout, Layout::Lines { .. } | Layout::Table(_));
        self.text.is_file || (is_by_lines && lines::has_content(self.text.rest()))
    }

    /// Gives `take` the positions that come next, each with its line, for as long as they have
    /// arrived, they fit the stencil, and it says to go on.
    pub fn take_plain(&mut self, take: impl FnMut(Position, usize) -> bool) {
        if let Some(stencil) = self.stencil.as_deref().filter(|_| !self.is_ahead && !self.is_cut) {
            stencil.read_lines(&mut self.text, take);
        }
    }

    /// Reads the next record, and says whether there was one.
    fn read(&mut self) -> Result<bool, Failure> {
        let Self { text, layout, record, is_cut, .. } = self;
        while layout.is_within_array() || text.peek(0).is_some() {
            if matches!(layout, Layout::Unknown | Layout::Array(_)) && !layout.is_within_array() {
                *layout = detect::layout(text, record).map_err(|cause| text.failure(cause))?;
            }
            record.text.clear();
            (record.line, record.element, record.fault) = (text.line, None, None);
            let is_record = layout.read(text, record);
            let is_rest = mem::replace(is_cut, record.text.trim_end_matches('\n').len() > WINDOW);
            if *is_cut {
                let cause =
                    "this is over the limit of 1 MiB for a record, and 64 KiB for a position";
                record.fault = Some(Problem::new(cause));
            }
            if is_record && !is_rest && text.error.is_none() {
                if !matches!(layout, Layout::Table(_)) {
                    record.split_object();
                }
                self.renew_stencil();
                return Ok(true);
            }
        }
        match &self.text.error {
            Some(error) => Err(self.text.failure(error)),
            // The answers to a pipe cannot wait for this check.
            None => self.check_for_one_board().map(|()| false),
        }
    }

    /// Now and then, cuts a stencil from the record that the general reader has just read.
    fn renew_stencil(&mut self) {
        self.read_in_full += 1;
        let (count, record) = (self.read_in_full, &self.record);
        let is_due = count.is_power_of_two() || count.is_multiple_of(MAX_PATIENCE);
        let stencil = match &self.layout {
            _ if !is_due || record.request.wanted != Key::Position => return,
            Layout::Lines { .. } => Stencil::cut(record, None),
            Layout::Table(table) if record.line > table.header.line => {
                Stencil::cut(record, Some(table))
            }
            _ => None,
        };
        self.stencil = stencil.map(Box::new).or(self.stencil.take());
    }

    fn check_for_one_board(&self) -> Result<(), Failure> {
        let cause = "its lines could be boards, or the rows of one board; say which with --size";
        let is_in_doubt = matches!(self.layout, Layout::Lines { .. })
            && lines::are_one_board(&self.text.top, &self.record.request);
        if is_in_doubt { Err(self.text.failure(cause)) } else { Ok(()) }
    }

    /// What the first row or object lacks is the one error for the whole file.
    fn check_columns(&self) -> Result<(), Failure> {
        let Record { names, layout, source, .. } = &self.record;
        let Request { wanted, reader, .. } = &self.record.request;
        let list = self.record.look(|fields| reader.columns.list(fields).map(|it| it.concat()));
        let list = list.filter(|_| *wanted == Key::Moves);
        // What a game lacks may be in the objects that it lists.
        let is_nested = list.as_ref().is_some_and(|list| list.contains('{'));
        for place in reader.columns.places().chain(&reader.by).filter(|_| !is_nested) {
            if place.among(names).is_none_or(|it| it.end > names.len() && !names.is_empty()) {
                return Err(self.lacks(&format!("no column {}", quoted(&place.0)), ""));
            }
        }
        let role = if *wanted == Key::Moves { "moves" } else { "move" };
        match self.record.look(|fields| reader.written(fields)) {
            Err(_) if *wanted == Key::Position || list.is_some() => {}
            Err(NO_MOVE) => return Err(self.lacks(&format!("no `{role}` column"), role)),
            Err(cause) => return Err(Failure::usage(ParseError::from(cause))),
            Ok(_) => {}
        }
        let is_lacking =
            *source == Some(Source::Row) && *wanted != Key::Moves && !layout.has_position();
        let what = "no `position` or `board` column, and not exactly one column for each cell";
        if is_lacking { Err(self.lacks(what, "position")) } else { Ok(()) }
    }

    /// `role` is how `--columns` can name what is lacking, if it can.
    fn lacks(&self, what: &str, role: &str) -> Failure {
        let names = Vec::from_iter(self.record.names.iter().take(100).map(|name| quoted(name)));
        let mut cause = match names.is_empty() {
            true => format!("it has {what} (it has no header)"),
            false => format!("it has {what} (its columns are {})", names.join(", ")),
        };
        if !role.is_empty() {
            cause += &format!("; say where it is with --columns {role}=WHERE");
        }
        self.text.failure(cause)
    }
}
