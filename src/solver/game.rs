//! A [`Board`] as a game for the N-ply search.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::{
    rules::{Board, Cell, CellSet, Mask, Rules, Status, Value, with_mask},
    search::{Evaluator, Game},
};

impl Game for Board {
    type Move = Cell;
    type Key = (u64, u64);

    #[inline]
    fn result(&self) -> Option<Value> {
        match self.status() {
            Status::Ongoing => None,
            Status::Draw => Some(Value::Draw),
            Status::Won(side) => Some(if side == self.turn() { Value::Win } else { Value::Loss }),
        }
    }

    /// Cells near marks come first.
    fn moves(&self, moves: &mut Vec<Cell>) {
        if !self.is_over() {
            with_mask!(self.rules().size(), M => Marks::<M>::of(*self).moves(moves));
        }
    }

    /// An illegal move leaves the board as it is.
    #[inline]
    fn apply(&self, cell: Cell) -> Self {
        self.play(cell).unwrap_or(*self)
    }

    /// The marks of the side to move and its opponent's, or a hash of them on over 64 cells.
    #[inline]
    fn key(&self) -> Self::Key {
        if self.rules().size().area() <= u64::CELLS {
            return self.masks();
        }
        let hash =
            |salt: u8| BuildHasherDefault::<DefaultHasher>::new().hash_one((salt, self.sides()));
        (hash(0), hash(1))
    }
}

/// A board in the narrowest masks that fit it. The solver searches these, since they are quicker
/// to copy and to play on, and their key is exact on every board.
#[derive(Clone, Copy)]
pub struct Marks<M> {
    mover: M,
    opponent: M,
    empty: M,
    rules: Rules,
}

impl<M: Mask> Marks<M> {
    pub fn of(board: Board) -> Self {
        let (rules, (mover, opponent)) = (board.rules(), board.sides());
        let empty = rules.size().cells() - mover - opponent;
        Self { mover: mover.mask(), opponent: opponent.mask(), empty: empty.mask(), rules }
    }

    /// The score that [`OpenLines`] gives.
    pub fn estimate(&self) -> i16 {
        let Self { mover, opponent, rules, .. } = *self;
        let lead = promise(rules, mover, opponent) - promise(rules, opponent, mover);
        let score = if rules.is_misere() { -lead } else { lead };
        score.clamp((-i16::MAX).into(), i16::MAX.into()) as i16
    }
}

impl<M: Mask> Game for Marks<M> {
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
        with_mask!(board.rules().size(), M => Marks::<M>::of(*board).estimate())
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
