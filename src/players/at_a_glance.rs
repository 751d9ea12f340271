//! The choices that need no search, and so no allocator.

use crate::rules::{Board, Cell, CellSet, Outcome, Position, Value};

/// The score of a certain win. The opponent has at most 8 replies, and fewer at each turn, so with
/// 8! every average is a whole number and equal odds compare equal.
const CERTAIN: i32 = 40_320;

/// The moves with the best expected result against a random player. The board has at most 9 cells.
pub fn best_odds(board: Board, outcome_of: &impl Fn(Board) -> Outcome) -> CellSet {
    let moves = sound_moves(board, outcome_of).iter();
    CellSet::best_of(moves.map(|cell| (cell, score_of_move(board, cell, outcome_of))))
}

/// The mover's expected result after `cell`, from `-CERTAIN` to `CERTAIN`.
fn score_of_move(board: Board, cell: Cell, outcome_of: &impl Fn(Board) -> Outcome) -> i32 {
    let next = board.after(cell);
    let value = -outcome_of(next).value();
    if value == Value::Win || next.is_over() {
        return value as i32 * CERTAIN;
    }
    let score_of_reply = |reply: Cell| {
        let board = next.after(reply);
        let moves = sound_moves(board, outcome_of).iter();
        let best = moves.map(|cell| score_of_move(board, cell, outcome_of)).max();
        best.unwrap_or_else(|| outcome_of(board).value() as i32 * CERTAIN)
    };
    let replies = next.legal_moves();
    replies.iter().map(score_of_reply).sum::<i32>() / replies.len() as i32
}

/// The fastest wins, or else the draws, or else the defences.
fn sound_moves(board: Board, outcome_of: &impl Fn(Board) -> Outcome) -> CellSet {
    if outcome_of(board).value() == Value::Loss {
        return defences(board);
    }
    best_in_sight(board.legal_moves(), None, |cell| {
        Some(outcome_of(board.after(cell)).before_move())
    })
}

/// The moves to choose from when all of them lose. A trap that left a threat unblocked would look
/// like giving up.
pub fn defences(board: Board) -> CellSet {
    let blocks = board.threats(!board.turn());
    if blocks.is_empty() || board.rules().is_misere() { board.legal_moves() } else { blocks }
}

/// The moves that look best when wins and losses over `sight` plies away look like draws.
pub fn best_in_sight(
    legal: CellSet,
    sight: Option<u32>,
    outcome_of: impl Fn(Cell) -> Option<Outcome>,
) -> CellSet {
    let is_seen = |outcome: &Outcome| sight.is_none() || outcome.plies() <= sight;
    let seen = |cell| outcome_of(cell).filter(is_seen).unwrap_or(Outcome::DRAW);
    CellSet::best_of(legal.iter().map(|cell| (cell, seen(cell))))
}

/// The move of the classic, purely defensive player of 3x3.
pub fn blocker(position: Position) -> Option<Cell> {
    let (opponent, empty) = (position.marks(!position.turn()), position.legal_moves());
    // One octal digit to a row, the bottom row first.
    let (centre, rows, columns) = (0o020, [0o007, 0o070, 0o700], [0o111, 0o222, 0o444]);
    let (rows, columns) = (rows.map(CellSet::from_bits), columns.map(CellSet::from_bits));
    let threatened = rows.into_iter().chain(columns).filter(|&line| (line & opponent).len() == 2);
    let mut urgent = [CellSet::from_bits(centre)].into_iter().chain(threatened);
    let last = columns.into_iter().flat_map(|column| column & empty).last();
    urgent.find_map(|cells| (cells & empty).first()).or(last)
}
