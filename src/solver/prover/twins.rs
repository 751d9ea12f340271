//! Pairs off twin cells, which makes a position smaller for a defender who only blocks.

use super::{
    CellMask,
    memory::{Address, Question},
    node::{ATTACKER, DEFENDER, Node},
};

/// A position with the attacker to move and its twins paired off.
#[derive(Clone, Copy)]
pub struct Reduced<'g, M: CellMask> {
    pub node: Node<'g, M>,
    /// The cells that the defender has marked or paired on the way here.
    pub used: M,
    /// The empty cells on the attacker's lines.
    pub live: M,
    pub address: Address<M>,
}

impl<'g, M: CellMask> Reduced<'g, M> {
    #[inline]
    pub fn new(mut node: Node<'g, M>, mut used: M) -> Self {
        let open = node.pair_off_twins(|twins| used |= twins);
        let address = Address::new(&node, [open, M::NONE], Question::Blocking);
        Self { node, used, live: open & node.empty, address }
    }

    /// After the defender's `reply`.
    #[inline]
    pub fn after(node: &Node<'g, M>, reply: M) -> Self {
        Self::new(node.after(DEFENDER, reply), reply)
    }
}

impl<M: CellMask> Node<'_, M> {
    /// Returns every cell of the attacker's lines that are left.
    ///
    /// Twins are two empty cells on exactly the same lines. The defender answers one with the other,
    /// which blocks all those lines and gives the attacker nothing on any other. Dropping the lines
    /// can make new twins.
    ///
    /// ```text
    /// a a X b     With k = 4, the cells a lie on the top row alone. Once that is
    /// O O X b     dropped, the cells b lie on the right column alone, and it is
    /// X O O X     dropped too.
    /// O X O X
    /// ```
    #[inline]
    pub fn pair_off_twins(&mut self, mut on_twins: impl FnMut(M)) -> M {
        loop {
            let (open, twins) = self.map.cells_and_twins(self.lines[ATTACKER], self.empty);
            if twins.is_empty() {
                return open;
            }
            self.lines[ATTACKER] -= self.map.through(twins.lowest());
            on_twins(twins);
        }
    }
}
