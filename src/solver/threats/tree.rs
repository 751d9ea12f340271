//! What the search knows about the moves of one position.

use super::{
    field::Marks,
    node::Node,
    spots::{Spot, Spots},
    zones::{Win, Zones},
};

/// How much a value is distrusted when one playout has gone into it.
const DISTRUST: f32 = 1.0;

/// For the side to move.
#[derive(Clone, Copy)]
pub enum Verdict {
    Won(Win),
    /// Every move that was asked about loses.
    Lost(Zones),
}

pub struct Tree {
    pub marks: Marks,
    /// The moves to search.
    pub choices: Spots,
    pub root: Node,
    pub verdict: Option<Verdict>,
    /// The moves that took a search to refute, and the playouts of each.
    pub refuted: Vec<(Spot, u32)>,
    /// At least as many as there are.
    pub nodes: usize,
}

impl Tree {
    /// For a position where nobody has a line.
    pub fn new(marks: Marks, choices: Spots) -> Self {
        Self { marks, choices, root: Node::default(), verdict: None, refuted: Vec::new(), nodes: 0 }
    }

    /// The move that wins, or looks best, or took longest to refute.
    pub fn best_move(&self) -> Option<Spot> {
        if let Some(Verdict::Won(win)) = self.verdict {
            return Some(win.spot);
        }
        let trusted = |node: &Node| -node.value - DISTRUST / (node.effort as f32).sqrt();
        let children = self.root.children.iter();
        let best = children.max_by(|a, b| trusted(&a.node).total_cmp(&trusted(&b.node)));
        let likeliest = best.map(|child| &child.choice).or(self.root.untried.last());
        let hardest = self.refuted.iter().rev().max_by_key(|(_, effort)| effort);
        (likeliest.map(|choice| choice.spot))
            .or(self.root.open.first())
            .or(hardest.map(|&(spot, _)| spot))
    }

    /// Forgets the lightest branches until a quarter of the room is free.
    pub fn fit(&mut self, most_nodes: usize) {
        if self.nodes <= most_nodes {
            return;
        }
        let mut least_weight = 0.0;
        while self.nodes > most_nodes / 4 * 3 && least_weight <= self.root.weight {
            self.nodes = self.root.prune(least_weight);
            least_weight = 2.0 * least_weight + 4.0;
        }
    }
}
