//! A move explained to a beginner: what comes of it, and then what it does on the board.

use std::fmt;

use super::{
    ExplainedMove,
    deeds::{Deed, deeds},
    grammar::{Names, Number, count},
};
use crate::{
    notation::CellStyle,
    rules::{CellSet, Value},
};

/// Why to play a move, or why not, with no term that a beginner would have to look up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// One to three short sentences.
    pub text: String,
    /// The lines that the text speaks of, for a picture of the board to show.
    pub lines: Vec<CellSet>,
}

/// The words for a hint, with cells by name.
impl fmt::Display for ExplainedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.advice(CellStyle::Name).text)
    }
}

impl ExplainedMove {
    /// The words for a hint.
    ///
    /// ```
    /// use noughts::{CellStyle, Position, Solver};
    ///
    /// let hint = Solver::new().hint("X../.../...".parse::<Position>()?).unwrap();
    /// assert!(hint.to_string().starts_with("b2, the centre, keeps the draw: every other move loses."));
    /// assert_eq!(hint.advice(CellStyle::Name).lines.len(), 1);
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn advice(&self, style: CellStyle) -> Advice {
        let names = Names { board: self.board, style };
        let centre = if self.is_centre() { ", the centre," } else { "" };
        let mut text = format!("{}{centre} {}.", names.one(self.cell), self.outcome());
        let cause = self.cause(names);
        if let Some(cause) = &cause {
            text += &format!(" {}.", cause.words);
        }
        // Traps are what tells moves of one value apart, so an only move needs no word of them.
        if let Some(traps) = self.trap_clause().filter(|_| self.right_moves.len() > 1) {
            text += &format!(" After it, {traps}.");
        }
        Advice { text, lines: cause.map(|cause| cause.lines).unwrap_or_default() }
    }

    fn is_centre(&self) -> bool {
        let size = self.board.rules().size();
        size.area() % 2 == 1 && self.cell.index() == size.area() / 2
    }

    /// What comes of the move, such as `keeps the draw: every other move loses`.
    fn outcome(&self) -> String {
        let (mover, opponent) = (self.board.turn(), !self.board.turn());
        let others = self.board.legal_moves().len() - 1;
        match (self.evaluation.value(), self.evaluation.plies().map(|plies| plies as usize)) {
            (None, _) => "is a guess: the search cannot see how the game ends".to_owned(),
            (Some(Value::Win), Some(1)) => "wins at once".to_owned(),
            (Some(Value::Win), Some(plies)) if !self.board.rules().is_misere() => {
                let moves = count(plies / 2, "more move");
                format!("wins whatever {opponent} does: {mover} needs {moves} at most")
            }
            (Some(Value::Win), _) if self.board.rules().is_misere() => {
                format!("wins: {mover} can force {opponent} to complete a line")
            }
            (Some(Value::Win), _) => {
                format!("wins whatever {opponent} does, if {mover} makes no mistake")
            }
            (Some(Value::Loss), Some(1)) => "loses at once".to_owned(),
            (Some(Value::Loss), _) if self.before == Some(Value::Loss) && others > 0 => {
                format!("loses unless {opponent} makes a mistake, and so does every other move")
            }
            (Some(Value::Loss), _) => format!("loses unless {opponent} makes a mistake"),
            (Some(Value::Draw), _) => self.draw_among(others),
        }
    }

    /// As [`outcome`](Self::outcome), for a move that draws where there are so many `others`.
    fn draw_among(&self, others: usize) -> String {
        let losing = self.wrong_moves.len();
        if self.before == Some(Value::Win) {
            "only draws, where another move wins".to_owned()
        } else if others == 0 {
            "fills the board, and draws".to_owned()
        } else if losing == others {
            "keeps the draw: every other move loses".to_owned()
        } else if losing > 0 {
            let verb = Number::of(losing).choose("loses", "lose");
            format!("keeps the draw, while {} {verb}", count(losing, "other move"))
        } else if self.right_moves.len() > others {
            "draws, and so does every other move".to_owned()
        } else {
            format!("is safe: after it, {} cannot force a win", !self.board.turn())
        }
    }

    /// A sentence on what the move does or, if it is a mistake, on the reply that punishes it.
    fn cause(&self, names: Names) -> Option<Deed> {
        let is_punished = self.blunder().is_some() || self.evaluation.plies() == Some(2);
        let is_misere = self.board.rules().is_misere();
        match self.reply.filter(|_| is_punished && !is_misere) {
            Some(reply) => {
                let board = self.board.after(self.cell);
                let Deed { words, lines } = deeds(reply, Names { board, ..names })?;
                let (side, cell) = (board.turn(), names.one(reply));
                Some(Deed { words: format!("{side} can reply {cell}, which {words}"), lines })
            }
            None => deeds(self.cell, names)
                .map(|Deed { words, lines }| Deed { words: format!("It {words}"), lines }),
        }
    }
}
