//! The rules of proof when completing a line wins. All rest on one fact: an extra mark never hurts
//! its owner.

use super::{
    Limits, Prover, UNBOUNDED,
    Verdict::{self, Holds, Wins},
    bits::{has_several, lowest},
    memory::{Address, Question},
    node::{ATTACKER, DEFENDER, Node},
    pairing::Pairing,
};
use crate::search::budget::Stop;

/// Blocking alone is tried when a pairing lacks no more cells than this, for this many nodes at a time.
const MAX_SHORTFALL_FOR_BLOCKING: u32 = 4;
const BLOCKING_NODES: u64 = 1000;

impl Prover<'_, '_> {
    /// Can the attacker, to move, win?
    pub(super) fn attack(&mut self, node: &Node, limits: Limits) -> Result<Verdict, Stop> {
        if node.lines[ATTACKER].is_empty() {
            return Ok(Holds(0));
        }
        let own = node.survey(ATTACKER);
        if own.threats != 0 && limits.plies >= 1 {
            return Ok(Wins);
        }
        if limits.plies < 3 || !node.has_line_within(ATTACKER, limits.plies.div_ceil(2).into()) {
            return Ok(Holds(node.empty));
        }
        // A defence that leans on the defender's threats needs the attacker to have none.
        match node.threats(DEFENDER) {
            0 => {}
            threats if has_several(threats) => return Ok(Holds(node.widen(threats, 2))),
            threat => {
                let verdict = self.after(node, ATTACKER, threat, limits)?;
                return Ok(verdict.map_zone(|zone| node.widen(zone | threat, 2)));
            }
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
    pub(super) fn defend(&mut self, node: &Node, limits: Limits) -> Result<Verdict, Stop> {
        if node.lines[ATTACKER].is_empty() {
            return Ok(Holds(0));
        }
        let own_threats = node.threats(DEFENDER);
        if own_threats != 0 {
            return Ok(Holds(node.widen(lowest(own_threats), 1)));
        }
        if !node.has_line_within(ATTACKER, (limits.plies / 2).into()) {
            return Ok(Holds(node.empty));
        }
        let attacker = node.survey(ATTACKER);
        match attacker.threats {
            0 => {}
            threats if has_several(threats) => return Ok(Wins),
            threat => {
                return Ok(self
                    .after(node, DEFENDER, threat, limits)?
                    .map_zone(|zone| zone | threat));
            }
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
