//! The limits of a search, and the meter that keeps it within them.

use std::{
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

use super::threads::with_helpers;

/// More threads than this would only wait for each other.
const MAX_THREADS: usize = 256;

/// Limits on the search of one position. Each setter of a limit takes a value or an `Option`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Budget {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
    pub(crate) memory: Option<usize>,
    pub(crate) threads: usize,
}

impl Budget {
    /// No limits but 64 MiB of memory and one thread.
    pub const fn new() -> Self {
        Self { time: None, nodes: None, depth: None, memory: None, threads: 1 }
    }

    /// Time on the clock.
    pub fn time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Positions visited. Unlike time, this gives the same answer on every run.
    pub fn nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// Plies to look ahead.
    pub fn depth(self, depth: impl Into<Option<u32>>) -> Self {
        Self { depth: depth.into(), ..self }
    }

    /// Bytes for the search's own table, which takes them only as it fills.
    pub const fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Threads for a proof, the caller's included; 0 counts as 1. A search with a limit on nodes
    /// uses only one, so that its answer is the same on every run.
    pub const fn threads(self, threads: usize) -> Self {
        Self { threads: if threads == 0 { 1 } else { threads }, ..self }
    }

    /// The memory for a search, with the default filled in.
    pub(crate) fn bytes(self) -> usize {
        self.memory.unwrap_or(64 << 20)
    }

    /// Whether the answer must be the same on every run, so that a search shares nothing.
    pub(crate) const fn is_repeatable(self) -> bool {
        self.nodes.is_some()
    }

    pub(crate) fn usable_threads(self) -> usize {
        if self.is_repeatable() { 1 } else { self.threads.min(MAX_THREADS) }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

/// The search has reached a limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop;

/// Hears how many nodes a search has visited.
pub(crate) type Observer = dyn Fn(u64) + Send + Sync;

/// How often to read the clock. Counting nodes between readings suits slow and fast games alike.
const CLOCK_PERIOD: Duration = Duration::from_micros(100);
const MAX_NODES_PER_READING: u64 = 512;
const REPORT_PERIOD: Duration = Duration::from_millis(100);

/// So much of what a [`Meter`] has left: a share of its time and nodes, and at most so many nodes.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    share: f64,
    nodes: u64,
}

impl Part {
    pub const ALL: Self = Self::share(1.0);

    pub const fn share(share: f64) -> Self {
        Self { share, nodes: u64::MAX }
    }

    pub const fn nodes(nodes: u64) -> Self {
        Self::ALL.at_most(nodes)
    }

    pub const fn at_most(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }
}

/// The readings at which a [`Meter`] stops.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    nodes: u64,
    time: Duration,
}

/// The one ledger of a budget. Work that may have only some of it runs [`within`](Self::within) a part.
#[derive(Clone)]
pub(crate) struct Meter<'a> {
    observer: Option<&'a Observer>,
    /// The caller's signal to stop, and that of the other threads in a search.
    stops: [Option<&'a AtomicBool>; 2],
    is_stopped: bool,
    limit: Limit,
    nodes: u64,
    start: Instant,
    elapsed: Duration,
    next_reading: u64,
    nodes_per_reading: u64,
    next_report: Duration,
}

impl<'a> Meter<'a> {
    pub fn new(
        budget: Budget,
        observer: Option<&'a Observer>,
        stop: Option<&'a AtomicBool>,
    ) -> Self {
        let (nodes, time) =
            (budget.nodes.unwrap_or(u64::MAX), budget.time.unwrap_or(Duration::MAX));
        Self {
            observer,
            stops: [stop, None],
            is_stopped: false,
            limit: Limit { nodes, time },
            nodes: 0,
            start: Instant::now(),
            elapsed: Duration::ZERO,
            next_reading: 0,
            nodes_per_reading: 1,
            next_report: REPORT_PERIOD,
        }
    }

    /// Counts the nodes that copies of this meter have visited.
    pub fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.read_clock();
    }

    /// Does `work` on this thread and `help` on each other, until any of them ends, and returns the
    /// first answer.
    pub fn race<T: Send>(
        &mut self,
        threads: usize,
        mut work: impl FnMut(&mut Meter) -> Result<T, Stop>,
        help: impl Fn(&mut Meter) -> Result<T, Stop> + Sync,
    ) -> Result<T, Stop> {
        if threads == 1 {
            return work(self);
        }
        let (is_done, nodes, first) = (AtomicBool::new(false), AtomicU64::new(0), Mutex::new(None));
        let start = Meter { stops: [self.stops[0], Some(&is_done)], ..self.clone() };
        let run = |observer, work: &mut dyn FnMut(&mut Meter) -> Result<T, Stop>| {
            let mut meter = Meter { observer, ..start.clone() };
            if let Ok(answer) = work(&mut meter) {
                first.lock().expect("no search panics").get_or_insert(answer);
            }
            is_done.store(true, Relaxed);
            nodes.fetch_add(meter.nodes - start.nodes, Relaxed);
        };
        with_helpers(threads - 1, &|| run(None, &mut &help), &mut |_| {
            run(start.observer, &mut work)
        });
        self.add(nodes.into_inner());
        first.into_inner().ok().flatten().ok_or(Stop)
    }

    /// Does `work` on a part of what is left. Whatever it does not use is still there afterwards.
    pub fn within<T>(&mut self, part: Part, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.cap(part);
        let result = work(self);
        self.restore(limit);
        result
    }

    /// The first half of [`within`](Self::within). It returns the limit to restore.
    pub fn cap(&mut self, part: Part) -> Limit {
        let limit = self.limit;
        let mut nodes = limit.nodes.saturating_sub(self.nodes);
        if part.share < 1.0 {
            self.read_clock();
            let time = limit.time.saturating_sub(self.elapsed).mul_f64(part.share);
            self.limit.time = limit.time.min(self.elapsed + time);
            nodes = nodes.min((nodes as f64 * part.share) as u64);
        }
        self.limit.nodes = self.nodes + nodes.min(part.nodes);
        limit
    }

    pub fn restore(&mut self, limit: Limit) {
        self.limit = limit;
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.nodes < self.limit.nodes && self.elapsed < self.limit.time && !self.is_stopped {
            Ok(())
        } else {
            Err(Stop)
        }
    }

    /// As [`check`](Self::check), for work that visits no nodes.
    #[cfg(feature = "proof")]
    pub fn poll(&mut self) -> Result<(), Stop> {
        self.read_clock();
        self.check()
    }

    /// Counts one node, if the limits allow it.
    #[inline]
    pub fn visit(&mut self) -> Result<(), Stop> {
        if self.nodes >= self.next_reading {
            self.read_clock();
        }
        self.check()?;
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn read_clock(&mut self) {
        let elapsed = self.start.elapsed();
        self.nodes_per_reading = if elapsed.saturating_sub(self.elapsed) < CLOCK_PERIOD {
            MAX_NODES_PER_READING.min(self.nodes_per_reading * 2)
        } else {
            self.nodes_per_reading.div_ceil(2)
        };
        self.next_reading = self.nodes + self.nodes_per_reading;
        self.elapsed = elapsed;
        if let Some(observer) = self.observer
            && elapsed >= self.next_report
        {
            observer(self.nodes);
            self.next_report = elapsed + REPORT_PERIOD;
        }
        self.is_stopped = self.stops.iter().flatten().any(|stop| stop.load(Relaxed));
    }
}
