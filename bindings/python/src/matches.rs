//! A match between built-in players and Python functions.

use std::path::PathBuf;

use noughts::{
    Board, ReplyReader, Rules, Solver, Strategy,
    grade::Reply,
    matches::{GameFile, Match, Player, PlayerError},
};
use pyo3::prelude::*;

use crate::{
    bad_input,
    engine::Engine,
    games::{Notation, json},
    interrupt::Interrupt,
};

/// A name, and unless it is a built-in player's, a function that answers a position with text.
#[derive(FromPyObject)]
pub struct Entrant(String, Option<Py<PyAny>>);

/// `games`, `seed`, `random_plies` and `save`.
#[derive(FromPyObject)]
pub struct Plan(u64, u64, usize, Option<PathBuf>);

/// `on_game` gets the score so far, after each game. The result is the last of those.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    engine: &Engine,
    entrants: [Entrant; 2],
    plan: Plan,
    notation: Notation,
    on_game: Option<Py<PyAny>>,
) -> PyResult<String> {
    let (start, Plan(games, seed, random_plies, save)) = (engine.start()?, plan);
    let (_, reader) = notation.resolve(start)?;
    let work = |solver: &Solver, interrupt: &Interrupt| {
        let [a, b] = entrants.each_ref().map(|it| it.player(start.rules(), &reader));
        let series = Match::new(start.rules(), start.turn(), [a?, b?]).solver(solver.clone());
        let mut series = series.seed(seed).random_plies(random_plies);
        let mut file = save.as_ref().map(GameFile::open).transpose()?;
        for _ in 0..games {
            interrupt.check()?;
            let game = series.play_game().map_err(exception)?;
            file.as_mut().map_or(Ok(()), |file| file.add(&game))?;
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

impl Entrant {
    fn player<'a>(&'a self, rules: Rules, reader: &'a ReplyReader) -> PyResult<Player<'a>> {
        let Self(name, Some(function)) = self else {
            let strategy: Strategy = self.0.parse().map_err(bad_input)?;
            return strategy.check(rules).map(|()| strategy.into()).map_err(bad_input);
        };
        Ok(Player::fallible(name, move |board: Board| {
            let reply: PyResult<String> =
                Python::attach(|py| function.bind(py).call1((board.to_string(),))?.extract());
            let reply = reply.map_err(|raised| PlayerError::Failed(raised.into()))?;
            Ok(Reply::read(&reply, board, reader))
        }))
    }
}

/// What a function raised is raised again as it was.
fn exception(error: PlayerError) -> PyErr {
    match error {
        PlayerError::Failed(cause) => cause.downcast().map_or_else(bad_input, |raised| *raised),
        error => bad_input(error),
    }
}
