//! `table`: every position of a game, or its counts.

mod args;
mod c_header;

use std::io::{self, IsTerminal, Write};

use indicatif::{HumanCount, ProgressBar};
use noughts::{Answer, CellSet, CellStyle, Counts, Solver, Stats};
use serde::Serialize;

use crate::{
    exit::{Exit, Failure},
    terminal::{self, Output},
};
use args::Format;
pub use args::TableArgs;

/// A smaller export is over before a bar could be read.
const CELLS_FOR_PROGRESS: usize = 13;
const ROWS_PER_UPDATE: usize = 4096;

pub fn run(args: &TableArgs) -> Result<Exit, Failure> {
    let start = args.rules.start(args.cells)?;
    let solver = Solver::new();
    let table = solver.table(start.rules()).map_err(Failure::usage)?;
    let mut out = terminal::output();
    match (args.stats, args.format) {
        (true, _) if args.json => terminal::write_json(&mut out, &table.stats(start.turn()))?,
        (true, _) => write_stats(&mut out, &table.stats(start.turn()))?,
        (false, Format::C) => c_header::write(&mut out, &table)?,
        (false, format) => {
            let is_csv = format == Format::Csv && !args.json;
            if is_csv {
                terminal::note_rules(start.rules());
                writeln!(out, "position,value,plies,best,best_moves")?;
            }
            let is_long = start.rules().size().area() >= CELLS_FOR_PROGRESS;
            let progress =
                match is_long && io::stderr().is_terminal() && !io::stdout().is_terminal() {
                    true => terminal::progress_bar(table.positions(start.turn()).count() as u64),
                    false => ProgressBar::hidden(),
                };
            for (done, board) in table.positions(start.turn()).enumerate() {
                let row = Row {
                    answer: solver.best(board),
                    best_moves: table.best_moves(board).unwrap_or_default(),
                };
                if is_csv {
                    row.write_csv(&mut out, args.cells)
                } else {
                    terminal::write_json(&mut out, &row)
                }?;
                if done % ROWS_PER_UPDATE == 0 {
                    progress.set_position(done as u64);
                }
            }
        }
    }
    out.flush()?;
    Ok(Exit::Answered)
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    answer: Answer,
    best_moves: CellSet,
}

impl Row {
    /// No field can hold a comma or a quote, so none needs quoting.
    fn write_csv(&self, out: &mut Output, cells: CellStyle) -> io::Result<()> {
        let (board, evaluation) = (self.answer.board(), self.answer.evaluation());
        write!(out, "{board},")?;
        evaluation.value().map_or(Ok(()), |value| write!(out, "{value},"))?;
        evaluation.plies().map_or(Ok(()), |plies| write!(out, "{plies}"))?;
        let mut labels = self.best_moves.iter().map(|cell| cells.label(cell, board.rules().size()));
        match labels.next() {
            Some(best) => write!(out, ",{best},{best}")?,
            None => out.write_all(b",,")?,
        }
        labels.try_for_each(|label| write!(out, " {label}"))?;
        out.write_all(b"\n")
    }
}

fn write_stats(out: &mut Output, stats: &Stats) -> io::Result<()> {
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
