//! A log in which each record has a position, and the move that was made in it.

use super::{Columns, Problem, ReadError, Record, Records, Request, Text, Wanted, Written};
use crate::{Board, CellStyle, Parser, log::columns::Place, notation::Cause};

pub struct Answer {
    pub board: Board,
    pub written: Written,
    /// Who gave it, if a column was named for that.
    pub name: Option<String>,
    /// It has as many X as O, and nothing in the record says whose move it is.
    pub lacks_side: bool,
}

/// Each answer comes with the line that it starts on.
pub struct Answers {
    records: Records,
    by: Option<Place>,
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
        let request = Request { wanted: Wanted::Answers, parser, kind: None, columns };
        let (records, by) = (Records::new(text, request)?, by.map(|by| Place(by.into())));
        records.require_given()?;
        if records.first_with_fields().is_some_and(|first| first.written().is_none()) {
            return Err(records.lacks("no `move` column", Some("move")));
        }
        records.require_position()?;
        by.iter().try_for_each(|by| records.require(by))?;
        Ok(Self { records, by, cells })
    }

    pub fn has_rows_and_columns(&self) -> bool {
        let written = self.records.first_with_fields().and_then(Record::written);
        matches!(written, Some(Written::RowAndColumn(..)))
    }
}

impl Iterator for Answers {
    type Item = Result<(usize, Result<Answer, Problem>), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let answer_in = |record: &Record| {
            let board = record.board()?;
            let lacks_side = board.ply().is_multiple_of(2) && record.setup()?.turn.is_none();
            record.read_fields(|fields| {
                self.cells.check(board)?;
                let written = record.written().ok_or(Cause::Says("this has no `move`"))?;
                let name = self.by.as_ref().map(|by| by.name_in(fields)).transpose()?;
                Ok(Answer { board, written, name, lacks_side })
            })
        };
        Some(self.records.next().transpose()?.map(|record| (record.line, answer_in(record))))
    }
}
