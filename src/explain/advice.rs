//! A move explained to a beginner: what comes of it, and then what it does on the board.

use std::fmt;

use super::{
    ExplainedMove,
    deeds::{Voice, deeds, quiet_deed},
    grammar::{Names, agree, count},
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
        let area = self.board.rules().size().area();
        let centre =
            if area % 2 == 1 && self.cell.index() == area / 2 { ", the centre," } else { "" };
        let mut text = format!("{}{centre} {}.", names.one(self.cell), self.outcome());

        // What the move does or, if it is a mistake, what the reply does that punishes it.
        let is_punished = self.is_mistake() || self.evaluation.plies() == Some(2);
        let (subject, board, cell) = match self.reply {
            Some(reply) if is_punished && !self.board.rules().is_misere() => {
                let subject =
                    format!("{} can reply {}, which", !self.board.turn(), names.one(reply));
                (subject, self.board.after(self.cell), reply)
            }
            _ => ("It".to_owned(), self.board, self.cell),
        };
        let mut deeds = deeds(board, cell);
        if deeds.is_empty() {
            deeds.extend(quiet_deed(board, cell));
        }
        let phrases =
            deeds.iter().map(|it| it.phrase(cell, Voice::Everyday, Names { board, style }));
        if let Some(deeds) = phrases.reduce(|one, two| one + ", and " + &two) {
            text += &format!(" {subject} {deeds}.");
        }
        // Traps are what tells moves of one value apart, so an only move needs no word of them.
        if let Some(traps) = self.trap_clause().filter(|_| self.right_moves.len() > 1) {
            text += &format!(" After it, {traps}.");
        }
        Advice { text, lines: deeds.iter().flat_map(|deed| deed.lines(board, cell)).collect() }
    }

    /// What comes of the move, such as `keeps the draw: every other move loses`.
    fn outcome(&self) -> String {
        let (mover, opponent) = (self.board.turn(), !self.board.turn());
        let others = self.board.legal_moves().len() - 1;
        let (losing, is_misere) = (self.wrong_moves.len(), self.board.rules().is_misere());
        let loses = format!("loses unless {opponent} makes a mistake");
        match (self.evaluation.value(), self.evaluation.plies()) {
            (None, _) if self.before == Some(Value::Win) => "may let a sure win slip".to_owned(),
            (None, _) => "is a guess: the search cannot see how the game ends".to_owned(),
            (Some(Value::Win), Some(1)) => "wins at once".to_owned(),
            (Some(Value::Win), _) if is_misere => {
                format!("wins: {mover} can force {opponent} to complete a line")
            }
            (Some(Value::Win), Some(plies)) => {
                let moves = count(plies as usize / 2, "more move");
                format!("wins whatever {opponent} does: {mover} needs {moves} at most")
            }
            (Some(Value::Win), None) => {
                format!("wins whatever {opponent} does, if {mover} makes no mistake")
            }
            (Some(Value::Loss), Some(1)) => "loses at once".to_owned(),
            (Some(Value::Loss), _) if self.before == Some(Value::Loss) && others > 0 => {
                loses + ", and so does every other move"
            }
            (Some(Value::Loss), _) => loses,
            _ if self.before == Some(Value::Win) => {
                "only draws, where another move wins".to_owned()
            }
            _ if others == 0 => "fills the board, and draws".to_owned(),
            _ if losing == others => "keeps the draw: every other move loses".to_owned(),
            _ if losing > 0 => {
                let verb = agree(losing, "loses", "lose");
                format!("keeps the draw, while {} {verb}", count(losing, "other move"))
            }
            _ if self.right_moves.len() > others => {
                "draws, and so does every other move".to_owned()
            }
            _ => format!("is safe: after it, {opponent} cannot force a win"),
        }
    }
}
