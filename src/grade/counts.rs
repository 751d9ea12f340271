//! From the replies to a report.

use std::cmp::Reverse;

use super::{
    grader::Grader,
    report::{Mistake, PlyCounts, Report, Verdict},
    tally::Tally,
};
use crate::{
    notation::IllegalReply,
    players::Reply,
    rules::{Board, Value},
    sort::sort_by_key,
};

/// How many illegal replies a report shows, and how many blunders.
const MISTAKES_SHOWN: usize = 3;

impl Grader {
    /// Grades the replies so far.
    pub fn report(&self) -> Report {
        let boards = self.answered();
        let mut firsts = vec![self.start.turn(), !self.start.turn()];
        firsts.retain(|&first| boards.iter().any(|board| board.starter() == first));
        // Where both sides started games, the worse verdict stands, with the games that show it.
        let worst = firsts.iter().map(|&first| self.play_out(first)).min_by_key(|it| it.verdict);
        let mut report = worst.unwrap_or_else(|| self.play_out(self.start.turn()));

        report.either_first = firsts.len() > 1;
        report.positions = boards.len();
        report.total = self.total().map(|total| total * firsts.len().max(1));
        report.time_per_move = self.timed.1.checked_div(self.timed.0);
        self.count(&boards, &mut report);
        let is_flawless = report.blunders.total() + report.illegal + report.unproven == 0;
        if is_flawless && report.total == Some(report.positions) {
            report.verdict = Verdict::Perfect;
        }
        report
    }

    /// Fills in the report's counts, its accuracy and its worst mistakes.
    fn count(&self, boards: &[Board], report: &mut Report) {
        let (mut blunders, mut right_shares) = (Vec::new(), 0.0);
        for boards in boards.chunk_by(|a, b| a.ply() == b.ply()) {
            let (ply, positions) = (boards[0].ply(), boards.len());
            let mut counts = PlyCounts { ply, positions, critical: 0, blunders: 0 };
            for &board in boards {
                let tally = &self.tallies[&board];
                self.count_illegal(board, tally, report);
                let is_unproven = tally.analysis.unproven() > 0;
                report.unproven += usize::from(is_unproven);
                if is_unproven && !self.is_roomy() {
                    continue;
                }
                if tally.judgement().is_critical() {
                    counts.critical += 1;
                    report.estimated += usize::from(is_unproven);
                    right_shares += tally.right_share();
                }
                if let Some(blunder) = count_worst_move(board, tally, report) {
                    counts.blunders += 1;
                    blunders.push(blunder);
                }
            }
            report.critical += counts.critical;
            report.by_ply.push(counts);
        }
        report.accuracy = (report.critical > 0).then(|| right_shares / report.critical as f64);
        sort_by_key(&mut blunders, |it| it.change.map(|(before, after)| (after, Reverse(before))));
        report.worst.extend(blunders.into_iter().take(MISTAKES_SHOWN));
    }

    fn count_illegal(&self, board: Board, tally: &Tally, report: &mut Report) {
        let Some((reply, _)) = &tally.illegal else { return };
        let kinds = &mut report.illegal_kinds;
        *match reply {
            &Reply::Move(cell) if board.mark_at(cell).is_some() => &mut kinds.taken,
            Reply::Text(text) if self.reader.read(text, board) != Err(IllegalReply::OffBoard) => {
                &mut kinds.unreadable
            }
            _ => &mut kinds.off_board,
        } += 1;
        report.illegal += 1;
        if report.illegal <= MISTAKES_SHOWN {
            let right_moves = tally.analysis.right_moves();
            report.worst.push(Mistake { board, reply: reply.clone(), change: None, right_moves });
        }
    }
}

/// Returns the move if it is a blunder.
fn count_worst_move(board: Board, tally: &Tally, report: &mut Report) -> Option<Mistake> {
    let &(cell, _) = tally.moves.first()?;
    let (best, worst) = (tally.analysis.answer().evaluation(), tally.analysis.evaluation_of(cell)?);
    let (before, after) = (best.value()?, worst.value()?);
    // Only proven distances can show it.
    let is_slower = worst.plies().zip(best.plies()).is_some_and(|(plies, fewest)| plies > fewest);
    match (before, after) {
        (Value::Win, Value::Win) => report.slow_wins += usize::from(is_slower),
        (Value::Win, Value::Draw) => report.blunders.win_to_draw += 1,
        (Value::Win, Value::Loss) => report.blunders.win_to_loss += 1,
        (Value::Draw, Value::Loss) => report.blunders.draw_to_loss += 1,
        _ => {}
    }
    let (change, right_moves) = (Some((before, after)), tally.analysis.right_moves());
    (after < before).then(|| Mistake { board, reply: cell.into(), change, right_moves })
}
