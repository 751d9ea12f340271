//! A player's replies, and what is kept of them.

use std::fmt::Display;

use rustc_hash::FxHashMap;

use crate::{
    notation::{IllegalReply, ReplyReader},
    players::Reply,
    rules::{Board, Cell},
    solver::{Analysis, Evaluation},
};

impl Reply {
    pub(crate) fn from_reading(read: Result<Cell, IllegalReply>, text: impl Display) -> Self {
        match read {
            Ok(cell) | Err(IllegalReply::Taken(cell)) => Self::Move(cell),
            Err(_) => Self::Text(text.to_string()),
        }
    }

    /// Why this reply is illegal, given that it is.
    pub(super) fn fault(&self, board: Board, reader: &ReplyReader) -> IllegalReply {
        match self {
            &Self::Move(cell) if board.mark_at(cell).is_some() => IllegalReply::Taken(cell),
            Self::Move(_) => IllegalReply::OffBoard,
            Self::Text(text) => match reader.read(text, board) {
                Err(IllegalReply::OffBoard) => IllegalReply::OffBoard,
                _ => IllegalReply::Unreadable,
            },
        }
    }
}

pub type Answers = FxHashMap<Board, Tally>;

/// The replies to one position. They are counted, so that repeats take no memory.
#[derive(Clone, Debug)]
pub struct Tally {
    pub analysis: Analysis,
    /// Each legal move that was played and how often, in the order that they first came.
    pub moves: Vec<(Cell, usize)>,
    /// The first illegal reply, and how many there were.
    pub illegal: Option<(Reply, usize)>,
}

impl Tally {
    pub fn new(analysis: Analysis) -> Self {
        Self { analysis, moves: Vec::new(), illegal: None }
    }

    pub fn add(&mut self, reply: Reply) {
        match reply {
            Reply::Move(cell) if self.analysis.answer().board().legal_moves().contains(cell) => {
                match self.moves.iter_mut().find(|(played, _)| *played == cell) {
                    Some((_, times)) => *times += 1,
                    None => self.moves.push((cell, 1)),
                }
            }
            illegal => self.illegal.get_or_insert((illegal, 0)).1 += 1,
        }
    }

    pub fn replies(&self) -> usize {
        let illegal = self.illegal.as_ref().map_or(0, |&(_, times)| times);
        illegal + self.moves.iter().map(|&(_, times)| times).sum::<usize>()
    }

    /// The legal moves that were played, the worst first.
    pub fn worst_first(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.moves.iter().map(|&(cell, _)| cell).collect();
        cells.sort_by_key(|&cell| self.analysis.evaluation_of(cell).map(Evaluation::preference));
        cells
    }
}
