//! The API's routes.

use axum::{Json, Router, extract::State, routing::get};
use noughts::{
    Agent, Analysis, Board, Cell, CellStyle, Solver,
    explain::{ExplainedMove, Explanation, Review},
};
use serde::Serialize;

use crate::{engine::Engine, question::Question, refusal::Refusal, replay::Replay};

type Answer<T> = Result<Json<T>, Refusal>;

pub fn router() -> Router {
    Router::new()
        .route("/position", get(position))
        .route("/game", get(game))
        .route("/analyze", get(analyze))
        .route("/explain", get(explain))
        .route("/hint", get(hint))
        .route("/review", get(review))
        .route("/move", get(opponent_move))
        .with_state(Engine::new())
}

async fn position(question: Question) -> Answer<Board> {
    question.board().map(Json)
}

async fn game(question: Question) -> Answer<Replay> {
    Replay::new(&question).map(Json)
}

async fn analyze(State(engine): State<Engine>, question: Question) -> Answer<Analysis> {
    engine.run(&question, Solver::analyze).await.map(Json)
}

async fn explain(State(engine): State<Engine>, question: Question) -> Answer<Explanation> {
    engine.run(&question, Solver::explain).await.map(Json)
}

async fn hint(State(engine): State<Engine>, question: Question) -> Answer<Option<ExplainedMove>> {
    engine.run(&question, Solver::hint).await.map(Json)
}

async fn review(State(engine): State<Engine>, mut question: Question) -> Answer<Review> {
    // The review plays the moves itself, so that it can report those that are illegal.
    let moves = std::mem::take(&mut question.moves);
    let work = move |solver: &Solver, start| solver.review_written(start, &moves, CellStyle::Index);
    engine.run(&question, work).await?.map(Json).map_err(Refusal::of("moves"))
}

#[derive(Serialize)]
struct Move {
    #[serde(rename = "move")]
    cell: Option<Cell>,
    name: Option<String>,
    after: Board,
}

async fn opponent_move(State(engine): State<Engine>, question: Question) -> Answer<Move> {
    let strategy = question.opponent.as_deref().map(str::parse).transpose();
    let strategy = strategy.map_err(Refusal::of("opponent"))?.unwrap_or_default();
    let seed = question.seed.as_deref().map(str::parse).transpose().map_err(Refusal::of("seed"))?;
    let mut agent = Agent::new(strategy, seed.unwrap_or_else(|| fastrand::u64(..)));
    let (board, cell) =
        engine.run(&question, move |solver, board| (board, agent.choose_on(board, solver))).await?;
    let cell = cell?;
    let name = cell.map(|cell| CellStyle::Name.label(cell, board.rules().size()).to_string());
    let after = cell.map_or(Ok(board), |cell| board.play(cell))?;
    Ok(Json(Move { cell, name, after }))
}
