//! A best-first search from one position, which estimates and proves at once.
//!
//! Each playout walks down the most promising line and adds a position. There, each side's wins by
//! fours and the table of wins are tried, and the network guesses at the rest. A position is won once
//! a move leads to a lost one, and lost once every move is refuted, by a proof of its own or by
//! lying outside the zone of another. Guesses only choose where to look: no move is dropped without a
//! proof.
//!
//! A tree owns only its root. The other nodes are filed by position in the [`Search`], so that one
//! serves every order of moves, every later tree and every thread. A visit works on a copy, and then
//! files that. Each copy is true by itself, so it does no harm if one thread's replaces another's.

use std::{mem, sync::atomic::Ordering::Relaxed};

use super::{
    field::Marks,
    network::Network,
    node::{Edge, Node},
    search::Search,
    spots::{Spot, Spots},
    zones::{Win, Zones},
};

/// A visit makes one playout, and one more for every so many that the position has had. So the long
/// way down from the root is walked once for many playouts.
const BATCH_SHARE: u64 = 3;

/// The most playouts in one step, between which the budget is looked at.
const LARGEST_BATCH: u64 = 128;

/// A position with this many playouts is looked up among the wins again at each visit.
const WORTH_A_RECALL: u64 = 16;

/// Positions with more marks than this are too seldom symmetrical to be worth the test.
const MOST_MARKS_FOR_SYMMETRY: usize = 5;

/// What a visit found, for the side to move.
enum Finding {
    Won(Win),
    Lost { zones: Zones, plies: u32 },
    Open { value: f32, effort: u64 },
}

pub struct Tree<'a> {
    pub marks: Marks,
    pub root: Node,
    pub win: Option<Win>,
    search: &'a Search<'a>,
    network: Box<Network>,
    visits: u64,
}

impl<'a> Tree<'a> {
    /// For a position where nobody has a line. With no empty cell among `choices`, it counts as lost.
    pub fn new(search: &'a Search<'a>, marks: Marks, choices: Spots) -> Self {
        let (mut root, network) = (Node::default(), Network::new());
        let mut tree = Self { marks, root: Node::default(), win: None, search, network, visits: 1 };
        (tree.win, tree.root) = (tree.open(&mut root, marks, choices), root);
        tree
    }

    /// Whether it is won, or every choice is refuted.
    pub fn is_settled(&self) -> bool {
        self.win.is_some() || self.root.open.is_empty()
    }

    /// A batch of playouts, for a tree that is not settled. Returns how many positions it visited.
    pub fn grow(&mut self) -> u64 {
        let mut root = mem::take(&mut self.root);
        let target = root.effort + batch(root.effort).min(LARGEST_BATCH);
        (self.win, self.root) = (self.deepen(&mut root, self.marks, target), root);
        mem::take(&mut self.visits)
    }

    /// The move that wins or looks best, unless all are refuted. Few playouts count against a move.
    pub fn best_move(&self) -> Option<Spot> {
        let trusted = |edge: &Edge| edge.value - 1.0 / (edge.effort as f32).sqrt();
        let best = self.root.edges.iter().rev().max_by(|a, b| trusted(a).total_cmp(&trusted(b)));
        self.win.map(|win| win.spot).or(best.map(|edge| edge.spot)).or(self.root.open.first())
    }

    /// Gives a position `playouts` more than the `effort` that the caller knows of. If it has had
    /// them by another order of moves, there is nothing to do.
    fn visit(&mut self, marks: Marks, effort: u64, playouts: u64) -> Finding {
        let Search { field, nodes, .. } = self.search;
        self.visits += 1;
        if field.empty(marks).is_empty() {
            return Finding::Open { value: 0.0, effort };
        }
        let mut node = nodes.read(marks, Node::clone).unwrap_or_default();
        let (earlier, target) = (node.effort, effort.min(node.effort) + playouts);

        let busy = self.search.busy(marks);
        busy.store(true, Relaxed);
        let win = match earlier {
            0 => self.open(&mut node, marks, Spots::ALL),
            _ if earlier < WORTH_A_RECALL => None,
            _ => self.search.recall(marks),
        };
        let win = win.or_else(|| self.deepen(&mut node, marks, target));
        busy.store(false, Relaxed);

        let finding = match win {
            Some(win) => Finding::Won(win),
            None if node.open.is_empty() => Finding::Lost { zones: node.zones, plies: node.plies },
            None => Finding::Open { value: node.value, effort: node.effort },
        };
        // A win is filed elsewhere, so its node is cleared.
        let node = if win.is_some() { Node::default() } else { node };
        if node.effort != earlier {
            nodes.write(marks, |kept| {
                *kept = node;
                kept.cost()
            });
        }
        finding
    }

    /// The first look at a position.
    fn open(&mut self, node: &mut Node, marks: Marks, choices: Spots) -> Option<Win> {
        let Search { field, weights, .. } = self.search;
        (node.effort, node.open) = (1, field.empty(marks) & choices);
        if let Some(win) = self.search.known_win(marks).filter(|win| choices.contains(win.spot)) {
            return Some(win);
        }
        if choices != Spots::ALL {
            // Among other choices, a move that completes a line must not be played through.
            let [fives] = field.lacking(marks);
            if let Some(spot) = (fives & choices).first() {
                return Some(Win::at_once(field, marks, spot));
            }
        } else if (marks.mover | marks.other).len() <= MOST_MARKS_FOR_SYMMETRY {
            let repeats = field.repeats(marks);
            if !repeats.is_empty() {
                // Any extra mark could break the symmetry.
                (node.open, node.zones) = (node.open - repeats, Zones::EVERYWHERE);
            }
        }
        let mut defences = Spots::NONE;
        if let Some(threat) = self.search.known_win(marks.after_pass()) {
            node.face(field, &threat);
            defences = node.open;
        }

        let spot = node.open.first()?;
        if node.open == spot.into() {
            // A forced move needs no guess, so the playout goes on.
            node.edges = vec![Edge::new(spot)];
            let win = self.deepen(node, marks, 2);
            (node.effort, node.guess) = (1, node.edges.first().map_or(0.0, |edge| edge.value));
            node.update_value();
            return win;
        }
        node.guess = self.network.look(weights, field, marks, defences, node.open);
        node.line_up(&self.network);
        node.update_value();
        None
    }

    /// Searches the moves of a position until it is settled, or its effort reaches `target`.
    fn deepen(&mut self, node: &mut Node, marks: Marks, target: u64) -> Option<Win> {
        let Search { field, weights, .. } = self.search;
        while node.effort < target && !node.open.is_empty() {
            if node.needs_line_up() {
                self.network.look(weights, field, marks, Spots::NONE, node.open);
                node.line_up(&self.network);
            }
            let at = node.select(|spot| self.search.busy(marks.after(spot)).load(Relaxed));
            let edge = &mut node.edges[at];
            let playouts = batch(edge.effort).min(target - node.effort);
            node.effort += playouts;
            match self.visit(marks.after(edge.spot), edge.effort, playouts) {
                Finding::Lost { zones, plies } => {
                    let win = Win { effort: node.effort, ..Win::by(edge.spot, &zones, plies + 2) };
                    self.search.remember(marks, win);
                    return Some(win);
                }
                Finding::Won(win) => node.refute(field, at, &win),
                Finding::Open { value, effort } => {
                    edge.effort += playouts;
                    // A node that was forgotten must earn its say again.
                    let is_forgotten = 2 * effort + 2 < edge.effort;
                    let say = if is_forgotten { playouts as f32 / edge.effort as f32 } else { 1.0 };
                    edge.value += say * (-value - edge.value);
                }
            }
            node.update_value();
        }
        None
    }
}

fn batch(effort: u64) -> u64 {
    1 + effort / BATCH_SHARE
}
