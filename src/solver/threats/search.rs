//! A best-first search that estimates and proves at once.
//!
//! Each playout walks down the most promising line and adds a position. There, each side's wins by
//! fours and the table of wins are tried, and the network guesses at the rest. A position is won once
//! a move leads to a lost one, and lost once every move is refuted, by a proof of its own or by
//! lying outside the zone of another. Finished branches leave the tree. Guesses only choose where to
//! look: no move is dropped without a proof.

use super::{
    field::{Field, Marks},
    fours::win_by_fours,
    network::{Network, Weights},
    node::{Choice, NODE_BYTES, Node},
    spots::{Spot, Spots},
    tree::{Tree, Verdict},
    wins::Wins,
    zones::{Win, Zones},
};

/// Positions with more marks than this are too seldom symmetrical to be worth the test.
const MOST_MARKS_FOR_SYMMETRY: usize = 5;

pub struct Search<'a> {
    pub field: Field,
    weights: &'a Weights,
    network: Network,
    wins: Wins,
    most_nodes: usize,
    trace: Trace,
}

/// What one playout did.
#[derive(Default)]
struct Trace {
    visits: usize,
    new_nodes: usize,
    /// The last move to be refuted, with its position and its effort.
    refuted: Option<(Marks, Spot, u32)>,
}

impl<'a> Search<'a> {
    /// Half of `bytes` is for the table of wins, and half for one tree at a time.
    pub fn new(field: Field, weights: &'a Weights, bytes: usize) -> Self {
        let (wins, most_nodes) = (Wins::new(bytes / 2), bytes / 2 / NODE_BYTES);
        Self { field, weights, network: Network::new(), wins, most_nodes, trace: Trace::default() }
    }

    /// One step, for a tree with no verdict. Returns how many positions it passed through.
    pub fn play_out(&mut self, tree: &mut Tree) -> usize {
        self.trace = Trace::default();
        tree.verdict = self.visit(&mut tree.root, tree.marks, tree.choices);
        if let Some((marks, spot, effort)) = self.trace.refuted
            && marks == tree.marks
        {
            tree.refuted.push((spot, effort));
        }
        tree.nodes += self.trace.new_nodes;
        tree.fit(self.most_nodes);
        self.trace.visits
    }

    /// A win that takes no search, or else a hint.
    pub fn known_win(&self, marks: Marks) -> Result<Win, Spots> {
        win_by_fours(&self.field, marks).map_or_else(|| self.wins.recall(&self.field, marks), Ok)
    }

    fn visit(&mut self, node: &mut Node, marks: Marks, choices: Spots) -> Option<Verdict> {
        self.trace.visits += 1;
        node.effort = node.effort.saturating_add(1);
        if node.effort == 1 {
            return self.open(node, marks, choices);
        }
        if node.open.is_empty() {
            // The board is full.
            node.weight += 1.0;
            return None;
        }
        self.visit_child(node, marks)
    }

    fn open(&mut self, node: &mut Node, marks: Marks, choices: Spots) -> Option<Verdict> {
        self.trace.new_nodes += 1;
        node.weight = 1.0;
        node.open = self.field.empty(marks) & choices;
        if node.open.is_empty() {
            return None;
        }
        match self.known_win(marks) {
            Ok(win) if choices.contains(win.spot) => return Some(Verdict::Won(win)),
            Ok(_) => {}
            Err(hints) => node.hints = hints,
        }
        // Among other choices, a move that completes a line must not be played through.
        if choices != Spots::ALL
            && let [fives] = self.field.lacking(marks)
            && let Some(spot) = (fives & choices).first()
        {
            return Some(Verdict::Won(Win::at_once(&self.field, marks, spot)));
        }
        if choices == Spots::ALL && (marks.mover | marks.other).len() <= MOST_MARKS_FOR_SYMMETRY {
            let repeats = self.field.repeats(marks);
            if !repeats.is_empty() {
                // Any extra mark could break the symmetry.
                (node.open, node.zones) = (node.open - repeats, Zones::EVERYWHERE);
            }
        }
        if let Ok(threat) = self.known_win(marks.after_pass()) {
            node.face(&self.field, &threat);
        }

        match (node.open.first(), node.open.len()) {
            (Some(spot), 1) => {
                // A forced move needs no guess, so the playout goes on.
                node.untried.push(Choice { spot, odds: 1.0 });
                let verdict = self.visit_child(node, marks);
                node.guess = node.children.first().map_or(0.0, |child| -child.node.value);
                (node.value, node.weight) = (node.guess, 1.0);
                verdict
            }
            (Some(_), _) => {
                node.guess = self.network.look(self.weights, &self.field, marks);
                node.line_up(&self.network);
                conclude(node)
            }
            (None, _) => conclude(node),
        }
    }

    fn visit_child(&mut self, node: &mut Node, marks: Marks) -> Option<Verdict> {
        if node.needs_line_up() {
            self.network.look(self.weights, &self.field, marks);
            node.line_up(&self.network);
        }
        let at = node.select();
        let child = &mut node.children[at];
        let spot = child.choice.spot;
        match self.visit(&mut child.node, marks.after(spot), Spots::ALL) {
            Some(Verdict::Lost(zones)) => {
                let win = Win::by(spot, &zones);
                self.wins.insert(marks, win, node.effort);
                return Some(Verdict::Won(win));
            }
            Some(Verdict::Won(win)) => {
                self.trace.refuted = Some((marks, spot, child.node.effort));
                node.refute(&self.field, at, &win);
            }
            None => {}
        }
        conclude(node)
    }
}

fn conclude(node: &mut Node) -> Option<Verdict> {
    node.update_value();
    node.open.is_empty().then_some(Verdict::Lost(node.zones))
}
