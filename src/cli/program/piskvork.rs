//! The manager's side of Piskvork's protocol, which gomoku engines speak. A cell is `x,y`, counted
//! from 0 at the top left.

use std::time::Duration;

use crate::{Board, Cell, PlayerError, Reply, Solver};

/// How long an engine is left alone before each question. Rapfi prints its move just before it stops
/// thinking, and drops any command that comes in between.
pub const PAUSE: Duration = Duration::from_millis(50);

/// Whether a line is an answer. Engines also print `OK`, `MESSAGE …`, `DEBUG …` and banners.
pub fn is_answer(line: &str) -> bool {
    coordinates(line).is_some() || line.starts_with("ERROR") || line.starts_with("UNKNOWN")
}

/// The engine's time for a move.
pub fn time(solver: &Solver) -> Duration {
    solver.budget.time.unwrap_or(Solver::DEFAULT_TIME)
}

/// The commands that ask for a move. `known` is the position after the engine's last one.
pub fn question(board: Board, known: Option<Board>, solver: &Solver) -> String {
    let (size, mover) = (board.rules().size(), board.turn());
    let (width, height) = (size.width(), size.height());
    let xy = |cell: Cell| format!("{},{}", cell.index() % width, cell.index() / width);
    let leads_here = |&cell: &Cell| known.is_some_and(|known| known.play(cell) == Ok(board));
    if let Some(cell) = board.marks(!mover).iter().find(leads_here) {
        return format!("TURN {}\n", xy(cell));
    }

    let mut commands = match width == height {
        true => format!("START {width}\n"),
        false => format!("RECTSTART {width},{height}\n"),
    };
    // Engines keep a time in 32 bits. Rule 0 is five or more in a row, and the match has no clock.
    let millis = time(solver).as_millis().min(i32::MAX as u128);
    commands += &format!("INFO rule 0\nINFO timeout_match 0\nINFO timeout_turn {millis}\n");
    commands.extend(solver.budget.nodes.map(|nodes| format!("INFO max_node {nodes}\n")));
    if board.ply() == 0 {
        return commands + "BEGIN\n";
    }
    // The stones come in turn, since some engines replay them. The engine's own are 1.
    let (mut side, mut left) = (board.starter(), board.marks(mover) | board.marks(!mover));
    commands += "BOARD\n";
    while let Some(cell) = (board.marks(side) & left).first() {
        commands += &format!("{},{}\n", xy(cell), if side == mover { 1 } else { 2 });
        (side, left) = (!side, left - cell.into());
    }
    commands + "DONE\n"
}

/// What an answer means.
pub fn reply(line: &str, board: Board) -> Result<Reply, PlayerError> {
    let refusal = || PlayerError::failed(format!("on {}, the engine says {line:?}", board.rules()));
    let (x, y) = coordinates(line).ok_or_else(refusal)?;
    let off_board = || Reply::Text(format!("column {x} of row {y}"));
    Ok(board.rules().size().cell(y, x).map_or_else(off_board, Reply::Move))
}

fn coordinates(line: &str) -> Option<(usize, usize)> {
    let (x, y) = line.split_once(',')?;
    x.trim().parse().ok().zip(y.trim().parse().ok())
}
