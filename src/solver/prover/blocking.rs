//! Proves that the defender holds by blocking alone, with its own lines ignored. This is the
//! Maker-Breaker game.
//!
//! A defence that never needs a threat also works in the real game, where completing a line would
//! only end it sooner. The reverse is false, so a failure here proves nothing. In return, far more
//! positions look alike, and twin cells can be paired off for good.

use super::{
    CellMask,
    Finding::{self, Holds, Wins},
    Prover, UNBOUNDED,
    moves::Moves,
    node::{ATTACKER, Node},
    pairing::Pairing,
    ranking::{difficulty, is_worth_a_look},
    twins::Reduced,
};
use crate::search::budget::Stop;

/// How many of the defender's likeliest replies are considered.
const MAX_REPLIES: usize = 12;

/// The zone of a defence, if one was found.
type Defence<M> = Result<Option<M>, Stop>;

/// A reply that holds, and the zone of the defence that starts with it.
pub struct Parry<M> {
    pub cell: M,
    zone: M,
}

impl<M: CellMask> Prover<'_, '_, M> {
    /// The zone of a defence by blocking alone, with `mover` to move.
    pub(super) fn blocking_defence(&mut self, node: &Node<M>, mover: usize) -> Defence<M> {
        let node = node.for_blocking();
        match mover {
            ATTACKER if !node.threats(ATTACKER).is_empty() => Ok(None),
            ATTACKER => self.withstand(&Reduced::new(node, M::NONE)),
            _ => self.block(&node),
        }
    }

    /// The attacker is to move, and has no threat.
    pub(super) fn withstand(&mut self, position: &Reduced<M>) -> Defence<M> {
        self.meter.visit()?;
        let finding = match self.memory.recall(position.address, UNBOUNDED) {
            Some(finding) => finding,
            None => {
                let start = self.meter.nodes();
                let finding = self.try_attacks(position)?;
                self.memory.store(position.address, UNBOUNDED, finding, self.meter.nodes() - start);
                finding
            }
        };
        Ok(finding.zone().map(|zone| zone | position.used))
    }

    fn try_attacks(
        &mut self,
        Reduced { node, live, address, .. }: &Reduced<M>,
    ) -> Result<Finding<M>, Stop> {
        if self.forcing_win(node, &node.survey(ATTACKER), UNBOUNDED)?.is_some() {
            return Ok(Wins);
        }
        if let Some(zone) = Pairing::new(node).zone() {
            return Ok(Holds(zone));
        }
        let moves = Moves::new(node);
        let (mut untried, mut zone) = (*live, M::NONE);
        while !untried.is_empty() {
            let cell = moves.best_of(self.claims.unclaimed(address, untried));
            untried ^= cell;
            // A move fails if its stand-in does, so long as the stand-in stays empty.
            let stand_in = moves.stand_in(cell);
            if !stand_in.is_empty() {
                zone |= stand_in;
                continue;
            }
            let _claim = self.claims.claim(address, cell);
            let Some(needed) = self.block(&node.after(ATTACKER, cell))? else { return Ok(Wins) };
            untried &= needed;
            zone |= needed;
        }
        Ok(Holds(zone))
    }

    /// The defender is to move.
    fn block(&mut self, node: &Node<M>) -> Defence<M> {
        let reply = self.best_reply(node, node.empty, Self::withstand)?;
        if let (Some(replies), Some(reply)) = (self.replies, &reply) {
            replies.note(node, reply.cell);
        }
        Ok(reply.map(|reply| reply.zone))
    }

    /// One of `choices` that holds. `withstand` judges the position after a reply that needs a search.
    #[inline]
    pub(super) fn best_reply(
        &mut self,
        node: &Node<M>,
        choices: M,
        withstand: impl Fn(&mut Self, &Reduced<M>) -> Defence<M>,
    ) -> Result<Option<Parry<M>>, Stop> {
        self.meter.visit()?;
        let attacker = node.survey(ATTACKER);
        let after = |reply: M| Reduced::after(node, reply);
        match attacker.threats.count_to_two() {
            0 if node.lines[ATTACKER].is_empty() => {
                return Ok(Some(Parry { cell: choices.lowest(), zone: M::NONE }));
            }
            0 => {}
            1 if attacker.threats.meets(choices) => {
                let cell = attacker.threats;
                return Ok(withstand(self, &after(cell))?.map(|zone| Parry { cell, zone }));
            }
            _ => return Ok(None),
        }
        let live = node.open_cells()[ATTACKER] & choices;
        let mut untried = self.relevant_replies(node, &attacker, live, UNBOUNDED)?;

        // Searching comes last: first see whether a reply is known to hold, or leaves a pairing.
        let moves = Moves::new(node);
        let (mut replies, mut count) = ([(0, M::NONE); MAX_REPLIES], 0);
        while !untried.is_empty() && count < MAX_REPLIES {
            let reply = moves.best_of(untried);
            untried ^= reply;
            if !moves.stand_in(reply).is_empty() {
                continue;
            }
            let next = after(reply);
            let zone = match self.memory.recall(next.address, UNBOUNDED) {
                Some(finding) => finding.zone(),
                None => {
                    replies[count].1 = reply;
                    count += 1;
                    if count == 1 { Pairing::new(&next.node).zone() } else { None }
                }
            };
            if let Some(zone) = zone {
                return Ok(Some(Parry { cell: reply, zone: zone | next.used }));
            }
        }
        let (replies, mut shortfall) = (&mut replies[..count], u32::MAX);
        for (rank, reply) in replies.iter_mut() {
            let next = after(*reply);
            let pairing = Pairing::new(&next.node);
            if let Some(zone) = pairing.zone() {
                return Ok(Some(Parry { cell: *reply, zone: zone | next.used }));
            }
            *rank = difficulty(pairing, moves.weight(*reply));
            shortfall = shortfall.min(pairing.crowding.shortfall);
        }

        replies.sort_unstable();
        if is_worth_a_look(node, shortfall) {
            self.look_further(node, replies)?;
        }
        for &mut (_, cell) in replies {
            if let Some(zone) = withstand(self, &after(cell))? {
                return Ok(Some(Parry { cell, zone }));
            }
        }
        Ok(None)
    }
}
