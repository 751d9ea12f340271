//! Measures any player against perfect play. `docs/grading.md` defines the figures.
//!
//! ```
//! use noughts::{Board, grade::{Grader, Verdict}};
//!
//! let first_empty_cell = |board: Board| board.legal_moves().first().unwrap();
//! let report = Grader::default().grade(first_empty_cell);
//! assert_eq!(report.verdict, Verdict::Beatable);
//! assert_eq!(report.blunders.win_to_loss, 1017);
//! ```

mod judge;
mod report;
mod sample;
mod seat;

use std::{
    collections::HashMap, convert::Infallible, error::Error, fmt, sync::OnceLock, time::Duration,
};

use web_time::Instant;

use crate::{Board, Cell, Rules, Side, Solver, Status};
pub use report::{Blunders, Mistake, Odds, Ply, Report, Seat, Verdict};

/// A player's answer to a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A cell, which may not be a legal move.
    Move(Cell),
    /// Something that is no cell, as the player wrote it.
    Unreadable(String),
}

impl Reply {
    fn legal_on(&self, board: Board) -> Option<Cell> {
        match *self {
            Self::Move(cell) if board.legal_moves().contains(cell) => Some(cell),
            _ => None,
        }
    }
}

impl From<Cell> for Reply {
    fn from(cell: Cell) -> Self {
        Self::Move(cell)
    }
}

/// Every reply to each position.
type Replies = HashMap<Board, Vec<Reply>>;

/// Chooses the positions to ask, collects a player's replies and grades them.
#[derive(Clone, Debug)]
pub struct Grader {
    start: Board,
    solver: Solver,
    repeat: usize,
    sample: Option<usize>,
    seed: u64,
    replies: Replies,
    judge: judge::Judge,
    timed: (u32, Duration),
    /// Counted once, since that walks the whole table.
    total: OnceLock<Option<usize>>,
}

/// Classic tic-tac-toe, with X first.
impl Default for Grader {
    fn default() -> Self {
        Self::new(Rules::CLASSIC, Side::X)
    }
}

impl Grader {
    /// Grades play in the games that `first` starts.
    pub fn new(rules: Rules, first: Side) -> Self {
        Self {
            start: Board::new(rules, first),
            solver: Solver::new(),
            repeat: 1,
            sample: None,
            seed: 0,
            replies: Replies::new(),
            judge: judge::Judge::default(),
            timed: (0, Duration::ZERO),
            total: OnceLock::new(),
        }
    }

    /// The solver that values the moves, with its budget for boards beyond the tables.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.to_depth(None), ..self }
    }

    /// Asks each position this many times, for players that randomise.
    #[must_use]
    pub fn repeat(self, repeat: usize) -> Self {
        Self { repeat, ..self }
    }

    /// Asks this many positions at random. By default all are asked, up to 100,000; beyond that
    /// 1,000 are, or 100 on a board with no table.
    #[must_use]
    pub fn sample(self, sample: impl Into<Option<usize>>) -> Self {
        Self { sample: sample.into(), ..self }
    }

    /// Chooses the sample.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The positions that grading covers, each once.
    pub fn positions(&self) -> Vec<Board> {
        sample::choose(self.start, self.total(), self.sample, self.seed, &self.solver)
    }

    fn total(&self) -> Option<usize> {
        *self.total.get_or_init(|| sample::population(self.start, &self.solver))
    }

    /// Adds a reply that was given earlier. It will not be asked for again.
    pub fn record(&mut self, board: Board, reply: Reply) -> Result<(), ForeignPosition> {
        let first = if board.ply().is_multiple_of(2) { board.turn() } else { !board.turn() };
        if board.status() != Status::Ongoing {
            Err(ForeignPosition::Finished)
        } else if Board::new(board.rules(), first) != self.start {
            Err(ForeignPosition::OtherGame { rules: board.rules(), first })
        } else {
            self.add(board, reply);
            Ok(())
        }
    }

    fn add(&mut self, board: Board, reply: Reply) {
        self.judge.study(board, &self.solver);
        self.replies.entry(board).or_default().push(reply);
    }

    /// Asks `player` for every reply that is still missing, and reports.
    pub fn grade<R: Into<Reply>>(&mut self, mut player: impl FnMut(Board) -> R) -> Report {
        let Ok(report) = self.try_grade(|board| Ok::<_, Infallible>(player(board).into()));
        report
    }

    /// Like [`grade`](Self::grade), for a player that can fail. The replies before a failure are kept.
    pub fn try_grade<E>(
        &mut self,
        mut player: impl FnMut(Board) -> Result<Reply, E>,
    ) -> Result<Report, E> {
        for board in self.positions() {
            for _ in self.replies.get(&board).map_or(0, Vec::len)..self.repeat {
                let asked = Instant::now();
                let reply = player(board)?;
                self.timed = (self.timed.0.saturating_add(1), self.timed.1 + asked.elapsed());
                self.add(board, reply);
            }
        }
        let mut report = self.report();
        // Only a sample that was drawn here is known to be random.
        if report.total != Some(report.positions) {
            report.accuracy_interval =
                report.accuracy.map(|share| sample::interval(share, report.critical));
        }
        Ok(report)
    }

    /// Grades the replies so far.
    pub fn report(&self) -> Report {
        let mut report = Report::new(self.start, self.total());
        report.time_per_move = self.timed.1.checked_div(self.timed.0);
        self.judge.tally(&self.replies, &mut report);
        seat::conclude(&self.replies, &self.solver, &mut report);
        report
    }
}

/// Why a recorded position cannot be graded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ForeignPosition {
    /// There is no move to make.
    Finished,
    /// It comes from another game than the one being graded.
    OtherGame {
        /// That game's rules.
        rules: Rules,
        /// The side that started it.
        first: Side,
    },
}

impl fmt::Display for ForeignPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => f.write_str("the game is already over, so there is no move to grade"),
            Self::OtherGame { rules, first } => write!(
                f,
                "this position is from another game ({rules}, {first} first); set --size, -k or --first to match"
            ),
        }
    }
}

impl Error for ForeignPosition {}
