//! `best`: one move for each position.

use std::{
    array,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
};

use clap::Args;

use super::ask::{AskArgs, Asker};
use crate::{
    Agent, Answer, Board, Cell, CellStyle, Player, Position, Rules, Solver,
    cli::{
        exit::{Exit, Failure},
        input::{Problem, Records},
        player_name::PlayerName,
        terminal::{self, Output},
    },
    json::{self, Object, entries},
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
    /// Give this player's move: tricky (perfect, and sets traps), perfect, hard, medium, easy, depth:N, random, blocker or proof:FILE
    #[arg(long, value_name = "NAME", conflicts_with = "depth")]
    player: Option<PlayerName>,
    /// Repeats the player's choices [default: random]
    #[arg(long, value_name = "N", requires = "player")]
    seed: Option<u64>,
    #[command(flatten)]
    ask: AskArgs,
}

pub fn run(args: &BestArgs) -> Result<Exit, Failure> {
    let mut asker = Asker::new(&args.ask)?;
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut agent =
        args.player.as_ref().map(|name| name.agent(seed, &mut asker.solver)).transpose()?;
    if args.ask.require_proof && agent.as_ref().is_some_and(|it| it.moves_outside_proof().is_none())
    {
        return Err(Failure::usage("--require-proof works with no --player but proof:FILE"));
    }
    let is_plain = !args.ask.json && args.ask.depth.is_none() && agent.is_none();
    let mut plain =
        PlainAnswers::new(asker.cells, args.ask.source.rules.parser().board(Position::EMPTY));

    let mut noted = Rules::CLASSIC;
    // A player keeps its random choices in order, so its moves are made as they are shown.
    let work = |solver: &Solver, board| (board, args.player.is_none().then(|| solver.best(board)));
    let mut show = |asker: &mut Asker, (board, answer): (Board, Option<Answer>), line| {
        if board.rules() != noted && !args.ask.json {
            noted = board.rules();
            terminal::note_rules(noted);
        }
        match &mut agent {
            Some(agent) => players_move(agent, asker, board, line),
            None => best_move(asker, answer.expect("with no player it is worked out"), line),
        }
    };
    while asker.answer_next(&work, &mut show)? {
        if is_plain && let Some(records) = &mut asker.questions.records {
            plain.write(records)?;
        }
    }
    asker.finish()
}

fn best_move(asker: &mut Asker, answer: Answer, line: Option<usize>) -> io::Result<()> {
    let (json, cells) = (asker.args.json, asker.cells);
    asker.print(&answer, line, || match json {
        true => terminal::write_json(&answer),
        false => write_move(cells, answer.board(), answer.best_move()),
    })
}

fn players_move(
    agent: &mut Agent,
    asker: &mut Asker,
    board: Board,
    line: Option<usize>,
) -> io::Result<()> {
    let silences = agent.moves_outside_proof();
    let choice = agent.choose_on(board, &asker.solver);
    let outside_proof = silences.map(|_| agent.moves_outside_proof() > silences);
    asker.spinner.clear();
    if outside_proof == Some(true) && asker.args.json {
        asker.unproven = true;
    } else if outside_proof == Some(true) {
        asker.note_unproven("this move is outside the proof, and was searched for", line);
    }
    match choice {
        Ok(best) if asker.args.json => {
            let outside = outside_proof.map(|is_outside| entries!("outside_proof" => is_outside));
            let choice = Object(entries!(..json::board::board(&board), "best" => best, ..outside));
            terminal::write_json(&choice)
        }
        Ok(best) => write_move(asker.cells, board, best),
        Err(error) => asker.refuse(&Problem::new(error), line),
    }?;
    // An answer that may have taken a search is not left waiting for the next.
    if board.rules() == Rules::CLASSIC { Ok(()) } else { Output.flush() }
}

fn write_move(cells: CellStyle, board: Board, cell: Option<Cell>) -> io::Result<()> {
    match cell {
        Some(cell) => writeln!(Output, "{}", cells.label(cell, board)),
        None => Output.write_all(b"none\n"),
    }
}

/// The fast path's end: answers runs of plain 3x3 positions with ready-made lines.
struct PlainAnswers {
    /// For no move, and then for each cell. Each is padded, so that it is copied as one word.
    lines: [([u8; 8], u8); 10],
    buffer: Vec<u8>,
}

impl PlainAnswers {
    fn new(cells: CellStyle, board: Board) -> Self {
        let lines = array::from_fn(|number| {
            let line = match number.checked_sub(1).and_then(Cell::new) {
                Some(cell) => format!("{}\n", cells.label(cell, board)),
                None => "none\n".to_owned(),
            };
            let bytes = array::from_fn(|at| line.as_bytes().get(at).copied().unwrap_or(0));
            (bytes, line.len() as u8)
        });
        Self { lines, buffer: Vec::new() }
    }

    // Inlined into its large caller, the loop runs short of registers.
    #[inline(never)]
    fn write(&mut self, records: &mut Records) -> io::Result<()> {
        let Self { lines, buffer } = self;
        buffer.clear();
        records.take_plain(|position, _| {
            let (bytes, length) = lines[position.best_move().map_or(0, |cell| cell.index() + 1)];
            let end = buffer.len() + usize::from(length);
            buffer.extend_from_slice(&bytes);
            buffer.truncate(end);
            true
        });
        Output.write_all(buffer)
    }
}
