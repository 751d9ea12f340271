//! Games as they were written down. A record is a whole game, or one move of a game.

use std::{fmt, rc::Rc};

use noughts::{
    Board, Cell, IllegalMove, IllegalReply, ReplyReader, Side,
    explain::{Attempt, Review},
    records::{Problem, Records},
};

use super::layout::Layout;
use crate::exit::Failure;

/// The games of an input, one at a time.
pub struct Games {
    records: Records,
    layout: Layout,
    /// The game whose last move may be still to come.
    open: Option<Game>,
}

impl Games {
    pub fn new(records: Records, layout: Layout) -> Self {
        Self { records, layout, open: None }
    }

    pub fn next(&mut self) -> Result<Option<Game>, Failure> {
        while let Some(record) = self.records.next()? {
            let game = self.layout.game_in(record);
            match &mut self.open {
                _ if self.layout.has_whole_games() => return Ok(Some(game)),
                // A row too broken to name its game is most likely part of this one.
                Some(open) if open.id == game.id || game.id.is_none() => open.extend(game),
                Some(_) => return Ok(self.open.replace(game)),
                None => self.open = Some(game),
            }
        }
        Ok(self.open.take())
    }
}

pub struct Game {
    /// The line that it starts on, if it came in a stream.
    pub line: Option<usize>,
    /// Its `game` field, if the input has one.
    pub id: Option<String>,
    /// The first position and the replies, or why they cannot be had.
    pub play: Result<(Board, Vec<Reply>), Problem>,
}

impl Game {
    /// A bad record spoils its whole game, since the later moves would go to the wrong side.
    fn extend(&mut self, next: Self) {
        match (&mut self.play, next.play) {
            (Ok((_, replies)), Ok((_, more))) => replies.extend(more),
            (Ok(_), Err(problem)) => (self.line, self.play) = (next.line, Err(problem)),
            (Err(_), _) => {}
        }
    }
}

pub struct Reply {
    pub text: Written,
    /// Whose move the record says that it is.
    pub side: Option<Side>,
    /// The record's `--by` fields: one for both sides, or X's and O's.
    pub players: Rc<[String]>,
}

pub enum Written {
    Move(String),
    RowAndColumn(String, String),
}

impl Reply {
    pub fn read(&self, reader: &ReplyReader, board: Board) -> Result<Cell, IllegalReply> {
        match &self.text {
            Written::Move(text) => reader.read(text, board),
            Written::RowAndColumn(row, column) => reader.read_pair(row, column, board),
        }
    }

    pub fn player(&self, side: Side) -> Option<&String> {
        if side == Side::X { self.players.first() } else { self.players.last() }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.text {
            Written::Move(text) => f.write_str(text),
            Written::RowAndColumn(row, column) => write!(f, "{row},{column}"),
        }
    }
}

/// Checks that the review gave each reply to the side that the records give it to.
pub fn check_turns(replies: &[Reply], review: &Review) -> Result<(), Problem> {
    for (number, (reply, attempt)) in (1..).zip(replies.iter().zip(&review.attempts)) {
        let is_late =
            matches!(attempt, Attempt::Illegal(it) if it.cause == Some(IllegalMove::GameOver));
        let mover = attempt.side();
        if reply.side == Some(!mover) && !is_late {
            return Err(Problem::new(format_args!(
                "in this game, move {number} is given to {}, but {mover} is to move",
                !mover
            )));
        }
    }
    Ok(())
}
