//! Spells out how a side gets its way: which moves, and which pairs.
//!
//! The prover's table keeps findings and no moves. So a move is found again as one that leads to the
//! right finding, which costs little once the position has been searched. Advice needs no trust.

use std::{cmp::Reverse, hash::BuildHasher, sync::Arc};

use rustc_hash::FxBuildHasher;

use super::{
    CellMask, Finding, Limits, LineMap, Memory, Prover, Replies, UNBOUNDED,
    moves::Moves,
    node::{ATTACKER, DEFENDER, Node},
    pairing,
    twins::Reduced,
};
use crate::{
    rules::{Cell, CellSet, Rules},
    search::budget::{Meter, Part, Stop},
    solver::threats::Threats,
    sort::sort_by_key,
};

/// Nodes for a quick answer, and for seeing whether blocking alone holds.
const QUICK_NODES: u64 = 2_000;

/// Nodes for a quick answer from the threat search. A position that it has proven takes none.
const QUICK_WIN: Part = Part::nodes(200);

/// Nodes for a glance at one move.
const GLANCE_NODES: u64 = 32;

/// A blocking reply that is not refuted within this many nodes is taken to hold. The number starts
/// low and grows with the run, so that even a short run gets to write something.
fn guess_nodes(meter: &Meter) -> u64 {
    (meter.nodes() / 8).min(MAX_GUESS_NODES) + GLANCE_NODES
}

const MAX_GUESS_NODES: u64 = 250_000;

/// What the hero plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// To block every line, with its own lines ignored.
    Block,
    /// Not to lose.
    Hold,
    Win,
}

/// A position, in which the sides may have any numbers of marks, and what the hero wants of it.
#[derive(Clone, Copy)]
pub struct Task {
    pub hero: CellSet,
    pub opponent: CellSet,
    pub aim: Aim,
}

impl Task {
    pub fn after_hero(self, cell: Cell) -> Self {
        Self { hero: self.hero | cell.into(), ..self }
    }

    pub fn after_opponent(self, cell: Cell) -> Self {
        Self { opponent: self.opponent | cell.into(), ..self }
    }
}

/// The searches, whatever the width of their masks. Threads may share it, and each call takes one.
pub trait Adviser: Sync {
    /// With the opponent to move: pairs of cells to answer one with the other, and whether they
    /// stop every line. If they do not, they are those that cost nothing.
    fn pairs(&self, task: Task) -> (Vec<[Cell; 2]>, bool);

    /// With the opponent to move: a number that tasks share if one play is likely to serve them all.
    fn key(&self, task: Task) -> u64;

    /// The same for one claim, which may concede marks.
    fn claim_key(&self, task: Task) -> u64;

    /// These moves of the opponent's, the strongest first.
    fn strongest_first(&self, task: Task, moves: CellSet) -> Vec<Cell>;

    /// With the opponent to move: whether blocking alone is soon seen to hold.
    fn blocking_holds(&self, task: Task, meter: &mut Meter) -> bool;

    /// With the hero to move: one of `choices` that reaches the aim, if little work finds it.
    fn quick_answer(&self, task: Task, choices: CellSet, meter: &mut Meter) -> Option<Cell>;

    /// The same, however long it takes. For [`Aim::Block`] it may give up and guess, so that a long
    /// search is split into parts.
    fn answer(&self, task: Task, choices: CellSet, meter: &mut Meter)
    -> Result<Option<Cell>, Stop>;
}

pub struct Searches<M: CellMask> {
    map: LineMap<M>,
    memory: Arc<Memory<M>>,
    replies: Replies,
    /// On a roomy board, it advises on wins in place of the prover.
    threats: Option<Arc<Threats>>,
}

impl<M: CellMask> Searches<M> {
    pub fn new(rules: Rules, memory: Arc<Memory<M>>, threats: Option<Arc<Threats>>) -> Self {
        Self { map: LineMap::new(rules), memory, replies: Replies::new(), threats }
    }

    fn prover<'p, 'm>(&'p self, meter: &'p mut Meter<'m>) -> Prover<'p, 'm, M> {
        let replies = Some(&self.replies);
        Prover { replies, ..Prover::new(&self.map, &self.memory, 1, meter) }
    }

    fn node(&self, Task { hero, opponent, aim }: Task) -> Node<'_, M> {
        match aim {
            Aim::Block => Node::with_marks(&self.map, [opponent, hero]).for_blocking(),
            Aim::Hold => Node::with_marks(&self.map, [opponent, hero]),
            Aim::Win => Node::with_marks(&self.map, [hero, opponent]),
        }
    }

    /// Whether the attacker can be held off by pairs and blocks.
    fn allows_blocking(&self, aim: Aim) -> bool {
        aim != Aim::Win && !self.map.rules.is_misere()
    }
}

impl<M: CellMask> Adviser for Searches<M> {
    fn pairs(&self, task: Task) -> (Vec<[Cell; 2]>, bool) {
        let mut pairs = Vec::new();
        if self.allows_blocking(task.aim)
            && let mut node = self.node(Task { aim: Aim::Block, ..task })
            && node.threats(ATTACKER).is_empty()
        {
            node.pair_off_twins(|twins| pairs.push(cells_of(twins)));
            if let Some(rest) = pairing::pairs(&node) {
                pairs.extend(rest.into_iter().map(cells_of));
                return (pairs, true);
            }
        }
        (if task.aim == Aim::Block { pairs } else { Vec::new() }, false)
    }

    fn key(&self, task: Task) -> u64 {
        let mut sets = [task.hero, task.opponent].map(CellSet::mask::<M>);
        // To a defence, cells on no open line make no difference.
        if self.allows_blocking(task.aim) {
            let [first, second] = self.node(task).open_cells();
            sets = sets.map(|cells| (first | second) & !cells);
        }
        FxBuildHasher.hash_one((task.aim, self.map.images().least(sets).0))
    }

    fn claim_key(&self, task: Task) -> u64 {
        // Most of the opponent's marks make no difference to a win.
        let is_race = task.aim == Aim::Win && !self.map.rules.is_misere();
        self.key(if is_race { Task { opponent: CellSet::EMPTY, ..task } } else { task })
    }

    fn strongest_first(&self, task: Task, moves: CellSet) -> Vec<Cell> {
        likeliest_first(&self.node(task), moves.mask()).into_iter().map(cell_of).collect()
    }

    fn blocking_holds(&self, task: Task, meter: &mut Meter) -> bool {
        let node = self.node(Task { aim: Aim::Block, ..task });
        let defend = |prover: &mut Prover<M>| prover.blocking_defence(&node, ATTACKER);
        self.allows_blocking(Aim::Hold)
            && self.prover(meter).capped(QUICK_NODES, defend).flatten().is_some()
    }

    fn quick_answer(&self, task: Task, choices: CellSet, meter: &mut Meter) -> Option<Cell> {
        if task.aim == Aim::Win && self.threats.is_some() {
            return meter.within(QUICK_WIN, |meter| self.answer(task, choices, meter)).ok()?;
        }
        let (node, choices, mut prover) = (self.node(task), choices.mask(), self.prover(meter));
        if task.aim == Aim::Block
            && let Some(cell) = self.replies.recall(&node).filter(|cell| cell.meets(choices))
        {
            return Some(cell_of(cell));
        }
        let simplest = prover.capped(QUICK_NODES, |prover| match task.aim {
            _ if self.map.rules.is_misere() => Ok(None),
            Aim::Win => prover.shortest_run(&node),
            Aim::Block | Aim::Hold => {
                let reply = prover.best_reply(&node.for_blocking(), choices, Prover::withstand)?;
                Ok(reply.map(|reply| reply.cell))
            }
        });
        let cell = simplest.flatten().filter(|cell| cell.meets(choices));
        cell.or_else(|| prover.known_move(&node, role(task.aim)?, choices)).map(cell_of)
    }

    fn answer(
        &self,
        task: Task,
        choices: CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Stop> {
        if let (Aim::Win, Some(threats)) = (task.aim, &self.threats) {
            return threats.winning_move((task.hero, task.opponent), choices, meter);
        }
        let (node, choices, mut prover) = (self.node(task), choices.mask(), self.prover(meter));
        let cell = match role(task.aim) {
            Some(mover) => prover.good_move(&node, mover, choices)?,
            None => prover.likely_block(&node, choices)?,
        };
        Ok(cell.filter(|cell| cell.meets(choices)).map(cell_of))
    }
}

impl<M: CellMask> Prover<'_, '_, M> {
    /// One of `choices` that holds by blocking alone, or that a short search does not refute.
    fn likely_block(&mut self, node: &Node<M>, choices: M) -> Result<Option<M>, Stop> {
        let guess = |prover: &mut Self, next: &Reduced<M>| {
            let defence = prover.capped(guess_nodes(prover.meter), |prover| prover.withstand(next));
            prover.meter.check().map(|()| defence.unwrap_or(Some(M::NONE)))
        };
        if let Some(reply) = self.best_reply(node, choices, guess)? {
            return Ok(Some(reply.cell));
        }
        // The search tries only the likeliest replies, since it skips attacks that another stands
        // in for. Those need an answer here too, so the other replies get a quick look. To guess at
        // them as well would make each wrong guess very slow to refute.
        let others = likeliest_first(node, choices & node.open_cells()[ATTACKER]);
        let holds = |&cell: &M| {
            let search = |prover: &mut Self| prover.best_reply(node, cell, Self::withstand);
            self.capped(QUICK_NODES, search).flatten().is_some()
        };
        let reply = others.into_iter().find(holds);
        self.meter.check().map(|()| reply)
    }

    /// The first move of the shortest run of threats that wins, which makes the smallest proof.
    fn shortest_run(&mut self, node: &Node<M>) -> Result<Option<M>, Stop> {
        let own = node.survey(ATTACKER);
        let Some(any) = self.forcing_win(node, &own, UNBOUNDED)? else { return Ok(None) };
        for plies in (3..UNBOUNDED).step_by(2) {
            if let Some(run) = self.forcing_win(node, &own, plies)? {
                return Ok(Some(run.first));
            }
        }
        Ok(Some(any.first))
    }

    /// One of `choices` that gets `mover` its way, if the table or a glance shows one.
    fn known_move(&mut self, node: &Node<M>, mover: usize, choices: M) -> Option<M> {
        let glance = Limits { plies: UNBOUNDED, costs: [0.0; 2] };
        self.sensible_moves(node, mover, choices).into_iter().find(|&cell| {
            match self.capped(GLANCE_NODES, |prover| prover.after(node, mover, cell, glance)) {
                Some(Finding::Wins) => mover == ATTACKER,
                Some(Finding::Holds(_)) => mover == DEFENDER,
                _ => false,
            }
        })
    }

    /// The same, however long it takes.
    fn good_move(&mut self, node: &Node<M>, mover: usize, choices: M) -> Result<Option<M>, Stop> {
        let wanted = mover == ATTACKER;
        if self.settle(node, mover, UNBOUNDED)? != wanted {
            return Ok(None);
        }
        if let Some(cell) = self.known_move(node, mover, choices) {
            return Ok(Some(cell));
        }
        // The table has lost the move's finding, so the moves take turns.
        let (mut open, mut effort) = (self.sensible_moves(node, mover, choices), GLANCE_NODES);
        while !open.is_empty() {
            effort = effort.saturating_mul(2);
            for cell in open.clone() {
                self.meter.check()?;
                let next = node.after(mover, cell);
                match self.capped(effort, |prover| prover.settle(&next, 1 - mover, UNBOUNDED)) {
                    Some(wins) if wins == wanted => return Ok(Some(cell)),
                    Some(_) => open.retain(|&other| other != cell),
                    None => {}
                }
            }
        }
        Ok(None)
    }

    /// Those of `choices` that complete no line of the mover's, and leave the other side none to complete.
    fn sensible_moves(&self, node: &Node<M>, mover: usize, choices: M) -> Vec<M> {
        let to_block = node.threats(1 - mover);
        let is_free = self.map.rules.is_misere() || to_block.is_empty();
        let allowed = if is_free { node.empty } else { to_block };
        likeliest_first(node, choices & allowed & !node.threats(mover))
    }
}

fn likeliest_first<M: CellMask>(node: &Node<M>, cells: M) -> Vec<M> {
    let (moves, mut cells) = (Moves::new(node), cells.each().collect::<Vec<_>>());
    sort_by_key(&mut cells, |&cell| Reverse(moves.weight(cell)));
    if node.map.rules.is_misere() {
        cells.reverse();
    }
    cells
}

/// The hero's part in the whole game, unless it only blocks.
fn role(aim: Aim) -> Option<usize> {
    match aim {
        Aim::Block => None,
        Aim::Hold => Some(DEFENDER),
        Aim::Win => Some(ATTACKER),
    }
}

fn cell_of<M: CellMask>(mask: M) -> Cell {
    Cell::new(mask.index()).expect("no mask has more than 256 cells")
}

fn cells_of<M: CellMask>(pair: M) -> [Cell; 2] {
    [pair, pair.highest()].map(cell_of)
}
