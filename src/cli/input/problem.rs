//! What is wrong with one record, and where.

use std::{
    fmt::{self, Display},
    path::{Path, PathBuf},
};

use crate::ParseError;
use serde::Serialize;

/// Someone else's text, made safe and short enough to show.
pub fn quoted(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(60)];
    format!("'{}{}'", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}

/// What stops the reading of a whole file.
#[derive(Debug)]
pub struct ReadError {
    path: PathBuf,
    cause: String,
}

impl ReadError {
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot read {:?}: {}", self.path, self.cause)
    }
}

#[derive(Clone)]
pub struct Problem {
    pub cause: String,
    /// The line within the record and the column, both from 1.
    pub(super) place: Option<(usize, usize)>,
    /// What to change, such as an option's name. It is the same for problems with one remedy.
    pub remedy: Option<&'static str>,
}

impl From<ParseError> for Problem {
    fn from(error: ParseError) -> Self {
        Self { remedy: error.cause.remedy(), ..Self::new(error) }
    }
}

impl Problem {
    pub fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), place: None, remedy: None }
    }

    /// Adds advice that only the reader of the whole file can give.
    pub(super) fn hinting(self, hint: &'static str) -> Self {
        Self { cause: format!("{}; {hint}", self.cause), remedy: Some(hint), ..self }
    }

    /// Why `text` was refused. Bytes that are no text at all get the blame first.
    pub(super) fn reading(text: &str, encoding: &str, error: &ParseError) -> Self {
        let (cause, at) = match text.match_indices(['\0', '\u{fffd}']).next() {
            Some((at, "\0")) => ("a NUL byte; this is not a text file in UTF-8".to_owned(), at),
            Some((at, _)) => {
                (format!("these bytes are not valid {encoding}, or are cut short"), at)
            }
            None => {
                return Self {
                    cause: error.reason().to_string(),
                    place: error.location(),
                    remedy: error.cause.remedy(),
                };
            }
        };
        Self::new(cause).after(&text[..at])
    }

    /// For a problem in a part of a record that has this text before it.
    pub(super) fn after(self, before: &str) -> Self {
        let (line, column) = self.place.unwrap_or((1, 1));
        let same_line = before.rsplit('\n').next().filter(|_| line == 1).unwrap_or_default();
        let place = (line + before.matches('\n').count(), column + same_line.chars().count());
        Self { place: Some(place), ..self }
    }

    /// The line and column, for a record that starts on `first_line`.
    pub fn location(&self, first_line: usize) -> (usize, Option<usize>) {
        self.place
            .map_or((first_line, None), |(line, column)| (first_line + line - 1, Some(column)))
    }

    /// The JSON that stands in the place of the record's answer.
    pub fn refusal(&self, first_line: usize) -> impl Serialize {
        #[derive(Serialize)]
        struct Refusal<'a> {
            error: &'a str,
            line: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            column: Option<usize>,
        }

        let (line, column) = self.location(first_line);
        Refusal { error: &self.cause, line, column }
    }

    pub fn describe(&self, first_line: usize) -> String {
        match self.location(first_line) {
            (line, Some(column)) => format!("line {line}, column {column}: {}", self.cause),
            (line, None) => format!("line {line}: {}", self.cause),
        }
    }
}
