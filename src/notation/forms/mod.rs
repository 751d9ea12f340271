//! Every form that people paste.
//!
//! The wrapping comes off first: fences, prose, an assignment, rules. How the rest starts then says
//! whether it is a literal, a line or a grid, and each has one grammar. Where a character could play
//! two parts, counting settles it, or else the error asks for `--size`. Legality has no say, or a
//! typing mistake could pick the reading.

mod array;
mod frame;
mod grid;
mod labels;
mod line;
pub(super) mod prose;
mod row;
mod rows;
mod ruling;

use super::{Cause, Fault, Parser, Setup, literal, plain};

pub(super) fn read(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let text = unwrap(text.trim_start_matches('\u{feff}'));
    let [above, board, below] = prose::split(text);
    let setup = read_board(board, parser).map_err(|fault| blame_count(board).unwrap_or(fault))?;
    prose::obey([above, below], setup, parser)
}

fn read_board(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let (text, rules) = plain::split_rules(unwrap(text))?;
    let read = if is_literal(text) { array::read } else { grid::read };
    Ok(read(text, parser)?.with(rules)?)
}

/// `[X] [O] [ ]` starts as a literal does, but is a drawn row.
fn is_literal(text: &str) -> bool {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let is_drawn = row::bracketed(first_line).is_some_and(|cells| row::is_cell(cells[0]));
    literal::starts(text) && !is_drawn
}

/// The fault of a first line that is a number and too short to be a row, as contest files start.
fn blame_count(text: &str) -> Option<Fault> {
    let is_digits = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit());
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next().filter(|line| is_digits(line) && !line.starts_with('0'))?;
    // Over rows of digits, it could as well be one that lost a cell.
    let is_count =
        lines.next().map_or(first.len() < 7, |row| !is_digits(row) || first.len() + 1 < row.len());
    let advice = "is no board or row; if it is a count of the boards, remove it";
    is_count.then(|| Cause::about(first, advice).at(first))
}

/// Takes off a code fence or quotes round the whole text, and the assignment round a literal.
fn unwrap(text: &str) -> &str {
    let text = unfence(text);
    let value = literal::without_assignment(text);
    if value.len() < text.len() { unfence(value) } else { text }
}

fn unfence(text: &str) -> &str {
    let between = |fence| Some((fence, text.trim().strip_prefix(fence)?.strip_suffix(fence)?));
    let Some((fence, inside)) = ["```", "~~~", "\"\"\"", "'''"].into_iter().find_map(between)
    else {
        return row::unquote(text);
    };
    // Markdown's first line may name a language.
    let is_language =
        |word: &str| word.trim().chars().all(char::is_alphanumeric) && !row::is_marks(word);
    match inside.split_once('\n') {
        Some((first, rest)) if fence.starts_with(['`', '~']) && is_language(first) => rest,
        _ => inside,
    }
}
