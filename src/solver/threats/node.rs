//! A position in the tree: which of its moves are still in doubt, and which deserves the next playout.

use super::{
    field::Field,
    network::{Network, decay},
    spots::{Spot, Spots},
    zones::{Win, Zones},
};

/// Moves that are lined up at once. The network is asked again when they run out.
const LINED_UP: usize = 8;

/// A node with its lists, and what the allocator adds to them.
pub const NODE_BYTES: usize = size_of::<Node>() + LINED_UP * size_of::<Choice>() + 128;

/// What a move gains in appeal by having won in a similar position.
const HINT_BONUS: f32 = 2.0;

/// The network learns from short searches. A long one does well to trust its odds less.
const TRUST: f32 = 0.7;

/// How much a likely move that is little tried counts against one with a better value.
const CURIOSITY: f32 = 1.0;

/// How much of its curiosity a side loses when it is sure to win. It should finish one proof, not
/// start several.
const RESOLVE: f32 = 0.6;

/// How much worse than its position an untried move is taken to be.
const UNTRIED_PENALTY: f32 = 0.2;

/// And how much more for a side that is sure to lose. Its moves are best refuted one at a time, since
/// each proof may serve for the next.
const LOST_PENALTY: f32 = 0.4;

/// What a win loses in value for each ply, and for each reply that is still to be refuted.
const PLY_COST: f32 = 0.01;
const REPLY_COST: f32 = 0.0003;

/// A value, less the cost of a ply in which the mover has so many moves. Cheap proofs are worth more.
pub fn discounted(value: f32, moves: usize) -> f32 {
    let replies = if value < 0.0 { moves as f32 } else { 0.0 };
    value * (1.0 - PLY_COST - REPLY_COST * replies)
}

/// A move, and the odds that it is the best.
#[derive(Clone, Copy)]
pub struct Choice {
    pub spot: Spot,
    pub odds: f32,
}

pub struct Child {
    pub choice: Choice,
    pub node: Box<Node>,
}

#[derive(Default)]
pub struct Node {
    /// The worth to the mover, from -1 to 1: the mean of the guesses here and in the children.
    pub value: f32,
    /// How many guesses that mean is of.
    pub weight: f32,
    pub guess: f32,
    /// Playouts through here, those that went into finished proofs included.
    pub effort: u32,
    /// The moves that are not refuted.
    pub open: Spots,
    /// The zones of the proofs that refute the others.
    pub zones: Zones,
    /// Moves that win in similar positions.
    pub hints: Spots,
    pub children: Vec<Child>,
    /// The likeliest of the open moves that have no child, the best last.
    pub untried: Vec<Choice>,
}

impl Node {
    /// Whether the moves that were lined up are used up, and there are more.
    pub fn needs_line_up(&self) -> bool {
        self.untried.is_empty() && self.children.len() < self.open.len()
    }

    /// Takes the odds of the moves from a network that has looked at this position.
    pub fn line_up(&mut self, network: &Network) {
        let hints = self.hints;
        let appeal =
            |spot| network.appeal(spot) + if hints.contains(spot) { HINT_BONUS } else { 0.0 };
        let tried: Spots = self.children.iter().map(|child| child.choice.spot).collect();
        let mut best = Vec::<Choice>::with_capacity(LINED_UP);
        for spot in (self.open - tried).iter() {
            let odds = appeal(spot);
            if best.len() == LINED_UP {
                if odds <= best[0].odds {
                    continue;
                }
                best.remove(0);
            }
            best.insert(best.partition_point(|other| other.odds < odds), Choice { spot, odds });
        }
        for child in &mut self.children {
            child.choice.odds = appeal(child.choice.spot);
        }
        self.untried = best;
        let top = self.choices().map(|choice| choice.odds).fold(f32::MIN, f32::max);
        let tried = self.children.iter_mut().map(|child| &mut child.choice);
        for choice in tried.chain(&mut self.untried) {
            choice.odds = decay((top - choice.odds) * TRUST);
        }
    }

    fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.children.iter().map(|child| &child.choice).chain(&self.untried)
    }

    fn total_odds(&self) -> f32 {
        self.choices().map(|choice| choice.odds).sum()
    }

    /// The index of the child to visit, which may be new: the one with the best value, after a bonus
    /// for being likely and little tried.
    pub fn select(&mut self) -> usize {
        let doubt = 1.0 - RESOLVE * self.value.max(0.0);
        let curiosity = CURIOSITY * doubt * self.weight.sqrt() / self.total_odds();
        let mut best = (f32::MIN, 0);
        for (at, Child { choice, node }) in self.children.iter().enumerate() {
            let score = curiosity * choice.odds / (1.0 + node.weight) - node.value;
            if score > best.0 {
                best = (score, at);
            }
        }
        let untried = self.value - UNTRIED_PENALTY + LOST_PENALTY * self.value.min(0.0);
        let promises = |next: &mut Choice| untried + curiosity * next.odds > best.0;
        let Some(choice) = self.untried.pop_if(promises) else { return best.1 };
        self.children.push(Child { choice, node: Box::default() });
        self.children.len() - 1
    }

    pub fn update_value(&mut self) {
        let (mut sum, mut weight) = (self.guess, 1.0);
        for Child { node, .. } in &self.children {
            sum -= node.value * node.weight;
            weight += node.weight;
        }
        (self.value, self.weight) = (discounted(sum / weight, self.open.len()), weight);
    }

    /// Drops a child whose position the other side wins. That side would win the same way without
    /// the child's mark, so this is a threat as well.
    pub fn refute(&mut self, field: &Field, at: usize, win: &Win) {
        let share = self.children[at].choice.odds / self.total_odds();
        self.guess -= share * (self.guess + 1.0);
        self.open -= self.children.swap_remove(at).choice.spot;
        self.zones = self.zones.union(&win.zones);
        self.face(field, win);
    }

    /// Drops the moves that do nothing against `threat`, a win for the other side after a pass.
    pub fn face(&mut self, field: &Field, threat: &Win) {
        let useless = self.open - threat.zones.first();
        if useless.is_empty() {
            return;
        }
        self.open -= useless;
        self.zones = self.zones.union(&threat.zones.after_one_of(field, useless));
        self.children.retain(|child| self.open.contains(child.choice.spot));
        self.untried.retain(|choice| self.open.contains(choice.spot));
    }

    /// Forgets what lies below the nodes of less than this weight. Returns how many nodes are left.
    pub fn prune(&mut self, least_weight: f32) -> usize {
        if self.weight < least_weight && !self.children.is_empty() {
            (self.children, self.untried) = (Vec::new(), Vec::new());
            (self.guess, self.weight) = (self.value, 1.0);
        }
        let below = self.children.iter_mut().map(|child| child.node.prune(least_weight));
        1 + below.sum::<usize>()
    }
}
