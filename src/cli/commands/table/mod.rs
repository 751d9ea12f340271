//! `table`: the positions of a game, or its counts.

mod args;
mod c_header;
pub mod rows;
mod stats;

use std::io::Write;

use crate::Solver;

use crate::cli::{
    exit::{Exit, Failure},
    terminal,
};
use args::Format;
pub use args::TableArgs;

pub fn run(args: &TableArgs) -> Result<Exit, Failure> {
    let start = args.rules.start(args.cells)?;
    let table = || Solver::new().table(start.rules()).map_err(Failure::usage);
    let mut out = terminal::output();
    match (args.stats, args.format) {
        (true, _) if args.json => terminal::write_json(&mut out, &table()?.stats(start.turn()))?,
        (true, _) => stats::write(&mut out, &table()?.stats(start.turn()))?,
        (false, Format::C) if args.is_part() => {
            return Err(Failure::usage(
                "--format c holds every position, so it takes no flag that chooses among them",
            ));
        }
        (false, Format::C) => c_header::write(&mut out, &*table()?)?,
        (false, _) => rows::write(&mut out, start, args)?,
    }
    out.flush()?;
    Ok(Exit::Answered)
}
