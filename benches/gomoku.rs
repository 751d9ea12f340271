//! Writes and checks a proof of X's win on 15x15 after h8 and each of the 35 distinct replies, with a
//! new solver for each.
//!
//! `cargo bench --bench gomoku` gives a minute to each of the 30 that are three or more rows or
//! columns away. After `--`, name `near` for the other five, or single replies such as `h10`, and a
//! number for another limit in seconds.

use std::{
    env,
    fs::File,
    time::{Duration, Instant},
};

use noughts::{Board, Budget, Rules, Side, Solver, Value, proof::Proof};

const SIDE: usize = 15;
const CENTRE: usize = SIDE / 2;
const MEMORY: usize = 2 << 30;

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    let is_given = |word: &str| args.iter().any(|arg| arg == word);
    let seconds = args.iter().find_map(|arg| arg.parse().ok()).unwrap_or(60.0);
    let budget = Budget::new().time(Duration::from_secs_f64(seconds)).memory(MEMORY);

    // One eighth of the board, the farthest first.
    let rows = (CENTRE + 1..SIDE).rev();
    let replies = rows.flat_map(|row| (CENTRE..=row).rev().map(move |column| (row, column)));
    let mut replies: Vec<_> = replies.collect();
    if replies.iter().any(|&reply| is_given(&name(reply))) {
        replies.retain(|&reply| is_given(&name(reply)));
    } else {
        replies.retain(|&(row, _)| (row < CENTRE + 3) == is_given("near"));
    }
    // As a test, one is enough.
    replies.truncate(if is_given("--bench") { usize::MAX } else { 1 });

    println!("| reply | writing | checking | bytes |\n|---|---|---|---|");
    let proven = replies.iter().filter(|&&reply| prove(reply, budget)).count();
    println!("\n{proven} of {} proven", replies.len());
}

fn prove(reply: (usize, usize), budget: Budget) -> bool {
    let rules = Rules::new(SIDE, SIDE, 5).unwrap();
    let play = |board: Board, (row, column)| board.play(rules.size().cell(row, column).unwrap());
    let board = [(CENTRE, CENTRE), reply].into_iter().try_fold(Board::new(rules, Side::X), play);

    let folder = tempfile::tempdir().unwrap();
    let (path, start) = (folder.path().join("proof"), Instant::now());
    let report = Solver::new().budget(budget).prove(board.unwrap(), &path, |_| {}).unwrap();
    let writing = start.elapsed();
    if report.value.is_none() {
        println!("| {} | not proven | | |", name(reply));
        return false;
    }
    let proof = Proof::check(File::open(path).unwrap(), usize::MAX).unwrap();
    assert_eq!(proof.value(), Value::Win, "X is known to win");
    let checking = start.elapsed() - writing;
    println!("| {} | {writing:.1?} | {checking:.1?} | {} |", name(reply), report.bytes);
    true
}

fn name((row, column): (usize, usize)) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}
