//! Minimaxes every reachable 3x3 position and writes the perfect-hash table that `src/table` reads.

use std::{array, cell::Cell, collections::BTreeMap, env, error::Error, fs, path::PathBuf};

#[allow(dead_code, unused_imports, reason = "the library uses the rest")]
#[path = "src/rules/mod.rs"]
mod rules;

#[allow(dead_code, reason = "the library uses the rest")]
#[path = "src/table/layout.rs"]
mod layout;

use layout::Entry;
use phf_generator::ptrhash::{HashState, generate_hash_with_hash_fn};
use phf_shared::ptrhash;
use rules::{CellSet, Outcome, Position, Status};

/// The generator would try seeds for ever if the hash could not tell two keys apart.
const MAX_SEEDS: usize = 100;
const MAX_TABLE_BYTES: usize = 16 * 1024;

/// Sorted by key, so that every build makes the same table.
type Solved = BTreeMap<u32, Entry>;

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["build.rs", "src/rules", "src/table/layout.rs"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let mut solved = Solved::new();
    minimax(Position::EMPTY, &mut solved);

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("table.rs"), perfect_hash_table(&solved))?;
    fs::write(out.join("stock_map.rs"), stock_map(&solved))?;
    Ok(())
}

fn minimax(position: Position, solved: &mut Solved) -> Outcome {
    if let Some(entry) = solved.get(&position.key()) {
        return entry.outcome();
    }
    let moves = position.legal_moves().iter().map(|cell| {
        let next = position.play(cell).expect("the move is legal");
        (cell, minimax(next, solved).before_move())
    });
    let (outcome, best_moves) = Outcome::best_of(moves).unwrap_or(match position.status() {
        Status::Won(_) => (Outcome::loss(0), CellSet::EMPTY),
        _ => (Outcome::DRAW, CellSet::EMPTY),
    });
    let entry = Entry::new(outcome, best_moves);
    assert_eq!((entry.outcome(), entry.best_moves()), (outcome, best_moves));
    solved.insert(position.key(), entry);
    outcome
}

fn perfect_hash_table(solved: &Solved) -> String {
    let keys: Vec<u32> = solved.keys().copied().collect();
    let hashed = Cell::new(0);
    let state = generate_hash_with_hash_fn(&keys, |&key, &seed| {
        hashed.set(hashed.get() + 1);
        assert!(hashed.get() <= MAX_SEEDS * keys.len(), "no seed gives a perfect hash");
        layout::hash(key, seed)
    });

    // rust-phf redirects its last few slots. Copying their entries saves each lookup a branch.
    let redirected = state.remap.iter().map(|&slot| state.map[slot as usize]);
    let owners = state.map.iter().copied().chain(redirected);
    let entries: Vec<u16> = owners.map(|owner| solved[&keys[owner]].0).collect();

    let HashState { seed, pilots, .. } = &state;
    let pilot_hashes: [u32; 256] = array::from_fn(|pilot| {
        let hash = ptrhash::hash_pilot(*seed, pilot as u8);
        (hash >> 32) as u32 ^ hash as u32
    });

    // Upstream calls ptrhash experimental, and a lookup has no key to compare.
    for (&key, entry) in solved {
        let hash = layout::hash(key, *seed);
        let theirs = ptrhash::get_index(*seed, hash, pilots, &state.remap, keys.len());
        let ours = layout::slot(hash, pilots, &pilot_hashes, entries.len());
        assert_eq!(
            [entries[theirs as usize], entries[ours]],
            [entry.0; 2],
            "key {key:#x} is misplaced"
        );
    }
    assert!(
        size_of_val(&entries[..]) + pilots.len() + size_of_val(&pilot_hashes) <= MAX_TABLE_BYTES
    );

    let (buckets, slots) = (pilots.len(), entries.len());
    format!(
        "const SEED: u64 = {seed};
         static PILOTS: [u8; {buckets}] = {pilots:?};
         static PILOT_HASHES: [u32; 256] = {pilot_hashes:?};
         static ENTRIES: [u16; {slots}] = {entries:?};"
    )
}

/// The same entries as an ordinary `phf::Map`, for the benchmark and a test to compare with.
fn stock_map(solved: &Solved) -> String {
    let mut map = phf_codegen::Map::new();
    for (&key, entry) in solved {
        map.entry(key, entry.0.to_string());
    }
    map.build().to_string()
}
