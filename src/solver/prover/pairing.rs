//! Pairing strategies. If each of the attacker's lines holds a pair of empty cells, and no two pairs
//! overlap, the defender answers one cell of a pair with the other and no line is ever completed.
//!
//! ```text
//! X a a .     With k = 4, X has three lines left: the top row, the right column
//! O c O b     and one diagonal. Each holds a pair, so X cannot win.
//! X O c b
//! O X O X
//! ```
//!
//! Neighbouring lines in one direction overlap, and one pair can serve them all. So the lines are
//! gathered into groups, and each group is matched with two of the cells that all its lines share.
//!
//! The fewest groups are not always best, since they all want the middle of the board. Where cells
//! run short, a group is split in two, which needs more cells but can take them further out:
//!
//! ```text
//! . . . a a . . .     With k = 5, the four lines of this row need the pair a,
//! . b b . . c c .     or else the pairs b and c, which leave the middle free.
//! ```

use super::{
    CellMask,
    matching::Matching,
    node::{ATTACKER, Node},
};

/// Splitting seldom makes up for more missing cells than this, unless twice as many lie unused.
const MAX_SHORTFALL_FOR_SPLITS: u32 = 8;

/// The best attempt at a pairing.
#[derive(Clone, Copy)]
pub struct Pairing<M> {
    /// How many more cells the groups need. At 0, the pairing is complete.
    pub shortfall: u32,
    /// The cells that are in pairs.
    cells: M,
    /// How crowded the board was before any group was split.
    pub crowding: Crowding<M>,
}

#[derive(Clone, Copy)]
pub struct Crowding<M> {
    pub groups: u32,
    pub shortfall: u32,
    /// The cells that groups compete for, where there are too few.
    pub contested: M,
}

impl<M: CellMask> Pairing<M> {
    /// The attacker must have no threat.
    #[inline]
    pub fn new(node: &Node<M>) -> Self {
        let mut groups = Groups::new(node);
        let crowding = groups.pair();
        let Matching { shortfall, free, .. } = groups.matching;
        debug_assert!(shortfall > 0 || is_pairing(node, groups.matching.pairs()));
        Self { shortfall, cells: node.empty ^ free, crowding }
    }

    /// The cells that the defence uses, if it is complete.
    #[inline]
    pub fn zone(self) -> Option<M> {
        (self.shortfall == 0).then_some(self.cells)
    }
}

/// The pairs of a complete pairing, if one is found. The attacker must have no threat.
#[cfg(feature = "proof")]
pub fn pairs<M: CellMask>(node: &Node<M>) -> Option<Vec<M>> {
    let mut groups = Groups::new(node);
    groups.pair();
    (groups.matching.shortfall == 0).then(|| groups.matching.pairs().to_vec())
}

/// The definition, which owes nothing to the way that the pairs were found.
fn is_pairing<M: CellMask>(node: &Node<M>, pairs: &[M]) -> bool {
    let cells = pairs.iter().fold(M::NONE, |cells, &pair| cells | pair);
    let mut is_valid = cells.is_subset(node.empty)
        && cells.count_ones() as usize == 2 * pairs.len()
        && pairs.iter().all(|pair| pair.count_ones() == 2);
    node.map.for_each(node.lines[ATTACKER], |_, line| {
        is_valid &= pairs.iter().any(|pair| pair.is_subset(line));
    });
    is_valid
}

struct Groups<'n, 'g, M: CellMask> {
    node: &'n Node<'g, M>,
    /// For each group: the direction of its lines, and their first cells.
    directions: M::PerCell<u8>,
    starts: M::PerCell<M>,
    matching: Matching<M>,
}

impl<'n, 'g, M: CellMask> Groups<'n, 'g, M> {
    #[inline]
    fn new(node: &'n Node<'g, M>) -> Self {
        let matching = Matching::new(node.empty);
        Self { node, directions: M::per_cell(0), starts: M::per_cell(M::NONE), matching }
    }

    #[inline(always)]
    fn pair(&mut self) -> Crowding<M> {
        let crowding = self.gather();
        if crowding.shortfall <= MAX_SHORTFALL_FOR_SPLITS
            || 2 * crowding.shortfall <= self.matching.free.count_ones()
        {
            while self.split_where_it_helps() {}
        }
        crowding
    }

    /// Makes as few groups as can be, and matches them.
    #[inline]
    fn gather(&mut self) -> Crowding<M> {
        let Node { map, lines, empty } = *self.node;
        for (direction, mut starts) in lines[ATTACKER].0.into_iter().enumerate() {
            while !starts.is_empty() && self.matching.groups < Matching::<M>::MAX_GROUPS {
                // The first line is grouped with every later one that holds its last two empty cells.
                let cells = map.line(direction, starts) & empty;
                debug_assert!(cells.has_several());
                let [last, next_to_last] = [cells.highest(), (cells ^ cells.highest()).highest()];
                let group = starts & (map.through(last) & map.through(next_to_last)).0[direction];
                self.set(self.matching.groups, direction, group);
                self.matching.add(self.shared_cells(direction, group));
                starts ^= group;
            }
        }
        self.matching.solve();
        let Matching { groups, shortfall, contested, .. } = self.matching;
        Crowding { groups: groups as u32, shortfall, contested }
    }

    /// Tries each group once. Returns whether another round may help.
    #[inline]
    fn split_where_it_helps(&mut self) -> bool {
        let before = self.matching.shortfall;
        for group in 0..self.matching.groups {
            if self.matching.shortfall == 0 || self.matching.groups == Matching::<M>::MAX_GROUPS {
                return false;
            }
            if self.starts[group].has_several() && self.matching.demand(group) > 0 {
                self.try_splitting(group);
            }
        }
        self.matching.shortfall < before
    }

    #[inline]
    fn try_splitting(&mut self, group: usize) {
        let (direction, starts) = (usize::from(self.directions[group]), self.starts[group]);
        let (added, mut head) = (self.matching.groups, M::NONE);
        for start in (starts ^ starts.highest()).each() {
            head |= start;
            let halves = [head, starts ^ head];
            if self.matching.split(group, halves.map(|half| self.shared_cells(direction, half))) {
                self.set(group, direction, halves[0]);
                self.set(added, direction, halves[1]);
                return;
            }
        }
    }

    #[inline]
    fn set(&mut self, group: usize, direction: usize, starts: M) {
        (self.directions[group], self.starts[group]) = (direction as u8, starts);
    }

    /// The empty cells on all of a group's lines, which are those on its first and its last.
    #[inline]
    fn shared_cells(&self, direction: usize, starts: M) -> M {
        let map = self.node.map;
        self.node.empty & map.line(direction, starts) & map.line(direction, starts.highest())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::{super::LineMap, *};
    use crate::rules::Rules;

    /// These positions are too open for minimax, so the pairs are held to the definition.
    #[test]
    fn splitting_completes_pairings_on_open_boards() {
        let (mut rng, mut completed) = (Rng::with_seed(0), 0);
        for (width, height, k) in [(8, 8, 5), (9, 7, 5), (12, 5, 5), (7, 7, 5), (16, 4, 4)] {
            let rules = Rules::new(width, height, k).unwrap();
            let (map, cells) = (LineMap::<u64>::new(rules), rules.size().cells());
            for _ in 0..2000 {
                let mut scatter = |count| {
                    (0..count)
                        .map(|_| rng.choice(cells).unwrap().bit::<u64>())
                        .fold(0, |a, b| a | b)
                };
                let (attacker, defender) = (scatter(3), scatter(9));
                let empty = cells.words()[0] & !(attacker | defender);
                let lines = map.within(cells.words()[0] & !defender);
                let node = Node { map: &map, lines: [lines; 2], empty };
                if node.threats(ATTACKER) != 0 {
                    continue;
                }
                let mut groups = Groups::new(&node);
                groups.gather();
                let was_short = groups.matching.shortfall > 0;
                while groups.split_where_it_helps() {}
                let is_complete = groups.matching.shortfall == 0;
                assert_eq!(is_pairing(&node, groups.matching.pairs()), is_complete);
                completed += u32::from(was_short && is_complete);
            }
        }
        assert!(completed > 500, "{completed}");
    }
}
