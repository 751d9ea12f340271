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
    concedes: CellSet,
    /// For each line, how many of its cells the opponent must have already, if it is to complete
    /// that line before the hero has one.
    head_starts: Box<[u8]>,
    /// The hero gets a line, before the opponent completes one that is stopped.
    pub wins: bool,
}

impl Plan {
    /// Promises nothing, and so fits everywhere.
    pub fn nothing(lines: &LineList) -> Self {
        let (none, head_starts) = (CellSet::EMPTY, vec![0; lines.each.len()].into());
        Self { needs: none, reserves: none, concedes: none, head_starts, wins: false }
    }

    pub fn fits(&self, marks: Sides) -> bool {
        self.needs.is_subset(marks.hero) && (self.reserves & marks.opponent).is_empty()
    }

    /// Whether each line has a mark of the hero's, or too few of the opponent's.
    pub fn stops_every_line(&self, lines: &LineList, marks: Sides) -> bool {
        zip(self.head_starts_to_stop(lines, marks), &self.head_starts)
            .all(|(least, &ours)| least <= ours)
    }

    /// For each line, the least head start that stops it in this position.
    fn head_starts_to_stop(&self, lines: &LineList, marks: Sides) -> Vec<u8> {
        let mut least = vec![1; lines.each.len()];
        for cell in marks.opponent | self.concedes {
            lines.through(cell).for_each(|line| least[line] += 1);
        }
        for cell in marks.hero {
            lines.through(cell).for_each(|line| least[line] = 0);
        }
        least
    }

    /// The opponent's moves after which this plan would not fit, or would stop a line no longer.
    pub fn spoilers(&self, lines: &LineList, marks: Sides) -> CellSet {
        if !self.head_starts.iter().copied().any(is_race) {
            return self.reserves;
        }
        let each = zip(zip(self.head_starts_to_stop(lines, marks), &self.head_starts), &lines.each);
        let barely_stopped = each.filter(|&((least, &ours), _)| is_race(ours) && least == ours);
        barely_stopped.fold(self.reserves, |cells, (_, &line)| cells | (line - self.concedes))
    }

    /// The memory that the plan takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.head_starts.len()
    }

    /// Allows for one more mark of the opponent's in `line`.
    fn shorten(&mut self, line: usize) {
        self.head_starts[line] -= u8::from(is_race(self.head_starts[line]));
    }

    /// **Line.** The hero has a line, so it has won, unless the opponent has all of one already.
    pub fn line(lines: &LineList, marks: Sides) -> Result<Self, Flaw> {
        let mut plan =
            Self { needs: lines.completed(marks.hero), wins: true, ..Self::nothing(lines) };
        plan.head_starts.fill(lines.rules.k() as u8);
        if plan.needs.is_empty() { Err(Flaw::NoLine) } else { Ok(plan) }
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
        for (cell, partner) in [(a, b), (b, a)] {
            if self.reserves.contains(cell) {
                return Err(Flaw::PairInUse(cell));
            }
            self.reserves.insert(cell);
            for line in lines.through(cell) {
                match lines.each[line].contains(partner) {
                    true => self.head_starts[line] = NEVER,
                    false => self.shorten(line),
                }
            }
        }
        Ok(())
    }

    /// **Answer.** With the hero to move, it marks `cell` and goes on by this plan. The opponent
    /// must not have that cell, and never gets a line through it.
    pub fn start_with(&mut self, lines: &LineList, cell: Cell) {
        self.needs -= cell.into();
        self.reserves.insert(cell);
        lines.through(cell).for_each(|line| self.head_starts[line] = NEVER);
    }

    /// **Cases.** With the opponent to move, each move is given to a case that does not reserve it.
    /// The hero then gets what all the cases promise, once their head starts allow for the move.
    ///
    /// Any such sharing out would be sound, and `marks` only guides it. The new plan concedes the
    /// opponent's cells there. So a move to one of them changes nothing, and any case answers it.
    pub fn by_cases(
        lines: &LineList,
        marks: Sides,
        cases: Vec<(Cell, Self)>,
    ) -> Result<Self, Flaw> {
        let mut plan = Self { concedes: marks.opponent, ..Self::nothing(lines) };
        // A full board has no moves to answer, but that does not make it won.
        if !cases.is_empty() {
            plan.head_starts.fill(NEVER);
            plan.wins = true;
        }
        let mut unanswered = lines.rules.size().cells() - marks.opponent;

        for (answer, mut case) in cases {
            if !case.fits(marks) {
                return Err(Flaw::Misfit(answer));
            }
            let answered = unanswered - case.spoilers(lines, marks);
            unanswered -= answered;
            // The case counts the cells that it concedes, which the new plan's own count may lack.
            for cell in case.concedes - marks.opponent {
                lines.through(cell).for_each(|line| case.shorten(line));
            }
            let uncounted = answered - case.concedes;
            for (line, &cells) in lines.each.iter().enumerate() {
                if is_race(case.head_starts[line]) && !(cells & uncounted).is_empty() {
                    case.shorten(line);
                }
                plan.head_starts[line] = plan.head_starts[line].min(case.head_starts[line]);
            }
            plan.needs |= case.needs;
            plan.reserves |= case.reserves;
            plan.wins &= case.wins;
        }

        // The opponent cannot move where the hero has a mark.
        plan.needs |= unanswered;
        (unanswered - marks.hero).first().map_or(Ok(plan), |cell| Err(Flaw::Unanswered(cell)))
    }
}

/// Whether it matters how many marks the opponent has in a line with this head start.
fn is_race(head_start: u8) -> bool {
    head_start != 0 && head_start != NEVER
}
