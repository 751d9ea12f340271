//! A log in which each record has a position, and the move that was made in it.

use super::{Problem, Record, Records, Request, Text};
use crate::{Board, cli::exit::Failure, log::LogReader, notation::Key};

pub struct Answer {
    pub board: Board,
    pub written: String,
    /// Who gave it, if a column was named for that.
    pub name: Option<String>,
    /// It has as many X as O, and nothing in the record says whose move it is.
    pub lacks_side: bool,
}

/// An answer, and the line that it starts on.
type Item = Result<(usize, Result<Answer, Problem>), Failure>;

pub fn answers(text: Text, reader: LogReader) -> Result<impl Iterator<Item = Item>, Failure> {
    let mut records = Records::new(text, Request { wanted: Key::Move, kind: None, reader })?;
    let numbered = |record: &Record| (record.line, answer_in(record));
    Ok(std::iter::from_fn(move || Some(records.next().transpose()?.map(numbered))))
}

fn answer_in(record: &Record) -> Result<Answer, Problem> {
    let (board, reader) = (record.board()?, &record.request.reader);
    let lacks_side = board.ply().is_multiple_of(2) && record.setup()?.turn.is_none();
    let answer = record.read(|fields| {
        reader.replies.cells().check(board)?;
        let name = reader.names(fields)?.first().cloned();
        Ok(Answer { board, written: reader.written(fields)?, name, lacks_side })
    })?;
    let too_late = || Problem::new("the game is already over, so there is no move to grade");
    if board.is_over() { Err(too_late()) } else { Ok(answer) }
}
