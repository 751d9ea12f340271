//! Which positions a game can reach, and the ways to break the rules.

use core::{error::Error, fmt, hint::select_unpredictable};

use super::{Rules, Side, Status};

/// Checks that a game reaches these marks, and says whose move it is and whether there is a line.
///
/// `turn` and `first` are claims to check. Without them, equal counts mean that X moves,
/// unless X has just completed a line.
#[inline(always)]
pub(crate) fn side_to_move(
    rules: Rules,
    (x, o): (u64, u64),
    turn: Option<Side>,
    first: Option<Side>,
) -> Result<(Side, bool), IllegalPosition> {
    if (x | o) & !rules.size().cells().0 != 0 {
        return Err(IllegalPosition::OffBoard);
    }
    if x & o != 0 {
        return Err(IllegalPosition::Overlap);
    }
    let (x_marks, o_marks) = (x.count_ones(), o.count_ones());
    if x_marks.abs_diff(o_marks) > 1 {
        return Err(IllegalPosition::Counts { x: x_marks, o: o_marks });
    }
    let level = x_marks == o_marks;
    let behind = if x_marks > o_marks { Side::O } else { Side::X };

    let lined = match (rules.has_line(x), rules.has_line(o)) {
        (false, false) => None,
        (true, true) => return Err(IllegalPosition::BothHaveLines),
        (x_has_line, _) => Some(if x_has_line { Side::X } else { Side::O }),
    };
    if let Some(side) = lined {
        if !level && side == behind {
            return Err(IllegalPosition::PlayedOn(side));
        }
        let marks = side.first((x, o)).0;
        // Two separate lines take 2k marks, and three that cross in pairs take 3k - 3.
        let could_be_separate =
            x_marks.max(o_marks) as usize >= (2 * rules.k()).min(3 * rules.k() - 3);
        if could_be_separate && rules.lines_in(marks).fold(marks, |shared, line| shared & line) == 0
        {
            return Err(IllegalPosition::SeparateLines(side));
        }
    }

    // Whose move it is cannot be predicted from one position to the next, so this has no branch.
    let if_level = lined.map(|side| !side).or(turn).or(first).unwrap_or(Side::X);
    let mover = select_unpredictable(level, if_level, behind);
    if turn.is_some_and(|turn| turn != mover) {
        return Err(IllegalPosition::WrongTurn(mover));
    }
    let starter = select_unpredictable(level, mover, !mover);
    if first.is_some_and(|first| first != starter) {
        return Err(IllegalPosition::WrongStarter(starter));
    }
    Ok((mover, lined.is_some()))
}

/// The status of a legal position, in which only the side that moved last can have a line.
#[inline(always)]
pub(crate) fn status(rules: Rules, occupied: u64, has_line: bool, turn: Side) -> Status {
    if has_line {
        Status::Won(if rules.is_misere() { turn } else { !turn })
    } else if occupied == rules.size().cells().0 {
        Status::Draw
    } else {
        Status::Ongoing
    }
}

/// Why no game reaches a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalPosition {
    /// A mask has a bit beyond the last cell.
    OffBoard,
    /// Both sides have a mark in the same cell.
    Overlap,
    /// The numbers of marks differ by more than one.
    Counts {
        /// X's marks.
        x: u32,
        /// O's marks.
        o: u32,
    },
    /// Both sides have a line.
    BothHaveLines,
    /// This side has a line, and the other has moved since.
    PlayedOn(Side),
    /// This side has lines that no one move completes.
    SeparateLines(Side),
    /// It is this side's move, not the stated side's.
    WrongTurn(Side),
    /// This side started the game, not the stated side.
    WrongStarter(Side),
}

impl fmt::Display for IllegalPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OffBoard => f.write_str("a bit is set beyond the last cell of the board"),
            Self::Overlap => f.write_str("both sides have a mark in the same cell"),
            Self::Counts { x, o } => {
                write!(f, "X has {x} marks and O has {o}, but the counts may differ by one at most")
            }
            Self::BothHaveLines => {
                f.write_str("both sides have a line, but the first ends the game")
            }
            Self::PlayedOn(side) => write!(f, "{} moved after {side} had completed a line", !side),
            Self::SeparateLines(side) => {
                write!(f, "{side}'s lines share no cell, so play went on after the first one")
            }
            Self::WrongTurn(side) => {
                write!(f, "{} is said to be on turn, but on this board it is {side}'s move", !side)
            }
            Self::WrongStarter(side) => {
                write!(f, "{side} moved first in this position, but --first is {}", !side)
            }
        }
    }
}

impl Error for IllegalPosition {}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    GameOver,
    /// The board has no such cell.
    OffBoard,
    /// The cell already has a mark.
    Taken,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the game is already over",
            Self::OffBoard => "that cell is off the board",
            Self::Taken => "that cell is already taken",
        })
    }
}

impl Error for IllegalMove {}
