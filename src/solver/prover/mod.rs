//! Proves whether one side, the attacker, can force a win. `root` builds values and distances from
//! that question.
//!
//! | file | job |
//! |---|---|
//! | `lines`, `node`, `moves` | a position's lines, its threats, and its moves by weight |
//! | `normal`, `misere` | the rules of proof for each kind of game |
//! | `proof_numbers` | which move to work on next |
//! | `forcing` | wins by a run of threats |
//! | `pairing`, `matching`, `twins`, `blocking` | defences that need no threat |
//! | `ranking` | which block leads to the smallest proof |
//! | `memory`, `images`, `threads` | the table, its use of symmetry, and sharing the work |
//! | `advice`, `replies` | the moves and pairs of a proven play, spelt out |
//! | `mask` | the masks that all of it is generic over |

#[cfg(feature = "proof")]
mod advice;
mod blocking;
mod forcing;
mod images;
mod lines;
mod mask;
mod matching;
mod memory;
mod misere;
mod moves;
mod node;
mod normal;
mod pairing;
mod proof_numbers;
mod ranking;
mod replies;
mod root;
#[cfg(test)]
mod tests;
mod threads;
mod twins;

use crate::{
    rules::{Board, Side, Status},
    search::budget::{Meter, Part, Stop},
};
#[cfg(feature = "proof")]
pub use advice::{Adviser, Aim, Searches, Task};
pub use lines::LineMap;
pub use mask::CellMask;
use memory::Address;
pub use memory::Memory;
use node::{ATTACKER, DEFENDER, Node};
pub use replies::Replies;
pub use root::{Candidate, Root, distances};
use threads::Claims;

/// As a number of plies: however long it takes.
const UNBOUNDED: u8 = u8::MAX;

/// A finding that took fewer nodes than this is made again as soon as it is fetched from memory.
const MIN_NODES_TO_STORE: u64 = 2;

/// What is left of `plies` after this many moves.
#[inline]
fn plies_after(plies: u8, moves: u8) -> u8 {
    if plies == UNBOUNDED { plies } else { plies - moves }
}

/// For each side, a guess at the work left to prove that it gets its way.
type Costs = [f32; 2];

#[derive(Clone, Copy)]
enum Finding<M> {
    /// The attacker forces a win.
    Wins,
    /// It does not, and would not if it were given every empty cell outside this *zone*.
    ///
    /// So one defence refutes many moves. Here X tries 1, and O holds by answering 2 and pairing the
    /// cells `a`. That works even if X owns every dot, so X need not try a dot: of its other moves,
    /// only 2 and the cells `a` are left.
    ///
    /// ```text
    /// . X 1 2     k = 4
    /// O X . .
    /// . a O .
    /// . a . O
    /// ```
    ///
    /// When every move has failed, the position's zone is the union of the zones that were used.
    Holds(M),
    /// The search gave up for now, with these moves left to try.
    Open { costs: Costs, untried: M },
}

impl<M: CellMask> Finding<M> {
    #[inline]
    fn zone(self) -> Option<M> {
        if let Self::Holds(zone) = self { Some(zone) } else { None }
    }

    #[inline]
    fn map_zone(self, change: impl FnOnce(M) -> M) -> Self {
        self.zone().map(change).map_or(self, Self::Holds)
    }
}

#[derive(Clone, Copy)]
struct Limits {
    /// The attacker must win within this many.
    plies: u8,
    /// The search gives up on the position once either of its costs is this high.
    costs: Costs,
}

impl Limits {
    #[inline]
    fn is_reached_by(self, costs: Costs) -> bool {
        costs[ATTACKER] >= self.costs[ATTACKER] || costs[DEFENDER] >= self.costs[DEFENDER]
    }
}

pub struct Prover<'a, 'm, M: CellMask> {
    pub map: &'a LineMap<M>,
    memory: &'a Memory<M>,
    threads: usize,
    meter: &'a mut Meter<'m>,
    claims: Claims<'a>,
    replies: Option<&'a Replies>,
    /// How many positions have had their moves listed for the first time.
    expansions: u64,
}

impl<'a, 'm, M: CellMask> Prover<'a, 'm, M> {
    pub fn new(
        map: &'a LineMap<M>,
        memory: &'a Memory<M>,
        threads: usize,
        meter: &'a mut Meter<'m>,
    ) -> Self {
        Self {
            map,
            memory,
            threads,
            meter,
            claims: Claims::default(),
            replies: None,
            expansions: 0,
        }
    }

    /// Runs `work` on at most `nodes` more nodes.
    pub fn capped<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Option<T> {
        let limit = self.meter.cap(Part::nodes(nodes));
        let result = work(self);
        self.meter.restore(limit);
        result.ok()
    }

    /// Whether `side` can force a win, if about `effort` nodes tell. What a failed attempt proved
    /// is remembered, so the next one gets further.
    fn can_win(&mut self, board: Board, side: Side, effort: u64) -> Option<bool> {
        if !board.rules().is_misere() && board.status() == Status::Ongoing {
            // On an empty board blocking soon fails, or else it is by far the quickest proof.
            let nodes = if board.ply() == 0 { effort.saturating_mul(64) } else { effort / 4 };
            let node = Node::new(self.map, board, side);
            let defence =
                self.together(nodes, |prover| prover.blocking_defence(&node, role(board, side)));
            if defence.flatten().is_some() {
                return Some(false);
            }
        }
        self.together(effort, |prover| prover.wins_within(board, side, UNBOUNDED))
    }

    /// Whether the side to move would lose if it passed, if `effort` nodes tell.
    fn loses_by_passing(&mut self, board: Board, effort: u64) -> Option<bool> {
        let node = Node::new(self.map, board, !board.turn());
        self.capped(effort, |prover| prover.settle(&node, ATTACKER, UNBOUNDED))
    }

    pub fn wins_within(&mut self, board: Board, side: Side, plies: u8) -> Result<bool, Stop> {
        if board.status() != Status::Ongoing {
            return Ok(board.status() == Status::Won(side));
        }
        self.settle(&Node::new(self.map, board, side), role(board, side), plies)
    }

    fn settle(&mut self, node: &Node<M>, mover: usize, plies: u8) -> Result<bool, Stop> {
        match self.search(node, mover, Limits { plies, costs: [f32::INFINITY; 2] })? {
            Finding::Wins => Ok(true),
            Finding::Holds(_) => Ok(false),
            Finding::Open { .. } => unreachable!("no cost reaches an infinite limit"),
        }
    }

    fn search(&mut self, node: &Node<M>, mover: usize, limits: Limits) -> Result<Finding<M>, Stop> {
        self.meter.visit()?;
        match mover {
            _ if self.map.rules.is_misere() => self.misere(node, mover, limits),
            ATTACKER => self.attack(node, limits),
            _ => self.defend(node, limits),
        }
    }

    /// The finding after `mover` marks `cell`, which does not complete a line.
    #[inline]
    fn after(
        &mut self,
        node: &Node<M>,
        mover: usize,
        cell: M,
        limits: Limits,
    ) -> Result<Finding<M>, Stop> {
        let limits = Limits { plies: plies_after(limits.plies, 1), ..limits };
        self.search(&node.after(mover, cell), 1 - mover, limits)
    }

    /// The finding from memory, or else from `work`. If an earlier search gave up on the position,
    /// `work` gets the moves that it had left.
    #[inline]
    fn remembering(
        &mut self,
        address: Address<M>,
        limits: Limits,
        work: impl FnOnce(&mut Self, Option<M>) -> Result<Finding<M>, Stop>,
    ) -> Result<Finding<M>, Stop> {
        let resumed = match self.memory.recall(address, limits.plies) {
            Some(Finding::Open { costs, untried }) if !limits.is_reached_by(costs) => Some(untried),
            Some(finding) => return Ok(finding),
            None => None,
        };
        let start = self.meter.nodes();
        let finding = work(self, resumed)?;
        let nodes = self.meter.nodes() - start;
        // The table must learn of a position that is left open, and of its end, or the search could circle.
        if nodes >= MIN_NODES_TO_STORE
            || resumed.is_some()
            || matches!(finding, Finding::Open { .. })
        {
            self.memory.store(address, limits.plies, finding, nodes);
        }
        Ok(finding)
    }
}

fn role(board: Board, attacker: Side) -> usize {
    if board.turn() == attacker { ATTACKER } else { DEFENDER }
}
