//! Chooses which move to work on, by depth-first proof-number search (Nagai 2002).
//!
//! An unsettled position has two *costs*: guesses at the work left to prove that the attacker wins,
//! and that the defender holds. The side to move needs one good move, so its own cost is the least
//! among its moves. Its opponent must beat them all, so that cost is their sum.
//!
//! ```text
//!        attacker to move: win 2, hold 13
//!          /            |            \
//!   win 2, hold 8   win 5, hold 4   win 9, hold 1
//! ```
//!
//! The search stays in the cheapest move until it costs clearly more than the next one. Costs only
//! steer it: no finding depends on them.

use super::{
    CellMask, Costs,
    Finding::{self, Holds, Open, Wins},
    Limits, Prover, UNBOUNDED,
    memory::Address,
    moves::Moves,
    node::{ATTACKER, DEFENDER, Node},
};
use crate::search::budget::Stop;

/// Sums stop here, short of infinity, so that a limit can always be set above a cost.
const MAX_COST: f32 = 1e30;

/// The search stays in a move until it costs this many times as much as the next cheapest.
const PATIENCE: f32 = 2.0;

impl<M: CellMask> Prover<'_, '_, M> {
    /// Works on `untried` until the position is settled or one of its costs reaches its limit.
    /// `is_new` is false if an earlier search gave up on it.
    pub(super) fn try_moves(
        &mut self,
        node: &Node<M>,
        mover: usize,
        mut untried: M,
        address: &Address<M>,
        limits: Limits,
        is_new: bool,
    ) -> Result<Finding<M>, Stop> {
        let (other, start) = (1 - mover, self.expansions);
        self.expansions += u64::from(is_new);
        let moves = Moves::new(node);
        let needed = untried
            .each()
            .filter(|&cell| moves.stand_in(cell).is_empty())
            .fold(M::NONE, |a, b| a | b);
        let mut costs = first_costs(node, mover, &moves, needed, limits.plies);
        let mut zone = M::NONE;

        while untried.meets(needed) {
            let mut total = [0.0; 2];
            total[mover] = MAX_COST;
            for cell in (untried & needed).indices() {
                total[mover] = total[mover].min(costs[cell][mover]);
                total[other] = MAX_COST.min(total[other] + costs[cell][other]);
            }
            // A position that is taken up again starts from first guesses, which can be over the
            // limit. It must get something done before it gives up.
            if limits.is_reached_by(total) && self.expansions > start {
                return Ok(Open { costs: total, untried });
            }

            // Threads share out the moves where all are likely to fail, so that all need a search.
            let choices = match untried & needed {
                cells if total[mover] > total[other] => self.claims.unclaimed(address, cells),
                cells => cells,
            };
            let (best, next_least) = cheapest(choices, |cell| costs[cell.index()][mover]);
            let mut next = limits;
            if limits.plies == UNBOUNDED {
                let now = costs[best.index()];
                next.costs[mover] = limits.costs[mover].min(next_least * PATIENCE);
                next.costs[other] = limits.costs[other] - total[other] + now[other];
                // Above the move's own costs, so that its search always gets somewhere.
                next.costs = [0, 1].map(|side| next.costs[side].max(now[side] * 1.01));
            }
            let _claim = self.claims.claim(address, best);
            match (self.after(node, mover, best, next)?, mover) {
                (Open { costs: found, .. }, _) => costs[best.index()] = found,
                (Wins, ATTACKER) => return Ok(Wins),
                (Wins, _) => untried ^= best,
                (Holds(used), DEFENDER) => return Ok(Holds(used | best)),
                (Holds(used), _) => {
                    // The same defence meets every move outside its zone.
                    untried &= used & !best;
                    zone |= used;
                }
            }
        }
        // The moves that are left fail because their stand-ins do, so long as those stay empty.
        let zone = untried.each().fold(zone, |zone, cell| zone | moves.stand_in(cell));
        Ok(if mover == ATTACKER { Holds(zone) } else { Wins })
    }
}

/// The cheapest of `cells`, and the cost of the next cheapest.
#[inline]
fn cheapest<M: CellMask>(cells: M, cost_of: impl Fn(M) -> f32) -> (M, f32) {
    let (mut best, mut least, mut next_least) = (M::NONE, f32::INFINITY, f32::INFINITY);
    for cell in cells.each() {
        let cost = cost_of(cell);
        next_least = next_least.min(cost.max(least));
        if cost < least {
            (best, least) = (cell, cost);
        }
    }
    (best, next_least)
}

/// Guesses from each move's weight. The factors were tuned on the number of nodes for wins on four
/// rows and on 8x8, and for draws on 5x5.
fn first_costs<M: CellMask>(
    node: &Node<M>,
    mover: usize,
    moves: &Moves<M>,
    cells: M,
    plies: u8,
) -> M::PerCell<Costs> {
    let mut costs = M::per_cell([0.0; 2]);
    let heaviest = moves.weight(moves.best_of(cells)) as f32;
    let threat_makers = node.survey(mover).threat_makers;
    // A threat uses up a line and two plies. That suits a defender, above all one who need only last.
    let threat_factor = if mover == DEFENDER && plies != UNBOUNDED { 8.0 } else { 2.0 };
    for cell in cells.each() {
        let share = moves.weight(cell) as f32 / heaviest;
        let threat = if cell.meets(threat_makers) { threat_factor } else { 1.0 };
        costs[cell.index()] = match mover {
            ATTACKER => [threat / power(share, 6), 1.0],
            _ => [share, 1.0 / (threat * share)],
        };
    }
    costs
}

/// `powi` may round differently on another platform, and so change what a limit on nodes proves.
#[inline]
pub fn power(base: f32, exponent: i32) -> f32 {
    let (mut product, mut square, mut bits) = (1.0, base, exponent.unsigned_abs());
    while bits > 0 {
        product *= if bits & 1 == 1 { square } else { 1.0 };
        (square, bits) = (square * square, bits >> 1);
    }
    if exponent < 0 { 1.0 / product } else { product }
}
