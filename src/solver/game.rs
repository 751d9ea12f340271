//! A [`Board`] as a game for the N-ply search.

use crate::{
    rules::{Board, Cell, CellSet, Rules, Status, Value},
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

    /// Cells near marks come first. That the shifts wrap round the edges only blurs the order.
    fn moves(&self, moves: &mut Vec<Cell>) {
        let (mover, opponent) = self.masks();
        let spread = |cells: u64, step: usize| cells | cells << step | cells >> step;
        let near = spread(spread(mover | opponent, 1), self.rules().size().width());
        let legal = self.legal_moves().bits();
        moves.extend(CellSet(legal & near).iter().chain(CellSet(legal & !near)));
    }

    /// An illegal move leaves the board as it is.
    #[inline]
    fn apply(&self, cell: Cell) -> Self {
        self.play(cell).unwrap_or(*self)
    }

    #[inline]
    fn key(&self) -> Self::Key {
        self.masks()
    }
}

/// Scores a [`Board`] by the lines that each side could still complete: 1 for a line with one mark,
/// and about four times as much for each further mark. In misère they count against their owner.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenLines;

impl Evaluator<Board> for OpenLines {
    fn evaluate(&self, board: &Board) -> i16 {
        let (rules, (mover, opponent)) = (board.rules(), board.masks());
        let lead = promise(rules, mover, opponent) - promise(rules, opponent, mover);
        let score = if rules.is_misere() { -lead } else { lead };
        score.clamp((-i16::MAX).into(), i16::MAX.into()) as i16
    }
}

/// Beyond this, more marks on a line add nothing to its score.
const MARKS_COUNTED: usize = 6;

fn promise(rules: Rules, own: u64, other: u64) -> i32 {
    let mut score = 0;
    for (step, open) in rules.line_starts(rules.size().cells().bits() & !other) {
        // Entry n holds the start of each open line that has at least n marks.
        let mut with_marks = [0; MARKS_COUNTED + 1];
        with_marks[0] = open;
        let mut marks = own;
        for _ in 0..rules.k() {
            for n in (1..=MARKS_COUNTED).rev() {
                with_marks[n] |= with_marks[n - 1] & marks;
            }
            marks >>= step;
        }
        let reached = with_marks[1..].iter().take_while(|&&starts| starts != 0);
        score += reached.zip(0..).map(|(starts, n)| starts.count_ones() << (2 * n)).sum::<u32>();
    }
    score as i32
}
