//! No bytes make the record reader panic or report its records out of order, and its fast path
//! changes no result.

#![no_main]

use std::{io::Cursor, path::Path};

use noughts::{
    Board, Digits, Parser, Position,
    records::{Kind, Records, Request, Role, Text},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let parser = Parser::new()
        .digits(Digits::new(0, 1, 2).ok().filter(|_| choice & 8 != 0))
        .size(Some(Position::SIZE).filter(|_| choice & 16 != 0));
    let (kind, columns, wanted) = match choice % 8 {
        0 => (Some(Kind::Table), "", Role::Position),
        1 => (Some(Kind::Grids), "", Role::Position),
        2 => (None, "position=1-9,turn=a", Role::Position),
        3 => (None, "position=2", Role::Position),
        4 => (None, "", Role::Move),
        5 => (None, "", Role::Moves),
        _ => (None, "", Role::Position),
    };
    let request = || Request { parser, kind, columns: columns.parse().unwrap_or_default(), wanted };
    assert_eq!(read(bytes, request(), true), read(bytes, request(), false));
});

fn read(bytes: &[u8], request: Request, is_fast: bool) -> Vec<(usize, Option<Board>)> {
    let text = Text::new(Cursor::new(bytes.to_vec()), Path::new("input"));
    let Ok(mut records) = Records::new(text, request) else { return Vec::new() };
    let place = records.find(Role::Moves).ok();
    let mut boards = Vec::new();
    while let Some(record) = records.next().unwrap() {
        let board = record.board();
        boards.push((record.line(), board.clone().ok()));
        let field = place.as_ref().and_then(|place| record.field(place).err());
        for problem in [board.err(), record.start().err(), field].iter().flatten() {
            assert!(!problem.describe(record.line()).contains(char::is_control));
        }
        if is_fast {
            let take = |position: Position, line| {
                boards.push((line, Some(position.into())));
                Ok(())
            };
            records.take_plain_positions(take).unwrap();
        }
    }
    assert!(boards.is_sorted_by_key(|&(line, _)| line));
    boards
}
