//! Shares many independent searches among the cores. That gains more than sharing each search,
//! since most are over before a second thread could help.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use super::{Budget, Solver, prover::MAX_THREADS, threats};
use crate::rules::Rules;

/// How often the calling thread reports progress, and passes on a request to stop.
const POLL_PERIOD: Duration = Duration::from_millis(50);

impl Solver {
    /// Whether the positions of a game are worth gathering for [`each`](Self::each). A lookup is
    /// too quick for that, and the threat search has every thread to itself.
    #[inline]
    pub fn shares(&self, rules: Rules) -> bool {
        self.searches(rules) && !threats::suits(rules) && self.workers() > 1
    }

    /// Does `work` for each item on the budget's threads, and hands each result to `deliver`: in
    /// order, on this thread, and as soon as it can. An error from `deliver` ends the work.
    pub fn each<T: Sync, R: Send, E>(
        &self,
        items: &[T],
        work: impl Fn(&Solver, &T) -> R + Sync,
        mut deliver: impl FnMut(&T, R) -> Result<(), E>,
    ) -> Result<(), E> {
        let workers = self.workers().min(items.len());
        let (halt, nodes) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicU64::new(0)));
        let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
        let mut delivered = 0;

        thread::scope(|scope| {
            for _ in 0..if workers > 1 { workers } else { 0 } {
                let (sender, nodes, next, work) = (sender.clone(), nodes.clone(), &next, &work);
                let solver = (self.clone().stop_on(halt.clone()))
                    .budget(self.budget.threads(self.budget.threads / workers))
                    .on_progress(move |visited| _ = nodes.fetch_max(visited, Relaxed));
                let take_items = move || {
                    let mut at = next.fetch_add(1, Relaxed);
                    while at < items.len() && sender.send((at, work(&solver, &items[at]))).is_ok() {
                        at = next.fetch_add(1, Relaxed);
                    }
                };
                if thread::Builder::new().spawn_scoped(scope, take_items).is_err() {
                    break;
                }
            }
            drop(sender);

            // Owned here, so that the workers see it go when this returns early.
            let receiver = receiver;
            let mut early = HashMap::new();
            loop {
                halt.store(self.is_stopped(), Relaxed);
                match receiver.recv_timeout(POLL_PERIOD) {
                    Ok((at, result)) => _ = early.insert(at, result),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
                if let (Some(observer), visited @ 1..) = (&self.observer, nodes.swap(0, Relaxed)) {
                    observer(visited);
                }
                while let Some(result) = early.remove(&delivered) {
                    deliver(&items[delivered], result)
                        .inspect_err(|_| halt.store(true, Relaxed))?;
                    delivered += 1;
                }
            }
        })?;
        // With one worker, or where no thread can be started, everything is still to do.
        items[delivered..].iter().try_for_each(|item| deliver(item, work(self, item)))
    }

    /// A search with a limit on nodes or depth has a table of its own, so two at once would take
    /// twice the budget's memory.
    fn workers(&self) -> usize {
        match self.budget {
            Budget { nodes: None, depth: None, threads, .. } => threads.min(MAX_THREADS),
            _ => 1,
        }
    }
}
