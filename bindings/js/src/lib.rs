//! The WebAssembly half of the npm package. `index.js` turns its text into JavaScript values.

use std::sync::LazyLock;

use noughts::{
    Agent, Board, Cell, CellStyle, Options, ParseError, ReplyReader, Solver, log::LogReader,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// Every call uses a clone of this, so a table is solved once.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

/// `pairs` is a JSON list of each option's name and text.
fn options_in(pairs: &str) -> Result<Options, JsError> {
    let mut options = Options::default();
    for (name, value) in serde_json::from_str::<Vec<(String, String)>>(pairs)? {
        options.set(&name, &value)?;
    }
    Ok(options)
}

fn read(position: &str, pairs: &str) -> Result<(Board, Solver), JsError> {
    let options = options_in(pairs)?;
    Ok((options.parser().parse(position).map_err(worded)?, options.solver(&SOLVER)))
}

/// The error in JavaScript's terms, where an option is no flag.
fn worded(error: ParseError) -> JsError {
    JsError::new(&error.worded(|option| format!("the option `{option}`")).to_string())
}

/// All that JavaScript's `Board` holds, as JSON.
#[wasm_bindgen]
pub fn board(position: &str, options: &str) -> Result<String, JsError> {
    let (board, _) = read(position, options)?;
    let facts = json!({
        "board": board,
        "fullForm": format!("{board:#}"),
        "legalMoves": board.legal_moves(),
        "winner": board.winner(),
    });
    Ok(facts.to_string())
}

/// The position after a move, as JSON.
#[wasm_bindgen]
pub fn play(position: &str, cell: &str) -> Result<String, JsError> {
    let board: Board = position.parse()?;
    let cell = CellStyle::Index.parse(cell, board)?;
    Ok(serde_json::to_string(&board.play(cell)?)?)
}

/// The best move's index.
#[wasm_bindgen(js_name = bestMove)]
pub fn best_move(position: &str, options: &str) -> Result<Option<usize>, JsError> {
    let (board, solver) = read(position, options)?;
    Ok(solver.best(board).best_move().map(Cell::index))
}

/// The analysis as JSON.
#[wasm_bindgen]
pub fn analyze(position: &str, options: &str) -> Result<String, JsError> {
    let (board, solver) = read(position, options)?;
    Ok(serde_json::to_string(&solver.analyze(board))?)
}

/// The explanation as JSON.
#[wasm_bindgen]
pub fn explain(position: &str, options: &str) -> Result<String, JsError> {
    let (board, solver) = read(position, options)?;
    Ok(serde_json::to_string(&solver.explain(board))?)
}

/// The hint as JSON.
#[wasm_bindgen]
pub fn hint(position: &str, options: &str) -> Result<String, JsError> {
    let (board, solver) = read(position, options)?;
    Ok(serde_json::to_string(&solver.hint(board))?)
}

/// The review as JSON.
#[wasm_bindgen]
pub fn review(position: &str, moves: &str, cells: &str, options: &str) -> Result<String, JsError> {
    let (start, solver) = read(position, options)?;
    let style = cells.parse()?;
    let reader = ReplyReader::new(style);
    let review = if let Some(replies) = replies_in(moves, style) {
        solver.review_replies(start, &replies, |reply, board| reader.read(reply, board))
    } else if position == "empty" {
        // The game may have a board of its own, as a record does.
        let game = LogReader::new(options_in(options)?.parser(), reader).read(moves);
        solver.review_log(&game.map_err(worded)?)
    } else {
        solver.review_written(start, moves, style).map_err(worded)?
    };
    Ok(serde_json::to_string(&review)?)
}

/// The items of an array of moves. Each is a player's answer, so a bad one is a finding and no error.
fn replies_in(moves: &str, style: CellStyle) -> Option<Vec<String>> {
    let reply = |item| match item {
        Value::String(text) => Some(text),
        Value::Object(_) => None,
        Value::Array(_) if !style.is_row_and_column() => None,
        other => Some(other.to_string()),
    };
    serde_json::from_str::<Vec<Value>>(moves).ok()?.into_iter().map(reply).collect()
}

/// A built-in player.
#[wasm_bindgen]
pub struct Player(Agent);

#[wasm_bindgen]
impl Player {
    /// The player with this name.
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, seed: u64) -> Result<Self, JsError> {
        Ok(Self(Agent::new(name.parse()?, seed)))
    }

    /// Its move's index.
    pub fn choose(&mut self, position: &str, options: &str) -> Result<Option<usize>, JsError> {
        let (board, solver) = read(position, options)?;
        Ok(self.0.choose_on(board, &solver)?.map(Cell::index))
    }
}
