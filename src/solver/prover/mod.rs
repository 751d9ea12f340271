//! Proves whether one side can force a win. `root` builds values and distances from that question.

mod memory;
mod misere;
mod moves;
mod node;
mod normal;
mod pairing;
mod root;

use crate::{
    Board, Rules, Side, Status,
    search::budget::{Meter, Stop},
};
use memory::{Address, Memory};
use node::{ATTACKER, DEFENDER, Node};
pub use root::Root;

/// As a number of plies: however long it takes.
const UNBOUNDED: u8 = u8::MAX;

fn one_less(plies: u8) -> u8 {
    if plies == UNBOUNDED { plies } else { plies - 1 }
}

#[derive(Clone, Copy)]
enum Verdict {
    /// The attacker forces a win.
    Wins,
    /// It does not, and would not if it were given every empty cell outside this *zone*.
    Holds(u64),
}

pub struct Prover<'a, 'm> {
    rules: Rules,
    meter: &'a mut Meter<'m>,
    memory: Memory,
    spare_nodes: Vec<Node>,
}

impl<'a, 'm> Prover<'a, 'm> {
    pub fn new(rules: Rules, memory: usize, meter: &'a mut Meter<'m>) -> Self {
        Self { rules, meter, memory: Memory::new(rules.size(), memory), spare_nodes: Vec::new() }
    }

    /// Runs `work` on at most `nodes` more nodes.
    pub fn capped<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Option<T> {
        let limit = self.meter.cap(nodes);
        let result = work(self);
        self.meter.restore(limit);
        result.ok()
    }

    /// Whether `side` can force a win, if about `effort` nodes tell. What a failed attempt proved
    /// is remembered, so the next one gets further.
    fn can_win(&mut self, board: Board, side: Side, effort: u64) -> Option<bool> {
        // A deep search can lose its way in a long win while a short one is there.
        let short_win = |prover: &mut Self| {
            for plies in 1..=board.legal_moves().len() as u8 {
                if prover.wins_within(board, side, plies)? {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        self.capped(effort, |prover| prover.wins_within(board, side, UNBOUNDED))
            .or_else(|| self.capped(effort / 8, short_win))
    }

    fn wins_within(&mut self, board: Board, side: Side, plies: u8) -> Result<bool, Stop> {
        if board.status() != Status::Ongoing {
            return Ok(board.status() == Status::Won(side));
        }
        Ok(matches!(self.search(&Node::new(board, side), role(board, side), plies)?, Verdict::Wins))
    }

    fn search(&mut self, node: &Node, mover: usize, plies: u8) -> Result<Verdict, Stop> {
        self.meter.visit()?;
        match mover {
            _ if self.rules.is_misere() => self.misere(node, mover, plies),
            ATTACKER => self.attack(node, plies),
            _ => self.defend(node, plies),
        }
    }

    /// The verdict after `mover` marks `cell`, which does not complete a line.
    fn after(&mut self, node: &Node, mover: usize, cell: u64, plies: u8) -> Result<Verdict, Stop> {
        let mut next = self.spare_nodes.pop().unwrap_or_default();
        next.follow(node, mover, cell);
        let verdict = self.search(&next, 1 - mover, plies);
        self.spare_nodes.push(next);
        verdict
    }

    #[inline]
    fn remembering(
        &mut self,
        address: Address,
        plies: u8,
        work: impl FnOnce(&mut Self) -> Result<Verdict, Stop>,
    ) -> Result<Verdict, Stop> {
        if let Some(verdict) = self.memory.recall(address, plies) {
            return Ok(verdict);
        }
        let start = self.meter.nodes();
        let verdict = work(self)?;
        self.memory.store(address, plies, verdict, self.meter.nodes() - start);
        Ok(verdict)
    }
}

fn role(board: Board, attacker: Side) -> usize {
    if board.turn() == attacker { ATTACKER } else { DEFENDER }
}
