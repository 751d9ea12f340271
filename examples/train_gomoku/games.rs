//! Games of the search against itself, as examples for the network.

use fastrand::Rng;

use crate::threats::{
    field::{Field, Marks},
    fours::win_by_fours,
    node::{Node, discounted},
    search::Search,
    spots::{Spot, Spots},
    tree::Tree,
    weights::Weights,
};

/// Longer games count as even from there on.
const MOST_PLIES: usize = 56;

/// How much of a position's value is taken from the rest of the game, not from its own search.
const HINDSIGHT: f32 = 0.7;

/// What a proven win loses in value each time that the playouts of its proof double.
const DOUBLING_COST: f32 = 0.015;

/// Beside each position of a game, so many leaves of its search are examples, with so many playouts
/// each. They are cheap, and they are the kind of position that the network is asked about.
const LEAVES: usize = 8;
const LEAF_PLAYOUTS: u64 = 64;

const BYTES: usize = 32 << 20;

pub struct Example<'a> {
    pub field: &'a Field,
    pub marks: Marks,
    /// The moves that the network chooses among.
    pub open: Spots,
    /// The share of the search's effort that each move got.
    pub moves: Vec<(Spot, f32)>,
    pub value: f32,
    /// The value is a guess, and the game went on with the search's own choice.
    pub uses_hindsight: bool,
}

/// Plays on fields that are drawn from `fields`, until there are enough examples.
pub fn examples<'a>(
    fields: &'a [Field],
    weights: &Weights,
    playouts: u64,
    count: usize,
    mut rng: Rng,
) -> Vec<Example<'a>> {
    let mut examples = Vec::new();
    while examples.len() < count {
        examples.extend(play(&fields[rng.usize(..fields.len())], weights, playouts, &mut rng));
    }
    examples
}

fn play<'a>(field: &'a Field, weights: &Weights, playouts: u64, rng: &mut Rng) -> Vec<Example<'a>> {
    let search = Search::new(field.clone(), weights, BYTES);
    let (mut marks, mut examples, mut leaves) = (opening(field, rng), Vec::new(), Vec::new());
    while examples.len() < MOST_PLIES
        && let Some((mut example, tree)) = study(field, &search, marks, playouts, rng)
    {
        for _ in 0..if tree.is_settled() { 0 } else { LEAVES } {
            let leaf = leaf(&search, marks, &tree.root, rng);
            leaves.extend(
                study(field, &search, leaf, LEAF_PLAYOUTS, rng).map(|(example, _)| example),
            );
        }
        let hardest =
            example.moves.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(spot, _)| spot);
        let Some(best) = tree.best_move().or(hardest).or(example.open.first()) else { break };
        // A proof must answer poor moves too, so the network has to meet some.
        let spot = match rng.usize(..examples.len() + 12) {
            0 => rng.choice(example.open.iter().collect::<Vec<_>>()),
            1..4 => draw(&example.moves, rng),
            _ => None,
        };
        let spot = spot.unwrap_or(best);
        example.uses_hindsight = !tree.is_settled() && spot == best;
        examples.push(example);
        marks = marks.after(spot);
    }

    let mut later = win_by_fours(field, marks).map(|_| 1.0);
    for example in examples.iter_mut().rev() {
        if let Some(later) = later.filter(|_| example.uses_hindsight) {
            example.value += HINDSIGHT * (discounted(-later, example.open.len()) - example.value);
        }
        later = Some(example.value);
    }
    examples.extend(leaves);
    examples.retain(|example| example.open.len() > 1 && !example.moves.is_empty());
    examples
}

/// A position at the edge of what has been searched below `node`, drawn by the effort of each move.
fn leaf(search: &Search, marks: Marks, node: &Node, rng: &mut Rng) -> Marks {
    let moves = shares(node.edges.iter().map(|edge| (edge.spot, edge.effort as f32 + edge.odds)));
    let Some(next) = draw(&moves, rng).map(|spot| marks.after(spot)) else { return marks };
    let below = search.nodes.read(next, Node::clone).filter(|below| below.effort > 1);
    below.map_or(next, |below| leaf(search, next, &below, rng))
}

/// Searches a position, unless the board is full or fours win it, which takes no network.
fn study<'a, 's>(
    field: &'a Field,
    search: &'s Search,
    marks: Marks,
    playouts: u64,
    rng: &mut Rng,
) -> Option<(Example<'a>, Tree<'s>)> {
    if field.empty(marks).is_empty() || win_by_fours(field, marks).is_some() {
        return None;
    }
    let threat = win_by_fours(field, marks.after_pass());
    let spoilers = threat.map_or(Spots::ALL, |threat| threat.zones.first());
    let open = field.empty(marks) & spoilers;
    let mut tree = Tree::new(search, marks, Spots::ALL);
    // Unlikely moves need a trial too, or the network would never learn of them.
    tree.root.edges.iter_mut().for_each(|edge| edge.odds += 0.1 * rng.f32());
    while !tree.is_settled() && tree.root.effort < playouts && open.len() > 1 {
        tree.grow();
    }

    let proven = |effort: f32| 1.0 - DOUBLING_COST * (1.0 + effort).log2();
    let (value, favours) = match tree.win {
        Some(win) => (proven(win.effort as f32), vec![(win.spot, 1.0)]),
        None if tree.is_settled() => {
            // Squares keep the many moves that one cheap proof refutes from outweighing the hardest.
            let cost =
                |spot| search.known_win(marks.after(spot)).map_or(0.0, |win| win.effort as f32);
            let hardest = open.iter().map(cost).fold(0.0, f32::max);
            (-proven(2.0 * hardest), open.iter().map(|spot| (spot, cost(spot).powi(2))).collect())
        }
        None => {
            // The mean alone would count the trials of poor moves against the mover.
            let edges = &tree.root.edges;
            let best = edges.iter().max_by_key(|edge| edge.effort).map_or(0.0, |edge| edge.value);
            let value = (tree.root.value + discounted(best, open.len())) / 2.0;
            (value, edges.iter().map(|edge| (edge.spot, edge.effort as f32)).collect())
        }
    };
    let moves =
        shares(favours.into_iter().filter(|&(spot, favour)| favour > 0.0 && open.contains(spot)));
    Some((Example { field, marks, open, moves, value, uses_hindsight: false }, tree))
}

fn shares(favours: impl Iterator<Item = (Spot, f32)> + Clone) -> Vec<(Spot, f32)> {
    let total: f32 = favours.clone().map(|(_, favour)| favour).sum();
    favours.map(|(spot, favour)| (spot, favour / total)).collect()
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
    // A reply next to the centre is the hardest part of any proof, so a quarter of the games have one.
    let is_main_line = rng.usize(..4) == 0;
    let middle = near(
        marks,
        field.centre(),
        if is_main_line { 0 } else { [0, 2, 4, 7][rng.usize(..4)] },
        rng,
    );
    for ply in 0..if is_main_line { 2 } else { rng.usize(3..8) } {
        let reach = if ply == 0 || is_main_line { ply } else { [1, 2, 2, 3, 4, 7][rng.usize(..6)] };
        if let Some(spot) = middle.and_then(|middle| near(marks, middle, reach, rng)) {
            marks = marks.after(spot);
        }
    }
    marks
}
