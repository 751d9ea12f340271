//! `best`: one move for each position.

use std::io::{self, Write};

use clap::Args;
use noughts::{Board, Position, Rules};

use super::ask::{self, AskArgs, Asker};
use crate::{
    exit::{Exit, Failure},
    terminal,
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  noughts best XX./OO./...
  noughts best --moves 4,0,8 --cells name
  noughts best '[1,2,0,0,1,0,0,0,2]' --digits 0,1,2
  noughts best empty --size 6x5 -k 4
  noughts best --file positions.csv")]
pub struct BestArgs {
    #[command(flatten)]
    ask: AskArgs,
}

pub fn run(args: &BestArgs) -> Result<Exit, Failure> {
    let mut noted = Rules::CLASSIC;
    ask::run(&args.ask, |asker, board, line| {
        if board.rules() != noted && !args.ask.json {
            noted = board.rules();
            terminal::note_rules(noted);
        }
        best(asker, board, line)
    })
}

#[inline(always)]
fn best(asker: &mut Asker, board: Board, line: Option<usize>) -> io::Result<()> {
    // Formatting would take longer than reading and answering the position.
    const INDICES: [&[u8; 2]; 9] =
        [b"0\n", b"1\n", b"2\n", b"3\n", b"4\n", b"5\n", b"6\n", b"7\n", b"8\n"];
    if asker.is_plain
        && let Some(cell) = Position::from_board(board).and_then(Position::best_move)
    {
        return asker.out.write_all(INDICES[cell.index()]);
    }
    best_of_any_kind(asker, board, line)
}

fn best_of_any_kind(asker: &mut Asker, board: Board, line: Option<usize>) -> io::Result<()> {
    let answer = asker.solver.best(board);
    asker.print(&answer, line, |asker| match answer.best_move() {
        _ if asker.args.json => terminal::write_json(&mut asker.out, &answer),
        None => asker.out.write_all(b"none\n"),
        Some(cell) => writeln!(asker.out, "{}", asker.cells.label(cell, board.rules().size())),
    })
}
