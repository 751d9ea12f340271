//! Turns the manager's limits on time and memory into a budget that stays inside them.

use std::time::Duration;

use noughts::Budget;

/// A move takes this part of the match's remaining time, so that the time never runs out.
const MOVES_AHEAD: u32 = 15;

/// A search gets this much of a move's time, less [`DELAY`]. The rest is for freeing its tree.
const SEARCH_PERCENT: u32 = 85;

/// Allowed for the pipes and the scheduler.
const DELAY: Duration = Duration::from_millis(30);

/// The `time_left` of a match that has no limit.
const UNLIMITED: u64 = i32::MAX as u64;

/// The program without its tables.
const FIXED_BYTES: u64 = 8 << 20;

/// The most that the tables take, whatever the limit.
const MOST_TABLE_BYTES: u64 = 512 << 20;

#[derive(Default)]
pub struct Limits {
    turn: Option<Duration>,
    /// Zero is no limit.
    whole_match: Option<Duration>,
    left: Option<Duration>,
    /// Whether the manager has said what is left since the last move.
    is_left_fresh: bool,
    nodes: Option<u64>,
    threads: usize,
    /// Zero is no limit.
    bytes: u64,
}

impl Limits {
    /// `INFO` has no answer, so what is not understood can only be ignored.
    pub fn set(&mut self, key: &str, value: &str) {
        // A manager that lets an engine overrun sends a negative time.
        let Ok(value) = value.parse().map(|value: i64| value.max(0).unsigned_abs()) else { return };
        let time = Some(Duration::from_millis(value));
        match key {
            "TIMEOUT_TURN" => self.turn = time,
            "TIMEOUT_MATCH" => self.whole_match = time,
            "TIME_LEFT" => {
                (self.left, self.is_left_fresh) = (time.filter(|_| value != UNLIMITED), true);
            }
            "MAX_NODE" => self.nodes = Some(value).filter(|&nodes| nodes > 0),
            "THREAD_NUM" => self.threads = value as usize,
            "MAX_MEMORY" => self.bytes = value,
            _ => {}
        }
    }

    /// Winds the clock for a new game. Yixin-Board also sends `START` in the middle of one, but only
    /// just after the time that is left.
    pub fn restart(&mut self) {
        if !self.is_left_fresh {
            self.left = self.whole_match.filter(|time| !time.is_zero()).or(self.left);
        }
    }

    /// Keeps the match's clock, for a manager that does not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.time_left().map(|left| left.saturating_sub(time));
        self.is_left_fresh = false;
    }

    fn time_left(&self) -> Option<Duration> {
        match self.whole_match {
            Some(Duration::ZERO) => None,
            whole => self.left.into_iter().chain(whole).min(),
        }
    }

    pub fn budget(&self) -> Budget {
        let share = self.time_left().map(|left| left / MOVES_AHEAD);
        let time = self.turn.into_iter().chain(share).min();
        // A quarter is left for what the allocator holds on to.
        let bytes = match self.bytes {
            0 => MOST_TABLE_BYTES,
            bytes => MOST_TABLE_BYTES.min(bytes.saturating_sub(FIXED_BYTES) / 4 * 3),
        };
        Budget::new()
            .time(time.map(|time| (time / 100 * SEARCH_PERCENT).saturating_sub(DELAY)))
            .nodes(self.nodes)
            .threads(self.threads.max(1))
            .memory(bytes as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(settings: &[(&str, &str)]) -> Limits {
        let mut limits = Limits::default();
        settings.iter().for_each(|(key, value)| limits.set(key, value));
        limits
    }

    fn millis(time: u64) -> Budget {
        Budget::new().time(Duration::from_millis(time)).memory(512 << 20)
    }

    #[test]
    fn the_tightest_limit_on_time_counts() {
        let turn = ("TIMEOUT_TURN", "1000");
        for (settings, time) in [
            (&[turn][..], 820),
            (&[("TIMEOUT_MATCH", "150000")], 8470),
            (&[("TIME_LEFT", "150000")], 8470),
            (&[("TIMEOUT_TURN", "0")], 0),
            (&[turn, ("TIMEOUT_TURN", "SOON")], 820),
            (&[turn, ("TIMEOUT_MATCH", "3000")], 140),
            (&[turn, ("TIMEOUT_MATCH", "90000"), ("TIME_LEFT", "3000")], 140),
            (&[turn, ("TIME_LEFT", "3000"), ("TIMEOUT_MATCH", "90000")], 140),
            (&[turn, ("TIME_LEFT", "-5")], 0),
            (&[turn, ("TIMEOUT_MATCH", "0"), ("TIME_LEFT", "0")], 820),
        ] {
            assert_eq!(limits(settings).budget(), millis(time), "{settings:?}");
        }
    }

    #[test]
    fn the_match_clock_runs_down_until_a_new_game() {
        let mut limits = limits(&[("TIMEOUT_MATCH", "15000")]);
        limits.spend(Duration::from_secs(12));
        assert_eq!(limits.budget(), millis(140));
        limits.restart();
        assert_eq!(limits.budget(), millis(820));
        limits.set("TIME_LEFT", "3000");
        limits.restart();
        assert_eq!(limits.budget(), millis(140));
    }

    #[test]
    fn with_no_limit_on_time_the_solver_keeps_its_own() {
        let none = Budget::new().memory(512 << 20);
        assert_eq!(limits(&[("TIME_LEFT", "2147483647"), ("MAX_NODE", "-1")]).budget(), none);
        let counted = limits(&[("TIMEOUT_MATCH", "0"), ("MAX_NODE", "500"), ("THREAD_NUM", "2")]);
        assert_eq!(counted.budget(), none.nodes(500).threads(2));
    }
}
