//! One record per line, or per game of SGF or `.psq`.

use super::{
    Problem, Record, Request, Text,
    shapes::{is_empty_row, is_gap},
};
use crate::{Board, log::record::record_length, notation::Key};

/// Consumes a line, and says whether it is a record. If the lines `are_rows` of a table too, a row of
/// empty fields is no board.
pub fn read(are_rows: bool, text: &mut Text, record: &mut Record) -> bool {
    text.take_line(&mut record.text);
    let (line, parser) = (&record.text, &record.request.reader.parser);
    record.fault = only_spaces(line, &record.request);
    let is_skipped = match are_rows {
        true => is_gap(line) || is_empty_row(line),
        // Eight tabs are the empty board.
        false => is_gap(line) && !(line.starts_with('\t') && parser.parse(line).is_ok()),
    };
    !is_skipped || record.fault.is_some()
}

/// Consumes a recorded game or a gap, and says whether it is a record.
pub fn read_recorded(text: &mut Text, record: &mut Record) -> bool {
    // Many games may share one line, whose end is not sought.
    if !text.rest().starts_with('(') && text.peek(0).is_some_and(|line| is_gap(line.text)) {
        text.take_line(&mut record.text);
        return false;
    }
    record.text += text.scan(0, record_length).0;
    text.consume(record.text.len());
    true
}

/// A line of spaces that could be a board is neither read nor skipped.
pub fn only_spaces(line: &str, request: &Request) -> Option<Problem> {
    let cause = "a line of spaces could be the empty board or a gap; write `empty`, or remove it";
    let is_spaces = !line.is_empty() && line.bytes().all(|byte| byte == b' ');
    (is_spaces && request.wanted != Key::Moves && request.reader.parser.parse(line).is_ok())
        .then(|| Problem::new(cause))
}

/// Whether the text has a whole line that will not be skipped.
pub fn has_content(text: &str) -> bool {
    text.split_inclusive('\n').any(|it| it.ends_with('\n') && !is_gap(it) && !is_empty_row(it))
}

/// Whether the first paragraph is also one legal board: 9 lines of 9 cells, or 16 of 16.
pub fn are_one_board(top: &str, request: &Request) -> bool {
    let rows = Vec::from_iter(top.lines().skip_while(|it| is_gap(it)).take_while(|it| !is_gap(it)));
    let parser = &request.reader.parser;
    let is_square = |board: Board| board.rules().size().area() == rows.len().pow(2);
    !(request.needs_fields() || request.kind.is_some() || parser.size.is_some())
        && matches!(rows.len(), 9 | 16)
        && parser.parse(&rows.join("\n")).is_ok_and(is_square)
}
