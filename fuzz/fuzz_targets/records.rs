//! No bytes make the record reader panic, or report its records out of order.

#![no_main]

use std::{io::Cursor, path::Path};

use noughts::records::{Columns, Kind, Records, Request, Role, Text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (kind, columns, wanted) in [
        (None, "", Role::Position),
        (Some(Kind::Table), "", Role::Position),
        (Some(Kind::Grids), "", Role::Position),
        (None, "position=1-9,turn=a", Role::Position),
        (None, "", Role::Move),
        (None, "", Role::Moves),
    ] {
        let columns: Columns = columns.parse().unwrap_or_default();
        let text = Text::new(Cursor::new(bytes.to_vec()), Path::new("input")).ok().unwrap();
        let request = Request { parser: noughts::Parser::new(), kind, columns, wanted };
        let Ok(mut records) = Records::new(text, request) else { continue };
        let place = records.find(Role::Moves).ok();
        let mut last_line = 1;
        while let Some(record) = records.next().ok().unwrap() {
            assert!(record.line() >= last_line);
            last_line = record.line();
            let field = place.as_ref().and_then(|place| record.field(place).err());
            for problem in [record.board().err(), record.start().err(), field].iter().flatten() {
                assert!(!problem.describe(last_line).contains(char::is_control));
            }
            records.take_plain_positions(|_, _| Ok(())).unwrap();
        }
    }
});
