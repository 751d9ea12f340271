//! What is wrong with one record, and where.

use std::fmt::Display;

use noughts::{ParseError, Parser};

/// Someone else's text, made safe and short enough to show.
pub fn quoted(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(60)];
    format!("'{}{}'", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}

pub struct Problem {
    pub cause: String,
    /// The line within the record and the column, both from 1.
    place: Option<(usize, usize)>,
}

impl Problem {
    pub fn new(cause: impl Display) -> Self {
        Self { cause: cause.to_string(), place: None }
    }

    pub fn too_long(what: &str) -> Self {
        Self::new(format_args!("this {what} is over the limit of {} KiB", Parser::MAX_LEN >> 10))
    }

    /// Why `text` was refused. Bytes that are no text at all get the blame first.
    #[cold]
    pub fn reading(text: &str, error: &ParseError) -> Self {
        let mut lines = text.lines().zip(1..);
        let binary = lines.find_map(|(line, number)| {
            let (c, column) =
                line.chars().zip(1..).find(|(c, _)| matches!(c, '\0' | '\u{fffd}'))?;
            Some((c, (number, column)))
        });
        let (cause, place) = match binary {
            Some(('\0', place)) => ("a NUL byte; this is not a text file".to_owned(), Some(place)),
            Some((_, place)) => ("these bytes are not valid UTF-8".to_owned(), Some(place)),
            None => (error.reason().to_string(), error.location()),
        };
        Self { cause, place }
    }

    pub fn with_hint(self, hint: &str) -> Self {
        Self { cause: format!("{}; {hint}", self.cause), ..self }
    }

    /// For a problem in a field that starts after so many characters of its line.
    pub fn after(self, characters: usize) -> Self {
        let (line, column) = self.place.unwrap_or((1, 1));
        Self { place: Some((line, if line == 1 { column + characters } else { column })), ..self }
    }

    /// The line and column, for a record that starts on `first_line`.
    pub fn location(&self, first_line: usize) -> (usize, Option<usize>) {
        self.place
            .map_or((first_line, None), |(line, column)| (first_line + line - 1, Some(column)))
    }

    pub fn describe(&self, first_line: usize) -> String {
        match self.location(first_line) {
            (line, Some(column)) => format!("line {line}, column {column}: {}", self.cause),
            (line, None) => format!("line {line}: {}", self.cause),
        }
    }
}
