//! An error as the API sends it: a status, and `{"error": "the cause"}`.

use std::{error::Error, fmt::Display};

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
}

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Display) -> Self {
        Self { status, error: cause.to_string() }
    }

    pub fn bad_input(cause: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause)
    }

    /// For `map_err`: blames the parameter called `name`.
    pub fn of<E: Display>(name: &str) -> impl FnOnce(E) -> Self {
        move |cause| Self::bad_input(format_args!("{name}: {cause}"))
    }
}

/// The library's errors are all about its input.
impl<E: Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::bad_input(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
