//! Wins by an unbroken run of threats. The defender never has a choice, so they are quick to find.
//!
//! ```text
//! X X 1 2 O     With k = 4, X plays 1, and O must answer 2. Then 3 threatens both
//! O O X . X     a, in the column, and b, in the row. O cannot block both.
//! X X 3 b O
//! O . a . O
//! ```
//!
//! Such a win has a *zone*: the cells of the run, and the cells where one more mark would give the
//! defender a threat of its own on the way. One more mark anywhere else changes nothing, so a
//! defender who faces the run need only try the replies in its zone.

use super::{
    CellMask, Prover,
    lines::LineSet,
    node::{ATTACKER, DEFENDER, Node, Survey},
    plies_after,
};
use crate::search::budget::Stop;

#[derive(Clone, Copy)]
pub struct Run<M> {
    #[cfg_attr(not(feature = "proof"), expect(dead_code))]
    pub first: M,
    pub zone: M,
}

impl<M: CellMask> Prover<'_, '_, M> {
    /// A run that wins within `plies`, if one is found. The attacker is to move and has
    /// no threat. `own` is its survey.
    #[inline]
    pub(super) fn forcing_win(
        &mut self,
        node: &Node<M>,
        own: &Survey<M>,
        plies: u8,
    ) -> Result<Option<Run<M>>, Stop> {
        self.run(node, own, LineSet::all(), plies)
    }

    /// Those of `replies` that could stop the run that the attacker would have after a pass, or all
    /// of them if it would have none. Neither side has a threat.
    #[inline]
    pub(super) fn relevant_replies(
        &mut self,
        node: &Node<M>,
        attacker: &Survey<M>,
        replies: M,
        plies: u8,
    ) -> Result<M, Stop> {
        let run = self.forcing_win(node, attacker, plies_after(plies, 1))?;
        Ok(run.map_or(replies, |run| replies & run.zone))
    }

    /// Each threat must be on one of the `fresh` lines, those through the attacker's last mark.
    /// That misses a few runs, but spares trying unrelated threats in every order.
    fn run(
        &mut self,
        node: &Node<M>,
        own: &Survey<M>,
        fresh: LineSet<M>,
        plies: u8,
    ) -> Result<Option<Run<M>>, Stop> {
        if own.threat_makers.is_empty() || plies < 3 {
            return Ok(None);
        }
        self.meter.visit()?;
        let (map, to_block) = (node.map, node.threats(DEFENDER));
        if to_block.has_several() {
            return Ok(None);
        }
        let counters = |node: Node<M>| node.survey(DEFENDER).threat_makers;
        let allowed = if to_block.is_empty() { node.empty } else { to_block };
        if let Some(fork) = node.forks(own, allowed).next() {
            // One mark cannot spoil three threats.
            let threats = node.threats_after(own, fork);
            let spoilers =
                if (threats ^ threats.lowest()).has_several() { M::NONE } else { threats };
            let zone = fork | spoilers | counters(node.after(ATTACKER, fork));
            return Ok(Some(Run { first: fork, zone }));
        }

        let (moves, still_fresh) = if to_block.is_empty() {
            // A threat leads on only if it also brings another line within two marks.
            let leading_on = map.cells(own.within_three - own.within_two);
            (map.cells(own.within_two & fresh) & leading_on, LineSet::NONE)
        } else {
            (to_block, fresh)
        };
        for cell in (moves & own.threat_makers).each() {
            let (threatened, block) = (node.after(ATTACKER, cell), node.threats_after(own, cell));
            let next = threatened.after(DEFENDER, block);
            let fresh = still_fresh | map.through(cell);
            if let Some(rest) =
                self.run(&next, &next.survey(ATTACKER), fresh, plies_after(plies, 2))?
            {
                let zone = rest.zone | cell | block | counters(threatened);
                return Ok(Some(Run { first: cell, zone }));
            }
        }
        Ok(None)
    }
}
