//! The ways in which text can fail to be read, and the words for them.

use core::fmt::{self, Display};

use super::{fact::Fact, label::Label};
use crate::rules::{IllegalMove, IllegalPosition, Rules, RulesError, Side, Size};

const EXCERPT_BYTES: usize = 20;

/// Most causes are a fixed sentence, which is written where the fault is found. A sentence may name
/// one flag, such as `--size`, for which each front end puts its own word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Says(&'static str),
    /// A piece of the input, and the rest of the sentence that it starts.
    About(Excerpt, &'static str),
    RaggedRow {
        row: usize,
        cells: usize,
        expected: usize,
    },
    NotSquare(usize),
    CellCount(usize, Size),
    Narrow(Size),
    Contradiction(Fact, Fact),
    /// What the input states, then what an option does.
    AgainstOption(Fact, Fact),
    NotClassic(Rules),
    /// With the board's first and last cells, and any advice.
    OffBoard(Excerpt, Size, [Label; 2], &'static str),
    Unplayable(Excerpt, IllegalMove),
    /// The move's number from 1, and the side whose turn it is.
    OutOfTurn(usize, Side),
    Rules(RulesError),
    Illegal(IllegalPosition),
}

impl Cause {
    pub fn about(text: &str, sentence: &'static str) -> Self {
        Self::About(text.into(), sentence)
    }

    /// What to change, which is the same for all the errors that have one remedy.
    pub fn remedy(&self) -> Option<&'static str> {
        self.option().or(Some(self.ending()).filter(|words| words.contains("; ")))
    }

    /// The fixed words that end the message.
    fn ending(&self) -> &'static str {
        match self {
            Self::Says(words) | Self::About(_, words) | Self::OffBoard(.., words) => words,
            Self::NotSquare(_) => "; a board that is not square needs rows or --size",
            Self::Narrow(_) => "; if no row or cell is missing, give that as --size",
            Self::NotClassic(_) => "; use a `Board`",
            _ => "",
        }
    }

    /// The one option that the message names.
    pub fn option(&self) -> Option<&'static str> {
        match self {
            Self::AgainstOption(fact, _) => Some(fact.words().0),
            Self::Rules(RulesError::LineTooShort) => Some("k"),
            Self::Illegal(IllegalPosition::WrongStarter(_)) => Some("first"),
            _ => split_at_flag(self.ending()).map(|[_, option, _]| option),
        }
    }

    /// Writes the message, in which the front end calls its option `option`.
    pub fn write(&self, f: &mut fmt::Formatter<'_>, option: &dyn Display) -> fmt::Result {
        match *self {
            Self::Says(_) => Ok(()),
            Self::About(text, _) => write!(f, "{text} "),
            Self::RaggedRow { row, cells, expected } => {
                write!(f, "row {row} has {cells} cells, but the first row has {expected}")
            }
            Self::NotSquare(cells) => {
                let side = (cells + cells.isqrt()).isqrt().max(3);
                write!(f, "found {cells} cells, but {side}x{side} has {}", side * side)
            }
            Self::CellCount(cells, size) => {
                write!(f, "found {cells} cells, but {size} has {}", size.area())
            }
            Self::Narrow(size) => write!(f, "this reads as {size}"),
            Self::Contradiction(one, other) => {
                let ((_, name, one), (.., other)) = (one.words(), other.words());
                write!(f, "{name} is given twice, as {one} and as {other}")
            }
            Self::AgainstOption(stated, given) => {
                let ((_, name, stated), (.., given)) = (stated.words(), given.words());
                write!(f, "{name} is given twice: it is {stated} here, but {option} is {given}")
            }
            Self::NotClassic(rules) => {
                write!(f, "a `Position` is 3x3 tic-tac-toe, but this is {rules}")
            }
            Self::OffBoard(text, size, [first, last], _) => {
                write!(f, "{text} is off the {size} board, whose cells are {first} to {last}")
            }
            Self::Unplayable(text, why) => write!(f, "cannot play {text}: {why}"),
            Self::OutOfTurn(number, turn) => write!(
                f,
                "in this game, move {number} is given to {}, but {turn} is to move",
                !turn
            ),
            Self::Rules(error @ RulesError::LineTooShort) => {
                write!(f, "{error}; give 2 or more as {option}")
            }
            Self::Rules(error) => error.fmt(f),
            Self::Illegal(IllegalPosition::WrongStarter(side)) => {
                write!(f, "{side} moved first in this position, but {option} is {}", !side)
            }
            Self::Illegal(error) => error.fmt(f),
        }?;
        match split_at_flag(self.ending()) {
            Some([before, _, after]) => write!(f, "{before}{option}{after}"),
            None => f.write_str(self.ending()),
        }
    }
}

/// The words before a flag, its name, and the words after it.
fn split_at_flag(words: &str) -> Option<[&str; 3]> {
    let (before, rest) = words.split_once("--")?;
    let name = rest.split(|c: char| !c.is_ascii_lowercase()).next()?;
    Some([before, name, &rest[name.len()..]])
}

/// The start of a piece of input, which prints in quotes with control characters escaped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    bytes: [u8; EXCERPT_BYTES],
    len: u8,
    is_cut: bool,
}

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        let len = text.floor_char_boundary(EXCERPT_BYTES);
        let mut bytes = [0; EXCERPT_BYTES];
        bytes[..len].copy_from_slice(&text.as_bytes()[..len]);
        Self { bytes, len: len as u8, is_cut: len < text.len() }
    }
}

impl Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default();
        write!(f, "'{}{}'", text.escape_debug(), if self.is_cut { "…" } else { "" })
    }
}
