//! One record per line.

use crate::{Parser, notation::looks};

use super::{
    Problem, ReadError, Record, Text,
    shapes::{is_empty_row, is_gap},
};

pub struct Lines {
    /// The lines are a table's rows too, so a row of empty fields is no board.
    pub skips_empty_rows: bool,
}

impl Lines {
    /// Consumes a line, and says whether it is a record.
    pub fn read(&self, text: &mut Text, record: &mut Record) -> Result<bool, ReadError> {
        let Some(line) = text.peek(0)? else { return Ok(false) };
        line.text.clone_into(&mut record.text);
        let end = line.end;
        text.consume_lines(end);

        let line = &record.text;
        if let Some(problem) = only_spaces(line, &record.parser) {
            record.fault = Some(problem);
        }
        let is_skipped = match self.skips_empty_rows {
            true => is_gap(line) || is_empty_row(line),
            // Eight tabs are the empty board.
            false => is_gap(line) && !(line.starts_with('\t') && record.parser.parse(line).is_ok()),
        };
        Ok(!is_skipped || record.fault.is_some())
    }
}

/// A line of spaces that could be a board is neither read nor skipped.
pub fn only_spaces(line: &str, parser: &Parser) -> Option<Problem> {
    let cause = "a line of spaces could be the empty board or a gap; write `empty`, or remove it";
    let is_spaces = !line.is_empty() && line.bytes().all(|byte| byte == b' ');
    (is_spaces && parser.parse(line).is_ok()).then(|| Problem::new(cause))
}

/// A better cause for a line that fails because the file is not what it was taken for.
pub fn with_hint(problem: Problem, line: &str, parser: &Parser) -> Problem {
    let is_position = |text: &str| !text.trim().is_empty() && parser.parse(text).is_ok();
    if let Some((before, _)) = line.split_once('#').filter(|(before, _)| is_position(before)) {
        return Problem::new("a comment needs a line of its own").after(before);
    }
    let is_drawn =
        line.contains(['|', '│']) || (looks::mostly_cells(line) && line.trim().contains(' '));
    let mut fields = line.split([',', ';', '\t', ' ']).filter(|field| !field.is_empty());
    let hint = if line.contains(['\n', '[', '{']) {
        return problem;
    } else if is_drawn && looks::short(line) {
        // Detection cannot wait past a first line that is a position, such as the rule `---------`.
        "if this is a row of a drawn grid, give --input grids"
    } else if fields.clone().count() > 9 || fields.any(is_position) {
        "if this is a row of a table, say where the position is with --columns"
    } else {
        return problem;
    };
    problem.hinting(hint)
}
