//! What one cell can be written as.

use core::{iter, str::FromStr};

use super::{Cause, ParseError};
use crate::rules::Side;

const NOT_DIGITS: Cause = Cause::Says("expected three different whole numbers, for empty, X and O");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Mark(Side),
    /// A visible sign for an empty cell.
    Empty(char),
    /// A space, or nothing between separators.
    Blank,
    Null,
    Number(i32),
}

impl Symbol {
    #[inline]
    pub fn read(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [byte @ (b'-' | b'.' | b'A'..)] => Self::of_char(byte.into()),
            _ => Self::read_padded(text),
        }
    }

    fn read_padded(text: &str) -> Option<Self> {
        let text = if text.is_ascii() {
            text.trim_ascii()
        } else {
            text.trim().trim_end_matches(is_modifier)
        };
        let is_word = |word: &str| text.eq_ignore_ascii_case(word);
        let mut chars = text.chars();
        match (chars.next(), chars.next()) {
            (None, _) => Some(Self::Blank),
            (Some(c), None) if !c.is_ascii_digit() => Self::of_char(c),
            _ if is_word("empty") => Some(Self::Empty('e')),
            _ if ["null", "none", "nil", "nan"].into_iter().any(is_word) => Some(Self::Null),
            _ => whole_number(text).map(Self::Number),
        }
    }

    /// A mark, or a sign for an empty cell.
    pub const fn of_char(c: char) -> Option<Self> {
        match c.to_ascii_lowercase() {
            'x' | '❌' | '🇽' | '●' | '⚫' => Some(Self::Mark(Side::X)),
            'o' | '⭕' | '🅾' | '○' | '⚪' => Some(Self::Mark(Side::O)),
            c @ ('.' | '-' | '_' | '·' | 'b' | 'e' | '⬜') => Some(Self::Empty(c)),
            _ => None,
        }
    }
}

/// `1`, and also `1.`, `1.0` and `1.000e+00` as arrays of floats print it.
fn whole_number(text: &str) -> Option<i32> {
    let text = text.strip_suffix("e+00").or(text.strip_suffix("E+00")).unwrap_or(text);
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    // `010` is a row of three cells.
    let padded = whole.len() > 1 && whole.starts_with('0');
    whole.parse().ok().filter(|_| !padded && fraction.bytes().all(|digit| digit == b'0'))
}

/// Invisible characters that trail an emoji: presentation selectors, the keycap and joiners.
fn is_modifier(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{20e3}' | '\u{200b}'..='\u{200d}')
}

/// Splits cells that are written with nothing between them.
pub(super) fn packed(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let rest = text[text.chars().next()?.len_utf8()..].trim_start_matches(is_modifier);
        let (cell, rest) = text.split_at(text.len() - rest.len());
        text = rest;
        Some(cell)
    })
}

pub(super) fn side(text: &str) -> Option<Side> {
    if let Symbol::Mark(side) = Symbol::read(text)? { Some(side) } else { None }
}

/// The numbers that stand for an empty cell, X and O. Written `0,1,2`, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digits([i32; 3]);

impl Digits {
    /// Checks that the three numbers differ.
    pub fn new(empty: i32, x: i32, o: i32) -> Result<Self, ParseError> {
        let distinct = empty != x && empty != o && x != o;
        distinct.then_some(Self([empty, x, o])).ok_or_else(|| NOT_DIGITS.into())
    }

    /// The numbers for an empty cell, X and O.
    pub const fn numbers(self) -> [i32; 3] {
        self.0
    }

    /// The mark that `number` stands for, or `number` itself if that is the empty cell.
    pub(super) const fn meaning(self, number: i32) -> Option<Symbol> {
        match self.0 {
            [empty, ..] if number == empty => Some(Symbol::Number(number)),
            [_, x, _] if number == x => Some(Symbol::Mark(Side::X)),
            [.., o] if number == o => Some(Symbol::Mark(Side::O)),
            _ => None,
        }
    }
}

impl FromStr for Digits {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut numbers = text.split(',').map(|number| number.trim().parse());
        match [(); 4].map(|()| numbers.next()) {
            [Some(Ok(empty)), Some(Ok(x)), Some(Ok(o)), None] => Self::new(empty, x, o),
            _ => Err(NOT_DIGITS.into()),
        }
    }
}
