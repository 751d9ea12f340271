//! Times `best` on won openings of 12x12 to 15x15, on one thread and on every core.
//!
//! Each is X in the centre and one reply. None of them was used to tune the search or to choose its
//! weights, and none should be. After `--`, a number is another limit in seconds than a minute.

use std::{
    env, thread,
    time::{Duration, Instant},
};

use noughts::{Board, Budget, Rules, Side, Solver, Value};

const SIDES: [usize; 4] = [12, 13, 14, 15];

/// In rows and columns from the centre.
const REPLIES: [(usize, usize); 6] = [(2, 1), (2, 2), (3, 0), (3, 1), (3, 2), (3, 3)];

const MEMORY: usize = 1 << 30;

fn main() {
    let seconds = env::args().find_map(|arg| arg.parse().ok()).unwrap_or(60.0);
    let budget = Budget::new().time(Duration::from_secs_f64(seconds)).memory(MEMORY);
    let cores = thread::available_parallelism().map_or(1, usize::from);

    let mut openings = SIDES.map(|side| REPLIES.map(|reply| opening(side, reply))).concat();
    if !env::args().any(|arg| arg == "--bench") {
        // As a test, one is enough.
        openings.drain(..openings.len() - 1);
    }

    println!("| opening | one thread | {cores} threads |\n|---|---|---|");
    let mut logs = [0.0; 2];
    for (name, board) in &openings {
        let times = [1, cores].map(|threads| seconds_to_win(*board, budget.threads(threads)));
        println!("| {name} | {:.2} s | {:.2} s |", times[0], times[1]);
        logs = [0, 1].map(|n| logs[n] + times[n].ln());
    }
    let [one, all] = logs.map(|sum| (sum / openings.len() as f64).exp());
    println!("| geometric mean | {one:.2} s | {all:.2} s |");
}

fn opening(side: usize, (down, right): (usize, usize)) -> (String, Board) {
    let (rules, centre) = (Rules::new(side, side, 5).unwrap(), (side - 1) / 2);
    let [x, o] = [(0, 0), (down, right)]
        .map(|(down, right)| rules.size().cell(centre + down, centre + right).unwrap());
    let board = Board::new(rules, Side::X).play(x).unwrap().play(o).unwrap();
    (format!("{side}x{side} {},{}", board.name_of(x), board.name_of(o)), board)
}

/// Infinite if the win is not proven within the budget.
fn seconds_to_win(board: Board, budget: Budget) -> f64 {
    let (solver, start) = (Solver::new().budget(budget), Instant::now());
    let Some(value) = solver.best(board).evaluation().value() else { return f64::INFINITY };
    assert_eq!(value, Value::Win, "{board:#}");
    start.elapsed().as_secs_f64()
}
