//! Shares many independent searches among the cores. That gains more than sharing each search,
//! since most are over before a second thread could help.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use super::{Solver, threats};
use crate::{rules::Rules, search::threads::with_helpers};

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
        let workers = self.workers().min(items.len()).max(1);
        let (halt, nodes) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicU64::new(0)));
        let (next, caller, visited) = (AtomicUsize::new(0), thread::current(), Arc::clone(&nodes));
        let solver = (self.clone().stop_on(Arc::clone(&halt)))
            .budget(self.budget.threads(self.budget.threads / workers))
            .on_progress(move |nodes| _ = visited.fetch_max(nodes, Relaxed));
        let results = Vec::from_iter(items.iter().map(|_| Mutex::new(None)));
        let help = || {
            while let at = next.fetch_add(1, Relaxed)
                && at < items.len()
            {
                // Otherwise the caller would wait for ever for this result.
                let result = panic::catch_unwind(AssertUnwindSafe(|| work(&solver, &items[at])));
                *results[at].lock().expect("no holder panics") = Some(result);
                caller.unpark();
            }
        };
        let wait_for = |at: usize| loop {
            halt.store(self.is_stopped(), Relaxed);
            if let (Some(observer), visited @ 1..) = (&self.observer, nodes.swap(0, Relaxed)) {
                observer(visited);
            }
            if let Some(result) = results[at].lock().expect("no holder panics").take() {
                return result.unwrap_or_else(|cause| panic::resume_unwind(cause));
            }
            thread::park_timeout(POLL_PERIOD);
        };

        let mut delivered = Ok(());
        with_helpers(if workers > 1 { workers } else { 0 }, &help, &mut |has_help| {
            delivered = items.iter().enumerate().try_for_each(|(at, item)| {
                deliver(item, if has_help { wait_for(at) } else { work(self, item) })
            });
            next.store(items.len(), Relaxed);
            halt.store(true, Relaxed);
        });
        delivered
    }

    /// A search with a limit on nodes or depth has a table of its own, so two at once would take
    /// twice the budget's memory.
    fn workers(&self) -> usize {
        if self.budget.depth.is_some() { 1 } else { self.budget.usable_threads() }
    }
}
