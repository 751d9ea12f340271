//! The Smart Game Format, version 4, for gomoku. Black is X.

mod write;

pub use write::{Forfeiture, Sgf};

/// c-gomoku-cli's comment on a move that no player chose.
const OPENING_MOVE: &str = "opening move";
