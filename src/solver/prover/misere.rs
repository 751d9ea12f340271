//! The proof search when completing a line loses. A mark can hurt its owner here, so nearly every
//! move has to be tried.

use super::{
    CellMask,
    Finding::{self, Holds, Wins},
    Limits, Prover,
    memory::{Address, Question},
    moves::Moves,
    node::{ATTACKER, DEFENDER, Node},
};
use crate::search::budget::Stop;

impl<M: CellMask> Prover<'_, '_, M> {
    /// Can the attacker make the defender complete a line, with `mover` to move?
    pub(super) fn misere(
        &mut self,
        node: &Node<M>,
        mover: usize,
        limits: Limits,
    ) -> Result<Finding<M>, Stop> {
        let holds = Holds(node.empty);
        let defender_moves =
            (node.empty.count_ones().min(limits.plies.into()) + u32::from(mover == DEFENDER)) / 2;
        if !node.has_line_within(DEFENDER, defender_moves) {
            return Ok(holds);
        }

        // Cells on no open line are all alike, but each is a move in hand.
        let open = node.open_cells();
        let spare = node.empty & !(open[ATTACKER] | open[DEFENDER]);
        let address = Address::new(node, open, Question::Win { mover, spare: spare.count_ones() });
        self.remembering(address, limits, |prover, _| {
            let mut untried = node.empty & !node.threats(mover) & !spare | spare.lowest();
            let moves = Moves::new(node);
            let mut choices = untried;
            while !untried.is_empty() {
                let cell = moves.worst_of(choices);
                let _claim = prover.claims.claim(&address, cell);
                let finding = prover.after(node, mover, cell, limits)?;
                if matches!(finding, Wins) == (mover == ATTACKER) {
                    return Ok(finding);
                }
                // Once the likeliest move has failed, the rest probably will, so threads share them out.
                untried ^= cell;
                choices = prover.claims.unclaimed(&address, untried);
            }
            Ok(if mover == ATTACKER { holds } else { Wins })
        })
    }
}
