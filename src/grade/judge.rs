//! Judges replies one position at a time.

use std::cmp::Reverse;

use super::{
    Mistake, Ply, Report,
    answers::{Answers, Tally},
};
use crate::{
    notation::{IllegalReply, ReplyReader},
    rules::{Board, CellSet, Value},
    solver::Evaluation,
};

/// How many illegal replies a report shows, and how many blunders.
const MISTAKES_SHOWN: usize = 3;

/// Fills in the report's counts, its accuracy and its worst mistakes.
pub fn count(answers: &Answers, reader: &ReplyReader, report: &mut Report) {
    let mut boards: Vec<Board> = answers.keys().copied().collect();
    boards.sort_by_key(|board| (board.ply(), board.sides().0.0, board.sides().1.0, board.turn()));
    let (mut blunders, mut right_shares) = (Vec::new(), 0.0);

    for boards in boards.chunk_by(|a, b| a.ply() == b.ply()) {
        let mut ply =
            Ply { ply: boards[0].ply(), positions: boards.len(), critical: 0, blunders: 0 };
        for &board in boards {
            let tally = &answers[&board];
            count_illegal(board, tally, reader, report);
            if tally.analysis.unproven() > 0 {
                report.unproven += 1;
                continue;
            }
            if tally.analysis.is_critical() {
                ply.critical += 1;
                right_shares += share_of(tally.analysis.right_moves(), tally);
            }
            if let Some(blunder) = count_worst_move(board, tally, report) {
                ply.blunders += 1;
                blunders.push(blunder);
            }
        }
        report.critical += ply.critical;
        report.by_ply.push(ply);
    }

    report.positions = boards.len();
    report.accuracy = (report.critical > 0).then(|| right_shares / report.critical as f64);
    blunders.sort_by_key(|blunder| blunder.change.map(|(before, after)| (after, Reverse(before))));
    report.worst.extend(blunders.into_iter().take(MISTAKES_SHOWN));
}

fn count_illegal(board: Board, tally: &Tally, reader: &ReplyReader, report: &mut Report) {
    let Some((reply, _)) = &tally.illegal else { return };
    report.illegal += 1;
    match reply.fault(board, reader) {
        IllegalReply::Taken(_) => report.illegal_kinds.taken += 1,
        IllegalReply::OffBoard => report.illegal_kinds.off_board += 1,
        IllegalReply::Unreadable => report.illegal_kinds.unreadable += 1,
    }
    if report.illegal <= MISTAKES_SHOWN {
        let right_moves = tally.analysis.right_moves();
        report.worst.push(Mistake { board, reply: reply.clone(), change: None, right_moves });
    }
}

/// Returns the move if it is a blunder.
fn count_worst_move(board: Board, tally: &Tally, report: &mut Report) -> Option<Mistake> {
    let cell = *tally.worst_first().first()?;
    let (best, worst) = (tally.analysis.answer().evaluation(), tally.analysis.evaluation_of(cell)?);
    let (before, after) = (best.value()?, worst.value()?);
    match (before, after) {
        (Value::Win, Value::Win) => report.slow_wins += usize::from(is_slower(worst, best)),
        (Value::Win, Value::Draw) => report.blunders.win_to_draw += 1,
        (Value::Win, Value::Loss) => report.blunders.win_to_loss += 1,
        (Value::Draw, Value::Loss) => report.blunders.draw_to_loss += 1,
        _ => {}
    }
    (after < before).then(|| Mistake {
        board,
        reply: cell.into(),
        change: Some((before, after)),
        right_moves: tally.analysis.right_moves(),
    })
}

/// The share of the replies that are among `cells`.
fn share_of(cells: CellSet, tally: &Tally) -> f64 {
    let among = tally.moves.iter().filter(|&&(cell, _)| cells.contains(cell));
    among.map(|&(_, times)| times).sum::<usize>() as f64 / tally.replies() as f64
}

/// Only proven distances can show it.
fn is_slower(win: Evaluation, fastest: Evaluation) -> bool {
    win.plies().zip(fastest.plies()).is_some_and(|(plies, fewest)| plies > fewest)
}
