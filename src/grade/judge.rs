//! Judges replies one position at a time.

use std::{cmp::Reverse, collections::HashMap};

use super::{Mistake, Ply, Replies, Reply, Report};
use crate::{Analysis, Board, Cell, CellSet, Evaluation, Solver, Value};

/// How many illegal replies a report shows, and how many blunders.
const MISTAKES_SHOWN: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Judge {
    analyses: HashMap<Board, Analysis>,
}

impl Judge {
    /// Analyses as replies arrive, so that the wait for a search falls where progress is shown.
    pub fn study(&mut self, board: Board, solver: &Solver) {
        self.analyses.entry(board).or_insert_with(|| solver.analyze(board));
    }

    pub fn tally(&self, replies: &Replies, report: &mut Report) {
        let mut boards: Vec<Board> = replies.keys().copied().collect();
        boards.sort_by_key(|board| (board.ply(), board.masks()));
        let (mut illegal, mut blunders, mut kept) = (Vec::new(), Vec::new(), 0.0);

        for boards in boards.chunk_by(|a, b| a.ply() == b.ply()) {
            let mut ply =
                Ply { ply: boards[0].ply(), positions: boards.len(), critical: 0, blunders: 0 };
            for &board in boards {
                let (analysis, replies) = (&self.analyses[&board], &replies[&board]);
                let right_moves = right_moves(analysis);
                let mistake = |reply: Reply, change| Mistake { board, reply, change, right_moves };
                let unplayable = replies.iter().find(|reply| reply.legal_on(board).is_none());
                illegal.extend(unplayable.map(|reply| mistake(reply.clone(), None)));
                if analysis.moves().iter().any(|(_, evaluation)| evaluation.value().is_none()) {
                    report.unproven += 1;
                    continue;
                }

                let played = replies.iter().filter_map(|reply| reply.legal_on(board));
                if right_moves != board.legal_moves() {
                    ply.critical += 1;
                    kept += played.clone().filter(|&cell| right_moves.contains(cell)).count()
                        as f64
                        / replies.len() as f64;
                }
                let Some((cell, worst)) = worst_of(played, analysis) else { continue };
                let best = analysis.answer().evaluation();
                let Some(change) = best.value().zip(worst.value()) else { continue };
                match change {
                    (Value::Win, Value::Win) => {
                        report.slow_wins += usize::from(is_slower(worst, best))
                    }
                    (Value::Win, Value::Draw) => report.blunders.win_to_draw += 1,
                    (Value::Win, Value::Loss) => report.blunders.win_to_loss += 1,
                    (Value::Draw, Value::Loss) => report.blunders.draw_to_loss += 1,
                    _ => {}
                }
                if change.1 < change.0 {
                    ply.blunders += 1;
                    blunders.push(mistake(cell.into(), Some(change)));
                }
            }
            report.critical += ply.critical;
            report.by_ply.push(ply);
        }

        report.positions = boards.len();
        report.illegal = illegal.len();
        report.accuracy = (report.critical > 0).then(|| kept / report.critical as f64);
        blunders
            .sort_by_key(|blunder| blunder.change.map(|(before, after)| (after, Reverse(before))));
        report.worst = [illegal, blunders]
            .into_iter()
            .flat_map(|all| all.into_iter().take(MISTAKES_SHOWN))
            .collect();
    }
}

fn right_moves(analysis: &Analysis) -> CellSet {
    let value = analysis.answer().evaluation().value();
    let keeping = analysis
        .moves()
        .iter()
        .filter(|(_, evaluation)| value.is_some() && evaluation.value() == value);
    keeping.map(|&(cell, _)| cell).collect()
}

fn worst_of(played: impl Iterator<Item = Cell>, analysis: &Analysis) -> Option<(Cell, Evaluation)> {
    let evaluated = played.filter_map(|cell| Some((cell, analysis.evaluation_of(cell)?)));
    evaluated.min_by_key(|(_, evaluation)| evaluation.preference())
}

/// Only proven distances can show it.
fn is_slower(win: Evaluation, fastest: Evaluation) -> bool {
    win.plies().zip(fastest.plies()).is_some_and(|(plies, fewest)| plies > fewest)
}
