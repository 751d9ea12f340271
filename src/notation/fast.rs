//! The one fast path: 3x3 tic-tac-toe written as `XO./.X./..O x` or `XO..X...O`.
//!
//! It never reports an error. Whatever it declines goes to the general code, which agrees with it.

use super::{Parser, Setup};
use crate::rules::{Board, Position, Rules, Side};

/// A word holds four 16-bit masks, one for each kind of cell. These are their lowest bits.
const X: u64 = 1;
const O: u64 = 1 << 16;
const DOT: u64 = 1 << 32;
const DASH: u64 = 1 << 48;

static KINDS: [u64; 256] = {
    let mut kinds = [0; 256];
    (kinds[b'X' as usize], kinds[b'x' as usize]) = (X, X);
    (kinds[b'O' as usize], kinds[b'o' as usize]) = (O, O);
    (kinds[b'.' as usize], kinds[b'-' as usize]) = (DOT, DASH);
    kinds
};

impl Parser {
    /// The fast path of [`parse`](Self::parse) alone, for loops over many lines: 3x3 tic-tac-toe as
    /// `XO./.X./..O x` or `xo--x---o`. For any other text, and for any error, it gives `None`.
    #[inline(always)]
    pub fn parse_plain(&self, text: &[u8]) -> Option<Position> {
        check(read(text, self)?, self)
    }
}

#[inline(always)]
pub(super) fn read(text: &[u8], parser: &Parser) -> Option<Setup> {
    let (text, turn) = match *text {
        [ref cells @ .., b' ', letter] => (cells, Some(side(letter)?)),
        _ => (text, None),
    };
    let cells = match *text {
        [a, b, c, b'/', d, e, f, b'/', g, h, i] => [a, b, c, d, e, f, g, h, i],
        _ => text.try_into().ok()?,
    };
    let masks = cells.iter().rev().fold(0, |masks, &byte| masks * 2 + KINDS[usize::from(byte)]);
    let cells_of = |kind: u64| (masks / kind) & 0x1ff;
    let (x, o, empty) = (cells_of(X), cells_of(O), cells_of(DOT).max(cells_of(DASH)));
    let mut setup = parser.empty_setup().with_bits(x, o);
    setup.turn = turn;
    (x | o | empty == 0x1ff && setup.size == Position::SIZE).then_some(setup)
}

#[inline(always)]
fn side(letter: u8) -> Option<Side> {
    let kind = KINDS[usize::from(letter)];
    (kind & (X | O) != 0).then_some(if kind == X { Side::X } else { Side::O })
}

/// Rules that are a constant are far quicker to check.
#[inline(always)]
pub(super) fn check(setup: Setup, parser: &Parser) -> Option<Position> {
    let is_classic = setup.size == Position::SIZE && setup.k.is_none() && setup.misere.is_none();
    let flags_agree = parser.empty_setup().size == Position::SIZE
        && parser.k.is_none_or(|k| k == Rules::CLASSIC.k())
        && !parser.misere;
    if !is_classic || !flags_agree {
        return None;
    }
    let turn = match (setup.turn, parser.turn) {
        (turn, None) | (None, turn) => turn,
        _ => return None,
    };
    let marks = (setup.marks(Side::X), setup.marks(Side::O));
    if !(marks.0 | marks.1).is_subset(Position::SIZE.cells()) {
        return None;
    }
    let (x, o) = (setup.x as u16, setup.o as u16);
    // Checking a side is quicker than working it out, so the usual one is tried first.
    let if_x_started = if (x | o).count_ones().is_multiple_of(2) { Side::X } else { Side::O };
    match Position::from_bits(x, o, turn.unwrap_or(if_x_started)) {
        Ok(position) if parser.first.is_none() => Some(position),
        _ => Board::settle(Rules::CLASSIC, marks, turn, parser.first).ok().map(Position::pack),
    }
}
