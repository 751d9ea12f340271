//! A whole game, move by move.

use std::fmt::Display;

use super::ExplainedMove;
use crate::{
    log::{GameLog, LogReader},
    notation::{CellStyle, IllegalReply, ParseError, Parser, ReplyReader},
    rules::{Board, Cell, IllegalMove, Side},
    solver::Solver,
};

/// A game with every move judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The position before the first move.
    pub start: Board,
    /// The position after the last move.
    pub end: Board,
    /// One for each move that was given, in order.
    pub attempts: Vec<Attempt>,
}

/// What a player did on its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// It moved.
    Legal(ExplainedMove),
    /// It named no legal move, and was still to move afterwards.
    Illegal(IllegalAttempt),
}

impl Attempt {
    /// The side that was to move.
    pub fn side(&self) -> Side {
        match self {
            Self::Legal(played) => played.board.turn(),
            Self::Illegal(attempt) => attempt.board.turn(),
        }
    }
}

/// A move that a review passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalAttempt {
    /// The position that it was tried in.
    pub board: Board,
    /// The move as it was written.
    pub reply: String,
    /// Why it cannot be played, or `None` if it is unreadable.
    pub cause: Option<IllegalMove>,
    /// Whether the position's moves are all proven, and differ in value.
    pub is_critical: bool,
}

impl Review {
    /// The legal moves, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &ExplainedMove> {
        self.attempts.iter().filter_map(|attempt| match attempt {
            Attempt::Legal(played) => Some(played),
            Attempt::Illegal(_) => None,
        })
    }
}

impl Solver {
    /// Judges the moves of a game. An illegal one is reported and passed over.
    ///
    /// Where positions are searched, the budget is for the whole game.
    pub fn review(&self, start: impl Into<Board>, moves: impl IntoIterator<Item = Cell>) -> Review {
        self.review_replies(start.into(), moves, |&cell, _| Ok(cell))
    }

    /// As [`review`](Self::review), for a list of moves such as `4,1,c3`. It fails if the list is
    /// no game, as [`LogReader::read`] tells, or if `style` does not fit the board.
    ///
    /// ```
    /// use noughts::{Board, CellStyle, Position, Solver};
    ///
    /// let review = Solver::new().review_written(Position::EMPTY.into(), "4,1,0,8", CellStyle::Index)?;
    /// assert_eq!(review.deciding_move().unwrap().cell.index(), 1);
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn review_written(
        &self,
        start: Board,
        moves: &str,
        style: CellStyle,
    ) -> Result<Review, ParseError> {
        let reader = LogReader::new(Parser::new(), ReplyReader::new(style));
        Ok(self.review_log(&reader.read_from(start, moves)?))
    }

    /// As [`review`](Self::review), for a game that a [`LogReader`] has read.
    pub fn review_log(&self, game: &GameLog) -> Review {
        self.review_replies(game.start, &game.moves, |logged, _| logged.cell)
    }

    /// As [`review`](Self::review), for replies of any kind. `read` finds the move in each.
    pub fn review_replies<R: Display>(
        &self,
        start: Board,
        replies: impl IntoIterator<Item = R>,
        read: impl Fn(&R, Board) -> Result<Cell, IllegalReply>,
    ) -> Review {
        let (mut board, mut boards, mut turns) = (start, vec![start], Vec::new());
        for reply in replies {
            let turn = legal_move(board, read(&reply, board));
            turns.push(turn.map_err(|cause| IllegalAttempt {
                board,
                reply: reply.to_string(),
                cause,
                is_critical: false,
            }));
            if let Ok(cell) = turn {
                board = board.after(cell);
                boards.push(board);
            }
        }

        let (inquiry, mut meter) = self.inquire();
        let cells = Vec::from_iter(turns.iter().flatten().copied());
        let analyses = inquiry.analyze_game(&boards, &cells, &mut meter);
        let mut moves = inquiry.explain_game(&analyses, &cells, &meter).into_iter();
        let judge = |turn: Result<Cell, IllegalAttempt>| match turn {
            Ok(_) => Attempt::Legal(moves.next().expect("each move is explained")),
            Err(attempt) => {
                let analysis = &analyses[attempt.board.ply() - start.ply()];
                let is_critical = analysis.unproven() == 0 && analysis.is_critical();
                Attempt::Illegal(IllegalAttempt { is_critical, ..attempt })
            }
        };
        Review { start, end: board, attempts: turns.into_iter().map(judge).collect() }
    }
}

/// The move that a reply makes, or the [cause](IllegalAttempt::cause) of its making none.
fn legal_move(
    board: Board,
    reply: Result<Cell, IllegalReply>,
) -> Result<Cell, Option<IllegalMove>> {
    match reply {
        _ if board.is_over() => Err(Some(IllegalMove::GameOver)),
        Ok(cell) | Err(IllegalReply::Taken(cell)) => board.play(cell).map(|_| cell).map_err(Some),
        Err(IllegalReply::OffBoard) => Err(Some(IllegalMove::OffBoard)),
        Err(IllegalReply::Unreadable) => Err(None),
    }
}
