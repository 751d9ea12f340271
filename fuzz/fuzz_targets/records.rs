//! No bytes make the binary's record reader panic, or report its records out of order.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the binary uses the rest")]

#[path = "../../src/bin/noughts/exit.rs"]
mod exit;
#[path = "../../src/bin/noughts/input/mod.rs"]
mod input;

use std::{io, path::Path};

use input::{Kind, Lines, Records};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for kind in [None, Some(Kind::Table), Some(Kind::Grids)] {
        let lines = Lines::new(io::Cursor::new(bytes.to_vec()), Path::new("input"));
        let mut records = Records::new(lines, noughts::Parser::new(), kind);
        let mut last_line = 0;
        while let Some(record) = records.next(&mut io::sink()).ok().unwrap() {
            assert!(records.line() > last_line);
            last_line = records.line();
            assert!(
                !record
                    .is_err_and(|problem| problem.describe(last_line).contains(char::is_control))
            );
        }
    }
});
