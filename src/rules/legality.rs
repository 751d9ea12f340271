//! Which positions a game can reach, and the ways to break the rules.

use core::{error::Error, fmt, hint::select_unpredictable};

use super::{Cell, CellSet, Rules, Side, Size, classic};

/// What the marks of a legal position say about whose move it is.
struct Clues {
    /// X's marks less O's: -1, 0 or 1.
    lead: i32,
    /// The side with a line.
    lined: Option<Side>,
}

/// Checks X's and O's numbers of marks, and whether each has a line, against each other.
#[inline(always)]
const fn weigh((x, o): (u32, u32), has_line: (bool, bool)) -> Result<Clues, IllegalPosition> {
    if x.abs_diff(o) > 1 {
        return Err(IllegalPosition::Counts { x, o });
    }
    let lead = x as i32 - o as i32;
    match has_line {
        (false, false) => Ok(Clues { lead, lined: None }),
        (true, true) => Err(IllegalPosition::BothHaveLines),
        (true, false) if lead < 0 => Err(IllegalPosition::PlayedOn(Side::X)),
        (false, true) if lead > 0 => Err(IllegalPosition::PlayedOn(Side::O)),
        (true, false) => Ok(Clues { lead, lined: Some(Side::X) }),
        (false, true) => Ok(Clues { lead, lined: Some(Side::O) }),
    }
}

/// Checks that a game reaches these marks, with one side or the other to move.
#[inline(always)]
fn check_marks(rules: Rules, (x, o): (CellSet, CellSet)) -> Result<Clues, IllegalPosition> {
    if !(x | o).is_subset(rules.size().cells()) {
        return Err(IllegalPosition::OffBoard);
    }
    if !(x & o).is_empty() {
        return Err(IllegalPosition::Overlap);
    }
    let clues = weigh((count(rules, x), count(rules, o)), (rules.has_line(x), rules.has_line(o)))?;
    match clues.lined {
        Some(side) if has_separate_lines(rules, side.first((x, o)).0) => {
            Err(IllegalPosition::SeparateLines(side))
        }
        _ => Ok(clues),
    }
}

#[inline(always)]
fn count(rules: Rules, marks: CellSet) -> u32 {
    if rules.has_classic_lines() {
        classic::count(marks.mask::<u64>() as u16).into()
    } else {
        marks.len() as u32
    }
}

/// Whether a line is left whichever one mark is taken back.
#[inline(always)]
fn has_separate_lines(rules: Rules, marks: CellSet) -> bool {
    // Two separate lines take 2k marks, and three that cross in pairs take 3k - 3.
    let fewest = (2 * rules.k()).min(3 * rules.k() - 3);
    count(rules, marks) as usize >= fewest
        && marks.iter().all(|cell| rules.has_line(marks - cell.into()))
}

/// Why no 3x3 game reaches these marks with `turn` to move, given that none does.
#[cold]
pub(super) const fn why_illegal(x: u16, o: u16, turn: Side) -> IllegalPosition {
    if x | o > classic::FULL {
        return IllegalPosition::OffBoard;
    }
    if x & o != 0 {
        return IllegalPosition::Overlap;
    }
    // If the counts are right then neither side has six marks, which separate lines would take.
    match weigh((x.count_ones(), o.count_ones()), (classic::has_line(x), classic::has_line(o))) {
        Ok(_) => IllegalPosition::WrongTurn(turn.other()),
        Err(error) => error,
    }
}

/// Checks that a game reaches these marks, and says whose move it is and whether there is a line.
///
/// `turn` and `first` are claims to check. Without them, equal counts mean that X moves,
/// unless X has just completed a line.
#[inline(always)]
pub(super) fn side_to_move(
    rules: Rules,
    marks: (CellSet, CellSet),
    turn: Option<Side>,
    first: Option<Side>,
) -> Result<(Side, bool), IllegalPosition> {
    let Clues { lead, lined } = check_marks(rules, marks)?;
    let level = lead == 0;
    let behind = if lead > 0 { Side::O } else { Side::X };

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
                write!(f, "{side} moved first in this position, not {}", !side)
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

impl IllegalMove {
    /// Why `cell` is not among the legal moves.
    #[cold]
    pub(super) const fn of(cell: Cell, size: Size, is_over: bool) -> Self {
        if is_over {
            Self::GameOver
        } else if cell.index() < size.area() {
            Self::Taken
        } else {
            Self::OffBoard
        }
    }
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
