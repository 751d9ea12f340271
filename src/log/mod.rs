//! Games as they are written down.

mod sgf;

pub use sgf::{Forfeiture, Sgf};

/// Whether the text starts as a record does: an SGF game, or Piskvork's `.psq`.
pub fn is_record(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    text.starts_with("Piskvorky ")
        || text.strip_prefix('(').is_some_and(|tree| tree.trim_start().starts_with(';'))
}
