//! The rules of proof when completing a line wins. All rest on one fact: an extra mark never hurts
//! its owner.

use super::{
    CellMask,
    Finding::{self, Holds, Wins},
    Limits, Prover, UNBOUNDED,
    memory::{Address, Question},
    node::{ATTACKER, DEFENDER, Node},
    pairing::Pairing,
};
use crate::search::budget::Stop;

/// Blocking alone is tried when a pairing lacks no more cells than this, for this many nodes at a time.
const MAX_SHORTFALL_FOR_BLOCKING: u32 = 4;
const BLOCKING_NODES: u64 = 1000;

impl<M: CellMask> Prover<'_, '_, M> {
    /// Can the attacker, to move, win?
    pub(super) fn attack(&mut self, node: &Node<M>, limits: Limits) -> Result<Finding<M>, Stop> {
        if node.lines[ATTACKER].is_empty() {
            return Ok(Holds(M::NONE));
        }
        let own = node.survey(ATTACKER);
        if !own.threats.is_empty() && limits.plies >= 1 {
            return Ok(Wins);
        }
        if limits.plies < 3 || !node.has_line_within(ATTACKER, limits.plies.div_ceil(2).into()) {
            return Ok(Holds(node.empty));
        }
        // A defence that leans on the defender's threats needs the attacker to have none.
        let to_block = node.threats(DEFENDER);
        if to_block.has_several() {
            return Ok(Holds(node.widen(to_block, 2)));
        }
        if !to_block.is_empty() {
            let finding = self.after(node, ATTACKER, to_block, limits)?;
            return Ok(finding.map_zone(|zone| node.widen(zone | to_block, 2)));
        }
        if limits.plies < 5 {
            let has_fork = node.forks(&own, node.empty).next().is_some();
            return Ok(if has_fork { Wins } else { Holds(node.empty) });
        }

        let open = node.open_cells();
        let address = Address::new(node, open, Question::Win { mover: ATTACKER, spare: 0 });
        self.remembering(address, limits, |prover, resumed| {
            if resumed.is_none() && prover.forcing_win(node, &own, limits.plies)?.is_some() {
                return Ok(Wins);
            }
            let pairing = Pairing::new(node);
            if let Some(zone) = pairing.zone() {
                return Ok(Holds(zone));
            }
            if limits.plies == UNBOUNDED
                && pairing.crowding.shortfall <= MAX_SHORTFALL_FOR_BLOCKING
                && let Some(Some(zone)) =
                    prover.capped(BLOCKING_NODES, |prover| prover.blocking_defence(node, ATTACKER))
            {
                return Ok(Holds(zone));
            }
            let live = (open[ATTACKER] | open[DEFENDER]) & node.empty;
            prover.try_moves(node, ATTACKER, live, &address, limits, resumed.is_none())
        })
    }

    /// Can the attacker win, with the defender to move?
    pub(super) fn defend(&mut self, node: &Node<M>, limits: Limits) -> Result<Finding<M>, Stop> {
        if node.lines[ATTACKER].is_empty() {
            return Ok(Holds(M::NONE));
        }
        let own_threats = node.threats(DEFENDER);
        if !own_threats.is_empty() {
            return Ok(Holds(node.widen(own_threats.lowest(), 1)));
        }
        if !node.has_line_within(ATTACKER, (limits.plies / 2).into()) {
            return Ok(Holds(node.empty));
        }
        let attacker = node.survey(ATTACKER);
        if attacker.threats.has_several() {
            return Ok(Wins);
        }
        if !attacker.threats.is_empty() {
            let finding = self.after(node, DEFENDER, attacker.threats, limits)?;
            return Ok(finding.map_zone(|zone| zone | attacker.threats));
        }

        // With two moves left, only a fork wins.
        if limits.plies < 6 && node.forks(&attacker, node.empty).next().is_none() {
            return Ok(Holds(node.empty));
        }

        let open = node.open_cells();
        let address = Address::new(node, open, Question::Win { mover: DEFENDER, spare: 0 });
        self.remembering(address, limits, |prover, resumed| {
            let live = (open[ATTACKER] | open[DEFENDER]) & node.empty;
            let replies = match resumed {
                Some(replies) => replies,
                None => prover.relevant_replies(node, &attacker, live, limits.plies)?,
            };
            prover.try_moves(node, DEFENDER, replies, &address, limits, resumed.is_none())
        })
    }
}
