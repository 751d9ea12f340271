//! Gives each of several groups two cells of its own, from the cells that it may choose. This is a
//! bipartite matching, which augmenting paths find.

use std::mem;

use super::CellMask;

pub struct Matching<M: CellMask> {
    pub groups: usize,
    /// For each group: the cells that it may take, and those that it has.
    choices: M::PerCell<M>,
    taken: M::PerCell<M>,
    /// For each cell that is not free, its group.
    owners: M::PerCell<u8>,
    pub free: M,
    /// A bit for each group that may lack a cell.
    short: M,
    /// The free cells, and most of those whose owners could move to another.
    loose: M,
    /// How many more cells the groups need.
    pub shortfall: u32,
    /// The cells that groups compete for, where there are too few.
    pub contested: M,
}

impl<M: CellMask> Matching<M> {
    /// Twice as many as the board has cells for, so with this many the matching fails in any case.
    pub const MAX_GROUPS: usize = M::CELLS;

    #[inline]
    pub fn new(free: M) -> Self {
        Self {
            groups: 0,
            choices: M::per_cell(M::NONE),
            taken: M::per_cell(M::NONE),
            owners: M::per_cell(0),
            free,
            short: M::NONE,
            loose: M::NONE,
            shortfall: 0,
            contested: M::NONE,
        }
    }

    #[inline]
    pub fn add(&mut self, choices: M) {
        self.choices[self.groups] = choices;
        self.groups += 1;
    }

    /// Hands out as many cells as can be, once every group is added.
    #[inline]
    pub fn solve(&mut self) {
        let (mut wanted, mut shared) = (M::NONE, M::NONE);
        for &choices in &self.choices.as_ref()[..self.groups] {
            shared |= wanted & choices;
            wanted |= choices;
        }
        // Starting with the cells that only one group wants leaves few paths to find.
        for group in 0..self.groups {
            for _ in 0..2 {
                let free = self.choices[group] & self.free;
                match (if free.meets(!shared) { free & !shared } else { free }).lowest() {
                    cell if cell.is_empty() => self.short |= M::bit(group),
                    cell => self.give(group, cell),
                }
            }
        }
        self.fill();
    }

    /// How many of the group's two cells are contested or missing.
    #[inline]
    pub fn demand(&self, group: usize) -> u32 {
        2 - (self.taken[group] & !self.contested).count_to_two()
    }

    /// Puts two groups in the place of one, if that lowers the demand for contested cells. Each may
    /// choose all that the old one could. The first keeps its number, and the second is added.
    #[inline]
    pub fn split(&mut self, group: usize, halves: [M; 2]) -> bool {
        let (demand, contested) = (self.demand(group), self.contested);
        let (held, own) = (self.taken[group] & contested, self.taken[group] & !contested);

        // The halves need four cells. Counting those that they might get spares most tries.
        let in_reach = halves.map(|choices| (choices & (self.loose | own)).count_to_two());
        if 4 - in_reach[0] - in_reach[1] >= demand {
            return false;
        }

        let (old_choices, added) = (self.choices[group], self.groups);
        [self.choices[group], self.choices[added]] = halves;
        (self.taken[group], self.taken[added]) = (M::NONE, M::NONE);
        self.free |= own;
        let mut new_demand = 0;
        for half in [group, added, group, added] {
            new_demand += u32::from(!self.augment(half, contested));
        }

        if new_demand >= demand {
            self.free |= self.taken[group] | self.taken[added];
            (self.choices[group], self.taken[group]) = (old_choices, held);
            // Another group may have moved into its cell, but then that one can move back.
            let is_restored = own.is_empty() || self.augment(group, contested);
            assert!(is_restored);
            return false;
        }
        self.groups += 1;
        self.free |= held;
        self.short |= M::bit(group) | M::bit(added);
        self.fill();
        true
    }

    /// Looks for a cell for each group that is short of one, and counts the failures.
    #[inline]
    fn fill(&mut self) {
        (self.shortfall, self.contested) = (0, M::NONE);
        for group in mem::take(&mut self.short).indices() {
            for _ in self.taken[group].count_to_two()..2 {
                // Cells that led nowhere for one group lead nowhere for the next.
                let mut seen = self.contested;
                if !self.follow_paths(group, &mut seen) {
                    self.short |= M::bit(group);
                    self.shortfall += 1;
                    self.contested = seen;
                }
            }
        }
        if self.shortfall > 0 {
            self.loose = self.free;
            for group in 0..self.groups {
                if self.choices[group].meets(self.loose) {
                    self.loose |= self.taken[group];
                }
            }
        }
    }

    /// Finds `group` one more cell, and leaves the cells in `fixed` with their owners.
    #[inline]
    fn augment(&mut self, group: usize, mut fixed: M) -> bool {
        self.follow_paths(group, &mut fixed)
    }

    /// Finds `group` one more cell: a free one, or one whose owner can find another.
    fn follow_paths(&mut self, group: usize, seen: &mut M) -> bool {
        let choices = self.choices[group] & !self.taken[group];
        if choices.meets(self.free) {
            self.give(group, (choices & self.free).lowest());
            return true;
        }
        let unseen = choices & !*seen;
        *seen |= unseen;
        for cell in unseen.each() {
            let owner = usize::from(self.owners[cell.index()]);
            if self.follow_paths(owner, seen) {
                self.taken[owner] ^= cell;
                self.give(group, cell);
                return true;
            }
        }
        false
    }

    #[inline]
    fn give(&mut self, group: usize, cell: M) {
        self.free &= !cell;
        self.taken[group] |= cell;
        self.owners[cell.index()] = group as u8;
    }

    /// Each group's cells.
    pub fn pairs(&self) -> &[M] {
        &self.taken.as_ref()[..self.groups]
    }
}
