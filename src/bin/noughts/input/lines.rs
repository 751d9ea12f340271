//! One record per line.

use noughts::Parser;

use super::{Problem, Record, Text, shapes};
use crate::exit::Failure;

/// Reads a line, and says whether it is a record. If lines have columns, a row of empty fields is none.
pub fn read(text: &mut Text, has_columns: bool, record: &mut Record) -> Result<bool, Failure> {
    let mut ahead = 0;
    let line = text.peek(&mut ahead)?.unwrap_or_default();
    line.clone_into(&mut record.text);
    record.fault = only_spaces(line, &record.parser);
    // Eight tabs are the empty board.
    let is_blank_board = || line.trim().is_empty() && record.parser.parse(line).is_ok();
    let is_gap = if has_columns {
        shapes::is_gap(line) || shapes::is_empty_row(line)
    } else {
        shapes::is_gap(line) && !is_blank_board()
    };
    text.consume_lines(ahead);
    Ok(!is_gap || record.fault.is_some())
}

/// A line of spaces that could be a board is neither read nor skipped.
pub fn only_spaces(line: &str, parser: &Parser) -> Option<Problem> {
    let cause = "a line of spaces could be the empty board or a gap; write `empty`, or remove it";
    (line.starts_with(' ') && line.bytes().all(|byte| byte == b' ') && parser.parse(line).is_ok())
        .then(|| Problem::new(cause))
}

/// A better cause for a line that fails because the file is not what it was taken for.
pub fn with_hint(problem: Problem, line: &str, parser: &Parser) -> Problem {
    let is_position = |text: &str| !text.trim().is_empty() && parser.parse(text).is_ok();
    if let Some((before, _)) = line.split_once('#').filter(|(before, _)| is_position(before)) {
        return Problem::new("a comment needs a line of its own").after(before);
    }
    let is_drawn =
        line.contains(['|', '│']) || (shapes::is_mostly_cells(line) && line.trim().contains(' '));
    let hint = if line.trim_start().starts_with('{') && problem.cause.contains("key") {
        "name another with --columns position=KEY"
    } else if line.contains(['\n', '[', '{']) {
        return problem;
    } else if is_drawn && shapes::is_short(line) {
        // Detection cannot wait past a first line that is a position, such as the rule `---------`.
        "if this is a row of a drawn grid, give --input grids"
    } else if line.split([',', ';', '\t', ' ']).any(is_position)
        || line.split([',', ';', '\t', ' ']).filter(|field| !field.is_empty()).count() > 9
    {
        "if this is a row of a table, say where the position is with --columns"
    } else {
        return problem;
    };
    Problem { cause: format!("{}; {hint}", problem.cause), ..problem }
}
