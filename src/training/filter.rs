//! The kind of position that a data set asks for, and the label of a position of that kind.

use std::ops::RangeInclusive;

use crate::{
    rules::{Board, CellSet, Value},
    search::budget::Stop,
    solver::{Answer, Evaluation, Judgement, Lookup, Method, Probe},
};

/// A position's proven answer, with all of its best moves and right moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Label {
    /// The position, its worth and its first best move.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub answer: Answer,
    /// The moves with the highest value and, among those, the fastest win or the slowest loss.
    pub best_moves: CellSet,
    /// The moves that keep the value, a slower win or a faster loss included. Grading accepts any
    /// of these.
    pub right_moves: CellSet,
}

impl Label {
    fn new(board: Board, evaluation: Evaluation, best_moves: CellSet, moves: Judgement) -> Self {
        let answer = Answer { board, evaluation, best: best_moves.first(), method: Method::Table };
        Self { answer, best_moves, right_moves: moves.right }
    }

    pub(super) fn look_up(board: Board, lookup: &Lookup) -> Self {
        let (outcome, mut best_moves) = (lookup.outcome(board), CellSet::EMPTY);
        let moves = board.legal_moves().iter().map(|cell| {
            let worth = lookup.outcome_of(board, cell);
            if worth == outcome {
                best_moves.insert(cell);
            }
            (cell, worth.value())
        });
        let moves = Judgement::new(outcome.value(), moves);
        Self::new(board, outcome.into(), best_moves, moves)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub value: Option<Value>,
    pub plies: Option<RangeInclusive<u32>>,
    pub critical: bool,
    pub most_right_moves: Option<usize>,
}

impl Filter {
    /// Whether it asks for more than a critical position, and so perhaps for something rare.
    pub fn is_narrow(&self) -> bool {
        *self != Self { critical: self.critical, ..Self::default() }
    }

    pub fn admits_all(&self) -> bool {
        *self == Self::default()
    }

    pub fn admits(&self, board: Board, lookup: &Lookup) -> bool {
        let outcome = lookup.outcome(board);
        let is_within =
            |range: &RangeInclusive<_>| outcome.plies().is_some_and(|n| range.contains(&n));
        let asks_of_moves = self.critical || self.most_right_moves.is_some();
        self.admits_value(outcome.value())
            && self.plies.as_ref().is_none_or(is_within)
            && (!asks_of_moves || self.admits_moves(lookup.judge(board)))
    }

    fn admits_value(&self, value: Value) -> bool {
        self.value.is_none_or(|wanted| wanted == value)
    }

    fn admits_moves(&self, moves: Judgement) -> bool {
        (!self.critical || moves.is_critical())
            && self.most_right_moves.is_none_or(|most| (1..=most).contains(&moves.right.len()))
    }

    /// The label of an unfinished position, if it is admitted. The cheapest questions come first.
    pub fn prove(&self, board: Board, probe: &mut dyn Probe) -> Result<Option<Label>, Stop> {
        let Some(value) = self.admitted_value(board, probe)? else { return Ok(None) };
        let moves = probe.judge(board, value)?;
        if !self.admits_moves(moves) {
            return Ok(None);
        }
        let plies =
            if value == Value::Draw { None } else { probe.distance(board, value, u32::MAX)? };
        let mut best_moves = CellSet::EMPTY;
        for cell in moves.right {
            if plies.map_or(Ok(true), |plies| probe.keeps_distance(board, cell, value, plies))? {
                best_moves.insert(cell);
            }
        }
        Ok(Some(Label::new(board, Evaluation::Proven { value, plies }, best_moves, moves)))
    }

    /// The position's value, if that and its distance are admitted. A search with a near horizon is
    /// far quicker than one without, so a range of plies is asked about directly.
    fn admitted_value(&self, board: Board, probe: &mut dyn Probe) -> Result<Option<Value>, Stop> {
        let Some(range) = &self.plies else {
            return Ok(Some(probe.value(board)?).filter(|&value| self.admits_value(value)));
        };
        let values =
            [Value::Win, Value::Loss].into_iter().filter(|&value| self.admits_value(value));
        for value in values.clone() {
            if probe.ends_within(board, value, range.start().saturating_sub(1))? {
                return Ok(None);
            }
        }
        for value in values {
            if probe.ends_within(board, value, *range.end())? {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }
}

/// Reads `win`, `draw` or `loss` for [`DataSet::value`](super::DataSet::value).
pub fn parse_value(text: &str) -> Result<Value, &'static str> {
    let mut values = [Value::Win, Value::Draw, Value::Loss].into_iter();
    let value = values.find(|value| value.to_string().eq_ignore_ascii_case(text));
    value.ok_or("expected win, draw or loss")
}

/// Reads `5` or `3-7` for [`DataSet::plies`](super::DataSet::plies).
pub fn parse_plies(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match [least, most].map(|end| end.trim().parse()) {
        [Ok(least), Ok(most)] if least <= most => Ok(least..=most),
        _ => Err("expected a number of plies such as 5, or a rising range such as 3-7"),
    }
}
