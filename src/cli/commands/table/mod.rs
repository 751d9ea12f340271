//! `table`: the positions of a game, or its counts.

mod args;
mod c_header;
mod rows;

use std::io::{self, Write};

use indicatif::HumanCount;

use crate::{
    Counts, Stats, Table,
    cli::{
        exit::{Exit, Failure},
        terminal::{self, Output},
    },
};
pub use args::TableArgs;
use args::{Format, Part};

pub fn run(args: &TableArgs) -> Result<Exit, Failure> {
    if !args.stats && args.format != Format::C {
        return rows::write(args);
    } else if args.part != Part::default() {
        let cause = "--format c holds every position, so it takes no flag that chooses among them";
        return Err(Failure::usage(cause));
    }
    let start = args.rules.start(args.games.cells)?;
    let table = Table::solve(start.rules()).map_err(Failure::usage)?;
    match (args.stats, args.json) {
        (true, true) => terminal::write_json(&table.stats(start.turn()))?,
        (true, false) => write_stats(&table.stats(start.turn()))?,
        (false, _) => c_header::write(&table)?,
    }
    Ok(Exit::Answered)
}

fn write_stats(stats: &Stats) -> io::Result<()> {
    let (rules, first, outcome) = (stats.start.rules(), stats.start.turn(), stats.outcome);
    writeln!(Output, "{rules}. {first} starts, and perfect play gives {first} a {outcome}.\n")?;
    writeln!(Output, "Positions, by their value for the side to move:")?;
    writeln!(Output, "{:>5}{:>12}{:>12}{:>12}{:>12}", "ply", "positions", "win", "draw", "loss")?;
    let by_ply = stats.by_ply.iter().enumerate().map(|(ply, counts)| (ply.to_string(), counts));
    for (label, counts) in by_ply.chain([("all".into(), &stats.total)]) {
        let &Counts { positions, win, draw, loss, .. } = counts;
        let column = |count| format!("{:>12}", HumanCount(count).to_string());
        writeln!(Output, "{label:>5}{}", [positions, win, draw, loss].map(column).concat())?;
    }
    let draws = stats.games - stats.x_wins - stats.o_wins;
    let [games, x_wins, o_wins, draws, perfect] =
        [stats.games, stats.x_wins, stats.o_wins, draws, stats.perfect_games].map(HumanCount);
    writeln!(Output, "\nGames: {games}. X wins {x_wins}, O wins {o_wins}, and {draws} are drawn.")?;
    writeln!(Output, "Perfect games, in which no move changes the value: {perfect}.")
}
