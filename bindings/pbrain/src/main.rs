//! A gomoku engine that speaks the Piskvork protocol on standard input and output.

mod brain;
mod game;
mod limits;

use std::{
    io::{self, BufRead, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use noughts::Solver;

use brain::Brain;

fn main() {
    let has_ended = Arc::new(AtomicBool::new(false));
    let mut brain = Brain::new(Solver::new().stop_on(has_ended.clone()));

    // Lines are read on a thread of their own, so that END can cut a search short.
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line).trim().to_ascii_uppercase();
            if line == "END" || sender.send(line).is_err() {
                has_ended.store(true, Ordering::Relaxed);
                break;
            }
        }
    });

    for answer in lines.iter().filter_map(|line| brain.answer(&line)) {
        if writeln!(io::stdout(), "{answer}").is_err() {
            break;
        }
    }
}
