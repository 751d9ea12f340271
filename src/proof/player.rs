//! Plays from a proof, by looking the position up in it.
//!
//! The order of the moves so far does not matter. Take any path of cases from the conclusion whose
//! answers the hero has marked, and whose pairs the opponent has not broken. If a plan at its end fits
//! the position, then that plan, with those marks and pairs, keeps all that the conclusion promises.

use std::{collections::HashSet, sync::Arc};

use super::{
    Proof,
    checker::{lines::Symmetry, misere},
    format::{Basis, Case, Claim, Marks, Sequel},
};
use crate::rules::{Board, Cell, CellSet, Rules, Value};

/// Gets at least the proven value, in games from a proof's position.
///
/// A proof of a draw covers both sides, and any other proof covers the winner. The player may join a
/// game at any point, if its side has played from the proof so far.
#[derive(Clone, Debug)]
pub struct ProofPlayer {
    proof: Arc<Proof>,
    /// Where the last move came from. In the same game, the next is found at once from there.
    last: Option<Path>,
}

/// A way through the proof, in the board's own cells.
#[derive(Clone, Debug)]
struct Path {
    /// The hero's marks at the start, and the answers since.
    marked: CellSet,
    pairs: Vec<[Cell; 2]>,
    end: End,
    /// The symmetry that takes the cells at the end to those of the board.
    symmetry: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum End {
    /// The first move is still to come.
    Opening,
    Claim(usize),
    /// Only the pairs are left.
    Pairs,
}

impl ProofPlayer {
    /// A player of this proof. Many can share one.
    pub fn new(proof: Arc<Proof>) -> Self {
        Self { proof, last: None }
    }

    pub(crate) fn rules(&self) -> Rules {
        self.proof.board.rules()
    }

    /// The move, or `None` if the game is over or the proof does not cover the position.
    pub fn choose(&mut self, board: Board) -> Option<Cell> {
        let (proof, rules, marks) = (&*self.proof, board.rules(), Marks::of(board, board.turn()));
        if board.is_over() || rules != proof.board.rules() {
            return None;
        }
        let legal = board.legal_moves();
        if !rules.is_misere()
            && let Some(cell) = rules.completing_cells(marks.hero, legal).first()
        {
            return Some(cell);
        }

        let paths = self.last.take().into_iter().chain(Path::start(proof, board));
        let mut found = paths.filter_map(|path| path.look_up(proof, marks));
        if let Some((cell, path)) = found.next() {
            self.last = Some(path);
            return cell.or(legal.first());
        }
        // A proof in misère ends where the hero has no line left to complete.
        let is_safe = rules.is_misere() && misere::cannot_lose(&proof.checker.lines, marks);
        legal.first().filter(|_| is_safe && proof.value() == Value::Draw)
    }
}

impl Path {
    /// For the side to move on `board`, if the proof covers that side.
    fn start(proof: &Proof, board: Board) -> Option<Self> {
        let marked = proof.board.marks(board.turn());
        let path = Self { marked, pairs: Vec::new(), end: End::Opening, symmetry: 0 };
        match board.turn() == proof.board.turn() {
            true => proof.conclusion.mover.as_ref().map(|_| path),
            false => proof.conclusion.waiter.as_ref().map(|sequel| path.follow(proof, sequel)),
        }
    }

    /// Extends the path until it gives the move, which is `None` where any will do.
    fn look_up(self, proof: &Proof, marks: Marks) -> Option<(Option<Cell>, Self)> {
        let (checker, cells) = (&proof.checker, proof.board.rules().size().cells());
        let (mut paths, mut seen) = (vec![self], HashSet::new());
        while let Some(path) = paths.pop() {
            let Some(owed) = path.owed(marks) else { continue };
            if !seen.insert((path.end, path.symmetry, owed)) {
                continue;
            }
            let to_board = &checker.lines.symmetries[path.symmetry];
            let turn = |set: CellSet| {
                cells.iter().filter(|&cell| set.contains(to_board.cell(cell))).collect()
            };
            let marks = Marks { hero: turn(marks.hero), opponent: turn(marks.opponent) };

            let claim = match path.end {
                End::Pairs => return Some((owed, path)),
                End::Claim(index)
                    if owed.is_some() && checker.fits(&checker.plans[index], marks) =>
                {
                    return Some((owed, path));
                }
                End::Claim(index) => proof.claim(index),
                End::Opening => Claim {
                    marks: Marks::of(proof.board, proof.board.turn()),
                    cases: proof.conclusion.mover.iter().cloned().collect(),
                },
            };
            // A later case is only ever played after a move in the zones of all the earlier ones.
            let mut causes = None;
            for case @ Case { answer, sequel } in &claim.cases {
                let plan = checker.case(case, claim.marks).expect("the case was checked");
                let has_cause = causes.is_none_or(|causes: CellSet| {
                    !(causes & marks.opponent).is_subset(plan.zones[0])
                });
                causes = Some(causes.unwrap_or(cells) & plan.reach());
                let cell = to_board.cell(*answer);
                let next = || {
                    Self { marked: path.marked | cell.into(), ..path.clone() }.follow(proof, sequel)
                };
                if has_cause && marks.hero.contains(*answer) {
                    paths.push(next());
                } else if has_cause && owed.is_none() && checker.fits(&plan, marks) {
                    return Some((Some(cell), next()));
                }
            }
        }
        None
    }

    /// The cell that a pair calls for now, if any. `None` if the position has left the path for good.
    fn owed(&self, Marks { hero, opponent }: Marks) -> Option<Option<Cell>> {
        let unblocked =
            self.pairs.iter().filter(|pair| !pair.iter().any(|&cell| hero.contains(cell)));
        let orders = unblocked.flat_map(|&[a, b]| [(a, b), (b, a)]);
        let mut owed =
            orders.filter(|&(taken, _)| opponent.contains(taken)).map(|(_, other)| other);
        let first = owed.next();
        (self.marked.is_subset(hero) && owed.next().is_none()).then_some(first)
    }

    fn follow(mut self, proof: &Proof, Sequel { pairs, basis }: &Sequel) -> Self {
        let symmetries = &proof.checker.lines.symmetries;
        let outer = &symmetries[self.symmetry];
        self.pairs.extend(pairs.iter().map(|pair| pair.map(|cell| outer.cell(cell))));
        let &Basis::Claim { index, symmetry } = basis else {
            return Self { end: End::Pairs, ..self };
        };

        let (inner, cells) = (&symmetries[symmetry], proof.board.rules().size().cells());
        let is_both = |both: &Symmetry| {
            cells.iter().all(|cell| both.cell(cell) == outer.cell(inner.cell(cell)))
        };
        let symmetry = symmetries.iter().position(is_both).expect("two symmetries make a third");
        Self { end: End::Claim(index), symmetry, ..self }
    }
}
