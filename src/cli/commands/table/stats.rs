//! A game's counts, for a person to read.

use std::io::{self, Write};

use crate::{Counts, Stats};
use indicatif::HumanCount;

use crate::cli::terminal::Output;

pub fn write(out: &mut Output, stats: &Stats) -> io::Result<()> {
    let first = stats.start.turn();
    writeln!(
        out,
        "{}. {first} starts, and perfect play gives {first} a {}.\n",
        stats.start.rules(),
        stats.outcome
    )?;
    writeln!(out, "Positions, by their value for the side to move:")?;
    writeln!(out, "{:>5}{:>12}{:>12}{:>12}{:>12}", "ply", "positions", "win", "draw", "loss")?;
    let by_ply = stats.by_ply.iter().enumerate().map(|(ply, counts)| (ply.to_string(), counts));
    for (label, &Counts { positions, win, draw, loss, .. }) in
        by_ply.chain([("all".into(), &stats.total)])
    {
        let columns = [positions, win, draw, loss]
            .map(|count| format!("{:>12}", HumanCount(count).to_string()));
        writeln!(out, "{label:>5}{}", columns.concat())?;
    }
    let draws = stats.games - stats.x_wins - stats.o_wins;
    let [games, x_wins, o_wins, draws, perfect] =
        [stats.games, stats.x_wins, stats.o_wins, draws, stats.perfect_games].map(HumanCount);
    writeln!(out, "\nGames: {games}. X wins {x_wins}, O wins {o_wins}, and {draws} are drawn.")?;
    writeln!(out, "Perfect games, in which no move changes the value: {perfect}.")
}
