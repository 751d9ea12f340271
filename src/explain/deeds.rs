//! What a move does on the board, as one list of facts, and the phrases that tell them.

use super::{
    Reason,
    grammar::{Names, count},
};
use crate::rules::{Board, Cell, CellSet, Side};

/// A [`Reason`], or something that only words tell.
#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Win,
    Block,
    Threat,
    Fork,
    BlocksFork,
    OpenFour,
    OpenThree,
    BlocksThree,
    Spoils,
    Builds,
    Starts,
}

/// A column of the table of phrases.
#[derive(Clone, Copy)]
pub enum Voice {
    Terse,
    Everyday,
}

impl Deed {
    /// The words that follow "it": in each [`Voice`], or in both with five in a row.
    fn phrases(self) -> (&'static [&'static str], Option<&'static str>) {
        const FORK: &str = "threatens to win at {threats}; {them} can block only one";
        const BLOCKS_FORK: &str = "takes the cell where {them} could make two threats at once";
        match self {
            Self::Win => (&["completes a line", "makes {k} in a row"], Some("makes five")),
            Self::Block => (&["blocks", "stops {them} from winning there"], Some("blocks a four")),
            Self::Threat => {
                (&["threatens to win", "threatens to win at {threats}"], Some("makes a four"))
            }
            Self::Fork => (&["forks", FORK], Some("makes two fours")),
            Self::BlocksFork => (&["stops a fork", BLOCKS_FORK], Some("stops two fours")),
            Self::OpenFour => (&["makes an open four"], None),
            Self::OpenThree => (&["makes an open three"], None),
            Self::BlocksThree => (&["blocks an open three"], None),
            Self::Spoils => (&["spoils {lines} that {them} has started"], None),
            Self::Builds => (&["builds on {lines} that {us} has started"], None),
            Self::Starts => (&["lies on {lines} that {us} can still complete"], None),
        }
    }

    /// Such as `threatens to win at c1`, for a mark in `cell`.
    pub fn phrase(self, cell: Cell, voice: Voice, names: Names) -> String {
        let (board, (voices, with_five)) = (names.board, self.phrases());
        let usual = voices.get(voice as usize).unwrap_or(&voices[0]);
        let phrase = with_five.filter(|_| is_gomoku(board)).unwrap_or(usual);
        let fill = |word: &str| match word {
            "k" => board.rules().k().to_string(),
            "us" => board.turn().to_string(),
            "them" => (!board.turn()).to_string(),
            "threats" => names.list(board.after(cell).threats(board.turn()), "and at"),
            "lines" => count(self.lines(board, cell).len(), "line"),
            text => text.to_owned(),
        };
        phrase.split(['{', '}']).map(fill).collect()
    }

    /// The lines that show it.
    pub fn lines(self, board: Board, cell: Cell) -> Vec<CellSet> {
        let (mover, opponent) = (board.turn(), !board.turn());
        let lacking = |side, cells| {
            let marks = board.marks(side) | cell.into();
            open_lines(board, side).filter(|&line| (line - marks).len() == cells).collect()
        };
        match self {
            Self::Win => lacking(mover, 0),
            Self::Block => lacking(opponent, 0),
            Self::Threat | Self::Fork | Self::OpenFour => lacking(mover, 1),
            Self::BlocksFork => lacking(opponent, 1),
            Self::OpenThree | Self::Builds | Self::Starts => fullest_lines(board, mover, cell).1,
            Self::BlocksThree | Self::Spoils => fullest_lines(board, opponent, cell).1,
        }
    }
}

/// Whether the game has gomoku's words: four, open four and open three.
pub fn is_gomoku(board: Board) -> bool {
    board.rules().k() == 5 && !board.rules().is_misere()
}

/// The one or two things that matter most about a legal move, if it wins, threatens or blocks.
pub fn deeds(board: Board, cell: Cell) -> Vec<Deed> {
    let (mover, opponent, next) = (board.turn(), !board.turn(), board.after(cell));
    let is_in_row =
        |board, side, marks| open_rows(board, side, marks).iter().any(|row| row.contains(cell));
    // A threat that was there already is no doing of this move.
    let is_new = || !(next.threats(mover) - board.threats(mover)).is_empty();
    let is_threatened = is_gomoku(board) && !board.threats(opponent).is_empty();
    let blocks_three = !is_threatened && is_in_row(board, opponent, 3);
    let deed = |reason| match reason {
        Reason::Win | Reason::CompletesLine => Some(Deed::Win),
        Reason::Block => Some(Deed::Block),
        Reason::Fork if is_in_row(next, mover, 4) => Some(Deed::OpenFour),
        Reason::Fork => is_new().then_some(Deed::Fork),
        Reason::Threat => is_new().then_some(Deed::Threat),
        Reason::BlocksFork => (!is_threatened && !blocks_three).then_some(Deed::BlocksFork),
    };
    let mut deeds: Vec<Deed> = board.reasons(cell).filter_map(deed).collect();
    // The row of a four may hold an open three as well, which is not worth a word.
    let is_three = |row: CellSet| {
        let mut fours = open_lines(next, mover).filter(|&it| (it & next.marks(mover)).len() == 4);
        row.contains(cell) && fours.all(|four| (four & row).len() < 2)
    };
    deeds.extend(open_rows(next, mover, 3).into_iter().any(is_three).then_some(Deed::OpenThree));
    deeds.extend(blocks_three.then_some(Deed::BlocksThree));
    // After a win or a fork, nothing else that the move does is of any interest.
    let is_final = |deed: &Deed| matches!(deed, Deed::Win | Deed::Fork | Deed::OpenFour);
    deeds.truncate(deeds.iter().position(is_final).map_or(2, |at| at + 1));
    deeds
}

/// A move with no other deed still builds on some lines, or spoils some. This tells of those that
/// are nearest to complete.
pub fn quiet_deed(board: Board, cell: Cell) -> Option<Deed> {
    let [(own_marks, own), (their_marks, _)] =
        [board.turn(), !board.turn()].map(|side| fullest_lines(board, side, cell));
    match own_marks {
        _ if board.rules().is_misere() => None,
        _ if their_marks > own_marks => Some(Deed::Spoils),
        0 => (!own.is_empty()).then_some(Deed::Starts),
        _ => Some(Deed::Builds),
    }
}

/// With five in a row, each run of six cells that has empty ends, and between them so many marks of
/// `side` and no other: `.XXXX.` is an open four, and `.XXX..` or `.X.XX.` an open three.
pub fn open_rows(board: Board, side: Side, marks: usize) -> Vec<CellSet> {
    if !is_gomoku(board) {
        return Vec::new();
    }
    let holds_all = |cells: CellSet| (cells & board.marks(side)).len() == marks;
    let lines = Vec::from_iter(open_lines(board, side).filter(|&line| holds_all(line)));
    let pairs = lines.iter().flat_map(|&a| lines.iter().map(move |&b| (a & b, a | b)));
    pairs.filter(|&(inner, _)| inner.len() == 4 && holds_all(inner)).map(|(_, row)| row).collect()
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
