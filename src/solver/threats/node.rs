//! A position in the search: which of its moves are still in doubt, and which deserves the next playouts.

use super::{
    field::Field,
    network::{APPEAL_UNIT, Network, decay},
    spots::{Spot, Spots},
    store::Cost,
    zones::{Win, Zones},
};

/// Moves that are lined up at once. The network is asked again when they run out.
const LINED_UP: usize = 8;

/// The network learns from short searches. A long one does well to trust its odds less.
const TRUST: f32 = 0.7;

/// How much a likely move that is little tried counts against one with a better value.
const CURIOSITY: f32 = 0.8;

/// How much of its curiosity a side loses when it is sure to win. It should finish one proof, not
/// start several.
const RESOLVE: f32 = 0.95;

/// How much worse than its position an untried move is taken to be.
const UNTRIED_PENALTY: f32 = 0.1;

/// And how much more for a side that is sure to lose. Its moves are best refuted one at a time, since
/// each proof may serve for the next.
const LOST_PENALTY: f32 = 0.7;

/// What a move of the side that is ahead loses each time that its effort doubles with no proof, as a
/// share of what that side lacks of a sure win. So the other moves keep a fixed share of even the
/// longest search, and a bad first choice is given up.
const IMPATIENCE: f32 = 0.03;

/// Efforts that are small beside this count as equal in that.
const GRACE: f32 = 8192.0;

/// What a move loses while another thread is on it: as if so many playouts had gone badly, up to a limit.
const BUSY_PLAYOUTS: f32 = 128.0;
const MOST_BUSY_PENALTY: f32 = 0.2;

/// What a win loses in value for each ply, and for each reply that is still to be refuted.
const PLY_COST: f32 = 0.02;
const REPLY_COST: f32 = 0.0008;

/// A value, less the cost of a ply in which the mover has so many moves. Cheap proofs are worth more.
pub fn discounted(value: f32, moves: usize) -> f32 {
    let replies = if value < 0.0 { moves as f32 } else { 0.0 };
    value * (1.0 - PLY_COST - REPLY_COST * replies)
}

/// A move that is lined up, and what is known of it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub spot: Spot,
    /// The network's odds that it is the best.
    pub odds: f32,
    /// Its worth to the side that plays it, once it has had a playout.
    pub value: f32,
    pub effort: u64,
}

impl Edge {
    pub fn new(spot: Spot) -> Self {
        Self { spot, odds: 1.0, value: 0.0, effort: 0 }
    }
}

#[derive(Clone, Default)]
pub struct Node {
    /// The worth to the mover, from -1 to 1: the mean of the guess and of the edges, by their effort.
    pub value: f32,
    pub guess: f32,
    /// Playouts through here, those that went into finished proofs included.
    pub effort: u64,
    /// The moves that are not refuted.
    pub open: Spots,
    /// The zones of the proofs that refute the others, and the plies of the longest.
    pub zones: Zones,
    pub plies: u32,
    /// The moves that have been tried, and then the likeliest of the others, the best first.
    pub edges: Vec<Edge>,
}

impl Node {
    pub fn cost(&self) -> Cost {
        Cost { bytes: 224 + self.edges.capacity() * size_of::<Edge>(), effort: self.effort }
    }

    /// Whether the moves that were lined up have all been tried, and there are more.
    pub fn needs_line_up(&self) -> bool {
        self.edges.last().is_none_or(|edge| edge.effort > 0) && self.edges.len() < self.open.len()
    }

    /// Adds the likeliest moves, by a network that has looked at this position.
    pub fn line_up(&mut self, network: &Network) {
        let appeal = |spot: Spot| network.appeals[spot.index()];
        let fresh = self.open - self.edges.iter().map(|edge| edge.spot).collect::<Spots>();
        // Each is an appeal with a spot in its low byte, so that they are ranked with no branch.
        let mut best = [i32::MIN; LINED_UP];
        for spot in fresh.iter() {
            let mut rank = appeal(spot) << 8 | spot.index() as i32;
            if rank > best[LINED_UP - 1] {
                for kept in &mut best {
                    (*kept, rank) = (rank.max(*kept), rank.min(*kept));
                }
            }
        }
        self.edges.iter_mut().for_each(|edge| edge.odds = appeal(edge.spot) as f32);
        let best = &best[..fresh.len().min(LINED_UP)];
        self.edges.reserve_exact(best.len());
        let edge = |&rank: &i32| Edge { odds: (rank >> 8) as f32, ..Edge::new(Spot(rank as u8)) };
        self.edges.extend(best.iter().map(edge));
        let top = self.edges.iter().map(|edge| edge.odds).fold(f32::MIN, f32::max);
        for edge in &mut self.edges {
            edge.odds = decay((top - edge.odds) * (APPEAL_UNIT * TRUST));
        }
    }

    pub fn most_searched(&self) -> Option<Spot> {
        let tried = self.edges.iter().filter(|edge| edge.effort > 0);
        tried.max_by_key(|edge| edge.effort).map(|edge| edge.spot)
    }

    fn total_odds(&self) -> f32 {
        self.edges.iter().map(|edge| edge.odds).sum()
    }

    /// The index of the edge to visit: the one with the best value, after a bonus for being likely
    /// and little tried.
    pub fn select(&self, is_busy: impl Fn(Spot) -> bool) -> usize {
        let effort = 1.0 + self.edges.iter().map(|edge| edge.effort).sum::<u64>() as f32;
        let doubt = 1.0 - RESOLVE * self.value.max(0.0);
        let curiosity = CURIOSITY * doubt * effort.sqrt() / self.total_odds();
        let untried = self.value - UNTRIED_PENALTY + LOST_PENALTY * self.value.min(0.0);
        let impatience = if self.value > 0.0 { IMPATIENCE * (1.0 - self.value) } else { 0.0 };

        let (mut best, mut second) = ((f32::MIN, 0), (f32::MIN, 0));
        for (at, edge) in self.edges.iter().enumerate() {
            let (value, effort) =
                (if edge.effort == 0 { untried } else { edge.value }, edge.effort as f32);
            let score =
                value + curiosity * edge.odds / (1.0 + effort) - impatience * log2(GRACE + effort);
            if score > best.0 {
                (best, second) = ((score, at), best);
            } else if score > second.0 {
                second = (score, at);
            }
            if edge.effort == 0 {
                // The moves after this one are untried too, and less likely.
                break;
            }
        }
        let edge = &self.edges[best.1];
        let penalty = (BUSY_PLAYOUTS / (1.0 + edge.effort as f32)).min(MOST_BUSY_PENALTY);
        if best.0 - penalty < second.0 && is_busy(edge.spot) { second.1 } else { best.1 }
    }

    pub fn update_value(&mut self) {
        let (mut sum, mut weight) = (self.guess, 1.0);
        for edge in &self.edges {
            sum += edge.value * edge.effort as f32;
            weight += edge.effort as f32;
        }
        self.value = discounted(sum / weight, self.open.len());
    }

    /// Drops an edge after which the other side wins. That side would win the same way without the
    /// edge's mark, so this is a threat as well.
    pub fn refute(&mut self, field: &Field, at: usize, win: &Win) {
        let share = self.edges[at].odds / self.total_odds();
        self.guess -= share * (self.guess + 1.0);
        self.open -= self.edges.remove(at).spot;
        (self.zones, self.plies) = (self.zones.union(&win.zones), self.plies.max(win.plies));
        self.face(field, win);
    }

    /// Drops the moves that do nothing against `threat`, a win for the other side after a pass.
    pub fn face(&mut self, field: &Field, threat: &Win) {
        let useless = self.open - threat.zones.first();
        if !useless.is_empty() {
            self.open -= useless;
            self.zones = self.zones.union(&threat.zones.after_one_of(field, useless));
            self.plies = self.plies.max(threat.plies);
            self.edges.retain(|edge| self.open.contains(edge.spot));
        }
    }
}

/// The logarithm to base 2, to within 0.09. Unlike `f32::log2`, it is the same on every platform.
fn log2(x: f32) -> f32 {
    (x.to_bits() as i32 - (127 << 23)) as f32 / (1 << 23) as f32
}
