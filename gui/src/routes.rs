//! What each route answers.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use noughts::{Agent, Answer, Board, Cell, Rules, Solver, explain::ExplainedMove};
use serde::Serialize;

use crate::{
    paste::Paste,
    question::Question,
    refusal::{Refusal, Source},
    replay::Replay,
};

/// A review's time is for a whole game, so it may ask for more than one position gets.
const LONGEST_REVIEW: Duration = Duration::from_secs(30);

/// Answers a question in JSON.
type Route = fn(&Question, &Solver) -> Result<String, Refusal>;

/// A route and its parameters.
pub struct Request {
    route: Route,
    uses_solver: bool,
    question: Question,
}

/// The slow part of an answer.
pub enum Work {
    /// There is none.
    Nothing,
    /// A table may have to be solved first.
    Table,
    /// A search, which may take all of its time.
    Search,
}

impl Request {
    /// `name` is what follows `/api/` in the route's address, and `query` what follows the `?`.
    pub fn new(name: &str, query: &str) -> Result<Self, Refusal> {
        let (route, uses_solver): (Route, bool) = match name {
            "position" => (|question, _| json(question.board()?), false),
            "game" => (|question, _| json(Replay::new(question)?), false),
            "paste" => (|question, _| json(Paste::new(question)?), false),
            "analyze" => (|question, solver| json(question.ask(solver, Solver::analyze)?), true),
            "explain" => (|question, solver| json(question.ask(solver, Solver::explain)?), true),
            "hint" => (|question, solver| json(question.ask(solver, Solver::hint)?), true),
            "advice" => (advice, true),
            "review" => (review, true),
            "move" => (opponent_move, true),
            _ => return Err(Refusal::no_such_route()),
        };
        let source = if name == "paste" { Source::Form } else { Source::Address };
        Ok(Self { route, uses_solver, question: Question::new(query, source)? })
    }

    /// What the answer will cost, so that quick requests need not queue behind slow ones.
    pub fn work(&self, solver: &Solver) -> Work {
        match self.question.start().map(Board::rules) {
            _ if !self.uses_solver => Work::Nothing,
            Err(_) | Ok(Rules::CLASSIC) => Work::Nothing,
            Ok(rules) if solver.searches(rules) => Work::Search,
            Ok(_) => Work::Table,
        }
    }

    /// The answer, as JSON.
    pub fn answer(&self, solver: &Solver) -> Result<String, Refusal> {
        (self.route)(&self.question, solver)
    }
}

fn json(answer: impl Serialize) -> Result<String, Refusal> {
    // Only a name that would go against the labels of the position's grid fails to be written.
    serde_json::to_string(&answer).map_err(Refusal::bad_input)
}

fn advice(question: &Question, solver: &Solver) -> Result<String, Refusal> {
    #[derive(Serialize)]
    struct Advice<'a> {
        #[serde(flatten)]
        answer: &'a Answer,
        moves: &'a [ExplainedMove],
        line: &'a [Cell],
        every_move_draws: bool,
    }
    let explanation = question.ask(solver, Solver::explain)?;
    json(Advice {
        answer: explanation.analysis().answer(),
        moves: explanation.moves(),
        line: explanation.analysis().line(),
        every_move_draws: explanation.every_move_draws(),
    })
}

fn review(question: &Question, solver: &Solver) -> Result<String, Refusal> {
    // The review plays the moves itself, so that it can report those that are illegal.
    let (start, solver) = (question.start()?, question.solver(solver, LONGEST_REVIEW)?);
    let review = solver.review_written(start, &question.moves, question.cells);
    json(review.map_err(question.refuse_moves())?)
}

fn opponent_move(question: &Question, solver: &Solver) -> Result<String, Refusal> {
    #[derive(Serialize)]
    struct Move {
        #[serde(rename = "move")]
        cell: Option<Cell>,
        name: Option<String>,
        after: Board,
    }
    let strategy = question.opponent.as_deref().map(str::parse).transpose();
    let strategy = strategy.map_err(Refusal::of("opponent"))?.unwrap_or_default();
    let seed = question.seed.as_deref().map(str::parse).transpose().map_err(Refusal::of("seed"))?;
    let mut agent = Agent::new(strategy, seed.unwrap_or_else(|| RandomState::new().hash_one(())));
    let (board, cell) =
        question.ask(solver, |solver, board| (board, agent.choose_on(board, solver)))?;
    let cell = cell.map_err(Refusal::bad_input)?;
    let name = cell.map(|cell| board.name_of(cell).to_string());
    let after = cell.map_or(Ok(board), |cell| board.play(cell)).map_err(Refusal::bad_input)?;
    json(Move { cell, name, after })
}
