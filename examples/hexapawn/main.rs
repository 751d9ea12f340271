//! Hexapawn against the N-ply search, which knows nothing of the game but the `Game` trait.
//!
//! ```sh
//! cargo run --release --example hexapawn -- --side 4 --as black --plies 6
//! ```

mod game;

use std::{
    io::{self, Write},
    time::Duration,
};

use clap::{Parser, value_parser};
use noughts::{
    Budget,
    search::{self, Game},
};

use game::{Advancement, Colour, Hexapawn, Move};

/// Play hexapawn: reach the far rank, or leave the other side with no move.
#[derive(Parser)]
struct Args {
    /// Squares along a side, up to one for each letter
    #[arg(long, default_value = "3", value_parser = value_parser!(u8).range(3..=26))]
    side: u8,
    /// Your colour; white moves first
    #[arg(long = "as", default_value = "white", value_parser = ["white", "black"])]
    colour: String,
    /// How many plies the computer looks ahead, for ten seconds at most
    #[arg(long, default_value = "6", value_parser = value_parser!(u32).range(1..))]
    plies: u32,
}

fn main() -> io::Result<()> {
    let args = Args::parse();
    let you = if args.colour == "white" { Colour::White } else { Colour::Black };
    let budget = Budget::new().depth(args.plies).time(Duration::from_secs(10));
    let mut game = Hexapawn::new(args.side.into());
    let mut out = io::stdout();

    while game.result().is_none() {
        let chosen = if game.turn == you {
            ask(&game)?
        } else {
            let found = search::best_move(&game, &Advancement, budget);
            found
                .best
                .iter()
                .try_for_each(|mv| writeln!(out, "I play {mv} ({}).", found.evaluation))?;
            found.best
        };
        let Some(mv) = chosen else { return Ok(()) };
        game = game.apply(mv);
    }
    // In hexapawn, the side that is left to move has lost.
    writeln!(out, "\n{game}\n{}", if game.turn == you { "You lose." } else { "You win." })
}

/// The person's move, or `None` if they leave.
fn ask(game: &Hexapawn) -> io::Result<Option<Move>> {
    let (mut out, moves) = (io::stdout(), game.legal_moves());
    let names: Vec<String> = moves.iter().map(Move::to_string).collect();
    writeln!(out, "\n{game}")?;
    loop {
        write!(out, "Your move ({} or quit): ", names.join(", "))?;
        out.flush()?;
        let mut line = String::new();
        if io::stdin().read_line(&mut line)? == 0 || line.trim() == "quit" {
            return Ok(None);
        }
        match names.iter().position(|name| name.eq_ignore_ascii_case(line.trim())) {
            Some(at) => return Ok(Some(moves[at])),
            None => writeln!(out, "That is not one of your moves.")?,
        }
    }
}
