//! Writes and checks a proof for every game of 17 to 64 cells, and draws their values.
//!
//! ```text
//! cargo run --release --example values -- FOLDER [SECONDS] > values.svg
//! ```
//!
//! The proofs stay in FOLDER, so a second run goes on where the first stopped. SECONDS limits each game.

mod picture;

use std::{
    env,
    error::Error,
    fs::{self, File},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use noughts::{Board, Budget, Rules, Side, Solver, Value, proof::Proof};

const MEMORY: usize = 2 << 30;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let folder = args.next().ok_or("name a folder for the proofs")?;
    let time = args.next().map(|seconds| seconds.parse()).transpose()?.map(Duration::from_secs);
    let budget =
        Budget::new().time(time).memory(MEMORY).threads(thread::available_parallelism()?.get());
    fs::create_dir_all(&folder)?;

    let mut values = Vec::new();
    for rules in games() {
        values.push((rules, checked_value(rules, Path::new(&folder), budget)?));
    }
    let count = |value| values.iter().filter(|game| game.1 == value).count();
    let [wins, draws, open] = [Some(Value::Win), Some(Value::Draw), None].map(count);
    eprintln!("{wins} wins, {draws} draws, {open} unfinished");
    print!("{}", picture::draw(&values));
    Ok(())
}

/// A board turned on its side is the same game, so none is higher than it is wide.
fn games() -> impl Iterator<Item = Rules> {
    let sizes = (1..=16).flat_map(|width| (1..=width).map(move |height| (width, height)));
    sizes.filter(|(width, height)| (17..=64).contains(&(width * height))).flat_map(
        |(width, height)| (3..=width).filter_map(move |k| Rules::new(width, height, k).ok()),
    )
}

/// The value as the checker gives it, or `None` if the time ran out.
fn checked_value(
    rules: Rules,
    folder: &Path,
    budget: Budget,
) -> Result<Option<Value>, Box<dyn Error>> {
    let name = format!("{}-k{}", rules.size(), rules.k());
    let (path, start) = (folder.join(&name).with_extension("proof"), Instant::now());
    let report = Solver::new().budget(budget).prove(Board::new(rules, Side::X), &path, |_| {})?;
    if report.value.is_none() {
        eprintln!("{name}: {} of {} parts", report.parts_done, report.parts);
        return Ok(None);
    }
    let written = start.elapsed();
    let value = Proof::check(File::open(&path)?, usize::MAX)?.value();
    let checked = start.elapsed() - written;
    eprintln!(
        "{name}: {value}, {} bytes, written in {written:.1?}, checked in {checked:.1?}",
        report.bytes
    );
    Ok(Some(value))
}
