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

pub(crate) mod answers;
mod exploit;
mod judge;
mod report;
mod sample;
mod seat;
mod steering;
mod verdict;

use std::{convert::Infallible, error::Error, fmt, sync::OnceLock, time::Duration};

use web_time::Instant;

use crate::{
    notation::ReplyReader,
    players::Reply,
    rules::{Board, Rules, Side, Status, Value},
    solver::Solver,
};
use answers::{Answers, Tally};
pub use report::{Blunders, IllegalKinds, Mistake, Odds, Ply, Report, Seat, Verdict};

/// Chooses the positions to ask, collects a player's replies and grades them.
#[derive(Clone, Debug)]
pub struct Grader {
    pub(crate) start: Board,
    pub(crate) solver: Solver,
    pub(crate) repeat: usize,
    sample: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) reader: ReplyReader,
    either_first: bool,
    pub(crate) answers: Answers,
    /// How many replies were asked for, and how long they took in all.
    timed: (u32, Duration),
    // These walk a whole table or search, so each is worked out once.
    pub(crate) total: OnceLock<Option<usize>>,
    positions: OnceLock<Vec<Board>>,
    /// The empty board's value for whoever starts.
    start_value: OnceLock<Option<Value>>,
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
            reader: ReplyReader::default(),
            either_first: false,
            answers: Answers::default(),
            timed: (0, Duration::ZERO),
            total: OnceLock::new(),
            positions: OnceLock::new(),
            start_value: OnceLock::new(),
        }
    }

    /// The solver that values the moves, with its budget for boards beyond the tables.
    #[must_use]
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.to_depth(None), start_value: OnceLock::new(), ..self }
    }

    /// Asks each position this many times, for players that randomise.
    #[must_use]
    pub fn repeat(self, repeat: usize) -> Self {
        Self { repeat, ..self }
    }

    /// Asks this many positions at random. By default all are asked, up to 100,000; beyond that
    /// 1,000 are, or 100 on a board with no table. For [`exploit`](Self::exploit), it is the most
    /// positions to ask, and there is no default.
    #[must_use]
    pub fn sample(self, sample: impl Into<Option<usize>>) -> Self {
        Self { sample: sample.into(), positions: OnceLock::new(), ..self }
    }

    /// Chooses the sample, and among equal moves in [`exploit`](Self::exploit).
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, positions: OnceLock::new(), ..self }
    }

    /// The reader that the replies came through. It tells which of those that are no cell were
    /// written as a move off the board. By default they are taken for indices and names.
    #[must_use]
    pub fn reader(self, reader: ReplyReader) -> Self {
        Self { reader, ..self }
    }

    /// Lets [`record`](Self::record) take positions from the games that the other side starts, too.
    #[must_use]
    pub fn either_first(self, either_first: bool) -> Self {
        Self { either_first, ..self }
    }

    /// The positions that [`grade`](Self::grade) covers, each once.
    pub fn positions(&self) -> Vec<Board> {
        let draw =
            || sample::choose(self.start, self.total(), self.sample, self.seed, &self.solver);
        self.positions.get_or_init(draw).clone()
    }

    /// Adds a reply that was given earlier. It will not be asked for again.
    pub fn record(&mut self, board: Board, reply: Reply) -> Result<(), ForeignPosition> {
        let (rules, first) = (board.rules(), board.starter());
        if board.status() != Status::Ongoing {
            Err(ForeignPosition::Finished)
        } else if rules != self.start.rules() || !(self.either_first || first == self.start.turn())
        {
            Err(ForeignPosition::OtherGame { rules, first })
        } else {
            self.add(board, reply);
            Ok(())
        }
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
            self.ask(board, &mut player)?;
        }
        let mut report = self.report();
        // Only a sample that was drawn here is known to be random.
        if report.total != Some(report.positions) {
            report.accuracy_interval =
                report.accuracy.map(|share| sample::interval(share, report.critical));
        }
        Ok(report)
    }

    /// Plays against `player`, and asks it only about the positions that come up. It ends with a
    /// game that the player loses, or when it has played every game and so proven that there is
    /// none. On a large board that proof is out of reach, so set a [`sample`](Self::sample).
    ///
    /// ```
    /// use noughts::{Rules, Side, grade::{Grader, Verdict}};
    ///
    /// let mut grader = Grader::new(Rules::new(5, 5, 4)?, Side::X);
    /// let report = grader.exploit(|board| board.legal_moves().first().unwrap());
    /// assert_eq!(report.verdict, Verdict::Beatable);
    /// # Ok::<(), noughts::RulesError>(())
    /// ```
    pub fn exploit<R: Into<Reply>>(&mut self, mut player: impl FnMut(Board) -> R) -> Report {
        let Ok(report) = self.try_exploit(|board| Ok::<_, Infallible>(player(board).into()));
        report
    }

    /// Like [`exploit`](Self::exploit), for a player that can fail. The replies before a failure are
    /// kept.
    pub fn try_exploit<E>(
        &mut self,
        player: impl FnMut(Board) -> Result<Reply, E>,
    ) -> Result<Report, E> {
        if self.play_out(self.start).verdict != Verdict::Beatable {
            exploit::run(self, player)?;
        }
        Ok(self.report())
    }

    pub(crate) fn total(&self) -> Option<usize> {
        *self.total.get_or_init(|| sample::population(self.start, &self.solver))
    }

    /// Asks for the replies to one position that are still missing.
    fn ask<E>(
        &mut self,
        board: Board,
        player: &mut impl FnMut(Board) -> Result<Reply, E>,
    ) -> Result<(), E> {
        for _ in self.answers.get(&board).map_or(0, Tally::replies)..self.repeat {
            let asked = Instant::now();
            let reply = player(board)?;
            self.timed = (self.timed.0.saturating_add(1), self.timed.1 + asked.elapsed());
            self.add(board, reply);
        }
        Ok(())
    }

    /// Analyses as replies arrive, so that the wait for a search falls where progress is shown.
    pub(crate) fn add(&mut self, board: Board, reply: Reply) {
        let analyze = || Tally::new(self.solver.analyze(board));
        self.answers.entry(board).or_insert_with(analyze).add(reply);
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
            Self::OtherGame { rules, first } => {
                write!(f, "this position is from another game ({rules}, {first} first)")
            }
        }
    }
}

impl Error for ForeignPosition {}
