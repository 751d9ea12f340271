//! The five rules of proof for games in which a line wins. Each makes a [`Plan`] from smaller ones.
//!
//! All rest on one fact: an extra mark never hurts its owner. So if the hero already has the cell
//! that a plan calls for, it may mark any other. `verified/` has the formal proof of each.

use std::iter::zip;

use super::lines::{LineList, Symmetry};
use crate::{
    proof::{error::Flaw, format::Sides},
    rules::{Cell, CellSet},
};

/// As a head start: none is enough.
const NEVER: u8 = u8::MAX;

/// What is proven of a way to play, from any position that it [fits](Self::fits).
///
/// Only the lines that the plan stops there count for the opponent: play goes on past any other.
/// In that game the hero does not lose.
#[derive(Clone)]
pub struct Plan {
    /// Cells that the hero must have.
    pub needs: CellSet,
    /// Cells that the opponent must not have.
    pub reserves: CellSet,
    /// Cells that count as the opponent's below, whether or not it has them.
    pub concedes: CellSet,
    /// For each line, how many of its cells the opponent must have already, if it is to complete
    /// that line before the hero has one.
    head_starts: Vec<u8>,
    /// The hero gets a line, before the opponent completes one that is stopped.
    pub wins: bool,
}

/// A position, with what the rules ask of each of its lines.
pub struct Footing<'a> {
    pub lines: &'a LineList,
    pub sides: Sides,
    /// The least head start that stops the line: 0 if the hero has a mark in it, and otherwise
    /// one more than the opponent's marks.
    to_stop: Vec<u8>,
}

impl<'a> Footing<'a> {
    pub fn new(lines: &'a LineList, sides: Sides) -> Self {
        let counts = zip(lines.counts(sides.hero), lines.counts(sides.opponent));
        let to_stop = counts.map(|(hero, opponent)| if hero > 0 { 0 } else { opponent + 1 });
        Self { lines, sides, to_stop: to_stop.collect() }
    }
}

impl Plan {
    /// Promises nothing, and so fits everywhere.
    pub fn nothing(lines: &LineList) -> Self {
        let (none, head_starts) = (CellSet::EMPTY, vec![0; lines.each.len()]);
        Self { needs: none, reserves: none, concedes: none, head_starts, wins: false }
    }

    pub fn fits(&self, marks: Sides) -> bool {
        self.needs.is_subset(marks.hero) && (self.reserves & marks.opponent).is_empty()
    }

    /// The head starts, less the cells that the plan concedes and that the opponent lacks here.
    fn head_starts_at(&self, at: &Footing) -> Vec<u8> {
        let conceded = at.lines.counts(self.concedes - at.sides.opponent);
        zip(conceded, &self.head_starts).map(|(marks, &ours)| shortened(ours, marks)).collect()
    }

    /// Whether each line has a mark of the hero's, or too few of the opponent's.
    pub fn stops_every_line(&self, at: &Footing) -> bool {
        zip(&at.to_stop, self.head_starts_at(at))
            .fold(true, |all, (&least, ours)| all & (least <= ours))
    }

    /// The opponent's moves after which this plan would not fit, or would stop a line no longer.
    pub fn spoilers(&self, at: &Footing) -> CellSet {
        let ours = self.head_starts_at(at);
        let barely_stopped =
            zip(&at.to_stop, &ours).map(|(&least, &ours)| (least > 0) & (least == ours));
        self.reserves | (at.lines.union(barely_stopped) - self.concedes)
    }

    /// The memory that the plan takes, with what an allocator adds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.head_starts.capacity() + 24
    }

    /// **Line.** The hero has a line, so it has won, unless the opponent has all of one already.
    pub fn line(lines: &LineList, marks: Sides) -> Result<Self, Flaw> {
        let mut plan =
            Self { needs: lines.completed(marks.hero), wins: true, ..Self::nothing(lines) };
        plan.head_starts.fill(lines.rules.k() as u8);
        if plan.needs.is_empty() {
            return Err("a move that is said to complete a line does not".into());
        }
        Ok(plan)
    }

    /// **Symmetry.** It takes lines to lines, so the image of a plan is a plan.
    pub fn turned(&self, symmetry: &Symmetry) -> Self {
        let [needs, reserves, concedes] =
            [self.needs, self.reserves, self.concedes].map(|cells| symmetry.cells(cells));
        let mut head_starts = self.head_starts.clone();
        for (&image, &head_start) in zip(&symmetry.lines, &self.head_starts) {
            head_starts[image] = head_start;
        }
        Self { needs, reserves, concedes, head_starts, wins: self.wins }
    }

    /// **Pair.** The hero answers either cell with the other, so the opponent never gets a line
    /// through both. It meets other moves by this plan, as if the opponent had both cells. The plan
    /// must not reserve them, and each is one more mark in its other lines. The pretence may give
    /// the opponent a whole line through both, which is why a plan must play on past such a line.
    ///
    /// ```text
    /// X a a .     With k = 4 and O as the hero, X has three lines left: the top row, the
    /// O c O b     right column and one diagonal. The pairs a, b and c stop them.
    /// X O c b
    /// O X O X
    /// ```
    pub fn set_aside(&mut self, lines: &LineList, [a, b]: [Cell; 2]) -> Result<(), Flaw> {
        for cell in [a, b] {
            if self.reserves.contains(cell) {
                return Err(format!("cell {cell} is in a pair, and has another use too").into());
            }
            self.reserves.insert(cell);
        }
        for (ours, (a, b)) in zip(&mut self.head_starts, zip(lines.through(a), lines.through(b))) {
            *ours = if a + b == 2 { NEVER } else { shortened(*ours, a + b) };
        }
        Ok(())
    }

    /// **Answer.** With the hero to move, it marks `cell` and goes on by this plan. The opponent
    /// must not have that cell, and never gets a line through it.
    pub fn start_with(&mut self, lines: &LineList, cell: Cell) {
        self.needs -= cell.into();
        self.reserves.insert(cell);
        for (ours, &flag) in zip(&mut self.head_starts, lines.through(cell)) {
            *ours = if flag == 1 { NEVER } else { *ours };
        }
    }

    /// **Cases.** With the opponent to move, each move is given to a case that does not reserve it.
    /// The hero then gets what all the cases promise, once their head starts allow for the move.
    ///
    /// Any such sharing out would be sound, and the position only guides it. The new plan concedes the
    /// opponent's cells there. So a move to one of them changes nothing, and any case answers it.
    pub fn by_cases(at: &Footing, cases: &[(Cell, Self)]) -> Result<Self, Flaw> {
        let (lines, marks) = (at.lines, at.sides);
        let mut plan = Self { concedes: marks.opponent, ..Self::nothing(lines) };
        // A full board has no moves to answer, but that does not make it won.
        if !cases.is_empty() {
            plan.head_starts.fill(NEVER);
            plan.wins = true;
        }
        let mut unanswered = lines.rules.size().cells() - marks.opponent;

        for (answer, case) in cases {
            if !case.fits(marks) {
                return Err(
                    format!("the case with the answer {answer} does not fit the position").into()
                );
            }
            let answered = unanswered - case.spoilers(at);
            unanswered -= answered;
            // The case allows for the cells that it concedes. Any other move is one more mark.
            let moves = lines.counts(answered - case.concedes);
            for (ours, (theirs, moves)) in
                zip(&mut plan.head_starts, zip(case.head_starts_at(at), moves))
            {
                *ours = shortened(theirs, moves.min(1)).min(*ours);
            }
            plan.needs |= case.needs;
            plan.reserves |= case.reserves;
            plan.wins &= case.wins;
        }

        // The opponent cannot move where the hero has a mark.
        plan.needs |= unanswered;
        (unanswered - marks.hero).first().map_or(Ok(plan), |cell| Err(no_case_for(cell)))
    }
}

pub fn no_case_for(cell: Cell) -> Flaw {
    format!("no case answers the move {cell}").into()
}

/// A head start that allows for so many more marks of the opponent's in its line.
fn shortened(head_start: u8, marks: u8) -> u8 {
    if head_start == NEVER { NEVER } else { head_start.saturating_sub(marks) }
}
