//! What is wrong with one record, and where.

use std::fmt::Display;

use serde::Serialize;

use crate::{
    ParseError, Parser,
    json::{Object, entries},
    notation::looks,
};

/// Someone else's text, made safe and short enough to show.
pub fn quoted(text: &str) -> String {
    let start = &text[..text.floor_char_boundary(60)];
    format!("'{}{}'", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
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
        let mut cause = error.reason().to_string();
        // The message quotes the text at fault, which may be no text at all.
        if cause.contains('\u{fffd}') && !cause.contains("UTF-8") {
            cause = "these bytes are not valid UTF-8, or not valid UTF-16 after its mark".into();
        } else if cause.contains("\\0") {
            cause = "a NUL byte; this is not a text file in UTF-8".into();
        }
        Self { cause, place: error.location(), remedy: error.cause.remedy() }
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

    /// The JSON that stands in the place of the answer to a record that starts on `first_line`.
    pub fn refusal(&self, first_line: usize) -> impl Serialize {
        let column = self.place.map(|(_, column)| entries!("column" => column));
        Object(entries!("error" => &self.cause, "line" => self.line(first_line), ..column))
    }

    pub fn describe(&self, first_line: usize) -> String {
        let column = self.place.map(|(_, column)| format!(", column {column}"));
        format!("line {}{}: {}", self.line(first_line), column.unwrap_or_default(), self.cause)
    }

    fn line(&self, first_line: usize) -> usize {
        self.place.map_or(first_line, |(line, _)| first_line + line - 1)
    }
}

/// A better cause for a line that fails because the file is not what it was taken for.
pub fn with_hint(problem: Problem, line: &str, parser: &Parser) -> Problem {
    let is_position = |text: &str| !text.trim().is_empty() && parser.parse(text).is_ok();
    if let Some((before, _)) = line.split_once('#').filter(|(before, _)| is_position(before)) {
        return Problem {
            place: Some((1, before.chars().count() + 1)),
            ..Problem::new("a comment needs a line of its own")
        };
    }
    let is_drawn =
        line.contains(['|', '│']) || (looks::mostly_cells(line) && line.trim().contains(' '));
    let mut fields = line.split([',', ';', '\t', ' ']).filter(|field| !field.is_empty());
    let hint = if line.contains(['\n', '[', '{']) {
        return problem;
    } else if is_drawn && looks::short(line) {
        // Detection cannot wait past a first line that is a position, such as the rule `---------`.
        "if this is a row of a drawn grid, give --input grids"
    } else if fields.clone().count() > 9 || fields.any(is_position) {
        "if this is a row of a table, say where the position is with --columns"
    } else {
        return problem;
    };
    problem.hinting(hint)
}
