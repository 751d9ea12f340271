//! Runs the solver for requests, so that slow ones do not hold up quick ones.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use axum::http::StatusCode;
use noughts::{Board, Rules, Solver};
use tokio::{sync::Semaphore, task, time};

use crate::{question::Question, refusal::Refusal};

/// How many searches run at once, and how many tables are solved or read.
const JOBS_PER_QUEUE: usize = 2;
const LONGEST_WAIT: Duration = Duration::from_secs(6);

#[derive(Clone)]
pub struct Engine {
    solver: Solver,
    tables: Arc<Semaphore>,
    searches: Arc<Semaphore>,
}

impl Engine {
    pub fn new() -> Self {
        let queue = || Arc::new(Semaphore::new(JOBS_PER_QUEUE));
        Self { solver: Solver::new(), tables: queue(), searches: queue() }
    }

    /// Does `work` on the question's position, within the question's budget.
    pub async fn run<T: Send + 'static>(
        self,
        question: &Question,
        work: impl FnOnce(&Solver, Board) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (board, solver) = (question.board()?, question.solver(&self.solver)?);
        let queue = match board.rules() {
            Rules::CLASSIC => return Ok(work(&solver, board)),
            rules if solver.searches(rules) => self.searches,
            _ => self.tables,
        };
        let Ok(Ok(place)) = time::timeout(LONGEST_WAIT, queue.acquire_owned()).await else {
            return Err(Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many searches are waiting; try again",
            ));
        };
        let stop = StopOnDrop::default();
        let solver = solver.stop_on(Arc::clone(&stop.0));
        // The job keeps its place until it has stopped.
        let job = task::spawn_blocking(move || (work(&solver, board), place).0);
        job.await.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))
    }
}

/// Stops a search when its request is dropped, which happens when the client has gone.
#[derive(Default)]
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
