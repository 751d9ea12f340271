//! The worth of a position's moves, for the solver: proven where a win is found, and else estimated.

use std::{cmp::Reverse, iter};

use super::{
    Threats,
    node::Node,
    spots::Spots,
    tree::{Tree, Verdict},
};
use crate::{
    rules::{Board, Cell, Value},
    search::{
        budget::{Meter, Part, Stop},
        evaluation::Evaluation,
    },
    solver::Scope,
};

/// When every move is asked about, the search for the best one has this part.
const BEST_MOVE: Part = Part::share(0.6);

/// A position that still looks even after so many playouts may be a draw, which only the prover can show.
const PATIENCE: u32 = 1 << 21;
const EVEN: f32 = 0.2;

/// A plain win looks better than even from this many playouts on.
const GLANCE: u32 = 64;

/// Each round gives every move that is in doubt a search of its own, of so many playouts.
const ROUNDS: [u32; 8] = [8, 32, 128, 512, 2048, 8192, 1 << 15, 1 << 17];

/// The score of a move that looks certain to win.
const FULL_SCORE: f32 = 100.0;

/// What is known of a move, and the playouts behind that.
struct Opinion {
    cell: Cell,
    worth: Evaluation,
    effort: u32,
}

impl Opinion {
    fn prove(&mut self, value: Value) {
        self.worth = Evaluation::Proven { value, plies: None };
    }

    /// Takes the estimate of the position after the move, if more work has gone into that.
    fn consider(&mut self, after: &Node) {
        if self.worth.value().is_none() && after.effort > self.effort {
            let main_line = iter::successors(Some(after), |node| {
                node.children.iter().map(|child| &*child.node).max_by_key(|node| node.effort)
            });
            let score = (-after.value * FULL_SCORE).round() as i16;
            self.worth = Evaluation::Estimate { score, depth: main_line.count() as u32 };
            self.effort = after.effort;
        }
    }
}

impl Threats {
    /// A move that is proven to win. The search goes on only while the position looks won.
    pub fn plain_win(&mut self, board: Board, meter: &mut Meter) -> Option<Cell> {
        let mut tree = Tree::new(self.marks(board.sides()), self.worth_a_search(board, Spots::ALL));
        while tree.verdict.is_none() && (tree.root.effort < GLANCE || tree.root.value > EVEN) {
            self.step(&mut tree, meter).ok()?;
        }
        match tree.verdict? {
            Verdict::Won(win) => Some(self.cell(win.spot)),
            Verdict::Lost(_) => None,
        }
    }

    /// The network goes by the marks, so on an empty board it is given only the centre.
    fn worth_a_search(&self, board: Board, choices: Spots) -> Spots {
        let centre = self.search.field.centre();
        if board.ply() == 0 && choices.contains(centre) { centre.into() } else { choices }
    }

    /// The worth of each of `cells`, the one to play first. None of them may end the game.
    pub fn evaluate_moves(
        &mut self,
        board: Board,
        cells: &[Cell],
        scope: Scope,
        meter: &mut Meter,
    ) -> Vec<(Cell, Evaluation)> {
        let worth = Evaluation::Estimate { score: -FULL_SCORE as i16, depth: 0 };
        let mut moves: Vec<_> =
            cells.iter().map(|&cell| Opinion { cell, worth, effort: 0 }).collect();

        let best = if scope != Scope::EveryMove {
            self.choose(board, &mut moves, meter)
        } else {
            let best = meter.within(BEST_MOVE, |meter| {
                let _ = self.try_each(board, &mut moves, 1, meter);
                self.choose(board, &mut moves, meter)
            });
            let _ = ROUNDS.iter().try_for_each(|&n| self.try_each(board, &mut moves, n, meter));
            best
        };

        moves.sort_by_key(|mv| Reverse(Some(mv.cell) == best));
        // A glance at another move must not outrank the choice of the long search.
        if let Some((Opinion { worth: Evaluation::Estimate { score: top, .. }, .. }, rest)) =
            moves.split_first_mut()
        {
            for mv in rest {
                if let Evaluation::Estimate { score, .. } = &mut mv.worth {
                    *score = (*score).min(*top - 1);
                }
            }
        }
        moves.iter().map(|mv| (mv.cell, mv.worth)).collect()
    }

    /// Searches for the best of the moves, and notes what it learns of the others.
    fn choose(&mut self, board: Board, moves: &mut [Opinion], meter: &mut Meter) -> Option<Cell> {
        let choices = moves.iter().map(|mv| self.spot(mv.cell)).collect();
        let choices = self.worth_a_search(board, choices);
        let mut tree = Tree::new(self.marks(board.sides()), choices);
        let is_stale = |root: &Node| root.effort > PATIENCE && root.value.abs() < EVEN;
        if choices.is_empty() {
            return None;
        }
        // However small the budget, one playout finds a sensible move.
        self.search.play_out(&mut tree);
        while tree.verdict.is_none() && !is_stale(&tree.root) && self.step(&mut tree, meter).is_ok()
        {
        }

        for mv in moves {
            let spot = self.spot(mv.cell);
            match tree.verdict {
                Some(Verdict::Won(win)) if win.spot == spot => mv.prove(Value::Win),
                _ if (choices - tree.root.open).contains(spot) => mv.prove(Value::Loss),
                _ => {
                    let child = tree.root.children.iter().find(|child| child.choice.spot == spot);
                    child.inspect(|child| mv.consider(&child.node));
                }
            }
        }
        tree.best_move().map(|spot| self.cell(spot))
    }

    fn try_each(
        &mut self,
        board: Board,
        moves: &mut [Opinion],
        playouts: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let marks = self.marks(board.sides());
        for mv in moves.iter_mut().filter(|mv| mv.worth.value().is_none() && mv.effort < playouts) {
            let mut tree = Tree::new(marks.after(self.spot(mv.cell)), Spots::ALL);
            while tree.verdict.is_none() && tree.root.effort < playouts {
                self.step(&mut tree, meter)?;
            }
            match tree.verdict {
                Some(Verdict::Won(_)) => mv.prove(Value::Loss),
                Some(Verdict::Lost(_)) => mv.prove(Value::Win),
                None => mv.consider(&tree.root),
            }
        }
        Ok(())
    }
}
