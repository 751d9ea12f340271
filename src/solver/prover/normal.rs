//! The proof search when completing a line wins.
//!
//! Each shortcut here rests on one fact: an extra mark never hurts its owner. All of them keep
//! distances as well as values, and none holds in misère.

use super::{
    Prover,
    Verdict::{self, Holds, Wins},
    moves::Moves,
    node::{ATTACKER, COMPLETE, DEFENDER, Node, Survey, has_several, indices, lowest},
    one_less, pairing,
};
use crate::search::budget::Stop;

/// Above this, a pairing is too unlikely to be worth looking for.
const MAX_POTENTIAL_FOR_PAIRING: u32 = 2 * COMPLETE;

impl Prover<'_, '_> {
    /// Can the attacker, to move, win within `plies`?
    pub(super) fn attack(&mut self, node: &Node, plies: u8) -> Result<Verdict, Stop> {
        let (own, other) = (node.survey(ATTACKER), node.survey(DEFENDER));
        if own.cells == 0 {
            return Ok(Holds(0));
        }
        if own.least_need > plies.div_ceil(2).into() {
            return Ok(Holds(node.empty));
        }
        if own.threats != 0 {
            return Ok(Wins);
        }
        if has_several(other.threats) {
            return Ok(Holds(node.widen(other.threats, 2)));
        }
        if other.threats != 0 {
            return Ok(match self.after(node, ATTACKER, other.threats, one_less(plies))? {
                Wins => Wins,
                Holds(zone) => Holds(node.widen(zone | other.threats, 2)),
            });
        }
        if forks(node, own).next().is_some() {
            return Ok(Wins);
        }
        if plies < 5 {
            return Ok(Holds(node.empty));
        }

        let address = self.memory.address([own.cells, other.cells], node.empty, ATTACKER as u8);
        self.remembering(address, plies, |prover| {
            if own.potential < MAX_POTENTIAL_FOR_PAIRING
                && let Some(pairs) = pairing::find(&node.lines[ATTACKER], node.empty)
            {
                return Ok(Holds(pairs));
            }
            let moves = Moves::new(node);
            // Erdős and Selfridge: the defender can keep the potential from rising after this move.
            if own.potential + moves.heaviest < COMPLETE {
                return Ok(Holds(own.cells & node.empty));
            }

            let (mut untried, mut failed, mut zone) =
                ((own.cells | other.cells) & node.empty, 0, 0);
            while untried != 0 {
                let cell = moves.best_of(untried);
                let stand_in = lowest(moves.as_good_as(cell) & failed);
                if stand_in != 0 {
                    // Its failure stands for this move's only while it stays empty.
                    zone |= stand_in;
                } else if let Holds(needed) = prover.after(node, ATTACKER, cell, one_less(plies))? {
                    // The same defence meets every move outside its zone.
                    failed |= untried & !needed;
                    untried &= needed;
                    zone |= needed;
                } else {
                    return Ok(Wins);
                }
                failed |= cell;
                untried &= !cell;
            }
            Ok(Holds(zone))
        })
    }

    /// Can the attacker win within `plies`, with the defender to move?
    pub(super) fn defend(&mut self, node: &Node, plies: u8) -> Result<Verdict, Stop> {
        let (own, other) = (node.survey(DEFENDER), node.survey(ATTACKER));
        if other.cells == 0 {
            return Ok(Holds(0));
        }
        if own.threats != 0 {
            return Ok(Holds(node.widen(lowest(own.threats), 1)));
        }
        if other.least_need > (plies / 2).into() {
            return Ok(Holds(node.empty));
        }
        if has_several(other.threats) {
            return Ok(Wins);
        }
        if other.threats != 0 {
            return Ok(match self.after(node, DEFENDER, other.threats, one_less(plies))? {
                Wins => Wins,
                Holds(zone) => Holds(zone | other.threats),
            });
        }

        let address = self.memory.address([other.cells, own.cells], node.empty, DEFENDER as u8);
        self.remembering(address, plies, |prover| {
            // A reply must spoil every fork, or put it off with a threat.
            let spoilers = forks(node, other)
                .fold((own.cells | other.cells) & node.empty, |all, fork| all & fork);
            let (mut untried, mut failed) = (spoilers | own.threat_makers, 0);
            let moves = Moves::new(node);
            while untried != 0 {
                let cell = moves.best_of(untried);
                if moves.as_good_as(cell) & failed == 0
                    && let Holds(zone) = prover.after(node, DEFENDER, cell, one_less(plies))?
                {
                    return Ok(Holds(zone | cell));
                }
                failed |= cell;
                untried ^= cell;
            }
            Ok(Wins)
        })
    }
}

/// For each move that gives the attacker two threats, the cells where one mark would spoil it.
fn forks(node: &Node, attacker: Survey) -> impl Iterator<Item = u64> {
    indices(attacker.crossings).filter_map(|cell| {
        let threats = node.threats_after(ATTACKER, 1 << cell);
        let spoilers = if has_several(threats ^ lowest(threats)) { 0 } else { threats };
        has_several(threats).then_some(spoilers | 1 << cell)
    })
}
