//! Every way in which text can fail to be read, and the words for it.

use core::fmt::{self, Display, Write};

use super::{Parser, moves::MoveError, setup::Fact, symbol::Symbol};
use crate::rules::{IllegalPosition, Rules, RulesError, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(super) enum Cause {
    NoCells,
    TooLong,
    TooDeep(usize),
    UnknownSymbol(Excerpt),
    TwoEmpties(Symbol, Symbol),
    UnexplainedDigit {
        text: Excerpt,
        /// The board has a number under 0, so the advice shows one.
        has_negative: bool,
    },
    OtherDigit(Excerpt),
    RaggedRow {
        row: usize,
        cells: usize,
        expected: usize,
    },
    NotSquare(usize),
    CellCount(usize, Size),
    Narrow(Size),
    TwoReadings(Size, Size),
    NeedsSize,
    SeveralGrids,
    Count(Excerpt),
    Expected(&'static str),
    NotA(&'static str, Excerpt),
    Contradiction(Fact, Fact),
    /// What the input states, then what an option does.
    AgainstOption(Fact, Fact),
    ProseNamesO,
    NotASide(Excerpt),
    NotDigits,
    NotClassic(Rules),
    Move(MoveError),
    Rules(RulesError),
    Illegal(IllegalPosition),
}

impl Cause {
    /// The one option that the message names.
    pub fn option(&self) -> Option<&'static str> {
        match self {
            Self::UnexplainedDigit { .. } | Self::OtherDigit(_) => Some("digits"),
            Self::NotSquare(_) | Self::Narrow(_) | Self::TwoReadings(..) => Some("size"),
            Self::NeedsSize | Self::SeveralGrids => Some("size"),
            Self::AgainstOption(fact, _) => Some(fact.option()),
            Self::ProseNamesO => Some("turn"),
            Self::Rules(RulesError::LineTooShort) => Some("k"),
            Self::Illegal(IllegalPosition::WrongStarter(_)) => Some("first"),
            Self::Move(error) => error.option(),
            _ => None,
        }
    }

    /// How to write the text instead, where no option would help.
    pub fn hint(&self) -> Option<&'static str> {
        match self {
            Self::NoCells => Some("the empty board is `empty`"),
            Self::UnknownSymbol(_) => Some("write X, O, or . for an empty one"),
            Self::NotASide(_) => Some("write x or o"),
            Self::NotClassic(_) => Some("use a `Board`"),
            _ => None,
        }
    }

    /// Writes the message, in which the front end calls its option `option`.
    pub fn write(&self, f: &mut fmt::Formatter<'_>, option: &dyn Display) -> fmt::Result {
        match *self {
            Self::NoCells => f.write_str("there is no position here"),
            Self::TooLong => {
                write!(f, "the text is over the limit of {} KiB", Parser::MAX_LEN >> 10)
            }
            Self::TooDeep(limit) => write!(f, "brackets are nested over the limit of {limit} deep"),
            Self::UnknownSymbol(text) => write!(f, "{text} is not a cell"),
            Self::TwoEmpties(first, second) => {
                write!(f, "a board has one empty symbol, but this has {first} and {second}")
            }
            Self::UnexplainedDigit { text, has_negative } => write!(
                f,
                "{text} could be a mark or an empty cell; give the numbers for empty, X and O \
                 with {option}, such as 0,1,{}",
                if has_negative { -1 } else { 2 }
            ),
            Self::OtherDigit(text) => write!(f, "{text} is none of the three numbers in {option}"),
            Self::RaggedRow { row, cells, expected } => {
                write!(f, "row {row} has {cells} cells, but the first row has {expected}")
            }
            Self::NotSquare(cells) => {
                let side = (cells + cells.isqrt()).isqrt().max(3);
                write!(f, "found {cells} cells, but {side}x{side} has {}; ", side * side)?;
                write!(f, "a board that is not square needs rows or {option}")
            }
            Self::CellCount(cells, size) => {
                write!(f, "found {cells} cells, but {size} has {}", size.area())
            }
            Self::Narrow(size) => write!(
                f,
                "this reads as {size}; if no row or cell is missing, give {size} as {option}"
            ),
            Self::TwoReadings(one, other) => write!(
                f,
                "this reads as a {one} board and as a {other} one; say which with {option}"
            ),
            Self::NeedsSize => {
                write!(f, "the spaces here could be cells or gaps; give the shape with {option}")
            }
            Self::SeveralGrids => {
                write!(f, "expected one grid; put a blank line between grids, or give {option}")
            }
            Self::Count(text) => {
                write!(f, "{text} is no board or row; if it is a count of the boards, remove it")
            }
            Self::Expected(what) => write!(f, "expected {what}"),
            Self::NotA(what, text) => write!(f, "{text} is not {what}"),
            Self::Contradiction(one, other) => {
                write!(f, "{} is given twice, as {one} and as {other}", one.name())
            }
            Self::AgainstOption(stated, given) => {
                let name = stated.name();
                write!(f, "{name} is given twice: it is {stated} here, but {option} is {given}")
            }
            Self::ProseNamesO => write!(
                f,
                "the text names O, and either side could be next; write `O to move` or \
                 `X to move`, or give {option}"
            ),
            Self::NotASide(text) => write!(f, "{text} is not a side to move"),
            Self::NotDigits => {
                f.write_str("expected three different whole numbers, for empty, X and O")
            }
            Self::NotClassic(rules) => {
                write!(f, "a `Position` is 3x3 tic-tac-toe, but this is {rules}")
            }
            Self::Move(error) => error.write(f, option),
            Self::Rules(error @ RulesError::LineTooShort) => {
                write!(f, "{error}; give 2 or more as {option}")
            }
            Self::Rules(error) => error.fmt(f),
            Self::Illegal(IllegalPosition::WrongStarter(side)) => {
                write!(f, "{side} moved first in this position, but {option} is {}", !side)
            }
            Self::Illegal(error) => error.fmt(f),
        }?;
        self.hint().map_or(Ok(()), |hint| write!(f, "; {hint}"))
    }
}

/// The start of a piece of input, which prints in quotes with control characters escaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    bytes: [u8; Self::CAPACITY],
    len: u8,
    cut: bool,
}

impl Excerpt {
    const CAPACITY: usize = 20;
}

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        let len = text.floor_char_boundary(Self::CAPACITY);
        let mut bytes = [0; Self::CAPACITY];
        bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        Self { bytes, len: len as u8, cut: len < text.len() }
    }
}

impl Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default();
        write!(f, "'{}", text.escape_debug())?;
        if self.cut {
            f.write_char('…')?;
        }
        f.write_char('\'')
    }
}
