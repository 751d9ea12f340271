//! From the replies to a report, with its verdict.

use super::{Grader, Report, Verdict, judge, seat};
use crate::rules::{Board, Side, Value};

impl Grader {
    /// Grades the replies so far.
    pub fn report(&self) -> Report {
        let firsts = [self.start.turn(), !self.start.turn()].into_iter();
        let mut reports: Vec<Report> = firsts
            .filter(|&first| self.answers.keys().any(|&board| board.starter() == first))
            .map(|first| self.play_out(Board::new(self.start.rules(), first)))
            .collect();
        // Where both sides started games, the worse verdict stands, with the games that show it.
        reports.sort_by_key(|report| match report.verdict {
            Verdict::Beatable => 0,
            Verdict::Unknown => 1,
            Verdict::Unbeatable | Verdict::Perfect => 2,
        });
        let starters = reports.len().max(1);
        let mut report = reports.into_iter().next().unwrap_or_else(|| Report::new(self.start));

        report.either_first = starters > 1;
        report.total = self.total().map(|total| total * starters);
        report.time_per_move = self.timed.1.checked_div(self.timed.0);
        judge::count(&self.answers, &self.reader, &mut report);
        let is_flawless = report.blunders.total() + report.illegal + report.unproven == 0;
        if is_flawless && report.total == Some(report.positions) {
            report.verdict = Verdict::Perfect;
        }
        report
    }

    /// A report with only the whole games from `start`, and the verdict that they give.
    pub(super) fn play_out(&self, start: Board) -> Report {
        let [as_x, as_o] =
            [Side::X, Side::O].map(|side| seat::play_out(&self.answers, start, side));
        let seats = [(Side::X, &as_x), (Side::O, &as_o)];
        let verdict = seat::verdict(seats, |side| self.can_hold(start, side));
        Report { verdict, as_x, as_o, ..Report::new(start) }
    }

    /// Whether perfect play from `start` avoids a loss for `side`, if that can be proven.
    pub(super) fn can_hold(&self, start: Board, side: Side) -> Option<bool> {
        // Strategy stealing: an extra mark never hurts, so if the second player had a winning
        // strategy, the first could play anywhere and then follow it.
        if side == start.turn() && !start.rules().is_misere() {
            return Some(true);
        }
        let value =
            (*self.start_value.get_or_init(|| self.solver.best(start).evaluation().value()))?;
        Some(if side == start.turn() { value } else { -value } != Value::Loss)
    }
}
