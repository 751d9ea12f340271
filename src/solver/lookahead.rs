//! The plain N-ply search, on boards.

use super::{Analysis, Budget, Evaluation};
use crate::{
    rules::{Board, Cell, CellSet, Mask, Rules, Value, with_mask},
    search::{Evaluator, Game, Searcher, budget::Meter},
};

/// With this few empty cells, a search to the end of the game takes under a millisecond.
const FEW_CELLS: usize = 9;

/// Evaluates each of `cells` or, if there are none, only finds the best move.
pub fn look_ahead<M: Mask>(
    board: Board,
    cells: &[Cell],
    budget: Budget,
    meter: &mut Meter,
) -> Analysis {
    // A search that is sure to reach the end needs no estimates, and equal ones prune the most.
    let left = board.legal_moves().len();
    let will_end = left <= FEW_CELLS && budget.depth >= Some(left as u32) && budget.nodes.is_none();
    let estimate = |game: &Bitboard<M>| if will_end { 0 } else { game.estimate() };
    let (game, mut searcher) = (Bitboard::of(board), Searcher::new(&estimate, budget, meter));
    if cells.is_empty() {
        let found = searcher.best_move(&game);
        let moves = Vec::from_iter(found.best.map(|cell| (cell, found.evaluation)));
        return Analysis {
            lines: vec![found.line],
            ..Analysis::new(board, found.evaluation, moves)
        };
    }
    let moves = Vec::from_iter(cells.iter().copied().zip(searcher.evaluate_moves(&game, cells)));
    let lines = moves
        .iter()
        .filter_map(|&(cell, worth)| Some(searcher.line(&game, cell, worth.estimate()?.1)));
    Analysis { lines: lines.collect(), ..Analysis::new(board, Evaluation::UNKNOWN, moves) }
}

/// A board in the narrowest masks that fit it, which are quick to copy and to play on. Its key is
/// the marks themselves, so that no collision can spoil a proof.
#[derive(Clone, Copy)]
struct Bitboard<M> {
    mover: M,
    opponent: M,
    empty: M,
    rules: Rules,
}

impl<M: Mask> Bitboard<M> {
    fn of(board: Board) -> Self {
        let (rules, (mover, opponent)) = (board.rules(), board.sides());
        let empty = rules.size().cells() - mover - opponent;
        Self { mover: mover.mask(), opponent: opponent.mask(), empty: empty.mask(), rules }
    }

    /// The score that [`OpenLines`] gives.
    fn estimate(&self) -> i16 {
        let Self { mover, opponent, rules, .. } = *self;
        let lead = promise(rules, mover, opponent) - promise(rules, opponent, mover);
        let score = if rules.is_misere() { -lead } else { lead };
        score.clamp((-i16::MAX).into(), i16::MAX.into()) as i16
    }
}

impl<M: Mask> Game for Bitboard<M> {
    type Move = Cell;
    type Key = (M, M);

    #[inline(always)]
    fn result(&self) -> Option<Value> {
        if self.rules.has_line(CellSet::from_mask(self.opponent)) {
            Some(if self.rules.is_misere() { Value::Win } else { Value::Loss })
        } else {
            self.empty.is_empty().then_some(Value::Draw)
        }
    }

    /// Cells near marks come first. That the shifts wrap round the edges only blurs the order.
    #[inline]
    fn moves(&self, moves: &mut Vec<Cell>) {
        let spread = |cells: M, step: usize| cells | cells << step | cells >> step;
        let near = spread(spread(self.mover | self.opponent, 1), self.rules.size().width());
        for cells in [self.empty & near, self.empty & !near] {
            moves.extend(cells.indices().filter_map(Cell::new));
        }
    }

    #[inline(always)]
    fn apply(&self, cell: Cell) -> Self {
        let (mover, opponent) = (self.opponent, self.mover | cell.bit());
        Self { mover, opponent, empty: self.empty ^ cell.bit(), ..*self }
    }

    #[inline]
    fn key(&self) -> Self::Key {
        (self.mover, self.opponent)
    }
}

/// Scores a [`Board`] by the lines that each side could still complete: 1 for a line with one mark,
/// and about four times as much for each further mark. In misère they count against their owner.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenLines;

impl Evaluator<Board> for OpenLines {
    fn evaluate(&self, board: &Board) -> i16 {
        with_mask!(board.rules().size(), M => Bitboard::<M>::of(*board).estimate())
    }
}

/// Beyond this, more marks on a line add nothing to its score.
const MARKS_COUNTED: usize = 6;

fn promise<M: Mask>(rules: Rules, own: M, other: M) -> i32 {
    let mut score = 0;
    for (step, open) in rules.line_starts(rules.size().cells().mask::<M>() & !other) {
        // Entry n holds the start of each open line that has at least n marks.
        let mut with_marks = [M::NONE; MARKS_COUNTED + 1];
        with_marks[0] = open;
        let mut marks = own;
        for _ in 0..rules.k() {
            for n in (1..=MARKS_COUNTED).rev() {
                with_marks[n] |= with_marks[n - 1] & marks;
            }
            marks = marks >> step;
        }
        let reached = with_marks[1..].iter().take_while(|starts| !starts.is_empty());
        score += reached.zip(0..).map(|(starts, n)| starts.count_ones() << (2 * n)).sum::<u32>();
    }
    score as i32
}
