//! noughts for C. The documentation of the exported items becomes the header's.

#![allow(unsafe_code, reason = "C hands over raw pointers")]

mod boundary;
mod engine;

use std::ffi::{c_char, c_int};

use noughts::{Agent, Position, Side};

use boundary::{code_of, guard, text};

/// The best move on 3x3: a cell from 0 to 8, `NOUGHTS_GAME_OVER` or `NOUGHTS_BAD_INPUT`.
/// Bit i of a mask is cell i, row by row from the top left. Needs no set-up.
/// In an error message, X is the mover.
#[unsafe(no_mangle)]
pub extern "C" fn noughts_best_move(mover: u16, opponent: u16) -> c_int {
    guard(|| Ok(code_of(Position::from_bits(mover, opponent, Side::X)?.best_move())))
}

/// Like `noughts_best_move`, for a 3x3 position in any written form, such as "XX./OO./...".
///
/// # Safety
/// `position` is NULL or a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noughts_best_move_text(position: *const c_char) -> c_int {
    // SAFETY: the caller's promise.
    guard(|| Ok(code_of(unsafe { text(position) }?.parse::<Position>()?.best_move())))
}

/// Like `noughts_best_move`, for a player that is named "perfect", "hard", "medium", "easy",
/// "tricky", "depth:N", "random" or "blocker". Give each move its own `seed`.
///
/// # Safety
/// `player` is NULL or a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn noughts_player_move(
    mover: u16,
    opponent: u16,
    player: *const c_char,
    seed: u64,
) -> c_int {
    guard(|| {
        // SAFETY: the caller's promise.
        let mut agent = Agent::new(unsafe { text(player) }?.parse()?, seed);
        Ok(code_of(agent.choose(Position::from_bits(mover, opponent, Side::X)?)))
    })
}
