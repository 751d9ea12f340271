//! The worth of a position's moves, for the solver: proven where a win is found, and else estimated.

use std::{cmp::Reverse, iter};

use super::{
    Threats,
    field::Marks,
    grow,
    node::Node,
    spots::{Spot, Spots},
    tree::Tree,
};
use crate::{
    rules::{Board, Cell, Value},
    search::{
        budget::{Meter, Part, Stop},
        evaluation::Evaluation,
    },
    solver::Scope,
    sort::sort_by_key,
};

/// When every move is asked about, the search for the best one has this part.
const BEST_MOVE: Part = Part::share(0.6);

/// Most questions are settled before it would pay to start more threads.
const ALONE: Part = Part::nodes(2000);

/// A position that still looks even after so many playouts may be a draw, which only the prover can show.
const PATIENCE: u64 = 1 << 21;
const EVEN: f32 = 0.2;

/// A plain win looks better than even from this many playouts on.
const GLANCE: u64 = 64;

/// Each round brings every move that is in doubt up to so many playouts.
const ROUNDS: [u64; 8] = [8, 32, 128, 512, 2048, 8192, 1 << 15, 1 << 17];

/// The score of a move that looks certain to win.
const FULL_SCORE: f32 = 100.0;

/// What is known of a move.
#[derive(Clone)]
pub struct Opinion {
    pub cell: Cell,
    pub worth: Evaluation,
    /// For an estimate, the move and the line after it that was searched most.
    pub line: Vec<Cell>,
    effort: u64,
}

impl Threats {
    /// Whether a glance shows that one side is well ahead.
    pub fn looks_decided(&self, board: Board, meter: &mut Meter) -> bool {
        let mut tree = Tree::new(&self.search, self.marks(board.sides()), Spots::ALL);
        let _ = grow(&mut tree, meter, |root| root.effort < GLANCE);
        tree.is_settled() || tree.root.value.abs() > EVEN
    }

    /// A move that is proven to win. The search goes on only while the position looks won.
    pub fn plain_win(&self, board: Board, meter: &mut Meter) -> Option<Cell> {
        let (marks, choices) = (self.marks(board.sides()), self.worth_a_search(board, Spots::ALL));
        let mut tree = Tree::new(&self.search, marks, choices);
        grow(&mut tree, meter, |root| root.effort < GLANCE || root.value > EVEN).ok()?;
        tree.win.map(|win| self.cell(win.spot))
    }

    /// The worth of each of `cells`, none of which may end the game. The one to play is first, and
    /// those that lose are last, the most stubborn first.
    pub fn evaluate_moves(
        &self,
        board: Board,
        cells: &[Cell],
        scope: Scope,
        threads: usize,
        meter: &mut Meter,
    ) -> Vec<Opinion> {
        let worth = Evaluation::Estimate { score: -FULL_SCORE as i16, depth: 0 };
        let unknown = |&cell| Opinion { cell, worth, line: vec![cell], effort: 0 };
        let (marks, mut moves) =
            (self.marks(board.sides()), Vec::from_iter(cells.iter().map(unknown)));

        let best = if scope == Scope::EveryMove {
            let best = meter.within(BEST_MOVE, |meter| {
                let _ = self.try_each(marks, &mut moves, 1, meter);
                self.choose(board, &mut moves, threads, meter)
            });
            let _ = ROUNDS.iter().try_for_each(|&n| self.try_each(marks, &mut moves, n, meter));
            best
        } else {
            self.choose(board, &mut moves, threads, meter)
        };

        sort_by_key(&mut moves, |mv| {
            let (spot, is_lost) = (self.spot(mv.cell), mv.worth.value() == Some(Value::Loss));
            (is_lost.then(|| Reverse(self.stubbornness(marks, spot))), Some(spot) != best)
        });
        // A glance at another move must not outrank the choice of the long search.
        if let [Opinion { worth: Evaluation::Estimate { score: top, .. }, .. }, rest @ ..] =
            &mut *moves
        {
            for mv in rest {
                if let Evaluation::Estimate { score, .. } = &mut mv.worth {
                    *score = (*score).min(*top - 1);
                }
            }
        }
        moves
    }

    /// The network goes by the marks, so on an empty board it is given only the centre.
    fn worth_a_search(&self, board: Board, choices: Spots) -> Spots {
        let centre = self.search.field.centre();
        if board.ply() == 0 && choices.contains(centre) { centre.into() } else { choices }
    }

    /// Searches for the best of the moves, and notes what it learns of the others.
    fn choose(
        &self,
        board: Board,
        moves: &mut [Opinion],
        threads: usize,
        meter: &mut Meter,
    ) -> Option<Spot> {
        let choices =
            self.worth_a_search(board, moves.iter().map(|mv| self.spot(mv.cell)).collect());
        let new_tree = || Tree::new(&self.search, self.marks(board.sides()), choices);
        let is_fresh = |root: &Node| root.effort < PATIENCE || root.value.abs() > EVEN;
        let mut tree = new_tree();
        if meter.within(ALONE, |meter| grow(&mut tree, meter, is_fresh)).is_err() {
            let help = |meter: &mut Meter| {
                let mut tree = new_tree();
                grow(&mut tree, meter, |_| true).map(|()| Some(tree))
            };
            let work = |meter: &mut Meter| grow(&mut tree, meter, is_fresh).map(|()| None);
            tree = meter.race(threads, work, help).ok().flatten().unwrap_or(tree);
        }
        for mv in moves.iter_mut().filter(|mv| choices.contains(self.spot(mv.cell))) {
            self.note(&tree, mv);
        }
        tree.best_move()
    }

    fn try_each(
        &self,
        marks: Marks,
        moves: &mut [Opinion],
        playouts: u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for mv in moves.iter_mut().filter(|mv| mv.worth.value().is_none() && mv.effort < playouts) {
            meter.visit()?;
            let mut tree = Tree::new(&self.search, marks, self.spot(mv.cell).into());
            grow(&mut tree, meter, |root| root.effort < playouts)?;
            self.note(&tree, mv);
        }
        Ok(())
    }

    /// Takes what a tree knows of one of its choices: a proof, or an estimate with more work behind it.
    fn note(&self, tree: &Tree, mv: &mut Opinion) {
        let spot = self.spot(mv.cell);
        if tree.win.is_some_and(|win| win.spot == spot) {
            mv.worth = Evaluation::Proven { value: Value::Win, plies: None };
        } else if !tree.root.open.contains(spot) {
            mv.worth = Evaluation::Proven { value: Value::Loss, plies: None };
        } else if let Some(edge) = tree.root.edges.iter().find(|edge| edge.spot == spot)
            && edge.effort > mv.effort
            && mv.worth.value().is_none()
        {
            let line = iter::successors(Some((tree.marks.after(spot), spot)), |&(marks, _)| {
                let next = self.search.nodes.read(marks, Node::most_searched)??;
                Some((marks.after(next), next))
            });
            (mv.line, mv.effort) = (line.map(|(_, spot)| self.cell(spot)).collect(), edge.effort);
            let score = (edge.value * FULL_SCORE).round() as i16;
            mv.worth = Evaluation::Estimate { score, depth: mv.line.len() as u32 };
        }
    }
}
