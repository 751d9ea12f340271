//! The parameters that the API's routes share.

use std::{collections::HashMap, fmt::Display, str::FromStr, time::Duration};

use axum::{
    extract::{self, FromRequestParts},
    http::request::Parts,
};
use noughts::{Board, Budget, CellStyle, Digits, Parser, Side, Size, Solver};

use crate::refusal::Refusal;

const NAMES: [&str; 11] = [
    "position", "moves", "size", "k", "misere", "turn", "first", "digits", "time", "opponent",
    "seed",
];

pub struct Query(HashMap<String, String>);

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let extract::Query(pairs) =
            extract::Query::<Vec<(String, String)>>::try_from_uri(&parts.uri)
                .map_err(Refusal::bad_input)?;
        let mut values = HashMap::new();
        for (name, value) in pairs {
            // A misspelt rule would otherwise be answered under the wrong rules.
            if !NAMES.contains(&name.as_str()) {
                return Err(Refusal::bad_input(format_args!(
                    "unknown parameter; the known ones are {}",
                    NAMES.join(", ")
                )));
            }
            if values.insert(name.clone(), value).is_some() {
                return Err(Refusal::bad_input(format_args!("{name} is given twice")));
            }
        }
        Ok(Self(values))
    }
}

impl Query {
    /// An empty value, as a blank form field sends, is the same as none.
    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let value = self.0.get(name).filter(|value| !value.is_empty()).map(|value| value.parse());
        value.transpose().map_err(|error| Refusal::bad_input(format_args!("{name}: {error}")))
    }

    pub fn board(&self) -> Result<Board, Refusal> {
        let misere = match self.0.get("misere").map(String::as_str) {
            None | Some("false" | "0") => false,
            Some("true" | "1" | "") => true,
            Some(_) => return Err(Refusal::bad_input("misere: expected true or false")),
        };
        let parser = Parser::new()
            .size(self.get::<Size>("size")?)
            .k(self.get::<usize>("k")?)
            .misere(misere)
            .turn(self.get::<Side>("turn")?)
            .first(self.get::<Side>("first")?)
            .digits(self.get::<Digits>("digits")?);
        let position = self
            .0
            .get("position")
            .ok_or_else(|| Refusal::bad_input("position is missing; the empty board is `empty`"))?;
        let board = parser.parse(position).map_err(Refusal::bad_input)?;
        let moves = self.0.get("moves").map_or("", String::as_str);
        let played = CellStyle::Index.play(moves, board);
        played.map_err(|error| Refusal::bad_input(format_args!("moves: {error}")))
    }

    /// A request can shorten a search, but not lengthen it.
    pub fn budget(&self) -> Result<Budget, Refusal> {
        let time = self.get::<f64>("time")?.map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|_| Refusal::bad_input("time: expected a number of seconds"))?;
        Ok(Budget::new().time(time.unwrap_or(Duration::MAX).min(Solver::DEFAULT_TIME)))
    }
}
