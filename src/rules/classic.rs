//! On 3x3 one side's marks are one of 512 masks, so the general rules are worked out for each of
//! them at compile time.

use super::Rules;

/// Every cell of the board.
pub const FULL: u16 = 0x1ff;

const HAS_LINE: u8 = 0x80;

/// For each mask: its number of marks, plus `HAS_LINE` if three of them are in a row.
static TALLIES: [u8; FULL as usize + 1] = {
    let mut tallies = [0; FULL as usize + 1];
    let mut mask = 0;
    while mask < tallies.len() {
        let line = if Rules::CLASSIC.finds_line(mask as u64) { HAS_LINE } else { 0 };
        tallies[mask] = mask.count_ones() as u8 | line;
        mask += 1;
    }
    tallies
};

#[inline]
const fn tally(marks: u16) -> u8 {
    TALLIES[(marks & FULL) as usize]
}

#[inline]
pub const fn count(marks: u16) -> u8 {
    tally(marks) & !HAS_LINE
}

#[inline]
pub const fn has_line(marks: u16) -> bool {
    tally(marks) & HAS_LINE != 0
}

/// Whether a game reaches these marks.
///
/// The opponent must have as many marks as the mover or one more, and the mover must have no line.
/// One subtraction checks both, since `HAS_LINE` throws the mover's count far off. The opponent has
/// five marks at most, which is too few for two separate lines.
#[inline]
pub const fn is_legal(mover: u16, opponent: u16) -> bool {
    mover | opponent <= FULL
        && mover & opponent == 0
        && count(opponent).wrapping_sub(tally(mover)) <= 1
}
