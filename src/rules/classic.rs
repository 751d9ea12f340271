//! On 3x3 one side's marks are one of 512 masks, so the rules are worked out for each of
//! them at compile time. The linker keeps only the tables that a program uses.

use super::{Side, Status};

/// Every cell of the board.
pub const FULL: u16 = 0x1ff;
const MASKS: usize = FULL as usize + 1;

/// The rows, the columns and the diagonals, with one octal digit to a row.
const LINES: [usize; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

const HAS_LINE: u8 = 0x80;

/// For each mask: its number of marks, plus `HAS_LINE` if three of them are in a row.
static TALLIES: [u8; MASKS] = {
    let mut tallies = [0; MASKS];
    let mut mask = 0;
    while mask < MASKS {
        tallies[mask] = mask.count_ones() as u8;
        let mut line = 0;
        while line < LINES.len() {
            if mask & LINES[line] == LINES[line] {
                tallies[mask] |= HAS_LINE;
            }
            line += 1;
        }
        mask += 1;
    }
    tallies
};

/// The status after a move, by the marks of the side that made it: first for X, then for O.
static STATUSES: [Status; 2 * MASKS] = {
    let mut statuses = [Status::Ongoing; 2 * MASKS];
    let mut index = 0;
    while index < 2 * MASKS {
        let (marks, turn) = (index as u16, if index < MASKS { Side::O } else { Side::X });
        // A side's fifth mark is the ninth of the game.
        let is_full = count(marks) == 5;
        statuses[index] = Status::of(turn, has_line(marks), is_full, false);
        index += 1;
    }
    statuses
};

/// For each mask: the cells that it leaves, or none if it has a line.
static OPEN_CELLS: [u16; MASKS] = {
    let mut open = [0; MASKS];
    let mut mask = 0;
    while mask <= FULL {
        open[mask as usize] = if has_line(mask) { 0 } else { FULL & !mask };
        mask += 1;
    }
    open
};

#[inline]
const fn tally(marks: u16) -> u8 {
    TALLIES[marks as usize % MASKS]
}

#[inline]
pub const fn count(marks: u16) -> u8 {
    tally(marks) & !HAS_LINE
}

#[inline]
pub const fn has_line(marks: u16) -> bool {
    tally(marks) & HAS_LINE != 0
}

/// `opponent` has bit 9 set if that side is O.
#[inline]
pub const fn status(opponent: u16) -> Status {
    STATUSES[opponent as usize % (2 * MASKS)]
}

/// Bits beyond the board are ignored.
#[inline]
pub const fn legal_moves(mover: u16, opponent: u16) -> u16 {
    OPEN_CELLS[opponent as usize % MASKS] & !mover
}

/// Whether these marks are a position: the mover's in the low 16 bits, and the opponent's in the high.
#[inline]
pub const fn is_legal(masks: u32) -> bool {
    let (mover, opponent) = (masks as u16, (masks >> 16) as u16);
    masks & !(FULL as u32 | (FULL as u32) << 16) == 0
        && mover & opponent == 0
        && is_reached(mover, opponent)
}

/// Whether a game reaches these marks, which share no cell. Bits beyond the board are ignored.
///
/// The opponent must have as many marks as the mover or one more, and the mover must have no line.
/// One subtraction checks both, since `HAS_LINE` throws the mover's count far off. The opponent has
/// five marks at most, which is too few for two separate lines.
#[inline]
pub const fn is_reached(mover: u16, opponent: u16) -> bool {
    count(opponent).wrapping_sub(tally(mover)) <= 1
}
