//! What decided a game, in words.

use super::{ExplainedMove, Review, grammar::Names};
use crate::{
    notation::CellStyle,
    rules::{Side, Value},
};

impl Review {
    /// What decided the game, such as `Move 4, O at b2, gave the game away: c1 would have won.`
    /// If a side missed a win before that, its last such move follows.
    pub fn sentence(&self, style: CellStyle) -> String {
        let mut sentences = vec![self.decision(style)];
        sentences.extend(self.missed_wins().into_iter().map(|played| {
            let (side, number) = (played.board.turn(), played.board.ply() + 1);
            let chance = played.missed_chance(Names { board: played.board, style });
            format!("{side} missed a win at move {number}: {chance}.")
        }));
        sentences.join(" ")
    }

    fn decision(&self, style: CellStyle) -> String {
        let Some(played) = self.last_in_question() else {
            return match self.moves().next().map(favourite) {
                None => "No move changed the result.".to_owned(),
                Some(None) => {
                    "No move changed the result: with no mistake, it is a draw.".to_owned()
                }
                Some(Some(side)) => {
                    format!("No move changed the result: {side} could force a win from the start.")
                }
            };
        };
        let number = played.board.ply() + 1;
        if let Some((_, after)) = played.blunder() {
            let names = Names { board: played.board, style };
            return format!(
                "Move {number}, {} at {}, gave the {} away: {}.",
                played.board.turn(),
                names.one(played.cell),
                if after == Value::Loss { "game" } else { "win" },
                played.missed_chance(names),
            );
        }
        let Some(next) = self.moves().find(|next| next.board.ply() == number) else {
            return "No deciding move is proven.".to_owned();
        };
        let since = favourite(next).map(|side| format!(": {side} could force a win by then"));
        format!(
            "No deciding move is proven, but none after move {number} changed the result{}.",
            since.unwrap_or_default()
        )
    }

    /// Each side's last missed win, in the order of play, unless it is the deciding move.
    fn missed_wins(&self) -> Vec<&ExplainedMove> {
        let misses_win =
            |played: &&ExplainedMove| matches!(played.blunder(), Some((Value::Win, _)));
        let last_of = |side| self.moves().filter(misses_win).rfind(|mv| mv.board.turn() == side);
        let mut missed: Vec<_> = [Side::X, Side::O].into_iter().filter_map(last_of).collect();
        missed.retain(|&played| Some(played) != self.deciding_move());
        missed.sort_by_key(|played| played.board.ply());
        missed
    }
}

/// The side that is proven to have a win in the position where a move is played.
fn favourite(played: &ExplainedMove) -> Option<Side> {
    match played.before? {
        Value::Win => Some(played.board.turn()),
        Value::Loss => Some(!played.board.turn()),
        Value::Draw => None,
    }
}
