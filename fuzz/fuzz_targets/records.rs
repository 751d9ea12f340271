//! No text makes the reader of games panic or print a control character, and a game that it reads
//! is written as SGF that reads back the same.

#![no_main]

use noughts::{
    CellStyle, Parser, ReplyReader,
    log::{self, LogReader, PlayedGame},
};

libfuzzer_sys::fuzz_target!(|input: (bool, &str)| {
    let style = if input.0 { CellStyle::RowCol } else { CellStyle::Index };
    let reader = LogReader::new(Parser::new(), ReplyReader::new(style));
    for text in log::records(input.1) {
        let game = match reader.read(text) {
            Ok(game) => game,
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                continue;
            }
        };
        let cells = Vec::from_iter(game.moves.iter().filter_map(|logged| logged.cell.ok()));
        let played = PlayedGame::new(game.start, cells, [text, ""].map(String::from));
        let again = reader.read(&played.sgf());
        assert!(again.unwrap().boards().eq(game.boards()));
    }
});
