//! What a request asks about: the parameters that the API's routes share.

use std::collections::HashSet;

use axum::{
    extract::{FromRequestParts, Query},
    http::request::Parts,
};
use noughts::{Board, CellStyle, Options, Solver};

use crate::refusal::Refusal;

/// The library's options for reading a position. A request has no say in the server's memory or threads.
const OPTIONS: [&str; 6] = ["size", "k", "misere", "turn", "first", "digits"];

#[derive(Default)]
pub struct Question {
    options: Options,
    position: Option<String>,
    like: Option<Board>,
    pub moves: String,
    // These stay text until they are needed, since a route ignores those that it does not use.
    pub opponent: Option<String>,
    pub seed: Option<String>,
    time: Option<String>,
}

impl<S: Sync> FromRequestParts<S> for Question {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let Query(pairs) = Query::<Vec<(String, String)>>::try_from_uri(&parts.uri)?;
        let mut question = Self::default();
        let mut seen = HashSet::new();
        for (name, value) in &pairs {
            if !seen.insert(name) {
                return Err(Refusal::bad_input(format_args!("{name} is given twice")));
            }
            question.set(name, value)?;
        }
        Ok(question)
    }
}

impl Question {
    /// An empty value, as a blank form field sends, is the same as none. A bare `misere` is on.
    fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let given = Some(value).filter(|value| !value.is_empty());
        match name {
            "position" => self.position = Some(value.to_owned()),
            "like" => self.like = given.map(str::parse).transpose().map_err(Refusal::of(name))?,
            "moves" => self.moves = value.to_owned(),
            "opponent" => self.opponent = given.map(str::to_owned),
            "seed" => self.seed = given.map(str::to_owned),
            "time" => self.time = given.map(str::to_owned),
            "misere" => self.options.set(name, given.unwrap_or("true"))?,
            _ if OPTIONS.contains(&name) => {
                given.map_or(Ok(()), |value| self.options.set(name, value))?;
            }
            // A misspelt rule would otherwise be answered under the wrong rules.
            _ => {
                return Err(Refusal::bad_input(format_args!(
                    "unknown parameter; the known ones are position, like, moves, opponent, seed, time, {}",
                    OPTIONS.join(", ")
                )));
            }
        }
        Ok(())
    }

    /// The position before `moves`.
    pub fn start(&self) -> Result<Board, Refusal> {
        let missing = || Refusal::bad_input("position is missing; the empty board is `empty`");
        let text = self.position.as_deref().ok_or_else(missing)?;
        let Options { k, misere, .. } = self.options;
        let parser = self.options.parser();
        let mut setup = parser.read(text)?;
        let states_rules = k.is_some() || misere || setup.k.is_some() || setup.misere.is_some();
        if let Some(rules) = self.like.map(Board::rules)
            && !states_rules
        {
            setup.k = (setup.size == rules.size()).then_some(rules.k());
            setup.misere = Some(rules.is_misere());
        }
        Ok(parser.check(setup)?)
    }

    /// The position after `moves`.
    pub fn board(&self) -> Result<Board, Refusal> {
        CellStyle::Index.play(&self.moves, self.start()?).map_err(Refusal::of("moves"))
    }

    pub fn solver(&self, shared: &Solver) -> Result<Solver, Refusal> {
        let mut options = self.options;
        if let Some(time) = &self.time {
            options.set("time", time)?;
        }
        // A request can shorten a search, but not lengthen it.
        options.time = options.time.map(|time| time.min(Solver::DEFAULT_TIME));
        Ok(options.solver(shared))
    }
}
