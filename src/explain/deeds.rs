//! What a move does on the board, in everyday words, with the lines that show it.

use super::{
    Reason,
    grammar::{Names, count},
};
use crate::rules::{Board, Cell, CellSet, Side};

/// Words that follow "it", such as `threatens to win at c1`, and the lines that they speak of.
pub struct Deed {
    pub words: String,
    pub lines: Vec<CellSet>,
}

/// The one or two things that matter most about playing `cell`, if it does anything.
pub fn deeds(cell: Cell, names: Names) -> Option<Deed> {
    let board = names.board;
    let mut reasons: Vec<Reason> = board.reasons(cell).collect();
    // After a win or a fork, nothing else that the move does is of any interest.
    let is_final = |reason: &Reason| matches!(reason, Reason::Win | Reason::Fork);
    reasons.truncate(reasons.iter().position(is_final).map_or(2, |at| at + 1));

    let told = reasons.into_iter().map(|reason| deed(reason, cell, names));
    let joined = told.reduce(|first, second| Deed {
        words: format!("{}, and {}", first.words, second.words),
        lines: [first.lines, second.lines].concat(),
    });
    joined.or_else(|| quiet_deed(board, cell))
}

fn deed(reason: Reason, cell: Cell, names: Names) -> Deed {
    let board = names.board;
    let (mover, opponent) = (board.turn(), !board.turn());
    let threats = || board.after(cell).threats(mover);
    let (words, side, lacking) = match reason {
        Reason::Win | Reason::CompletesLine => {
            (format!("makes {} in a row", board.rules().k()), mover, 0)
        }
        Reason::Block => (format!("stops {opponent} from winning there"), opponent, 0),
        Reason::Threat => {
            (format!("threatens to win at {}", names.list(threats(), "or")), mover, 1)
        }
        Reason::Fork => {
            let cells = names.list(threats(), "and at");
            (format!("threatens to win at {cells}; {opponent} can block only one"), mover, 1)
        }
        Reason::BlocksFork => {
            (format!("takes the cell where {opponent} could make two threats at once"), opponent, 1)
        }
    };
    let marks = board.marks(side) | cell.into();
    let lines = open_lines(board, side).filter(|&line| (line - marks).len() == lacking);
    Deed { words, lines: lines.collect() }
}

/// A move with no threat and no block still builds on some lines, or spoils some. This tells of
/// those that are nearest to complete.
fn quiet_deed(board: Board, cell: Cell) -> Option<Deed> {
    if board.rules().is_misere() {
        return None;
    }
    let (mover, opponent) = (board.turn(), !board.turn());
    let [(own_marks, own), (their_marks, theirs)] =
        [mover, opponent].map(|side| fullest_lines(board, side, cell));
    let (words, lines) = if their_marks > own_marks {
        (format!("spoils {} that {opponent} has started", count(theirs.len(), "line")), theirs)
    } else if own_marks > 0 {
        (format!("builds on {} that {mover} has started", count(own.len(), "line")), own)
    } else {
        (format!("lies on {} that {mover} can still complete", count(own.len(), "line")), own)
    };
    (!lines.is_empty()).then_some(Deed { words, lines })
}

/// The most marks that `side` has in an open line through `cell`, and the lines with that many.
fn fullest_lines(board: Board, side: Side, cell: Cell) -> (usize, Vec<CellSet>) {
    let marks_in = |line: CellSet| (line & board.marks(side)).len();
    let through = || open_lines(board, side).filter(|line| line.contains(cell));
    let most = through().map(marks_in).max().unwrap_or(0);
    (most, through().filter(|&line| marks_in(line) == most).collect())
}

/// The lines that `side` could still complete.
fn open_lines(board: Board, side: Side) -> impl Iterator<Item = CellSet> {
    board.rules().lines_in((board.marks(side) | board.legal_moves()).0).map(CellSet)
}
