//! Games of the search against itself, as examples for the network.

use fastrand::Rng;

use crate::threats::{
    field::{Field, Marks},
    fours::win_by_fours,
    node::discounted,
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
    let (mut marks, mut examples) = (opening(field, rng), Vec::new());
    let search = Search::new(field.clone(), weights, BYTES);
    while examples.len() < MOST_PLIES && win_by_fours(field, marks).is_none() {
        let threat = win_by_fours(field, marks.after_pass());
        let open = field.empty(marks)
            & threat.map_or(Spots::ALL, |threat| threat.plan.spoilers(field, marks.other));
        let Some(any) = open.first() else { break };
        let Lesson { value, is_proven, best, moves } =
            lesson(&search, marks, open, if open.len() == 1 { 2 } else { playouts }, rng);
        let best = best.unwrap_or(any);
        // A proof must answer poor moves too, so the network has to meet some.
        let spot = match rng.usize(..examples.len() + 12) {
            0 => rng.choice(open.iter().collect::<Vec<_>>()),
            1..4 => draw(&moves, rng),
            _ => None,
        };
        let spot = spot.unwrap_or(best);
        let uses_hindsight = !is_proven && spot == best;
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

/// What a search found.
struct Lesson {
    value: f32,
    is_proven: bool,
    best: Option<Spot>,
    moves: Vec<(Spot, f32)>,
}

fn lesson(search: &Search, marks: Marks, open: Spots, playouts: u64, rng: &mut Rng) -> Lesson {
    let mut tree = Tree::new(search, marks, Spots::ALL);
    // Unlikely moves need a trial too, or the network would never learn of them.
    tree.root.edges.iter_mut().for_each(|edge| edge.odds += 0.1 * rng.f32());
    while !tree.is_settled() && tree.root.effort < playouts {
        tree.grow();
    }

    let proven = |effort: f32| 1.0 - DOUBLING_COST * (1.0 + effort).log2();
    let (value, mut moves): (f32, Vec<(Spot, f32)>) = match tree.win {
        Some(win) => (proven(win.effort as f32), vec![(win.spot, 1.0)]),
        None if tree.is_settled() => {
            // Squares keep the many moves that one cheap proof refutes from outweighing the hardest.
            let cost =
                |spot| search.known_win(marks.after(spot)).map_or(0.0, |win| win.effort as f32);
            let moves = Vec::from_iter(open.iter().map(|spot| (spot, cost(spot).powi(2))));
            let hardest = moves.iter().map(|&(_, square)| square.sqrt()).fold(0.0, f32::max);
            (-proven(2.0 * hardest), moves)
        }
        None => (
            tree.root.value,
            tree.root.edges.iter().map(|edge| (edge.spot, edge.effort as f32)).collect(),
        ),
    };
    moves.retain(|&(spot, favour)| favour > 0.0 && open.contains(spot));
    let total: f32 = moves.iter().map(|&(_, favour)| favour).sum();
    moves.iter_mut().for_each(|(_, favour)| *favour /= total);
    let hardest = moves.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(spot, _)| spot);
    Lesson { value, is_proven: tree.is_settled(), best: tree.best_move().or(hardest), moves }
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
