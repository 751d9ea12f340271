//! The one front door: picks the built-in table, a solved table or a search.

mod analysis;
mod batch;
mod inquiry;
mod judgement;
mod knowledge;
mod lines;
mod lookahead;
#[cfg(test)]
mod minimax;
mod options;
mod probe;
mod prover;
mod stages;
pub(crate) mod table;
pub(crate) mod threats;

use std::{
    fmt,
    sync::{Arc, Mutex, OnceLock, PoisonError, atomic::AtomicBool},
    time::Duration,
};

pub use crate::search::{budget::Budget, evaluation::Evaluation};
use crate::{
    rules::{Board, Cell, Outcome, Position, Rules},
    search::budget::{Meter, Observer},
};
pub(crate) use analysis::Scope;
pub use analysis::{Analysis, Answer, Method};
pub(crate) use judgement::Judgement;
use knowledge::Knowledge;
pub use lookahead::OpenLines;
pub use options::{OptionError, Options};
pub(crate) use probe::Probe;
#[cfg(feature = "proof")]
pub(crate) use prover::{Adviser, Aim, Task};
pub use table::{Counts, Stats, Table, TooLargeForTable};

/// Tables kept at once. Each is under 6 MB.
const MAX_TABLES: usize = 8;

/// Filled outside the cache's lock, so that solving one game does not hold up the others.
type TableCell = Arc<OnceLock<Result<Arc<Table>, TooLargeForTable>>>;

/// Answers any position by the best method there is for its board.
///
/// 3x3 comes from the built-in table. Other boards up to 16 cells are solved on first use, and the
/// last eight such tables are kept. Larger boards are searched within a [`Budget`]. What a
/// search proves is kept, within the budget's memory, and speeds up later ones. Clones share all of
/// this, and threads can share a solver.
///
/// ```
/// use noughts::{Parser, Solver};
///
/// let board = Parser::new().k(3).parse("..../..../..../....")?;
/// assert_eq!(Solver::new().best(board).evaluation().to_string(), "win in 5");
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    pub(crate) budget: Budget,
    observer: Option<Arc<Observer>>,
    stop: Option<Arc<AtomicBool>>,
    /// The most recently used last.
    tables: Arc<Mutex<Vec<(Rules, TableCell)>>>,
    knowledge: Knowledge,
}

impl Solver {
    /// How long a search may take when its budget limits neither time nor nodes.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(3);

    /// A solver with the default budget and no tables yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the budget for each position that is searched. A budget with a depth asks for the plain
    /// N-ply search on every board, tables unused.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// A clone that stops after so many nodes, unless this limits time or nodes itself.
    pub(crate) fn or_nodes(&self, nodes: u64) -> Self {
        let nodes = self.budget.nodes.or(self.budget.time.is_none().then_some(nodes));
        self.clone().budget(self.budget.nodes(nodes))
    }

    /// Calls `observer` with the nodes visited so far, about ten times a second during a search,
    /// on the thread that asked.
    #[must_use]
    pub fn on_progress(self, observer: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Ends every search of this solver, and of its clones, for as long as `stop` is set. Any thread
    /// may set it. A search that is stopped gives its best answer so far.
    ///
    /// ```
    /// use std::{sync::{Arc, atomic::{AtomicBool, Ordering}}, thread, time::Duration};
    /// use noughts::{Board, Budget, Rules, Side, Solver};
    ///
    /// let stop = Arc::new(AtomicBool::new(false));
    /// let solver = Solver::new().budget(Budget::new().time(Duration::MAX)).stop_on(stop.clone());
    /// let board = Board::new(Rules::new(8, 8, 5)?.misere(true), Side::X);
    /// let search = thread::spawn(move || solver.best(board));
    /// stop.store(true, Ordering::Relaxed);
    /// assert!(search.join().unwrap().best_move().is_some());
    /// # Ok::<(), noughts::RulesError>(())
    /// ```
    #[must_use]
    pub fn stop_on(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// This solver, with none of what its searches have proven and no share in what they will.
    pub(crate) fn apart(&self) -> Self {
        Self { knowledge: Knowledge::default(), ..self.clone() }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(std::sync::atomic::Ordering::Relaxed))
    }

    /// This solver for the plain search to `depth`, or for its tables and proofs.
    pub(crate) fn to_depth(&self, depth: Option<u32>) -> Self {
        self.clone().budget(self.budget.depth(depth))
    }

    /// The worth of a [`Board`] or a [`Position`], and its best move.
    #[inline(always)]
    pub fn best(&self, board: impl Into<Board>) -> Answer {
        let board = board.into();
        let Some(lookup) = self.lookup(board.rules()) else {
            return self.search(board, Scope::BestMove).answer;
        };
        let (evaluation, best) = (lookup.outcome(board).into(), lookup.best_move(board));
        Answer { board, evaluation, best, method: Method::Table }
    }

    /// Every legal move and its worth to the side that plays it, in no set order. This is quicker than
    /// [`analyze`](Self::analyze), since it follows no line.
    pub fn move_values(&self, board: Board) -> Vec<(Cell, Evaluation)> {
        match self.lookup(board.rules()) {
            Some(lookup) => lookup.moves(board),
            None => self.search(board, Scope::EveryMove).moves,
        }
    }

    /// One search on the whole budget. It spends nothing on lines.
    pub(crate) fn search(&self, board: Board, scope: Scope) -> Analysis {
        let (inquiry, mut meter) = self.inquire();
        inquiry.search_on(board, scope, &mut meter)
    }

    /// Whether this solver searches the positions of a game, which can take its whole budget.
    /// Otherwise it looks them up in a table.
    #[inline]
    pub fn searches(&self, rules: Rules) -> bool {
        self.budget.depth.is_some() || rules.size().area() > Table::MAX_CELLS
    }

    /// The complete table of a game, solved now unless it is kept already.
    pub fn table(&self, rules: Rules) -> Result<Arc<Table>, TooLargeForTable> {
        if rules.size().area() > Table::MAX_CELLS {
            return Err(TooLargeForTable(rules));
        }
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = tables.iter().position(|&(kept, _)| kept == rules);
        let cell = kept.map(|at| tables.remove(at).1).unwrap_or_default();
        if tables.len() == MAX_TABLES {
            tables.remove(0);
        }
        tables.push((rules, Arc::clone(&cell)));
        drop(tables);
        cell.get_or_init(|| Table::solve(rules).map(Arc::new)).clone()
    }

    #[inline(always)]
    pub(crate) fn lookup(&self, rules: Rules) -> Option<Lookup> {
        match rules {
            _ if self.searches(rules) => None,
            Rules::CLASSIC => Some(Lookup::BuiltIn),
            _ => self.table(rules).ok().map(Lookup::Solved),
        }
    }

    /// A meter that reports to this solver's observer, and heeds its signal to stop.
    pub(crate) fn meter(&self, budget: Budget) -> Meter<'_> {
        Meter::new(budget, self.observer.as_deref(), self.stop.as_deref())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("budget", &self.budget).finish_non_exhaustive()
    }
}

/// The table for one game. It is asked only about that game's boards.
pub(crate) enum Lookup {
    BuiltIn,
    Solved(Arc<Table>),
}

impl Lookup {
    #[inline(always)]
    pub fn outcome(&self, board: Board) -> Outcome {
        match self {
            Self::BuiltIn => Position::pack(board).outcome(),
            Self::Solved(table) => table.lookup(board.masks()),
        }
    }

    /// The first of the best moves, which is found without weighing those after it.
    #[inline(always)]
    pub fn best_move(&self, board: Board) -> Option<Cell> {
        let Self::Solved(table) = self else { return Position::pack(board).best_move() };
        let best = table.lookup(board.masks());
        board.legal_moves().iter().find(|&cell| table.outcome_of(board, cell) == best)
    }

    /// The worth of a legal move to the side that plays it.
    #[inline(always)]
    pub fn outcome_of(&self, board: Board, cell: Cell) -> Outcome {
        match self {
            Self::BuiltIn => self.outcome(board.after(cell)).before_move(),
            Self::Solved(table) => table.outcome_of(board, cell),
        }
    }

    /// Every legal move and its worth, lowest index first.
    pub fn moves(&self, board: Board) -> Vec<(Cell, Evaluation)> {
        board.legal_moves().iter().map(|cell| (cell, self.outcome_of(board, cell).into())).collect()
    }

    #[inline]
    pub fn judge(&self, board: Board) -> Judgement {
        let worth = |cell| (cell, self.outcome_of(board, cell).value());
        Judgement::new(self.outcome(board).value(), board.legal_moves().iter().map(worth))
    }
}
