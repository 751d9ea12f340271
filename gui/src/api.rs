//! The API's routes, and the queue that keeps slow requests from holding up quick ones.

use std::{sync::Arc, time::Duration};

use axum::{Json, Router, extract::State, http::StatusCode, routing::get};
use noughts::{Agent, Analysis, Board, Cell, CellStyle, Rules, Solver, Table};
use serde::Serialize;
use tokio::{sync::Semaphore, task, time};

use crate::{query::Query, refusal::Refusal};

/// How many searches run at once, and how many tables are solved or read.
const JOBS_PER_QUEUE: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(6);

#[derive(Clone)]
struct Engine {
    solver: Solver,
    tables: Arc<Semaphore>,
    searches: Arc<Semaphore>,
}

pub fn router() -> Router {
    let queue = || Arc::new(Semaphore::new(JOBS_PER_QUEUE));
    Router::new()
        .route("/position", get(position))
        .route("/analyze", get(analyze))
        .route("/move", get(opponent_move))
        .with_state(Engine { solver: Solver::new(), tables: queue(), searches: queue() })
}

async fn position(query: Query) -> Result<Json<Board>, Refusal> {
    query.board().map(Json)
}

async fn analyze(State(engine): State<Engine>, query: Query) -> Result<Json<Analysis>, Refusal> {
    engine.run(&query, |solver, board| solver.analyze(board)).await.map(Json)
}

#[derive(Serialize)]
struct Move {
    #[serde(rename = "move")]
    cell: Option<Cell>,
    name: Option<String>,
    after: Board,
}

async fn opponent_move(State(engine): State<Engine>, query: Query) -> Result<Json<Move>, Refusal> {
    let seed = query.get("seed")?.unwrap_or_else(|| fastrand::u64(..));
    let mut agent = Agent::new(query.get("opponent")?.unwrap_or_default(), seed);
    let (board, cell) =
        engine.run(&query, move |solver, board| (board, agent.choose_on(board, solver))).await?;
    let cell = cell.map_err(Refusal::bad_input)?;
    let name = cell.map(|cell| CellStyle::Name.label(cell, board.rules().size()).to_string());
    let after = cell.map_or(Ok(board), |cell| board.play(cell)).map_err(Refusal::bad_input)?;
    Ok(Json(Move { cell, name, after }))
}

impl Engine {
    async fn run<T: Send + 'static>(
        self,
        query: &Query,
        work: impl FnOnce(&Solver, Board) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (board, solver) = (query.board()?, self.solver.budget(query.budget()?));
        let queue = match board.rules() {
            Rules::CLASSIC => return Ok(work(&solver, board)),
            rules if rules.size().area() <= Table::MAX_CELLS => self.tables,
            _ => self.searches,
        };
        let Ok(Ok(place)) = time::timeout(LONGEST_WAIT, queue.acquire_owned()).await else {
            return Err(Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many searches are waiting; try again",
            ));
        };
        // The job keeps its place until it ends, even if the client has gone.
        let job = task::spawn_blocking(move || (work(&solver, board), place).0);
        job.await.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))
    }
}
