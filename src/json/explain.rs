//! Explanations and reviews.

use super::{
    Entries, Object, Text,
    board::board,
    entries, objects,
    solver::{Name, analysis, cell, evaluation},
};
use crate::{
    Board, CellStyle, IllegalMove, Side,
    explain::{Attempt, ExplainedMove, Explanation, Review},
};

objects!(Explanation => explanation, ExplainedMove => hint, Review => review);

/// Sentences name cells as the `name` key does.
const STYLE: CellStyle = CellStyle::Name;

fn explanation(explanation: &Explanation) -> impl Entries {
    let board = explanation.analysis().answer().board();
    let more = |at: usize| explanation.moves().get(at).map(|mv| why(mv, mv.sentence(STYLE)));
    entries!(
        ..analysis(explanation.analysis(), more),
        "threats" => Object(entries!("x" => board.threats(Side::X), "o" => board.threats(Side::O))),
        "sentence" => explanation.sentence(STYLE),
    )
}

/// A move by itself is a hint, so its sentence is the advice.
fn hint(mv: &ExplainedMove) -> impl Entries {
    let (advice, worth) = (mv.advice(STYLE), evaluation(mv.evaluation));
    entries!(..cell(mv.cell, mv.board), ..worth, ..why(mv, advice.text), "lines" => advice.lines)
}

fn why(mv: &ExplainedMove, sentence: String) -> impl Entries {
    entries!(
        "reasons" => Vec::from_iter(mv.reasons().map(Text)),
        "traps" => mv.traps,
        "refutation" => mv.refutation(),
        "sentence" => sentence,
    )
}

pub fn review(review: &Review) -> impl Entries {
    let moves_before = |board: Board| board.ply() - review.start.ply();
    let illegal = review.attempts.iter().filter_map(|attempt| {
        let Attempt::Illegal(it) = attempt else { return None };
        let kind = match it.cause {
            Some(IllegalMove::Taken) => "taken",
            Some(IllegalMove::OffBoard) => "off_board",
            Some(IllegalMove::GameOver) => "game_over",
            None => "unreadable",
        };
        let (at, side) = (moves_before(it.board), it.board.turn());
        Some(Object(entries!("at" => at, "side" => side, "reply" => &it.reply, "kind" => kind)))
    });
    entries!(
        ..board(&review.end),
        "start" => Text(review.start),
        "moves" => Vec::from_iter(review.moves().map(played).map(Object)),
        "illegal" => Vec::from_iter(illegal),
        "deciding_move" => review.deciding_move().map(|played| moves_before(played.board)),
        "turning_move" => review.turning_move().map(|played| moves_before(played.board)),
        "sentence" => review.sentence(STYLE),
        "decision" => review.decision(STYLE),
        "missed_wins" => review.missed_wins(STYLE),
    )
}

/// A move in a review.
fn played(mv: &ExplainedMove) -> impl Entries {
    let needs_advice = mv.is_mistake() || mv.missed().is_some();
    let sentence = mv.correction(STYLE).into_iter().fold(mv.sentence(STYLE), |a, b| a + " " + &b);
    entries!(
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
        ..mv.evaluation.estimate().map(|(score, _)| entries!("estimate" => score)),
        ..mv.blunder().map(|_| entries!("right_moves" => mv.right_moves)),
        ..mv.is_mistake().then_some(entries!("line" => &mv.line)),
        ..needs_advice.then(|| entries!("advice" => mv.advice(STYLE).text)),
        ..why(mv, sentence),
    )
}
