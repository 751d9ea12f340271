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
//! gathered into groups, and each group needs two of the cells that all its lines share. Giving
//! every group two cells of its own is a bipartite matching, which augmenting paths find.

use super::{
    bits::{each, has_several, highest, index, lowest},
    node::{ATTACKER, Node},
};

/// Twice as many as any board has cells for, so the groups beyond it need not be counted.
const MAX_GROUPS: usize = 64;

/// The best attempt at a pairing.
#[derive(Clone, Copy)]
pub struct Pairing {
    /// How many more cells the groups need. At 0, the pairing is complete.
    pub shortfall: u32,
    pub groups: u32,
    /// The cells that are in pairs.
    pub cells: u64,
    /// The cells that groups compete for, where there are too few.
    pub contested: u64,
}

impl Pairing {
    /// The attacker must have no threat.
    #[inline]
    pub fn new(node: &Node) -> Self {
        let mut matching = Matching {
            choices: [0; MAX_GROUPS],
            taken: [0; MAX_GROUPS],
            owners: [0; 64],
            free: node.empty,
        };
        let groups = gather(node, &mut matching.choices);
        let (mut shortfall, mut contested) = (0, 0);
        for group in each(matching.start(groups)).map(index) {
            for _ in 0..if matching.taken[group] == 0 { 2 } else { 1 } {
                // Cells from which one search found no free cell cannot help a later one.
                let mut seen = contested;
                if !matching.augment(group, &mut seen) {
                    shortfall += 1;
                    contested = seen;
                }
            }
        }
        Self { shortfall, groups: groups as u32, cells: node.empty ^ matching.free, contested }
    }

    /// The cells that the defence uses, if it is complete.
    #[inline]
    pub fn zone(self) -> Option<u64> {
        (self.shortfall == 0).then_some(self.cells)
    }
}

/// Writes the empty cells that each group's lines share, and returns the number of groups.
#[inline]
fn gather(node: &Node, choices: &mut [u64; MAX_GROUPS]) -> usize {
    let (grid, mut groups) = (node.grid, 0);
    for (direction, mut starts) in node.lines[ATTACKER].0.into_iter().enumerate() {
        while starts != 0 && groups < MAX_GROUPS {
            // The first line is grouped with every later one that holds its last two empty cells.
            let empty = grid.line(direction, starts) & node.empty;
            debug_assert!(has_several(empty));
            let last_two = [highest(empty), highest(empty ^ highest(empty))];
            let group =
                starts & (grid.through(last_two[0]) & grid.through(last_two[1])).0[direction];
            choices[groups] = empty & grid.line(direction, highest(group));
            groups += 1;
            starts ^= group;
        }
    }
    groups
}

struct Matching {
    /// For each group: the cells that it may take, and those that it has.
    choices: [u64; MAX_GROUPS],
    taken: [u64; MAX_GROUPS],
    /// For each cell that is not free, its group.
    owners: [u8; 64],
    free: u64,
}

impl Matching {
    /// Hands out free cells, first those that only one group wants. Returns a bit for each group
    /// that is left short.
    #[inline]
    fn start(&mut self, groups: usize) -> u64 {
        let (mut wanted, mut shared, mut short) = (0, 0, 0);
        for choices in &self.choices[..groups] {
            shared |= wanted & choices;
            wanted |= choices;
        }
        for group in 0..groups {
            for _ in 0..2 {
                let free = self.choices[group] & self.free;
                match lowest(if free & !shared != 0 { free & !shared } else { free }) {
                    0 => short |= 1 << group,
                    cell => self.give(group, cell),
                }
            }
        }
        short
    }

    /// Finds `group` one more cell: a free one, or one whose owner can find another.
    fn augment(&mut self, group: usize, seen: &mut u64) -> bool {
        let choices = self.choices[group] & !self.taken[group];
        if choices & self.free != 0 {
            self.give(group, lowest(choices & self.free));
            return true;
        }
        let unseen = choices & !*seen;
        *seen |= unseen;
        for cell in each(unseen) {
            let owner = usize::from(self.owners[index(cell)]);
            if self.augment(owner, seen) {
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
}
