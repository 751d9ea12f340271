//! A match between built-in players and Python functions.

use std::path::PathBuf;

use noughts::{
    Agent, Board, Player, PlayerError, Reply, Solver,
    matches::{Entrant, GameFile, Match, Openings},
};
use pyo3::prelude::*;

use crate::{
    bad_input, bad_text,
    engine::Engine,
    games::{Notation, json},
    interrupt::Interrupt,
};

/// A name, the player, and the options with its budget.
#[derive(FromPyObject)]
pub struct Entry(String, Source, Py<Engine>);

#[derive(FromPyObject)]
enum Source {
    BuiltIn(String),
    /// Answers a position with text.
    Function(Py<PyAny>),
}

/// `games`, `seed`, `openings`, `random_plies` and `save`.
#[derive(FromPyObject)]
pub struct Plan(u64, u64, Vec<Vec<String>>, usize, Option<PathBuf>);

/// `on_game` gets the score so far, after each game. The result is the last of those.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    entries: [Entry; 2],
    plan: Plan,
    notation: Notation,
    on_game: Option<Py<PyAny>>,
) -> PyResult<String> {
    let engine = entries[0].2.get();
    let (start, Plan(games, seed, lists, random_plies, save)) = (engine.start()?, plan);
    let (cells, reader) = notation.resolve(start)?;
    let parse = |list: &Vec<String>| -> Result<Vec<_>, _> {
        let text = list.join(" ");
        cells.split(&text, start)?.map(|cell| cells.parse(cell, start)).collect()
    };
    let lists = lists.iter().map(parse).collect::<Result<_, _>>().map_err(bad_text)?;
    let openings = Openings { lists, random_plies, seed };

    let work = |solver: &Solver, interrupt: &Interrupt| {
        let [a, b] = &entries;
        let mut players = [a.player(seed, solver)?, b.player(!seed, solver)?];
        let entrants = players.each_mut().map(|(name, player, solver)| Entrant {
            name: name.to_owned(),
            player: player.as_mut(),
            solver: solver.clone(),
            reader: reader.clone(),
        });
        let mut series = Match::new(start, entrants, openings).map_err(exception)?;
        let mut file = save.as_ref().map(GameFile::open).transpose()?;
        for _ in 0..games {
            interrupt.check()?;
            let game = series.play_game().map_err(exception)?;
            file.as_mut().map(|file| file.add(&game)).transpose()?;
            if let Some(on_game) = &on_game {
                let score = json(series.score())?;
                Python::attach(|py| on_game.call1(py, (score,)).map(drop))?;
            }
        }
        json(series.score())
    };
    // As in a grade, the GIL is kept between lookups.
    match engine.solver.searches(start.rules()) {
        true => engine.run(py, work),
        false => Interrupt::watch(&engine.solver, work),
    }
}

impl Entry {
    /// Its name, its player, and `base` with its budget.
    fn player(&self, seed: u64, base: &Solver) -> PyResult<(String, Box<dyn Player + '_>, Solver)> {
        let mut solver = self.2.get().options.solver(base);
        let player: Box<dyn Player> = match &self.1 {
            Source::BuiltIn(name) => Box::new(agent(name, seed, &mut solver)?),
            Source::Function(function) => Box::new(Function(function)),
        };
        Ok((self.0.clone(), player, solver))
    }
}

pub fn agent(name: &str, seed: u64, solver: &mut Solver) -> PyResult<Agent> {
    Agent::named(name, seed, solver)
        .map_err(|error| bad_input(error.to_string().replace("--memory", "memory=")))
}

/// A Python function that answers a position with text.
pub struct Function<'a>(pub &'a Py<PyAny>);

impl Player for Function<'_> {
    fn reply(&mut self, board: Board, _: &Solver) -> Result<Reply, PlayerError> {
        let text = Python::attach(|py| self.0.bind(py).call1((board.to_string(),))?.extract());
        text.map(Reply::Text).map_err(|raised: PyErr| PlayerError::failed(raised))
    }
}

/// What a function raised is raised again as it was.
pub fn exception(error: PlayerError) -> PyErr {
    match error {
        PlayerError::Failed(cause) => cause.downcast().map_or_else(bad_input, |raised| *raised),
        error => bad_input(error),
    }
}
