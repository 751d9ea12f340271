//! The solver's answers, a game's counts, and proofs.

use serde::{Serialize, Serializer, ser::Error};

use super::{
    Entries, Object,
    board::{board, rules},
    entries, objects,
};
#[cfg(feature = "proof")]
use crate::proof::{Proof, ProofReport};
use crate::{Analysis, Answer, Board, Cell, CellStyle, Counts, Evaluation, Method, Stats};

objects!(Answer => answer, Analysis => plain_analysis, Stats => stats);
#[cfg(feature = "proof")]
objects!(Proof => proof, ProofReport => proof_report);

pub fn evaluation(worth: Evaluation) -> impl Entries {
    let estimate =
        worth.estimate().map(|(score, depth)| entries!("estimate" => score, "depth" => depth));
    entries!("value" => worth.value(), "plies" => worth.plies(), ..estimate)
}

fn answer(answer: &Answer) -> impl Entries {
    let (method, nodes) = match answer.method {
        Method::Table => ("table", None),
        Method::Search { nodes } => ("search", Some(entries!("nodes" => nodes))),
    };
    let worth = evaluation(answer.evaluation);
    entries!(..board(&answer.board), ..worth, "best" => answer.best, "method" => method, ..nodes)
}

/// A cell's name, such as `b2`. It fails where that would go against the labels of the board's grid.
pub struct Name(pub Cell, pub Board);

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CellStyle::Name.check(self.1).map_err(S::Error::custom)?;
        serializer.collect_str(&self.1.name_of(self.0))
    }
}

pub fn cell(cell: Cell, board: Board) -> impl Entries {
    entries!("index" => cell, "name" => Name(cell, board))
}

fn plain_analysis(plain: &Analysis) -> impl Entries {
    analysis(plain, |_| ())
}

/// `more` has further entries for each move, given its place in the list.
pub fn analysis<E: Entries>(analysis: &Analysis, more: impl Fn(usize) -> E) -> impl Entries {
    let board = analysis.answer.board;
    let moves = analysis.moves.iter().enumerate().map(|(at, &(mv, worth))| {
        let line = analysis.lines().get(at).map(|line| entries!("line" => line));
        Object(entries!(..cell(mv, board), ..evaluation(worth), ..line, ..more(at)))
    });
    let defence = |&(mv, answer): &_| Object(entries!(..cell(mv, board), "answer" => answer));
    entries!(
        ..answer(&analysis.answer),
        "moves" => Vec::from_iter(moves),
        "line" => analysis.line(),
        "defences" => Vec::from_iter(analysis.defences().iter().map(defence)),
    )
}

/// The rules, and the side that starts.
pub fn game(start: Board) -> impl Entries {
    entries!(..rules(&start.rules()), "first" => start.turn())
}

fn counts(&Counts { positions, win, draw, loss }: &Counts) -> impl Entries {
    entries!("positions" => positions, "win" => win, "loss" => loss, "draw" => draw)
}

fn stats(stats: &Stats) -> impl Entries {
    entries!(
        ..game(stats.start),
        ..counts(&stats.total),
        "games" => stats.games,
        "x_wins" => stats.x_wins,
        "o_wins" => stats.o_wins,
        "perfect_games" => stats.perfect_games,
        ..evaluation(stats.outcome.into()),
        "by_ply" => Vec::from_iter(stats.by_ply.iter().map(counts).map(Object)),
    )
}

#[cfg(feature = "proof")]
fn proof(proof: &Proof) -> impl Entries {
    let (value, claims, line) = (proof.value(), proof.claims(), proof.line());
    entries!(..board(&proof.board()), "value" => value, "claims" => claims, "line" => line)
}

#[cfg(feature = "proof")]
fn proof_report(report: &ProofReport) -> impl Entries {
    entries!(
        ..board(&report.board),
        "value" => report.value,
        "bytes" => report.bytes,
        "added" => report.added,
        "parts" => report.parts,
        "parts_done" => report.parts_done,
    )
}
