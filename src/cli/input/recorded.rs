//! One record per game, in a file of SGF or `.psq`.

use super::{Record, Text, shapes::is_gap, text::WINDOW};
use crate::log;

#[derive(Default)]
pub struct Recorded {
    /// The last game was over the limit, and its rest is still to be skipped.
    is_within_long_game: bool,
}

impl Recorded {
    /// Consumes a game or a gap, and says whether it is a record.
    pub fn read(&mut self, text: &mut Text, record: &mut Record) -> bool {
        let (rest, blanks) = (text.rest(), [' ', '\t', '\u{feff}']);
        text.consume(rest.len() - rest.trim_start_matches(blanks).len());
        if !text.rest().starts_with('(') && text.peek(0).is_some_and(|line| is_gap(line.text)) {
            text.skip_line();
            return false;
        }
        let mut length = log::record_length(text.rest());
        while length.is_none() && text.rest().len() <= WINDOW && text.read_more() {
            length = log::record_length(text.rest());
        }
        text.rest()[..length.unwrap_or(text.rest().len())].clone_into(&mut record.text);
        text.consume(record.text.len());

        let is_rest = self.is_within_long_game && !log::is_record(&record.text);
        self.is_within_long_game = length.is_none();
        !is_rest
    }
}
