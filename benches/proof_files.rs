//! What a proof file costs beside the search alone: writing it, checking it, and playing from it.
//!
//! `cargo bench --bench proof_files` runs a few boards. Name others after it, as in `8x8k5`.

use std::{
    env,
    fs::File,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;
use noughts::{
    Board, Budget, Rules, Side, Size, Solver, Value,
    proof::{Proof, ProofPlayer},
};

const GAMES: [&str; 6] = ["6x5k4", "8x4k4", "9x4k4", "7x7k5", "9x6k5", "8x7k5"];

fn main() {
    let mut names: Vec<String> = env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if names.is_empty() {
        // Under `cargo test`, one board shows that this still runs.
        let count = if env::args().any(|arg| arg == "--bench") { GAMES.len() } else { 1 };
        names.extend(GAMES[..count].iter().map(|&name| name.to_owned()));
    }
    // Cargo passes a filter to every benchmark, so a name that is no game is for another.
    names.iter().filter_map(|name| rules(name)).for_each(measure);
}

fn rules(name: &str) -> Option<Rules> {
    let (size, k) = name.split_once('k')?;
    let size: Size = size.parse().ok()?;
    Rules::new(size.width(), size.height(), k.parse().ok()?).ok()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn measure(rules: Rules) {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let solver =
        || Solver::new().budget(Budget::new().time(Duration::MAX).memory(2 << 30).threads(threads));
    let (board, folder) = (Board::new(rules, Side::X), tempfile::tempdir().unwrap());
    let path = folder.path().join("proof");

    let (answer, proving) = timed(|| solver().best(board));
    let (report, writing) = timed(|| solver().prove(board, &path, |_| {}).unwrap());
    let (proof, checking) = timed(|| Proof::check(File::open(&path).unwrap(), usize::MAX).unwrap());
    assert_eq!(answer.evaluation().value(), Some(proof.value()));
    println!(
        "{rules}: {}, {} bytes; proving {proving:.2?}, writing {writing:.2?} ({:.1}x), checking {checking:.2?} ({:.2}x writing)",
        proof.value(),
        report.bytes,
        writing.div_duration_f64(proving),
        checking.div_duration_f64(writing),
    );

    let proof = Arc::new(proof);
    for (how, is_fresh) in [("in a game", false), ("joining at each move", true)] {
        let mut times = move_times(&proof, is_fresh);
        times.sort();
        let (median, rare) = (times[times.len() / 2], times[times.len() * 999 / 1000]);
        println!("    a move, {how}: median {median:.0?}, and 99.9% within {rare:.0?}");
    }
}

/// The proof plays 500 games against random moves, as each side that it covers.
fn move_times(proof: &Arc<Proof>, is_fresh: bool) -> Vec<Duration> {
    let (mut rng, mut times) = (Rng::with_seed(0), Vec::new());
    let mut player = ProofPlayer::new(Arc::clone(proof));
    for game in 0..500 {
        let side = if proof.value() == Value::Draw && game % 2 == 1 { Side::O } else { Side::X };
        let mut board = proof.board();
        while let Some(mut cell) = rng.choice(board.legal_moves()) {
            if is_fresh {
                player = ProofPlayer::new(Arc::clone(proof));
            }
            if board.turn() == side {
                let (choice, time) = timed(|| player.choose(board));
                cell = choice.unwrap();
                times.push(time);
            }
            board = board.play(cell).unwrap();
        }
        assert!(board.winner().map_or(proof.value() == Value::Draw, |winner| winner == side));
    }
    times
}
