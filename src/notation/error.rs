use core::{error::Error, fmt};

use super::Cause;
use crate::rules::IllegalPosition;

/// Why text is not a position, a move or a setting. It prints the place, if any, then the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) cause: Cause,
    location: Option<(usize, usize)>,
}

impl ParseError {
    /// The line and column of the fault, from 1, in characters. `None` if it has no one place.
    pub fn location(&self) -> Option<(usize, usize)> {
        self.location
    }

    /// The message without the location.
    pub fn reason(&self) -> impl fmt::Display {
        Self::from(self.cause)
    }

    /// The option that would help, or that the text contradicts: `size`, `k`, `misere`, `turn`,
    /// `first`, `digits`, `rows`, or `cells` for the style of moves.
    pub fn option(&self) -> Option<&'static str> {
        self.cause.option()
    }

    /// The message with your own word for its [`option`](Self::option). `Display` uses the
    /// command line's flag.
    ///
    /// ```
    /// let error = noughts::Parser::new().k(3).parse("..../..../..../.... k=4").unwrap_err();
    /// assert_eq!(error.option(), Some("k"));
    /// let message = error.worded(|_| "Line length").to_string();
    /// assert_eq!(message, "k is given twice: it is 4 here, but Line length is 3");
    /// ```
    pub fn worded<W: fmt::Display>(
        &self,
        word_for: impl FnOnce(&'static str) -> W,
    ) -> impl fmt::Display {
        Worded(self.clone(), self.option().map(word_for))
    }

    /// The rule that is broken, if the text is a well-formed board that no game reaches.
    pub fn illegal(&self) -> Option<IllegalPosition> {
        if let Cause::Illegal(illegal) = self.cause { Some(illegal) } else { None }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let option = self.option().unwrap_or_default();
        let dashes = if option.len() == 1 { "-" } else { "--" };
        Worded(self.clone(), Some(format_args!("{dashes}{option}"))).fmt(f)
    }
}

/// An error, with a front end's word for its option.
struct Worded<W>(ParseError, Option<W>);

impl<W: fmt::Display> fmt::Display for Worded<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.location {
            Some((1, column)) => write!(f, "column {column}: ")?,
            Some((line, column)) => write!(f, "line {line}, column {column}: ")?,
            None => {}
        }
        self.0.cause.write(f, self.1.as_ref().map_or(&"", |word| word))
    }
}

impl Error for ParseError {}

impl From<Cause> for ParseError {
    fn from(cause: Cause) -> Self {
        Self { cause, location: None }
    }
}

/// A cause and the slice of the input that it is about. Keeping only the slice's address lets the
/// readers use plain `&str` methods, with no offsets to carry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fault {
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
        ParseError { cause: self.cause, location }
    }
}

impl Cause {
    pub fn at(self, part: &str) -> Fault {
        Fault { cause: self, address: Some(part.as_ptr().addr()) }
    }
}

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self { cause, address: None }
    }
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        error.cause.into()
    }
}
