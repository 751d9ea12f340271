//! Explanations and reviews.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{
    Entries, Object, Text,
    analysis::{Name, analysis, cell},
    object,
};
use crate::{
    explain::{Attempt, ExplainedMove, Explanation, Review},
    notation::CellStyle,
    rules::{Board, IllegalMove, Side},
    solver::Evaluation,
};

serialize_as_object!(Explanation, ExplainedMove, Review);

/// Sentences name cells as the `name` key does.
const STYLE: CellStyle = CellStyle::Name;

impl Entries for Explanation {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let board = self.analysis().answer().board();
        let more = |at: usize| self.moves().get(at).map(|mv| why(mv, mv.sentence(STYLE)));
        let threats = fields!("x" => board.threats(Side::X), "o" => board.threats(Side::O));
        let own = fields!("threats" => Object(threats), "sentence" => self.sentence(STYLE));
        (analysis(self.analysis(), more), own).write(map)
    }
}

/// A move by itself is a hint, so its sentence is the advice.
impl Entries for ExplainedMove {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let (advice, mv) = (self.advice(STYLE), (cell(self.cell, self.board), self.evaluation));
        (mv, (why(self, advice.text), fields!("lines" => advice.lines))).write(map)
    }
}

fn why(mv: &ExplainedMove, sentence: String) -> impl Entries {
    fields!(
        "reasons" => Vec::from_iter(mv.reasons().map(Text)),
        "traps" => mv.traps,
        "refutation" => mv.refutation(),
        "sentence" => sentence,
    )
}

impl Entries for Review {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let moves_before = |board: Board| board.ply() - self.start.ply();
        let illegal = self.attempts.iter().filter_map(|attempt| {
            let Attempt::Illegal(it) = attempt else { return None };
            let kind = match it.cause {
                Some(IllegalMove::Taken) => "taken",
                Some(IllegalMove::OffBoard) => "off_board",
                Some(IllegalMove::GameOver) => "game_over",
                None => "unreadable",
            };
            let (at, side) = (moves_before(it.board), it.board.turn());
            Some(Object(fields!("at" => at, "side" => side, "reply" => &it.reply, "kind" => kind)))
        });
        let own = fields!(
            "start" => Text(self.start),
            "moves" => Vec::from_iter(self.moves().map(played).map(Object)),
            "illegal" => Vec::from_iter(illegal),
            "deciding_move" => self.deciding_move().map(|played| moves_before(played.board)),
            "turning_move" => self.turning_move().map(|played| moves_before(played.board)),
            "sentence" => self.sentence(STYLE),
            "decision" => self.decision(STYLE),
            "missed_wins" => self.missed_wins(STYLE),
        );
        (self.end, own).write(map)
    }
}

/// A move in a review.
fn played(mv: &ExplainedMove) -> impl Entries {
    let always = fields!(
        "side" => mv.board.turn(),
        "move" => mv.cell,
        "name" => Name(mv.cell, mv.board),
        "position" => Text(mv.board),
        "before" => mv.before,
        "after" => mv.evaluation.value(),
        "blunder" => mv.blunder().map(|(before, after)| format!("{before}_to_{after}")),
        "missed" => mv.missed(),
        "safer" => Some(&mv.safer).filter(|safer| !safer.is_empty()),
        "holds_longer" => mv.holds_longer,
        "unproven_moves" => mv.unproven_moves,
    );
    let estimate = match mv.evaluation {
        Evaluation::Estimate { score, .. } => Some(fields!("estimate" => score)),
        Evaluation::Proven { .. } => None,
    };
    let right_moves = mv.blunder().map(|_| fields!("right_moves" => mv.right_moves));
    let line = mv.is_mistake().then_some(fields!("line" => &mv.line));
    let needs_advice = mv.is_mistake() || mv.missed().is_some();
    let advice = needs_advice.then(|| fields!("advice" => mv.advice(STYLE).text));
    let sentence = mv.correction(STYLE).into_iter().fold(mv.sentence(STYLE), |a, b| a + " " + &b);
    (((always, estimate), (right_moves, line)), (advice, why(mv, sentence)))
}
