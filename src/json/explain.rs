//! Explanations and reviews.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{
    Entries, Object, Text,
    analysis::{Move, name, write_analysis},
    object,
};
use crate::{
    explain::{Attempt, ExplainedMove, Explanation, IllegalAttempt, Review, Totals},
    notation::CellStyle,
    rules::{Board, IllegalMove, Side},
    solver::Evaluation,
};

serialize_as_object!(Explanation, ExplainedMove, Review, Totals);

/// Sentences name cells as the `name` key does.
const STYLE: CellStyle = CellStyle::Name;

impl Entries for Explanation {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        write_analysis(self.analysis(), |at, mv| (mv, &self.moves()[at]), map)?;
        let threats = Threats(self.analysis().answer().board());
        entries!(map, "threats" => Object(threats), "sentence" => self.sentence(STYLE));
        Ok(())
    }
}

struct Threats(Board);

impl Entries for Threats {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "x" => self.0.threats(Side::X), "o" => self.0.threats(Side::O));
        Ok(())
    }
}

/// A move by itself is a hint, so its sentence is the advice.
impl Entries for ExplainedMove {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let advice = self.advice(STYLE);
        Move(self.board, self.cell, self.evaluation, None).write(map)?;
        write_why(self, advice.text, map)?;
        entries!(map, "lines" => advice.lines);
        Ok(())
    }
}

/// A move in an explanation.
impl Entries for (Move<'_>, &ExplainedMove) {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.0.write(map)?;
        write_why(self.1, self.1.sentence(STYLE), map)
    }
}

fn write_why<M: SerializeMap>(
    mv: &ExplainedMove,
    sentence: String,
    map: &mut M,
) -> Result<(), M::Error> {
    entries!(
        map,
        "reasons" => mv.reasons().map(Text).collect::<Vec<_>>(),
        "traps" => mv.traps,
        "refutation" => mv.refutation(),
        "sentence" => sentence,
    );
    Ok(())
}

impl Entries for Review {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let moves_before = |board: Board| board.ply() - self.start.ply();
        let illegal = self.attempts.iter().filter_map(|attempt| match attempt {
            Attempt::Illegal(attempt) => {
                Some(Object(PassedOver(attempt, moves_before(attempt.board))))
            }
            Attempt::Legal(_) => None,
        });
        self.end.write(map)?;
        entries!(
            map,
            "start" => Text(self.start),
            "moves" => self.moves().map(|played| Object(Played(played))).collect::<Vec<_>>(),
            "illegal" => illegal.collect::<Vec<_>>(),
            "deciding_move" => self.deciding_move().map(|played| moves_before(played.board)),
            "turning_move" => self.turning_move().map(|played| moves_before(played.board)),
            "sentence" => self.sentence(STYLE),
        );
        Ok(())
    }
}

/// A move in a review.
struct Played<'a>(&'a ExplainedMove);

impl Entries for Played<'_> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let &Self(played) = self;
        entries!(
            map,
            "side" => played.board.turn(),
            "move" => played.cell,
            "name" => name(played.cell, played.board),
            "position" => Text(played.board),
            "before" => played.before,
            "after" => played.evaluation.value(),
            "blunder" => played.blunder().map(|(before, after)| format!("{before}_to_{after}")),
            "missed" => played.missed(),
            "safer" => Some(&played.safer).filter(|safer| !safer.is_empty()),
            "holds_longer" => played.holds_longer,
            "unproven_moves" => played.unproven_moves,
        );
        if let Evaluation::Estimate { score, .. } = played.evaluation {
            entries!(map, "estimate" => score);
        }
        if played.blunder().is_some() {
            entries!(map, "right_moves" => played.right_moves);
        }
        if played.is_mistake() {
            entries!(map, "line" => played.line);
        }
        if played.is_mistake() || played.missed().is_some() {
            entries!(map, "advice" => played.advice(STYLE).text);
        }
        let sentences = played.correction(STYLE).into_iter();
        write_why(played, sentences.fold(played.sentence(STYLE), |one, two| one + " " + &two), map)
    }
}

/// An illegal attempt, and how many legal moves came before it.
struct PassedOver<'a>(&'a IllegalAttempt, usize);

impl Entries for PassedOver<'_> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let &Self(IllegalAttempt { board, reply, cause, .. }, at) = self;
        let kind = match cause {
            Some(IllegalMove::Taken) => "taken",
            Some(IllegalMove::OffBoard) => "off_board",
            Some(IllegalMove::GameOver) => "game_over",
            None => "unreadable",
        };
        entries!(map, "at" => at, "side" => board.turn(), "reply" => reply, "kind" => kind);
        Ok(())
    }
}

impl Entries for Totals {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(
            map,
            "moves" => self.moves,
            "illegal" => self.illegal,
            "unproven" => self.unproven,
            "critical" => self.critical,
            "blunders" => self.blunders,
            "accuracy" => self.accuracy(),
            "strict_accuracy" => self.strict_accuracy(),
        );
        Ok(())
    }
}
