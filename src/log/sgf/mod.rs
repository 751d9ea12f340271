//! The Smart Game Format, version 4, for gomoku. Black is X.

mod read;
mod syntax;
mod write;

pub use read::read;
pub use syntax::{first_node, starts_game, tree_length};

/// c-gomoku-cli's comment on a move that no player chose.
const OPENING_MOVE: &str = "opening move";
