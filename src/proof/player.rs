//! Plays from a proof, by looking the position up in it.
//!
//! The order of the moves so far does not matter. Take any path of cases from the conclusion whose
//! answers the hero has marked, and whose pairs the opponent has not broken. If the plan at its end,
//! with those pairs, fits the position and stops every line, then it keeps the proven value.

use std::{collections::HashSet, sync::Arc};

use super::{
    Proof,
    checker::{Footing, Plan, Symmetry, misere},
    format::{Basis, Claim, Sequel, Sides},
};
use crate::rules::{Board, Cell, CellSet, Rules, Side, Value};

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
        self.proof.choose(board, &mut self.last)
    }

    /// Whether it has every move for `side`, in all games from `start`.
    pub fn covers(&self, start: Board, side: Side) -> bool {
        let is_covered = |board: Board| match board.is_over() {
            true => board.winner() != Some(!side),
            false => self.proof.choose(board, &mut None).is_some(),
        };
        match start.turn() == side {
            true => is_covered(start),
            false => start.legal_moves().iter().all(|cell| is_covered(start.after(cell))),
        }
    }
}

impl Proof {
    /// One whole game from the proof's position. A side that loses makes the moves that take the
    /// most cells to refute.
    pub fn line(&self) -> Vec<Cell> {
        let (mut board, mut line) = (self.board, Vec::new());
        let (mut own, mut other) = (None, None);
        while let Some(cell) = self.choose(board, &mut own).or_else(|| {
            let resistance = |&cell: &Cell| self.resistance(board, cell, other.clone());
            board.legal_moves().iter().max_by_key(resistance)
        }) {
            line.push(cell);
            (board, own, other) = (board.after(cell), other, own);
        }
        line
    }

    /// Grows with the work of refuting a move. The winner has come by the path `last`.
    fn resistance(&self, board: Board, cell: Cell, mut last: Option<Path>) -> usize {
        let (next, winner) = (board.after(cell), board.marks(!board.turn()));
        let goes_on =
            self.choose(next, &mut last).is_some_and(|reply| !next.after(reply).is_over());
        match last.map(|path| path.end) {
            Some(End::Claim(index)) if goes_on => 2 + self.checker.plans[index].reserves.len(),
            // Where all is lost, it still blocks.
            _ => board.rules().completing_cells(winner, cell.into()).len(),
        }
    }

    /// `last` is where the side's last move came from, and becomes where this one does.
    fn choose(&self, board: Board, last: &mut Option<Path>) -> Option<Cell> {
        let (rules, marks) = (board.rules(), Sides::of(board, board.turn()));
        if board.is_over() || rules != self.board.rules() {
            return None;
        }
        let legal = board.legal_moves();
        if !rules.is_misere()
            && let Some(cell) = rules.completing_cells(marks.hero, legal).first()
        {
            return Some(cell);
        }

        let paths = last.take().into_iter().chain(Path::start(self, board));
        let mut found = paths.filter_map(|path| path.look_up(self, marks));
        if let Some((cell, path)) = found.next() {
            *last = Some(path);
            return cell.or(legal.first());
        }
        // A proof in misère ends where the hero has no line left to complete.
        let is_safe = rules.is_misere() && misere::cannot_lose(&self.checker.lines, marks);
        legal.first().filter(|_| is_safe && self.value() == Value::Draw)
    }
}

impl Path {
    /// For the side to move on `board`, if the proof covers its part. That goes by the count of moves
    /// and not by X and O, so either may have started.
    fn start(proof: &Proof, board: Board) -> Option<Self> {
        let is_mover = (board.ply() + proof.board.ply()).is_multiple_of(2);
        let mover = proof.board.turn();
        let marked = proof.board.marks(if is_mover { mover } else { !mover });
        let path = Self { marked, pairs: Vec::new(), end: End::Opening, symmetry: 0 };
        match is_mover {
            true => proof.conclusion.mover.as_ref().map(|_| path),
            false => proof.conclusion.waiter.as_ref().map(|sequel| path.follow(proof, sequel)),
        }
    }

    /// Extends the path until it gives the move, which is `None` where any will do.
    fn look_up(self, proof: &Proof, marks: Sides) -> Option<(Option<Cell>, Self)> {
        let checker = &proof.checker;
        let (mut paths, mut seen) = (vec![self], HashSet::new());
        while let Some(path) = paths.pop() {
            let Some(owed) = path.owed(marks) else { continue };
            let paired: CellSet = path.open_pairs(marks.hero).flatten().collect();
            if !seen.insert((path.end, path.symmetry, paired)) {
                continue;
            }
            let claim = match (path.end, owed) {
                (End::Pairs, _) => return Some((owed, path)),
                (End::Claim(index), Some(cell))
                    if path.holds(proof, &checker.plans[index], marks.after_hero(cell)) =>
                {
                    return Some((owed, path));
                }
                (End::Claim(index), _) => proof.claim(index),
                (End::Opening, _) => Claim {
                    marks: Sides::of(proof.board, proof.board.turn()),
                    cases: proof.conclusion.mover.iter().cloned().collect(),
                },
            };

            let footing = Footing::new(&checker.lines, claim.marks);
            let to_board = &checker.lines.symmetries[path.symmetry];
            let mut unanswered = proof.board.rules().size().cells() - claim.marks.opponent;
            for (at, case) in claim.cases.iter().enumerate() {
                let plan = checker.case(case, claim.marks).expect("the case was checked");
                let answered = unanswered - plan.spoilers(&footing);
                unanswered -= answered;
                // Only the first case is ever played without one of the moves that it answers.
                if at > 0 && (to_board.cells(answered) & marks.opponent).is_empty() {
                    continue;
                }
                let cell = to_board.cell(case.answer);
                let next = || {
                    Self { marked: path.marked | cell.into(), ..path.clone() }
                        .follow(proof, &case.sequel)
                };
                if marks.hero.contains(cell) {
                    paths.push(next());
                } else if owed.is_none() && path.holds(proof, &plan, marks) {
                    return Some((Some(cell), next()));
                }
            }
        }
        None
    }

    /// Whether a plan at the end of the path serves in this position.
    fn holds(&self, proof: &Proof, plan: &Plan, marks: Sides) -> bool {
        let lines = &proof.checker.lines;
        let mut plan = plan.turned(&lines.symmetries[self.symmetry]);
        self.open_pairs(marks.hero).all(|pair| plan.set_aside(lines, pair).is_ok())
            && proof.checker.holds(&plan, marks)
    }

    /// The pairs in which the hero has no mark yet.
    fn open_pairs(&self, hero: CellSet) -> impl Iterator<Item = [Cell; 2]> {
        self.pairs.iter().copied().filter(move |pair| !pair.iter().any(|&cell| hero.contains(cell)))
    }

    /// The cell that a pair calls for now, if any. `None` if the position has left the path for good.
    fn owed(&self, Sides { hero, opponent }: Sides) -> Option<Option<Cell>> {
        let orders = self.open_pairs(hero).flat_map(|[a, b]| [(a, b), (b, a)]);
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
