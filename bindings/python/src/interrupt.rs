//! Lets Ctrl-C stop work that runs with the GIL released.
//!
//! Python only notes a signal when it arrives. Its handler runs when the main thread asks, so the
//! work has to ask from time to time.

use std::{
    cell::Cell,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use noughts::Solver;
use pyo3::prelude::*;

/// Asking needs the GIL, which can take 5 ms to get from a busy thread.
const PERIOD: Duration = Duration::from_millis(100);

pub struct Interrupt {
    /// What a signal's handler raised: for Ctrl-C, `KeyboardInterrupt`.
    raised: Arc<OnceLock<PyErr>>,
    last_asked: Cell<Instant>,
}

impl Interrupt {
    /// Does `work` with a clone of `solver` whose searches stop when a handler raises. That
    /// exception then replaces the result.
    pub fn watch<T>(
        solver: &Solver,
        work: impl FnOnce(&Solver, &Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let (raised, stop) = (Arc::new(OnceLock::new()), Arc::new(AtomicBool::new(false)));
        let interrupt = Self { raised: Arc::clone(&raised), last_asked: Cell::new(Instant::now()) };
        let solver = solver.clone().stop_on(Arc::clone(&stop)).on_progress(move |_| {
            if let Err(error) = run_handlers() {
                raised.get_or_init(|| error);
                stop.store(true, Ordering::Relaxed);
            }
        });
        let result = work(&solver, &interrupt);
        interrupt.rethrow().and(result)
    }

    /// Fails if the work should end. Loops call this, since a lookup or a short search never
    /// reports progress.
    pub fn check(&self) -> PyResult<()> {
        self.rethrow()?;
        if self.last_asked.get().elapsed() >= PERIOD {
            run_handlers()?;
            self.last_asked.set(Instant::now());
        }
        Ok(())
    }

    fn rethrow(&self) -> PyResult<()> {
        self.raised.get().map_or(Ok(()), |error| Err(Python::attach(|py| error.clone_ref(py))))
    }
}

/// Does nothing off the main thread, or while Python shuts down.
fn run_handlers() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}
