//! Better causes for a line that fails because the stream is not what it was taken for.

use noughts::Parser;

use super::{Problem, detect, fields::DELIMITERS};

#[cold]
pub fn explain(problem: Problem, line: &str, parser: &Parser) -> Problem {
    let is_position = |text: &str| !text.trim().is_empty() && parser.parse(text).is_ok();
    if let Some((before, _)) = line.split_once('#').filter(|(before, _)| is_position(before)) {
        return Problem::new("a comment needs a line of its own").after(before.chars().count());
    }
    let hint = if detect::is_grid_row(line) {
        // Detection cannot wait past a first line that is a position, such as the rule `---------`.
        "if this is a row of a drawn grid, give --input grids"
    } else if line.split(DELIMITERS.map(char::from)).any(is_position) {
        "if this is a row of a table, it needs a header with a `position` or `board` column"
    } else {
        return problem;
    };
    problem.with_hint(hint)
}
