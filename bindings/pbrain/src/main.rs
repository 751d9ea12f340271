//! A gomoku engine that speaks the Piskvork protocol on standard input and output.

mod brain;
mod game;
mod input;
mod limits;

use std::io::{self, Write};

use brain::Brain;

fn main() {
    let mut brain = Brain::default();
    for answer in input::lines().filter_map(|line| brain.answer(&line)) {
        if writeln!(io::stdout(), "{answer}").is_err() {
            break;
        }
    }
}
