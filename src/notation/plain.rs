//! The forms that need no allocator: `XO./.X./..O x` and `XO..X...O`.

use super::{Fault, Layout, Parser, setup, symbol};
use crate::Side;

pub(super) fn read(text: &str, parser: &Parser) -> Result<Layout, Fault> {
    let (cells, side) = match text.as_bytes() {
        [.., b' ', letter] if letter_side(*letter).is_some() => {
            (&text[..text.len() - 2], letter_side(*letter))
        }
        _ => (text, None),
    };
    if cells == "empty" {
        return parser.empty_layout().with_side(side);
    }
    // Spaces have several readings, which `forms` weighs.
    if let Some(space) = cells.matches(char::is_whitespace).next() {
        return Err(super::Cause::UnknownSymbol(space.into()).at(space));
    }
    setup::layout(cells.split('/').map(symbol::packed), parser)?.with_side(side)
}

#[inline]
fn letter_side(letter: u8) -> Option<Side> {
    let kind = KINDS[usize::from(letter)];
    (kind & (X | O) != 0).then_some(if kind == X { Side::X } else { Side::O })
}

/// Where each kind of byte leaves its cell's bit in a word of four 16-bit masks.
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

/// The shortcut for streams: (X's, O's) and the side of a plain 3x3 string, with no branch per cell.
#[inline(always)]
pub(super) fn classic(text: &[u8]) -> Option<((u64, u64), Option<Side>)> {
    let (text, side) = match text {
        [cells @ .., b' ', letter] => (cells, Some(letter_side(*letter)?)),
        _ => (text, None),
    };
    let cells = match *text {
        [a, b, c, b'/', d, e, f, b'/', g, h, i] => [a, b, c, d, e, f, g, h, i],
        _ => text.try_into().ok()?,
    };
    let masks = cells.iter().rev().fold(0, |masks, &byte| masks << 1 | KINDS[usize::from(byte)]);
    let cells_of = |kind: u64| (masks / kind) & 0x1ff;
    let (x, o, empty) = (cells_of(X), cells_of(O), cells_of(DOT).max(cells_of(DASH)));
    (x | o | empty == 0x1ff).then_some(((x, o), side))
}
