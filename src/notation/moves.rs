//! The ways to write a move.

use core::{fmt, str::FromStr};

use super::{Cause, ParseError};
use crate::{Board, Cell, Rules, Size};

/// A way to write cells. A name is understood in every style.
///
/// ```text
/// index    number   numpad   name
/// 0 1 2    1 2 3    7 8 9    a1 b1 c1
/// 3 4 5    4 5 6    4 5 6    a2 b2 c2
/// 6 7 8    7 8 9    1 2 3    a3 b3 c3
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CellStyle {
    /// From 0, row by row.
    #[default]
    Index,
    /// From 1, row by row.
    Number,
    /// As on a numeric keypad; 3x3 only.
    Numpad,
    /// Column letter and row number.
    Name,
}

impl CellStyle {
    const NAMES: [(Self, &str); 4] = [
        (Self::Index, "index"),
        (Self::Number, "number"),
        (Self::Numpad, "numpad"),
        (Self::Name, "name"),
    ];

    /// Checks that this style can write every cell of a board.
    #[inline]
    pub fn check(self, size: Size) -> Result<(), ParseError> {
        match self {
            Self::Numpad if size != Rules::CLASSIC.size() => Err(Cause::NumpadSize.into()),
            _ => Ok(()),
        }
    }

    /// Reads a cell of a board. It may be one that is taken.
    pub fn parse(self, text: &str, size: Size) -> Result<Cell, ParseError> {
        self.check(size)?;
        Ok(self.read(text.trim(), size)?)
    }

    /// Plays a list of moves, such as `4,0,c3`. Commas or spaces separate them.
    pub fn play(self, moves: &str, board: Board) -> Result<Board, ParseError> {
        let size = board.rules().size();
        self.check(size)?;
        let mut texts = moves.split([',', ' ']).filter(|text| !text.is_empty());
        texts.try_fold(board, |board, text| {
            let play = |cell| board.play(cell).map_err(|why| Cause::Unplayable(text.into(), why));
            self.read(text.trim(), size)
                .and_then(play)
                .map_err(|cause| cause.at(text).locate(moves))
        })
    }

    fn read(self, text: &str, size: Size) -> Result<Cell, Cause> {
        let number = |digits: &str| {
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let written = match text.as_bytes().first().map(u8::to_ascii_lowercase) {
            Some(column @ b'a'..=b'z') => {
                number(&text[1..]).map(|row| (Self::Name, Label::Name { row, column }))
            }
            _ if self == Self::Name => None,
            _ => number(text).map(|number| (self, Label::Number(number))),
        };
        let (style, label) = written.ok_or_else(|| Cause::NotAMove(text.into(), self))?;
        let cell = size.cells().iter().find(|&cell| style.label_of(cell, size) == label);
        cell.ok_or_else(|| Cause::OffBoard(text.into(), style, size))
    }

    /// Writes a cell of a board. Where [`check`](Self::check) fails, that is its name.
    #[inline]
    pub fn label(self, cell: Cell, size: Size) -> impl fmt::Display + Copy {
        self.label_of(cell, size)
    }

    #[inline]
    pub(super) fn label_of(self, cell: Cell, size: Size) -> Label {
        let index = cell.index();
        match self {
            Self::Index => Label::Number(index),
            Self::Number => Label::Number(index + 1),
            Self::Numpad if self.check(size).is_ok() && index < 9 => {
                Label::Number(7 + index % 3 - index / 3 * 3)
            }
            Self::Numpad | Self::Name => Label::Name {
                row: index / size.width() + 1,
                column: b'a' + (index % size.width()) as u8,
            },
        }
    }
}

impl fmt::Display for CellStyle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for CellStyle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let known = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        Ok(known.ok_or(Cause::NotAStyle)?.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Number(usize),
    Name { row: usize, column: u8 },
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => number.fmt(f),
            // Built as one string, so that a width in the format pads the whole name.
            Self::Name { row, column } => {
                let [tens, units] = [row / 10, row % 10].map(|digit| b'0' + digit as u8);
                let name = if row < 10 { &[column, units][..] } else { &[column, tens, units] };
                f.pad(str::from_utf8(name).map_err(|_| fmt::Error)?)
            }
        }
    }
}
