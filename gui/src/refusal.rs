//! An error as the routes give it.

use std::fmt::Display;

use noughts::{OptionError, ParseError};

/// Why a request has no answer.
#[derive(Debug)]
pub struct Refusal {
    /// The HTTP status.
    pub status: u16,
    cause: String,
}

impl Refusal {
    /// A refusal with this HTTP status.
    pub fn new(status: u16, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string() }
    }

    /// The refusal of a route that does not exist.
    pub fn no_such_route() -> Self {
        Self::new(404, "there is no such route")
    }

    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::new(400, cause)
    }

    /// For `map_err`: blames the parameter called `name`.
    pub(crate) fn of<E: Display>(name: &str) -> impl FnOnce(E) -> Self {
        move |cause| Self::bad_input(format_args!("{name}: {cause}"))
    }

    /// `{"error": "the cause"}`.
    pub fn json(&self) -> String {
        serde_json::json!({ "error": self.cause }).to_string()
    }
}

/// Where the user gives the options, which decides what a message calls them.
#[derive(Clone, Copy, Default)]
pub enum Source {
    /// The parameters of a route, or of the page's address.
    #[default]
    Address,
    /// The fields of `index.html`.
    Form,
}

impl Source {
    fn word_for(self, option: &str) -> String {
        let label = match (self, option) {
            (Self::Form, "size") => "Shape",
            (Self::Form, "turn" | "first") => "To move",
            (Self::Form, "digits") => "Numbers",
            (Self::Form, "cells") => "Moves as",
            (Self::Form, "k") => "In a row",
            (Self::Form, "misere") => "Misère",
            (Self::Form, "rows") => "Row 1",
            _ => return format!("the parameter {option}"),
        };
        format!("“{label}”")
    }

    pub fn message(self, error: &ParseError) -> String {
        error.worded(|option| self.word_for(option)).to_string()
    }

    pub fn refuse(self, error: ParseError) -> Refusal {
        Refusal::bad_input(self.message(&error))
    }

    pub fn refuse_option(self, error: OptionError) -> Refusal {
        Refusal::of(&self.word_for(error.option()))(error.reason())
    }
}
