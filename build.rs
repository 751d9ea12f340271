//! Minimaxes every reachable 3x3 position and writes the perfect-hash table that `src/lookup` reads.

use std::{
    array,
    collections::{BTreeMap, BTreeSet},
    env,
    error::Error,
    fs,
    path::PathBuf,
};

#[allow(dead_code, unused_imports, reason = "the library uses the rest")]
#[path = "src/rules/mod.rs"]
mod rules;

#[path = "src/lookup/layout.rs"]
mod layout;

use layout::{BUCKETS, SLOT_SHIFT, SLOTS};
use rules::{CellSet, Outcome, Position, Status};

/// Each position's outcome and best moves. Sorted by key, so that every build makes the same table.
type Solved = BTreeMap<u32, (Outcome, CellSet)>;

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["build.rs", "src/rules", "src/lookup/layout.rs"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let mut solved = Solved::new();
    minimax(Position::EMPTY, &mut solved);

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("table.rs"), table(&solved))?;
    Ok(())
}

fn minimax(position: Position, solved: &mut Solved) -> Outcome {
    if let Some(&(outcome, _)) = solved.get(&position.key()) {
        return outcome;
    }
    let moves = Vec::from_iter(position.legal_moves().iter().map(|cell| {
        let next = position.play(cell).expect("the move is legal");
        (cell, minimax(next, solved).before_move())
    }));
    let outcome =
        moves.iter().map(|&(_, outcome)| outcome).max().unwrap_or(match position.status() {
            Status::Won(_) => Outcome::loss(0),
            _ => Outcome::DRAW,
        });
    solved.insert(position.key(), (outcome, CellSet::best_of(moves.into_iter())));
    outcome
}

/// Each bucket's displacement.
fn perfect_hash(keys: &[u32]) -> [u32; BUCKETS] {
    let place = |&key: &u32| {
        let (bucket, home) = layout::hash(key);
        (bucket as u32, home >> SLOT_SHIFT)
    };
    // The generator would try for ever if two keys had the same bucket and home.
    let places: Vec<(u32, u32)> = keys.iter().map(place).collect();
    assert_eq!(BTreeSet::from_iter(&places).len(), keys.len(), "the hash is too weak");

    // It makes a slot for each item, so the items beyond our keys are fillers with its stock hash.
    let items: Vec<usize> = (0..SLOTS).collect();
    let state = phf_generator::generate_hash_with_hash_fn(&items, |&item, seed| {
        let mut hashes = phf_shared::hash(&(item as u32), seed);
        if let Some(&(bucket, home)) = places.get(item) {
            // Its slot is `f1 * d1 + f2 + d2`. With `f1` at zero, a lookup needs only `d2`.
            (hashes.g, hashes.f1, hashes.f2) = (bucket, 0, home);
        }
        hashes
    });
    array::from_fn(|bucket| state.disps[bucket].1 << SLOT_SHIFT)
}

fn table(solved: &Solved) -> String {
    // This is the order that `Position::index` promises.
    let mut keys: Vec<u32> = solved.keys().copied().collect();
    keys.sort_by_key(|&key| (key.count_ones(), key));
    let displacements = perfect_hash(&keys);

    // A lookup has no key to compare, so a collision must stop the build.
    let mut owners = [None; SLOTS];
    for (index, &key) in keys.iter().enumerate() {
        let earlier = owners[layout::slot(key, &displacements)].replace(index);
        assert_eq!(earlier, None, "key {key:#x} shares its slot");
    }
    let owners = owners.map(Option::unwrap_or_default);

    let entries = owners.map(|owner| solved[&keys[owner]]);
    let best_move = entries.map(|(_, best)| best.first().map_or(0, |cell| cell.index() + 1));
    let best_moves = entries.map(|(_, best)| best.words()[0]);
    let outcome = entries.map(|(outcome, _)| outcome_source(outcome)).join(",");
    let positions = keys.len();
    format!(
        "static DISPLACEMENTS: [u32; BUCKETS] = {displacements:?};
         static BEST_MOVE: [u8; SLOTS] = {best_move:?};
         static BEST_MOVES: [u16; SLOTS] = {best_moves:?};
         static OUTCOME: [Outcome; SLOTS] = [{outcome}];
         static INDEX: [u16; SLOTS] = {owners:?};
         static KEYS: [u32; {positions}] = {keys:?};"
    )
}

fn outcome_source(outcome: Outcome) -> String {
    let value = outcome.value();
    outcome.plies().map_or("Outcome::DRAW".into(), |plies| format!("Outcome::{value}({plies})"))
}
