//! The proof search when completing a line loses. A mark can hurt its owner here, so nearly every
//! move has to be tried.

use super::{
    Prover,
    Verdict::{self, Holds, Wins},
    moves::Moves,
    node::{ATTACKER, DEFENDER, Node, lowest},
    one_less,
};
use crate::search::budget::Stop;

impl Prover<'_, '_> {
    /// Can the attacker make the defender complete a line within `plies`, with `mover` to move?
    pub(super) fn misere(&mut self, node: &Node, mover: usize, plies: u8) -> Result<Verdict, Stop> {
        let surveys = [node.survey(ATTACKER), node.survey(DEFENDER)];
        let holds = Holds(node.empty);
        let defender_moves =
            (node.empty.count_ones().min(plies.into()) + u32::from(mover == DEFENDER)) / 2;
        if surveys[DEFENDER].least_need > defender_moves {
            return Ok(holds);
        }

        // Cells on no open line are all alike, but each is a move in hand.
        let open = surveys.map(|survey| survey.cells);
        let spare = node.empty & !(open[0] | open[1]);
        let address =
            self.memory.address(open, node.empty, (spare.count_ones() as u8) << 1 | mover as u8);
        self.remembering(address, plies, |prover| {
            let mut untried = node.empty & !surveys[mover].threats & !spare | lowest(spare);
            let moves = Moves::new(node);
            while untried != 0 {
                let cell = moves.worst_of(untried);
                let verdict = prover.after(node, mover, cell, one_less(plies))?;
                if matches!(verdict, Wins) == (mover == ATTACKER) {
                    return Ok(verdict);
                }
                untried ^= cell;
            }
            Ok(if mover == ATTACKER { holds } else { Wins })
        })
    }
}
