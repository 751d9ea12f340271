use core::{
    error::Error,
    fmt::{self, Write},
};

use super::{Parser, moves::MoveError, setup::Fact, symbol::Symbol};
use crate::rules::{IllegalPosition, Rules, RulesError, Size};

/// Why text is not a position, a move or a setting. It prints the place, if any, then the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    cause: Cause,
    location: Option<(usize, usize)>,
    field: usize,
}

impl ParseError {
    /// The line and column of the fault, from 1, in characters. `None` if it has no one place.
    pub fn location(&self) -> Option<(usize, usize)> {
        self.location
    }

    /// For [`Parser::read_fields`], the index of the field that the location is in.
    pub fn field(&self) -> Option<usize> {
        self.location.map(|_| self.field)
    }

    /// Why there is no such game, if the fault is in the board's size or its `k`.
    pub fn rules(&self) -> Option<RulesError> {
        if let Cause::Rules(error) = self.cause { Some(error) } else { None }
    }

    /// The message without the location.
    pub fn reason(&self) -> impl fmt::Display {
        self.cause
    }

    /// The rule that is broken, if the text is a well-formed board that no game reaches.
    pub fn illegal(&self) -> Option<IllegalPosition> {
        if let Cause::Illegal(illegal) = self.cause { Some(illegal) } else { None }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.location {
            Some((1, column)) => write!(f, "column {column}: ")?,
            Some((line, column)) => write!(f, "line {line}, column {column}: ")?,
            None => {}
        }
        write!(f, "{}", self.cause)
    }
}

impl Error for ParseError {}

impl From<Cause> for ParseError {
    fn from(cause: Cause) -> Self {
        Self { cause, location: None, field: 0 }
    }
}

/// A cause and the slice of the input that it is about. Keeping only the slice's address lets the
/// readers use plain `&str` methods, with no offsets to carry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub cause: Cause,
    address: Option<usize>,
}

impl Fault {
    pub fn locate(self, text: &str) -> ParseError {
        let offset = self.address.and_then(|address| address.checked_sub(text.as_ptr().addr()));
        let location = offset.and_then(|offset| text.get(..offset)).map(|before| {
            let line = before.rsplit('\n').next().unwrap_or(before);
            (before.matches('\n').count() + 1, line.chars().count() + 1)
        });
        ParseError { cause: self.cause, location, field: 0 }
    }

    pub fn locate_among<'a>(self, fields: impl Iterator<Item = &'a str>) -> ParseError {
        let mut errors =
            fields.enumerate().map(|(field, text)| ParseError { field, ..self.locate(text) });
        errors.find(|error| error.location.is_some()).unwrap_or(self.cause.into())
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { cause, address: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(super) enum Cause {
    NoCells,
    TooLong,
    TooDeep(usize),
    UnknownSymbol(Excerpt),
    TwoEmpties(Symbol, Symbol),
    UnexplainedDigit(Excerpt),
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
    Expected(&'static str),
    NotA(&'static str, Excerpt),
    Contradiction(Fact, Fact),
    /// What the input states, then what a flag does.
    AgainstFlag(Fact, Fact),
    ProseNamesO,
    NotASide(Excerpt),
    NotDigits,
    NotClassic(Rules),
    Move(MoveError),
    Rules(RulesError),
    Illegal(IllegalPosition),
}

impl Cause {
    pub fn at(self, part: &str) -> Fault {
        Fault { cause: self, address: Some(part.as_ptr().addr()) }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoCells => f.write_str("there is no position here; the empty board is `empty`"),
            Self::TooLong => {
                write!(f, "the text is over the limit of {} KiB", Parser::MAX_LEN >> 10)
            }
            Self::TooDeep(limit) => write!(f, "brackets are nested over the limit of {limit} deep"),
            Self::UnknownSymbol(text) => {
                write!(f, "{text} is not a cell; write X, O, or . for an empty one")
            }
            Self::TwoEmpties(first, second) => {
                write!(f, "a board has one empty symbol, but this has {first} and {second}")
            }
            Self::UnexplainedDigit(text) => write!(
                f,
                "{text} could be a mark or an empty cell; give the numbers for empty, X and O with --digits, such as 0,1,2"
            ),
            Self::OtherDigit(text) => write!(f, "{text} is none of the three numbers in --digits"),
            Self::RaggedRow { row, cells, expected } => {
                write!(f, "row {row} has {cells} cells, but the first row has {expected}")
            }
            Self::NotSquare(cells) => {
                let side = (cells + cells.isqrt()).isqrt().max(3);
                write!(f, "found {cells} cells, but {side}x{side} has {}; ", side * side)?;
                f.write_str("a board that is not square needs rows or --size")
            }
            Self::CellCount(cells, size) => {
                write!(f, "found {cells} cells, but {size} has {}", size.area())
            }
            Self::Narrow(size) => {
                write!(f, "this reads as {size}; if no row or cell is missing, give {size} as --size")
            }
            Self::TwoReadings(one, other) => {
                write!(f, "this reads as a {one} board and as a {other} one; say which with --size")
            }
            Self::NeedsSize => {
                f.write_str("the spaces here could be cells or gaps; give the shape with --size")
            }
            Self::Expected(what) => write!(f, "expected {what}"),
            Self::NotA(what, text) => write!(f, "{text} is not {what}"),
            Self::Contradiction(one, other) => {
                write!(f, "{} is given twice, as {one} and as {other}", one.name_and_flag().0)
            }
            Self::AgainstFlag(stated, given) => {
                let (name, flag) = stated.name_and_flag();
                write!(f, "{name} is given twice: it is {stated} here, but {flag} is {given}")
            }
            Self::ProseNamesO => f.write_str(
                "the text names O, and either side could be next; write `O to move` or `X to move`, or give --turn",
            ),
            Self::NotASide(text) => write!(f, "{text} is not a side to move; write x or o"),
            Self::NotDigits => f.write_str("digits are three different whole numbers: EMPTY,X,O"),
            Self::NotClassic(rules) => {
                write!(f, "a `Position` is 3x3 tic-tac-toe, but this is {rules}; use a `Board`")
            }
            Self::Move(error) => error.fmt(f),
            Self::Rules(error) => error.fmt(f),
            Self::Illegal(error) => error.fmt(f),
        }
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

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default();
        write!(f, "'{}", text.escape_debug())?;
        if self.cut {
            f.write_char('…')?;
        }
        f.write_char('\'')
    }
}
