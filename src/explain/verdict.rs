//! What decided a game, and that in words.

use super::{
    ExplainedMove, Review,
    grammar::{Names, list},
    wording::is_win_by_fours,
};
use crate::{
    notation::CellStyle,
    rules::{Side, Value},
};

impl Review {
    /// The last blunder, unless a later move is unproven and so could have been one too.
    pub fn deciding_move(&self) -> Option<&ExplainedMove> {
        self.last_in_question().filter(|played| played.is_proven())
    }

    /// In a lost game, the loser's move after which its loss is first proven, and stays so. Unless
    /// it is also the deciding move, the game may have been lost earlier.
    pub fn turning_move(&self) -> Option<&ExplainedMove> {
        self.last_in_question().filter(|played| played.evaluation.value() == Some(Value::Loss))
    }

    fn last_in_question(&self) -> Option<&ExplainedMove> {
        self.moves().rfind(|played| played.is_in_question())
    }

    /// What decided the game, such as `Move 4, O at b2, gave the game away: c1 would have won.`
    /// Any wins that were missed before that follow.
    pub fn sentence(&self, style: CellStyle) -> String {
        self.missed_wins(style).into_iter().fold(self.decision(style), |a, b| a + " " + &b)
    }

    pub(crate) fn missed_wins(&self, style: CellStyle) -> Option<String> {
        let sides = [Side::X, Side::O].into_iter().filter_map(|side| self.missed_by(side, style));
        sides.reduce(|x, o| x + " " + &o)
    }

    pub(crate) fn decision(&self, style: CellStyle) -> String {
        let Some(played) = self.last_in_question() else {
            let start = self.moves().next().map(|first| (first.board.turn(), first.before));
            let reason = match start {
                Some((side, Some(value @ (Value::Win | Value::Loss)))) => {
                    let winner = if value == Value::Win { side } else { !side };
                    format!(": {winner} could force a win from the start")
                }
                Some(_) => ": with no mistake, it is a draw".to_owned(),
                None => String::new(),
            };
            return format!("No move changed the result{reason}.");
        };
        let (names, side) = (Names { board: played.board, style }, played.board.turn());
        let (number, cell) = (played.board.ply() + 1, names.one(played.cell));
        if let Some((_, after)) = played.blunder() {
            let what = if after == Value::Loss { "game" } else { "win" };
            let chance = played.missed_chance(names);
            format!("Move {number}, {side} at {cell}, gave the {what} away: {chance}.")
        } else if played.evaluation.value() == Some(Value::Loss) {
            let by_fours = is_win_by_fours(played.board.after(played.cell), &played.line[1..]);
            format!(
                "The game turned at move {number}, {side} at {cell}: from there {} has a proven \
                 win{}. That is less than a proven blunder, since {side} may have been lost already.",
                !side,
                if by_fours { " by fours" } else { "" },
            )
        } else if self.end.ply() > number {
            format!("No deciding move is proven, but none after move {number} changed the result.")
        } else {
            "No deciding move is proven.".to_owned()
        }
    }

    /// The wins that one side missed, but for the deciding move.
    fn missed_by(&self, side: Side, style: CellStyle) -> Option<String> {
        let misses = |played: &&ExplainedMove| {
            played.board.turn() == side
                && played.missed().is_some()
                && Some(*played) != self.deciding_move()
        };
        let missed = Vec::from_iter(self.moves().filter(misses));
        let numbers = Vec::from_iter(missed.iter().map(|mv| (mv.board.ply() + 1).to_string()));
        let numbers = list(&numbers, "and");
        // A move that is not proven to win may still do so.
        let win = if missed.iter().all(|mv| mv.is_proven()) { "a win" } else { "a proven win" };
        Some(match missed[..] {
            [] => return None,
            [only] => {
                let chance = only.missed_chance(Names { board: only.board, style });
                format!("{side} missed {win} at move {numbers}: {chance}.")
            }
            _ => format!("{side} missed {win} at moves {numbers}."),
        })
    }
}
