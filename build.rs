//! Minimaxes every reachable 3x3 position and writes the perfect-hash table that `src/table` reads.

use std::{cell::Cell, collections::BTreeMap, env, error::Error, fs, path::PathBuf};

#[allow(dead_code, unused_imports, reason = "the library uses the rest")]
#[path = "src/rules/mod.rs"]
mod rules;

#[path = "src/table/layout.rs"]
mod layout;

use phf_generator::ptrhash::{HashState, generate_hash_with_hash_fn};
use phf_shared::ptrhash;
use rules::{CellSet, Outcome, Position, Status};

/// The generator would try seeds for ever if the hash could not tell two keys apart.
const MAX_SEEDS: usize = 100;

/// Each position's outcome and best moves. Sorted by key, so that every build makes the same table.
type Solved = BTreeMap<u32, (Outcome, CellSet)>;

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["build.rs", "src/rules", "src/table/layout.rs"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let mut solved = Solved::new();
    minimax(Position::EMPTY, &mut solved);

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("table.rs"), table(&solved))?;
    fs::write(out.join("stock_map.rs"), stock_map(&solved))?;
    Ok(())
}

fn minimax(position: Position, solved: &mut Solved) -> Outcome {
    if let Some(&(outcome, _)) = solved.get(&position.key()) {
        return outcome;
    }
    let moves = position.legal_moves().iter().map(|cell| {
        let next = position.play(cell).expect("the move is legal");
        (cell, minimax(next, solved).before_move())
    });
    let (outcome, best_moves) = Outcome::best_of(moves).unwrap_or(match position.status() {
        Status::Won(_) => (Outcome::loss(0), CellSet::EMPTY),
        _ => (Outcome::DRAW, CellSet::EMPTY),
    });
    solved.insert(position.key(), (outcome, best_moves));
    outcome
}

struct PerfectHash {
    seed: u64,
    pilot_hashes: Vec<u32>,
    /// For each slot, the index of the key that it belongs to.
    owners: Vec<usize>,
}

fn perfect_hash(keys: &[u32]) -> PerfectHash {
    let hashed = Cell::new(0);
    let HashState { seed, pilots, remap, map } = generate_hash_with_hash_fn(keys, |&key, &seed| {
        hashed.set(hashed.get() + 1);
        assert!(hashed.get() <= MAX_SEEDS * keys.len(), "no seed gives a perfect hash");
        layout::hash(key, seed)
    });

    // rust-phf hashes a bucket's pilot in every lookup. Storing the hashes saves that step.
    let hashes = pilots.iter().map(|&pilot| ptrhash::hash_pilot(seed, pilot));
    let pilot_hashes: Vec<u32> = hashes.map(|hash| (hash >> 32) as u32 ^ hash as u32).collect();

    // It also redirects its last few slots. Copying their entries saves each lookup a branch.
    let redirected = remap.iter().map(|&slot| map[slot as usize]);
    let owners: Vec<usize> = map.iter().copied().chain(redirected).collect();

    // Upstream calls ptrhash experimental, and a lookup has no key to compare.
    for (index, &key) in keys.iter().enumerate() {
        let slot = layout::slot(layout::hash(key, seed), &pilot_hashes, owners.len());
        assert_eq!(owners[slot], index, "key {key:#x} is misplaced");
    }
    PerfectHash { seed, pilot_hashes, owners }
}

fn table(solved: &Solved) -> String {
    // This is the order that `Position::index` promises.
    let mut keys: Vec<u32> = solved.keys().copied().collect();
    keys.sort_by_key(|&key| (key.count_ones(), key));
    let PerfectHash { seed, pilot_hashes, owners } = perfect_hash(&keys);

    let entries = || owners.iter().map(|&owner| solved[&keys[owner]]);
    let outcome: Vec<i8> = entries().map(|(outcome, _)| outcome.0).collect();
    let best_moves: Vec<u64> = entries().map(|(_, best)| best.bits()).collect();
    let source_of =
        |best: CellSet| best.first().map_or("None".into(), |cell| format!("Cell::new({cell})"));
    let best_move = entries().map(|(_, best)| source_of(best)).collect::<Vec<_>>().join(",");

    let (positions, buckets, slots) = (keys.len(), pilot_hashes.len(), owners.len());
    format!(
        "const SEED: u64 = {seed};
         const SLOTS: usize = {slots};
         static PILOT_HASHES: [u32; {buckets}] = {pilot_hashes:?};
         static BEST_MOVE: [Option<Cell>; SLOTS] = [{best_move}];
         static BEST_MOVES: [u16; SLOTS] = {best_moves:?};
         static OUTCOME: [i8; SLOTS] = {outcome:?};
         static INDEX: [u16; SLOTS] = {owners:?};
         static KEYS: [u32; {positions}] = {keys:?};"
    )
}

/// Each unfinished position's best move in an ordinary `phf::Map`, for the benchmark to compare with.
fn stock_map(solved: &Solved) -> String {
    let mut map = phf_codegen::Map::new();
    for (&key, (_, best_moves)) in solved {
        if let Some(cell) = best_moves.first() {
            map.entry(key, cell.to_string());
        }
    }
    map.build().to_string()
}
