//! `check`: whether a proof file holds.

use std::{fs::File, path::PathBuf};

use clap::Args;

use crate::{
    Board, CellStyle, Rows, Value,
    cli::{
        draw,
        exit::{Exit, Failure},
        terminal,
    },
    proof::Proof,
};

#[derive(Args)]
#[command(after_help = "\
The status is 0 if the proof holds, and otherwise 1.

Example:
  noughts check 7x7.proof")]
pub struct CheckArgs {
    /// A file that `noughts prove` wrote
    file: PathBuf,
    /// Refuse a proof that needs more memory than this
    #[arg(long, value_name = "MIB", default_value_t = Proof::DEFAULT_MEMORY >> 20)]
    memory: usize,
    /// Which way row numbers run, where the text names cells
    #[arg(long, value_name = "down|up", default_value = "down")]
    rows: Rows,
    /// Print what is proven as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(CheckArgs { file: path, memory, rows, json }: &CheckArgs) -> Result<Exit, Failure> {
    let file = File::open(path).map_err(|error| Failure::file("open", path, error))?;
    let progress = terminal::progress_bar(file.metadata().map_or(0, |metadata| metadata.len()));
    let proof = Proof::check(progress.wrap_read(file), memory.saturating_mul(1 << 20));
    drop(progress);
    let proof = proof.map_err(|error| Failure::file("accept", path, error))?;

    if *json {
        terminal::write_json(&proof)?;
    } else {
        let board = proof.board().with_rows(*rows);
        let (statement, claims) = (statement(board, proof.value()), proof.claims());
        let moves = draw::moves(proof.line(), CellStyle::Name, board);
        let game = draw::paragraph("One game by it: ", &moves, draw::PLAIN);
        let text = format!("The proof holds: {statement}\nClaims: {claims}\n");
        terminal::write_styled(&if board.is_over() { text } else { text + &game })?;
    }
    Ok(Exit::Answered)
}

/// What a proof shows, as the end of a sentence.
pub fn statement(board: Board, value: Value) -> String {
    let (rules, turn) = (board.rules(), board.turn());
    let result = match value {
        Value::Win => format!("a win for {turn}"),
        Value::Draw => "a draw".to_owned(),
        Value::Loss => format!("a win for {}", !turn),
    };
    if board.ply() == 0 {
        return format!("{rules}, with {turn} first, is {result}.");
    }
    let grid = draw::bare_board(board);
    format!("in {rules}, this position ({}) is {result}.\n\n{grid}", draw::status(board))
}
