//! Games of the search against itself, as examples for the network.

use fastrand::Rng;

use crate::threats::{
    field::{Field, Marks},
    fours::win_by_fours,
    network::Weights,
    node::discounted,
    search::Search,
    spots::{Spot, Spots},
    tree::{Tree, Verdict},
};

/// Longer games count as even from there on.
const MOST_PLIES: usize = 70;

/// How much of a position's value is taken from the rest of the game, not from its own search.
const HINDSIGHT: f32 = 0.7;

/// What a proven win loses in value each time that the playouts of its proof double.
const DOUBLING_COST: f32 = 0.015;

const BYTES: usize = 16 << 20;

pub struct Example<'a> {
    pub field: &'a Field,
    pub marks: Marks,
    /// The moves that the network chooses among.
    pub open: Spots,
    /// The share of the search's effort that each move got.
    pub moves: Vec<(Spot, f32)>,
    pub value: f32,
    /// The value is a guess, and the game went on with the search's own choice.
    uses_hindsight: bool,
}

/// Plays on fields that are drawn from `fields`, until there are enough examples.
pub fn examples<'a>(
    fields: &'a [Field],
    weights: &Weights,
    playouts: u32,
    count: usize,
    mut rng: Rng,
) -> Vec<Example<'a>> {
    let mut examples = Vec::new();
    while examples.len() < count {
        examples.extend(play(&fields[rng.usize(..fields.len())], weights, playouts, &mut rng));
    }
    examples
}

fn play<'a>(field: &'a Field, weights: &Weights, playouts: u32, rng: &mut Rng) -> Vec<Example<'a>> {
    let (mut marks, mut examples) = (opening(field, rng), Vec::new());
    while examples.len() < MOST_PLIES && win_by_fours(field, marks).is_none() {
        let threat = win_by_fours(field, marks.after_pass());
        let open = field.empty(marks) & threat.map_or(Spots::ALL, |threat| threat.zones.first());
        let tree = search(field, weights, marks, if open.len() == 1 { 2 } else { playouts }, rng);
        let Some(best) = tree.best_move() else { break };
        let (value, moves) = lesson(&tree, open);
        // A proof must answer poor moves too, so the network has to meet some.
        let spot = match rng.usize(..examples.len() + 12) {
            0 => rng.choice(open.iter().collect::<Vec<_>>()),
            1..4 => draw(&moves, rng),
            _ => None,
        };
        let spot = spot.unwrap_or(best);
        let uses_hindsight = tree.verdict.is_none() && spot == best;
        examples.push(Example { field, marks, open, moves, value, uses_hindsight });
        marks = marks.after(spot);
    }

    let mut later = win_by_fours(field, marks).map(|_| 1.0);
    for example in examples.iter_mut().rev() {
        if let Some(later) = later.filter(|_| example.uses_hindsight) {
            example.value += HINDSIGHT * (discounted(-later, example.open.len()) - example.value);
        }
        later = Some(example.value);
    }
    examples.retain(|example| example.open.len() > 1 && !example.moves.is_empty());
    examples
}

/// With nothing remembered from earlier moves, so that each move's effort shows how hard it is.
fn search(field: &Field, weights: &Weights, marks: Marks, playouts: u32, rng: &mut Rng) -> Tree {
    let mut search = Search::new(field.clone(), weights, BYTES);
    let mut tree = Tree::new(marks, Spots::ALL);
    search.play_out(&mut tree);
    // Unlikely moves need a trial too, or the network would never learn of them.
    tree.root.untried.iter_mut().for_each(|choice| choice.odds += 0.1 * rng.f32());
    while tree.verdict.is_none() && tree.root.effort < playouts {
        search.play_out(&mut tree);
    }
    tree
}

/// What a search found: the value, and how the moves share its favour.
fn lesson(tree: &Tree, open: Spots) -> (f32, Vec<(Spot, f32)>) {
    let children = tree.root.children.iter().map(|child| (child.choice.spot, child.node.effort));
    let proven = 1.0 - DOUBLING_COST * (tree.root.effort as f32).log2();
    let (value, mut efforts) = match tree.verdict {
        Some(Verdict::Won(win)) => (proven, vec![(win.spot, 1)]),
        Some(Verdict::Lost(_)) => (-proven, tree.refuted.clone()),
        None => (tree.root.value, children.collect()),
    };
    efforts.retain(|&(spot, _)| open.contains(spot));
    let total: u32 = efforts.iter().map(|&(_, effort)| effort).sum();
    (value, efforts.iter().map(|&(spot, effort)| (spot, effort as f32 / total as f32)).collect())
}

fn draw(moves: &[(Spot, f32)], rng: &mut Rng) -> Option<Spot> {
    let mut left = rng.f32();
    moves.iter().find_map(|&(spot, share)| {
        left -= share;
        (left <= 0.0).then_some(spot)
    })
}

/// A few random marks, close together or far apart, and mostly near the centre.
fn opening(field: &Field, rng: &mut Rng) -> Marks {
    let mut marks = Marks::default();
    let near = |marks, to: Spot, reach: usize, rng: &mut Rng| {
        let is_near = |spot: &Spot| {
            spot.row().abs_diff(to.row()).max(spot.column().abs_diff(to.column())) <= reach
        };
        rng.choice(field.empty(marks).iter().filter(is_near).collect::<Vec<_>>())
    };
    let middle = near(marks, field.centre(), [0, 0, 2, 7][rng.usize(..4)], rng);
    for ply in 0..rng.usize(2..8) {
        let reach = if ply == 0 { 0 } else { [1, 2, 2, 3, 4, 7][rng.usize(..6)] };
        if let Some(spot) = middle.and_then(|middle| near(marks, middle, reach, rng)) {
            marks = marks.after(spot);
        }
    }
    marks
}
