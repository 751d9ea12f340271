//! The five rules of proof for games in which a line wins. Each makes a [`Plan`] from smaller ones.
//!
//! All rest on one fact: an extra mark never hurts its owner. So if the hero already has the cell
//! that a plan calls for, it may mark any other.

use super::lines::{LineSet, Lines, Symmetry};
use crate::{
    proof::{error::Fault, format::Marks},
    rules::{Cell, CellSet},
};

/// What is proven of a way to play. From any position that the plan [fits](Self::fits), the hero
/// can play so that the opponent does not get one of the `safe` lines before the hero has a line.
/// If the plan `wins`, the hero does get a line.
#[derive(Clone)]
pub struct Plan {
    /// Cells that the hero must have.
    pub needs: CellSet,
    /// The opponent may have at most *n* marks in zone *n*, and any number outside the zones.
    /// There is always a zone 0.
    pub zones: Vec<CellSet>,
    pub safe: LineSet,
    pub wins: bool,
}

impl Plan {
    /// Promises nothing, and so fits everywhere.
    pub fn nothing() -> Self {
        Self {
            needs: CellSet::EMPTY,
            zones: vec![CellSet::EMPTY],
            safe: LineSet::NONE,
            wins: false,
        }
    }

    pub fn fits(&self, marks: Marks) -> bool {
        let mut zones = self.zones.iter().enumerate();
        (self.needs - marks.hero).is_empty()
            && zones.all(|(most, &zone)| (zone & marks.opponent).len() <= most)
    }

    /// Every cell of every zone.
    pub fn reach(&self) -> CellSet {
        self.zones.iter().fold(CellSet::EMPTY, |cells, &zone| cells | zone)
    }

    /// The moves that this plan would not fit after, in a position that it fits now.
    pub fn spoilers(&self, opponent: CellSet) -> CellSet {
        let zones = self.zones.iter().enumerate();
        let full = zones.filter(|&(most, &zone)| (zone & opponent).len() == most);
        full.fold(CellSet::EMPTY, |cells, (_, &zone)| cells | zone)
    }

    /// The memory that the plan takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.zones.capacity() * size_of::<CellSet>()
    }

    fn add_to_zone(&mut self, most: usize, cells: CellSet) {
        if self.zones.len() <= most {
            self.zones.resize(most + 1, CellSet::EMPTY);
        }
        self.zones[most] |= cells;
    }

    /// **Line.** The hero has a line, so it has won, unless the opponent has one already. Where the
    /// opponent lacks n + 1 cells of a line, they go into zone n: it cannot have them all.
    pub fn line(lines: &Lines, marks: Marks) -> Result<Self, Fault> {
        let mut plan = Self { needs: lines.completed(marks.hero), wins: true, ..Self::nothing() };
        if plan.needs.is_empty() {
            return Err(Fault::NoLine);
        }
        for (line, &cells) in lines.each.iter().enumerate() {
            let lacking = cells - marks.opponent;
            if (cells & marks.hero).is_empty() && !lacking.is_empty() {
                plan.add_to_zone(lacking.len() - 1, lacking);
                plan.safe.insert(line);
            }
        }
        Ok(plan)
    }

    /// **Symmetry.** It takes lines to lines, so the image of a plan is a plan.
    pub fn turned(&self, symmetry: &Symmetry) -> Self {
        Self {
            needs: symmetry.cells(self.needs),
            zones: self.zones.iter().map(|&zone| symmetry.cells(zone)).collect(),
            safe: symmetry.lines(self.safe),
            wins: self.wins,
        }
    }

    /// **Pair.** The hero answers either cell with the other, so every line through both is safe.
    /// It meets other moves by this plan, as if the opponent had both cells. The plan still fits
    /// then, since they are outside its zones.
    ///
    /// ```text
    /// X a a .     With k = 4 and O as the hero, X has three lines left: the top row, the
    /// O c O b     right column and one diagonal. The pairs a, b and c make them safe.
    /// X O c b
    /// O X O X
    /// ```
    pub fn set_aside(&mut self, lines: &Lines, pairs: &[[Cell; 2]]) -> Result<(), Fault> {
        let mut in_use = self.reach();
        for &[a, b] in pairs {
            for cell in [a, b] {
                if in_use.contains(cell) {
                    return Err(Fault::PairInUse(cell));
                }
                in_use |= cell.into();
                self.zones[0] |= cell.into();
            }
            self.safe = self.safe.union(lines.through(a).intersection(lines.through(b)));
        }
        Ok(())
    }

    /// **Answer.** With the hero to move, it marks `cell` and goes on by this plan. The opponent
    /// must not have that cell, and never gets a line through it.
    pub fn start_with(&mut self, lines: &Lines, cell: Cell) {
        self.needs -= cell.into();
        self.zones[0] |= cell.into();
        self.safe = self.safe.union(lines.through(cell));
    }

    /// **Cases.** With the opponent to move, every move must leave a case that fits. The hero then
    /// gets what all the cases promise.
    ///
    /// `marks` only guides the count: the new plan allows for the opponent's marks in it, whether or
    /// not they are there. So each zone of a case passes on its other cells, and its allowance less
    /// those marks, and less one if the move itself may be in it.
    pub fn by_cases(lines: &Lines, marks: Marks, cases: &[(Cell, Self)]) -> Result<Self, Fault> {
        let mut plan = Self { safe: lines.all, wins: true, ..Self::nothing() };
        // A move outside the zones of some case leaves that case as it was.
        let moves = lines.rules.size().cells() - marks.opponent;
        let mut unanswered = cases.iter().fold(moves, |moves, (_, case)| moves & case.reach());

        for (answer, case) in cases {
            if !case.fits(marks) {
                return Err(Fault::Misfit(*answer));
            }
            let answered = unanswered - case.spoilers(marks.opponent);
            unanswered -= answered;
            for (most, &zone) in case.zones.iter().enumerate() {
                let spent = (zone & marks.opponent).len() + (zone & answered).len().min(1);
                plan.add_to_zone(most - spent, zone - marks.opponent);
            }
            plan.needs |= case.needs;
            plan.safe = plan.safe.intersection(case.safe);
            plan.wins &= case.wins;
        }

        // The opponent cannot move where the hero has a mark.
        plan.needs |= unanswered;
        match (unanswered - marks.hero).first() {
            Some(cell) => Err(Fault::Unanswered(cell)),
            // A full board has no moves to answer, but that does not make it won.
            None if cases.is_empty() => Ok(Self::nothing()),
            None => Ok(plan),
        }
    }
}
