//! A log in which each record has a position, and the move that was made in it.

use super::{find_move, name};
use crate::{
    cli::input::{Columns, Place, Problem, ReadError, Record, Records, Request, Role, Text},
    notation::{CellStyle, Parser, log::Written},
    rules::Board,
};

pub struct Answer {
    pub board: Board,
    pub written: Written,
    /// Who gave it, if a column was named for that.
    pub name: Option<String>,
    /// It has as many X as O, and nothing in the record says whose move it is.
    pub lacks_side: bool,
}

pub struct Answers {
    records: Records,
    places: Places,
}

struct Places {
    written: Written<Place>,
    name: Option<Place>,
    cells: CellStyle,
}

impl Answers {
    /// `by` is the column that names the players.
    pub fn open(
        text: Text,
        parser: Parser,
        columns: Columns,
        by: Option<&str>,
        cells: CellStyle,
    ) -> Result<Self, ReadError> {
        let records =
            Records::new(text, Request { parser, kind: None, columns, wanted: Role::Move })?;
        let written = find_move(&records)?;
        records.require_position()?;
        let name = by.map(|by| records.find_named(by)).transpose()?;
        Ok(Self { records, places: Places { written, name, cells } })
    }

    pub fn has_rows_and_columns(&self) -> bool {
        self.places.written.is_row_and_column()
    }
}

/// Each answer comes with the line that it starts on.
impl Iterator for Answers {
    type Item = Result<(usize, Result<Answer, Problem>), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.records.next().transpose()?;
        Some(record.map(|record| (record.line(), self.places.answer_in(record))))
    }
}

impl Places {
    fn answer_in(&self, record: &Record) -> Result<Answer, Problem> {
        let board = record.board()?;
        self.cells.check(board)?;
        Ok(Answer {
            board,
            written: self.written.fetch(|place| record.field(place))?,
            name: self.name.as_ref().map(|place| name(record.field(place)?)).transpose()?,
            lacks_side: board.ply().is_multiple_of(2) && record.setup()?.turn.is_none(),
        })
    }
}
