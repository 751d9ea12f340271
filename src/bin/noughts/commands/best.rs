//! `best`: one move for each position.

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
};

use clap::Args;
use noughts::{Agent, Board, Cell, CellStyle, Rules, Strategy};
use serde::Serialize;

use super::ask::{AskArgs, Asker};
use crate::{
    exit::{Exit, Failure},
    input::{Problem, Records},
    terminal::{self, Output},
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  noughts best XX./OO./...
  noughts best --moves 4,0,8 --cells name
  noughts best '[1,2,0,0,1,0,0,0,2]' --digits 0,1,2
  noughts best empty --size 6x5 -k 4
  noughts best X../.../... --player tricky
  noughts best --file positions.csv
  noughts best --file log.jsonl --columns position=obs")]
pub struct BestArgs {
    /// Give this player's move: tricky (perfect, and sets traps), perfect, hard, medium, easy, depth:N, random or blocker
    #[arg(long, value_name = "NAME", conflicts_with_all = ["depth", "require_proof"])]
    player: Option<Strategy>,
    /// Repeats the player's choices [default: random]
    #[arg(long, value_name = "N", requires = "player")]
    seed: Option<u64>,
    #[command(flatten)]
    ask: AskArgs,
}

pub fn run(args: &BestArgs) -> Result<Exit, Failure> {
    let asker = Asker::new(&args.ask)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut agent = args.player.map(|strategy| Agent::new(strategy, seed));
    let is_plain = asker.cells == CellStyle::Index
        && !args.ask.json
        && args.ask.depth.is_none()
        && agent.is_none();

    let mut noted = Rules::CLASSIC;
    let answer = |asker: &mut Asker, board: Board, line| {
        if board.rules() != noted && !args.ask.json {
            noted = board.rules();
            terminal::note_rules(noted);
        }
        match &mut agent {
            Some(agent) => players_move(agent, asker, board, line),
            None => best_move(asker, board, line),
        }
    };
    let mut answers = Vec::new();
    asker.run(answer, |records, out| {
        if is_plain { answer_plain_positions(records, &mut answers, out) } else { Ok(()) }
    })
}

fn best_move(asker: &mut Asker, board: Board, line: Option<usize>) -> io::Result<()> {
    let answer = asker.solver.best(board);
    asker.print(&answer, line, |asker| match asker.args.json {
        true => terminal::write_json(&mut asker.out, &answer),
        false => write_move(asker, board, answer.best_move()),
    })
}

fn players_move(
    agent: &mut Agent,
    asker: &mut Asker,
    board: Board,
    line: Option<usize>,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Choice {
        #[serde(flatten)]
        board: Board,
        best: Option<Cell>,
    }

    let choice = agent.choose_on(board, &asker.solver);
    asker.spinner.clear();
    match choice {
        Ok(best) if asker.args.json => {
            terminal::write_json(&mut asker.out, &Choice { board, best })
        }
        Ok(best) => write_move(asker, board, best),
        Err(error) => asker.refuse(&Problem::new(error), line),
    }?;
    // An answer that may have taken a search is not left waiting for the next.
    if board.rules() == Rules::CLASSIC { Ok(()) } else { asker.out.flush() }
}

fn write_move(asker: &mut Asker, board: Board, cell: Option<Cell>) -> io::Result<()> {
    match cell {
        Some(cell) => writeln!(asker.out, "{}", asker.cells.label(cell, board.rules().size())),
        None => asker.out.write_all(b"none\n"),
    }
}

/// The fast path's end: a run of plain 3x3 positions goes from the input's buffer through the table.
fn answer_plain_positions(
    records: &mut Records,
    answers: &mut Vec<u8>,
    out: &mut Output,
) -> io::Result<()> {
    answers.clear();
    records.take_plain_positions(|position| match position.best_move() {
        Some(cell) => answers.extend_from_slice(&[b'0' + cell.index() as u8, b'\n']),
        None => answers.extend_from_slice(b"none\n"),
    });
    out.write_all(answers)
}
