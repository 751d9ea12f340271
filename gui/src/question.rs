//! What a request asks about: the parameters that the API's routes share.

use std::{collections::HashSet, time::Duration};

use noughts::{Board, CellStyle, Options, ParseError, Parser, Setup, Solver};

use crate::refusal::{Refusal, Source};

/// The library's options for reading a position. A request has no say in the server's memory or threads.
const OPTIONS: [&str; 7] = ["size", "k", "misere", "turn", "first", "digits", "rows"];

#[derive(Default)]
pub struct Question {
    pub source: Source,
    pub options: Options,
    position: Option<String>,
    pub like: Option<Board>,
    pub moves: String,
    pub cells: CellStyle,
    // These stay text until they are needed, since a route ignores those that it does not use.
    pub opponent: Option<String>,
    pub seed: Option<String>,
    time: Option<String>,
    nodes: Option<String>,
}

impl Question {
    pub fn new(query: &str, source: Source) -> Result<Self, Refusal> {
        let mut question = Self { source, ..Self::default() };
        let mut seen = HashSet::new();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            if !seen.insert(name.clone()) {
                return Err(Refusal::bad_input(format_args!("{name} is given twice")));
            }
            question.set(&name, &value)?;
        }
        Ok(question)
    }

    /// An empty value, as a blank form field sends, is the same as none. A bare `misere` is on.
    fn set(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let given = Some(value).filter(|value| !value.is_empty());
        match name {
            "position" => self.position = Some(value.to_owned()),
            "like" => self.like = given.map(str::parse).transpose().map_err(Refusal::of(name))?,
            "moves" => self.moves = value.to_owned(),
            "cells" => self.cells = given.unwrap_or("index").parse().map_err(Refusal::of(name))?,
            "opponent" => self.opponent = given.map(str::to_owned),
            "seed" => self.seed = given.map(str::to_owned),
            "time" => self.time = given.map(str::to_owned),
            "nodes" => self.nodes = given.map(str::to_owned),
            "misere" => self.set_option(name, given.unwrap_or("true"))?,
            _ if OPTIONS.contains(&name) => {
                given.map_or(Ok(()), |value| self.set_option(name, value))?;
            }
            // A misspelt rule would otherwise be answered under the wrong rules.
            _ => {
                return Err(Refusal::bad_input(format_args!(
                    "unknown parameter; the known ones are position, like, moves, cells, opponent, seed, time, nodes, {}",
                    OPTIONS.join(", ")
                )));
            }
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        self.options.set(name, value).map_err(|error| self.source.refuse_option(error))
    }

    /// The `position` parameter.
    pub fn text(&self) -> Result<&str, Refusal> {
        let missing = || Refusal::bad_input("position is missing; the empty board is `empty`");
        self.position.as_deref().ok_or_else(missing)
    }

    /// The position before `moves`.
    pub fn start(&self) -> Result<Board, Refusal> {
        self.read(self.text()?, self.options.parser()).map_err(|error| self.source.refuse(error))
    }

    pub fn read(&self, text: &str, parser: Parser) -> Result<Board, ParseError> {
        parser.check(self.with_rules(parser.read(text)?))
    }

    /// Where neither the position nor the question states a rule, those of `like` apply.
    fn with_rules(&self, mut setup: Setup) -> Setup {
        let (Some(like), Options { k, misere, rows, .. }) = (self.like, self.options) else {
            return setup;
        };
        let is_same_size = setup.size == like.rules().size();
        if k.is_none() && !misere && setup.k.is_none() && setup.misere.is_none() {
            setup.k = is_same_size.then_some(like.rules().k());
            setup.misere = Some(like.rules().is_misere());
        }
        if is_same_size && rows.is_none() {
            setup.rows.get_or_insert(like.rows());
        }
        setup
    }

    /// For `map_err`: blames `moves`.
    pub fn refuse_moves(&self) -> impl FnOnce(ParseError) -> Refusal {
        |error| Refusal::of("moves")(self.source.message(&error))
    }

    /// The position after `moves`.
    pub fn board(&self) -> Result<Board, Refusal> {
        self.cells.play(&self.moves, self.start()?).map_err(self.refuse_moves())
    }

    /// Does `work` on the position after `moves`, within the question's time.
    pub fn ask<T>(
        &self,
        shared: &Solver,
        work: impl FnOnce(&Solver, Board) -> T,
    ) -> Result<T, Refusal> {
        let board = self.board()?;
        Ok(work(&self.solver(shared, Solver::DEFAULT_TIME)?, board))
    }

    /// A solver with the question's budget. Its time is cut to `longest`, however many nodes it asks for.
    pub fn solver(&self, shared: &Solver, longest: Duration) -> Result<Solver, Refusal> {
        let mut options = self.options;
        for (name, value) in [("time", &self.time), ("nodes", &self.nodes)] {
            let Some(value) = value else { continue };
            options.set(name, value).map_err(|error| self.source.refuse_option(error))?;
        }
        options.time = Some(options.time.unwrap_or(Solver::DEFAULT_TIME).min(longest));
        Ok(options.solver(shared))
    }
}
