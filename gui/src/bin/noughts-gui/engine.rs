//! Runs the solver for requests, so that slow ones do not hold up quick ones.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use noughts::Solver;
use noughts_gui::{Refusal, Request, Work};
use tokio::{sync::Semaphore, task, time};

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

    pub async fn answer(self, request: Request) -> Result<String, Refusal> {
        let queue = match request.work(&self.solver) {
            Work::Nothing => return request.answer(&self.solver),
            Work::Table => self.tables,
            Work::Search => self.searches,
        };
        let Ok(Ok(place)) = time::timeout(LONGEST_WAIT, queue.acquire_owned()).await else {
            return Err(Refusal::new(503, "too many searches are waiting; try again"));
        };
        let stop = StopOnDrop::default();
        let solver = self.solver.stop_on(Arc::clone(&stop.0));
        // The job keeps its place until it has stopped.
        let job = task::spawn_blocking(move || (request.answer(&solver), place).0);
        job.await.map_err(|error| Refusal::new(500, error))?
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
