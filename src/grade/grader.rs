//! Which positions are asked, and the replies so far.

use std::{
    sync::{Arc, Mutex, OnceLock, PoisonError},
    time::Duration,
};

use rustc_hash::FxHashMap;
use web_time::Instant;

use super::{
    report::{Report, interval},
    tally::Tally,
};
use crate::{
    notation::ReplyReader,
    players::{Player, PlayerError, Reply},
    rules::{Board, Rows, Rules, Side, Value},
    solver::{Analysis, Scope, Solver, threats},
    sort::sort_by_key,
    training::DataSet,
};

/// A game with more unfinished positions than this is sampled by default.
const MOST_ASKED_IN_FULL: usize = 100_000;
const DEFAULT_SAMPLE: usize = 1000;
/// Smaller, because each position costs a search.
const DEFAULT_SEARCHED_SAMPLE: usize = 100;

/// On a roomy board, the search of a position would use any time that it is given. So unless the
/// solver has a limit, it gets this many nodes, and a grade repeats on any machine.
const ROOMY_NODES: u64 = 10_000;
const MOST_RIGHT_IF_HARD: usize = 3;
const TRIES_PER_HARD_POSITION: usize = 50;

/// Chooses the positions to ask, collects a player's replies and grades them.
///
/// Clones share what has been found out about the game, so they judge their players alike. The
/// default is for classic tic-tac-toe, with X first.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Grader {
    pub(super) start: Board,
    pub(super) solver: Solver,
    repeat: usize,
    pub(super) sample: Option<usize>,
    pub(super) seed: u64,
    pub(super) reader: ReplyReader,
    pub(super) tallies: FxHashMap<Board, Tally>,
    /// How many replies were asked for, and how long they took in all.
    pub(super) timed: (u32, Duration),
    known: Arc<Known>,
}

/// Each of these takes a search, or a walk through a whole table.
#[derive(Debug, Default)]
struct Known {
    total: OnceLock<Option<usize>>,
    start_value: OnceLock<Option<Value>>,
    searched: Mutex<FxHashMap<Board, Analysis>>,
}

impl Grader {
    /// Grades play in the games that `first` starts.
    pub fn new(rules: Rules, first: Side) -> Self {
        Self { start: Board::new(rules, first), ..Self::default() }
    }

    /// The solver that values the moves, with its budget for boards beyond the tables.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.to_depth(None), known: Arc::default(), ..self }
    }

    /// Asks each position this many times, for players that randomise.
    pub fn repeat(self, repeat: usize) -> Self {
        Self { repeat, ..self }
    }

    /// Asks this many positions at random. By default all are asked, up to 100,000; beyond that
    /// 1,000 are, or 100 on a board with no table. For [`exploit`](Self::exploit), it is the most
    /// positions to ask, and there is no default.
    pub fn sample(self, sample: impl Into<Option<usize>>) -> Self {
        Self { sample: sample.into(), ..self }
    }

    /// Chooses the sample, and among equal moves in [`exploit`](Self::exploit).
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How replies in text are read, and which way the numbers of their rows run. By default they are
    /// indices or names, with row 1 at the top.
    pub fn reader(self, reader: ReplyReader, rows: Rows) -> Self {
        Self { reader, start: self.start.with_rows(rows), ..self }
    }

    /// The positions that [`grade`](Self::grade) covers, each once.
    ///
    /// On over 64 cells they are hard positions from games between players that search. Another
    /// version plays other games, so there the positions that are [recorded](Self::record) come first.
    pub fn positions(&self) -> Vec<Board> {
        let size = self.sample.unwrap_or_else(|| match self.total() {
            Some(total @ ..=MOST_ASKED_IN_FULL) => total,
            Some(_) => DEFAULT_SAMPLE,
            None => DEFAULT_SEARCHED_SAMPLE,
        });
        let (mut boards, tries) = match self.is_roomy() {
            true => (self.answered(), size.saturating_mul(TRIES_PER_HARD_POSITION)),
            false => (Vec::new(), size),
        };
        let missing = size.saturating_sub(boards.len());
        let is_wanted = |board: &Board| !self.tallies.contains_key(board) && self.is_hard(*board);

        let data = self.data_set().sample(tries).seed(self.seed);
        let drawn = data.positions().into_iter().flatten();
        let drawn = drawn.take_while(|_| !self.solver.is_stopped());
        let new = drawn.filter(|board| !self.is_roomy() || is_wanted(board)).take(missing);
        boards.extend(new.map(|board| board.with_rows(self.start.rows())));
        boards
    }

    /// Whether few moves are right, and finding one takes more than a block or a win in two moves.
    fn is_hard(&self, board: Board) -> bool {
        board.threats(!board.turn()).is_empty() && {
            let tally = Tally::new(self.analyze(board));
            let is_plain = tally.analysis.answer().evaluation().plies().is_some_and(|it| it <= 3);
            let moves = tally.judgement();
            !is_plain && moves.is_critical() && moves.right.len() <= MOST_RIGHT_IF_HARD
        }
    }

    /// Whether the game has so many moves that they can seldom all be proven.
    pub(crate) fn is_roomy(&self) -> bool {
        threats::suits(self.start.rules())
    }

    /// Adds a reply that was given earlier, in a game that either side started. It will not be asked
    /// for again. Text counts as no move, so [read](Reply::read) it first. Returns `false`, and adds
    /// nothing, if that game is over or has other rules.
    pub fn record(&mut self, board: Board, reply: Reply) -> bool {
        if board.is_over() || board.rules() != self.start.rules() {
            return false;
        }
        if !self.tallies.contains_key(&board) {
            self.tallies.insert(board, Tally::new(self.analyze(board)));
        }
        self.tallies.entry(board).and_modify(|tally| tally.add(reply));
        true
    }

    /// Asks `player` for every reply that is still missing, and reports.
    pub fn grade<R: Into<Reply>>(&mut self, mut player: impl FnMut(Board) -> R) -> Report {
        self.try_grade(&mut player).unwrap_or_else(|_stopped| self.report())
    }

    /// The same for any [`Player`]. If it fails, the replies so far are kept.
    pub fn try_grade(&mut self, player: &mut dyn Player) -> Result<Report, PlayerError> {
        self.grade_on(&self.positions(), player)
    }

    /// The same, for a caller that has drawn the [`positions`](Self::positions) already.
    pub(crate) fn grade_on(
        &mut self,
        positions: &[Board],
        player: &mut dyn Player,
    ) -> Result<Report, PlayerError> {
        positions.iter().try_for_each(|&board| self.ask(board, player))?;
        // A sample that was cut short must not pass for a whole one.
        self.check_stop()?;
        let mut report = self.report();
        let sampled = report.accuracy.filter(|_| report.total != Some(report.positions));
        report.accuracy_interval = sampled.map(|share| interval(share, report.critical as f64));
        Ok(report)
    }

    /// Asks for the replies to one position that are still missing.
    pub(super) fn ask(&mut self, board: Board, player: &mut dyn Player) -> Result<(), PlayerError> {
        for _ in self.tallies.get(&board).map_or(0, Tally::replies)..self.repeat.max(1) {
            let asked = Instant::now();
            let reply = player.reply(board, &self.solver)?;
            self.timed = (self.timed.0.saturating_add(1), self.timed.1 + asked.elapsed());
            self.check_stop()?;
            self.record(board, reply.read(board, &self.reader));
        }
        Ok(())
    }

    /// A search that was cut short says nothing of the player, or of the position.
    pub(super) fn check_stop(&self) -> Result<(), PlayerError> {
        if self.solver.is_stopped() { Err(PlayerError::Stopped) } else { Ok(()) }
    }

    /// The positions that have a reply, the fewest marks first.
    pub(super) fn answered(&self) -> Vec<Board> {
        let mut boards = Vec::from_iter(self.tallies.keys().copied());
        sort_by_key(&mut boards, |board| {
            (board.ply(), board.sides().0.0, board.sides().1.0, board.turn())
        });
        boards
    }

    /// The unfinished positions of the games that one side starts, if a table can count them.
    pub(super) fn total(&self) -> Option<usize> {
        *self.known.total.get_or_init(|| self.data_set().positions().ok().map(Iterator::count))
    }

    /// Whether perfect play avoids a loss for the side that starts, or for the other, if that is proven.
    pub(super) fn can_hold(&self, is_starter: bool) -> Option<bool> {
        // Strategy stealing: an extra mark never hurts, so if the second player had a winning
        // strategy, the first could play anywhere and then follow it.
        if is_starter && !self.start.rules().is_misere() {
            return Some(true);
        }
        let solve = || self.solver.best(self.start).evaluation().value();
        let value = (*self.known.start_value.get_or_init(solve))?;
        Some(if is_starter { value } else { -value } != Value::Loss)
    }

    fn data_set(&self) -> DataSet {
        DataSet::new(self.start.rules(), self.start.turn()).solver(self.solver.clone())
    }

    fn analyze(&self, board: Board) -> Analysis {
        let analyze = || match self.is_roomy() {
            true => self.solver.or_nodes(ROOMY_NODES).search(board, Scope::EveryMove),
            false => self.solver.search(board, Scope::EveryMove),
        };
        if !self.solver.searches(board.rules()) {
            return analyze();
        }
        let mut searched = self.known.searched.lock().unwrap_or_else(PoisonError::into_inner);
        searched.entry(board).or_insert_with(analyze).clone()
    }
}
