//! Gives each of several groups two cells of its own, from the cells that it may choose. This is a
//! bipartite matching, which augmenting paths find.

use std::mem;

use super::bits::{count_to_two, each, index, lowest};

/// Twice as many as any board has cells for, so the groups beyond it need not be counted.
pub const MAX_GROUPS: usize = 64;

pub struct Matching {
    pub groups: usize,
    /// For each group: the cells that it may take, and those that it has.
    choices: [u64; MAX_GROUPS],
    taken: [u64; MAX_GROUPS],
    /// For each cell that is not free, its group.
    owners: [u8; 64],
    pub free: u64,
    /// A bit for each group that may lack a cell.
    short: u64,
    /// The free cells, and most of those whose owners could move to another.
    loose: u64,
    /// How many more cells the groups need.
    pub shortfall: u32,
    /// The cells that groups compete for, where there are too few.
    pub contested: u64,
}

impl Matching {
    #[inline]
    pub fn new(free: u64) -> Self {
        Self {
            groups: 0,
            choices: [0; MAX_GROUPS],
            taken: [0; MAX_GROUPS],
            owners: [0; 64],
            free,
            short: 0,
            loose: 0,
            shortfall: 0,
            contested: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, choices: u64) {
        self.choices[self.groups] = choices;
        self.groups += 1;
    }

    /// Hands out as many cells as can be, once every group is added.
    #[inline]
    pub fn solve(&mut self) {
        let (mut wanted, mut shared) = (0, 0);
        for choices in &self.choices[..self.groups] {
            shared |= wanted & choices;
            wanted |= choices;
        }
        // Starting with the cells that only one group wants leaves few paths to find.
        for group in 0..self.groups {
            for _ in 0..2 {
                let free = self.choices[group] & self.free;
                match lowest(if free & !shared != 0 { free & !shared } else { free }) {
                    0 => self.short |= 1 << group,
                    cell => self.give(group, cell),
                }
            }
        }
        self.fill();
    }

    /// How many of the group's two cells are contested or missing.
    #[inline]
    pub fn demand(&self, group: usize) -> u32 {
        2 - count_to_two(self.taken[group] & !self.contested)
    }

    /// Puts two groups in the place of one, if that lowers the demand for contested cells. Each may
    /// choose all that the old one could. The first keeps its number, and the second is added.
    #[inline]
    pub fn split(&mut self, group: usize, halves: [u64; 2]) -> bool {
        let (demand, contested) = (self.demand(group), self.contested);
        let (held, own) = (self.taken[group] & contested, self.taken[group] & !contested);

        // The halves need four cells. Counting those that they might get spares most tries.
        let in_reach = halves.map(|choices| count_to_two(choices & (self.loose | own)));
        if 4 - in_reach[0] - in_reach[1] >= demand {
            return false;
        }

        let (old_choices, added) = (self.choices[group], self.groups);
        [self.choices[group], self.choices[added]] = halves;
        (self.taken[group], self.taken[added]) = (0, 0);
        self.free |= own;
        let mut new_demand = 0;
        for half in [group, added, group, added] {
            new_demand += u32::from(!self.augment(half, contested));
        }

        if new_demand >= demand {
            self.free |= self.taken[group] | self.taken[added];
            (self.choices[group], self.taken[group]) = (old_choices, held);
            // Another group may have moved into its cell, but then that one can move back.
            let is_restored = own == 0 || self.augment(group, contested);
            assert!(is_restored);
            return false;
        }
        self.groups += 1;
        self.free |= held;
        self.short |= 1 << group | 1 << added;
        self.fill();
        true
    }

    /// Looks for a cell for each group that is short of one, and counts the failures.
    #[inline]
    fn fill(&mut self) {
        (self.shortfall, self.contested) = (0, 0);
        for group in each(mem::take(&mut self.short)).map(index) {
            for _ in count_to_two(self.taken[group])..2 {
                // Cells that led nowhere for one group lead nowhere for the next.
                let mut seen = self.contested;
                if !self.follow_paths(group, &mut seen) {
                    self.short |= 1 << group;
                    self.shortfall += 1;
                    self.contested = seen;
                }
            }
        }
        if self.shortfall > 0 {
            self.loose = self.free;
            for group in 0..self.groups {
                if self.choices[group] & self.loose != 0 {
                    self.loose |= self.taken[group];
                }
            }
        }
    }

    /// Finds `group` one more cell, and leaves the cells in `fixed` with their owners.
    #[inline]
    fn augment(&mut self, group: usize, mut fixed: u64) -> bool {
        self.follow_paths(group, &mut fixed)
    }

    /// Finds `group` one more cell: a free one, or one whose owner can find another.
    fn follow_paths(&mut self, group: usize, seen: &mut u64) -> bool {
        let choices = self.choices[group] & !self.taken[group];
        if choices & self.free != 0 {
            self.give(group, lowest(choices & self.free));
            return true;
        }
        let unseen = choices & !*seen;
        *seen |= unseen;
        for cell in each(unseen) {
            let owner = usize::from(self.owners[index(cell)]);
            if self.follow_paths(owner, seen) {
                self.taken[owner] ^= cell;
                self.give(group, cell);
                return true;
            }
        }
        false
    }

    #[inline]
    fn give(&mut self, group: usize, cell: u64) {
        self.free &= !cell;
        self.taken[group] |= cell;
        self.owners[index(cell)] = group as u8;
    }

    /// Each group's cells.
    pub fn pairs(&self) -> &[u64] {
        &self.taken[..self.groups]
    }
}
