//! No text makes the parser panic, and whatever it reads comes back from its full form.

#![no_main]

use noughts::{CellStyle, Digits, Parser, Size, Strategy};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let sized = |width, height| Parser::new().size(Size::new(width, height).unwrap()).k(2);
    let with_digits = Parser::new().digits(Digits::new(0, 1, -1).unwrap());
    for parser in [Parser::new(), with_digits, sized(4, 3), sized(1, 3)] {
        match parser.parse(text) {
            Ok(board) => {
                let sized = Parser::new().size(board.rules().size());
                assert_eq!(sized.parse(&format!("{board:#}")), Ok(board));
            }
            Err(error) => {
                let message = error.to_string();
                assert!(message.len() < 400 && !message.contains(char::is_control));
            }
        }
    }
    // Quotes take a plain form past the fast path, which must not change what it means.
    if text.bytes().all(|byte| b"XOxo.-_bBe/ ".contains(&byte)) {
        assert_eq!(Parser::new().parse(text).ok(), Parser::new().parse(&format!("`{text}`")).ok());
    }
    let _ = (text.parse::<Size>(), text.parse::<Digits>(), text.parse::<Strategy>());
    let _ =
        CellStyle::Number.parse(text, noughts::Board::default()).map_err(|error| error.to_string());
});
