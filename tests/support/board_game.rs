//! A board of up to 64 cells as a game for `noughts::search`, written as a user of it would.

use noughts::{
    Board, Cell, OpenLines, Value,
    search::{Evaluator, Game},
};

#[derive(Clone, Copy)]
pub struct BoardGame(pub Board);

pub fn open_lines(game: &BoardGame) -> i16 {
    OpenLines.evaluate(&game.0)
}

impl Game for BoardGame {
    type Move = Cell;
    type Key = [u64; 2];

    fn result(&self) -> Option<Value> {
        let for_mover = |winner| if winner == self.0.turn() { Value::Win } else { Value::Loss };
        self.0.is_over().then(|| self.0.winner().map_or(Value::Draw, for_mover))
    }

    /// Cells near marks come first.
    fn moves(&self, moves: &mut Vec<Cell>) {
        let spread = |cells: u64, step: usize| cells | cells << step | cells >> step;
        let [mover, opponent] = self.key();
        let near = spread(spread(mover | opponent, 1), self.0.rules().size().width());
        let (empty, near) = (self.0.legal_moves(), noughts::CellSet::from_words([near, 0, 0, 0]));
        moves.extend((empty & near).into_iter().chain(empty - near));
    }

    fn apply(&self, cell: Cell) -> Self {
        Self(self.0.play(cell).unwrap())
    }

    fn key(&self) -> Self::Key {
        [self.0.turn(), !self.0.turn()].map(|side| self.0.marks(side).words()[0])
    }
}
