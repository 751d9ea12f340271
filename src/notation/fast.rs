//! 3x3 tic-tac-toe with a byte for each cell, read by table.
//!
//! This never reports an error. Whatever it declines goes to the general code, which agrees with it.

use core::hint::select_unpredictable;

use super::{Digits, Parser, Setup, symbol::Symbol};
use crate::rules::{CellSet, Position, Rules, Side, classic};

/// A cell is one bit of a word: in X's mask at the bottom, in O's at the top, or among the seven
/// bits between them for its sign of an empty cell.
const X: u32 = 1;
const O: u32 = 1 << 16;
const FIRST_SIGN: u32 = 1 << 9;
/// A board has one sign for its empty cells, so a byte that is no cell spoils it by having them all.
const SIGNS: u32 = O - FIRST_SIGN;

static LETTERS: Alphabet = Alphabet::new(None);

/// What each byte is in each of the nine cells, so that a board is nine loads that wait for nothing.
pub(crate) struct Alphabet([[u32; 256]; 9]);

/// They are on the board, and share no cell.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    pub x: u16,
    pub o: u16,
}

impl Alphabet {
    /// Beside digits, the signs are left out: `1.0` and `-1` are numbers, and not rows of cells.
    pub const fn new(digits: Option<Digits>) -> Self {
        let mut kinds = [[SIGNS; 256]; 9];
        let mut byte = 0u8;
        while byte.is_ascii() {
            let symbol = match digits {
                Some(digits) if byte.is_ascii_digit() => digits.meaning((byte - b'0') as i32),
                _ => Symbol::of_char(byte as char),
            };
            let mut cell = 0;
            while cell < 9 {
                kinds[cell][byte as usize] = match (symbol, digits) {
                    (Some(Symbol::Mark(Side::X)), _) => X << cell,
                    (Some(Symbol::Mark(Side::O)), _) => O << cell,
                    // This happens to give each sign a bit of its own.
                    (Some(Symbol::Empty(sign)), None) => FIRST_SIGN << (sign as u8 % 32 % 7),
                    (Some(Symbol::Number(_)), _) => FIRST_SIGN,
                    _ => SIGNS,
                };
                cell += 1;
            }
            byte += 1;
        }
        Self(kinds)
    }

    pub fn has(&self, byte: u8) -> bool {
        self.0[0][usize::from(byte)] != SIGNS
    }

    #[inline(always)]
    pub fn marks(&self, cells: [u8; 9]) -> Option<Marks> {
        let word = (0..9).fold(0, |word, cell| word | self.0[cell][usize::from(cells[cell])]);
        let signs = word & SIGNS;
        let has_one_sign_at_most = signs & signs.wrapping_sub(1) == 0;
        let masks = word & !SIGNS;
        has_one_sign_at_most.then_some(Marks { x: masks as u16, o: (masks >> 16) as u16 })
    }

    #[inline(always)]
    pub fn side(&self, byte: u8) -> Option<Side> {
        let kind = self.0[0][usize::from(byte)];
        (kind & (X | O) != 0).then_some(if kind & O != 0 { Side::O } else { Side::X })
    }

    /// Reads `XO./.X./..O` or `XO..X...O`, and perhaps a side after it.
    #[inline(always)]
    pub fn read(&self, text: &[u8]) -> Option<(Marks, Option<Side>)> {
        match *text {
            [a, b, c, b'/', d, e, f, b'/', g, h, i, b' ', side] => {
                Some((self.marks([a, b, c, d, e, f, g, h, i])?, Some(LETTERS.side(side)?)))
            }
            [a, b, c, d, e, f, g, h, i] => Some((self.marks([a, b, c, d, e, f, g, h, i])?, None)),
            [a, b, c, b'/', d, e, f, b'/', g, h, i] => {
                Some((self.marks([a, b, c, d, e, f, g, h, i])?, None))
            }
            [a, b, c, d, e, f, g, h, i, b' ', side] => {
                Some((self.marks([a, b, c, d, e, f, g, h, i])?, Some(LETTERS.side(side)?)))
            }
            _ => None,
        }
    }
}

impl Parser {
    /// Reads `XO./.X./..O x` or `xo--x---o`. For any other text, and for any error, it gives `None`.
    #[inline(always)]
    pub(super) fn parse_plain(&self, text: &[u8]) -> Option<Position> {
        let (marks, turn) = LETTERS.read(text).filter(|_| self.allows_classic())?;
        self.settle(marks, turn)
    }

    #[inline(always)]
    fn allows_classic(&self) -> bool {
        self.size.is_none_or(|size| size == Position::SIZE)
            && self.k.is_none_or(|k| k == Rules::CLASSIC.k())
            && !self.misere
    }

    /// The position with these marks, if it is legal and agrees with what is said of the sides.
    #[inline(always)]
    pub(crate) fn settle(&self, Marks { x, o }: Marks, turn: Option<Side>) -> Option<Position> {
        let stated = match (turn, self.turn) {
            (Some(one), Some(other)) if one != other => return None,
            (one, other) => one.or(other),
        };
        let is_even = classic::count(x | o).is_multiple_of(2);
        let turn_if = |first: Side| select_unpredictable(is_even, first, !first);
        // Checking a side is quicker than working it out, so the usual one is tried first.
        let position = |turn| Position::if_reached(x, o, turn);
        match (stated, self.first) {
            (Some(turn), None) => position(turn),
            (None, None) => position(turn_if(Side::X)).or_else(|| position(turn_if(Side::O))),
            (_, Some(first)) => {
                position(turn_if(first)).filter(|it| stated.is_none_or(|turn| turn == it.turn()))
            }
        }
    }
}

#[inline(always)]
pub(super) fn read(text: &[u8], parser: &Parser) -> Option<Setup> {
    let (Marks { x, o }, turn) = LETTERS.read(text)?;
    let mut setup =
        parser.empty_setup().with_marks(CellSet::from_bits(x.into()), CellSet::from_bits(o.into()));
    setup.turn = turn;
    (setup.size == Position::SIZE).then_some(setup)
}

/// Rules that are a constant are far quicker to check.
#[inline(always)]
pub(super) fn check(setup: Setup, parser: &Parser) -> Option<Position> {
    let is_classic = setup.size == Position::SIZE
        && setup.k.is_none()
        && setup.misere.is_none()
        && setup.rows.is_none()
        && setup.odd_labels.is_none();
    let Setup { x, o, .. } = setup;
    let fits = (x | o).is_subset(Position::SIZE.cells()) && (x & o).is_empty();
    let marks = Marks { x: x.words()[0] as u16, o: o.words()[0] as u16 };
    (is_classic && fits && parser.allows_classic()).then(|| parser.settle(marks, setup.turn))?
}
