//! Every form that people paste.
//!
//! Where text can be split into cells in several ways, each way is tried. One well-formed board is
//! the answer and two are an error. Legality has no say, or a typing mistake could pick the reading.

mod array;
mod borders;
mod grid;
mod labels;
mod line;
mod prose;
mod row;
mod rows;

use alloc::vec::Vec;

use super::{
    Cause, Fault, Parser, Setup, literal, plain,
    symbol::{self, Symbol},
};
use crate::rules::Side;

/// The results of each way to split some text, the most natural first.
type Readings = Vec<Result<Setup, Fault>>;

pub(super) fn read(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let text = text.trim_start_matches('\u{feff}');
    let setup = without_prose(text, parser).or_else(|fault| {
        let [above, board, below] = prose::split(unwrap(text)).ok_or(fault)?;
        prose::obey([above, below], without_prose(board, parser)?, parser)
    });
    setup.map_err(|fault| count(text, parser).map_or(fault, |n| Cause::Count(n.into()).at(n)))
}

/// A first line that is a number and too short to be a row, as contest files start.
fn count<'a>(text: &'a str, parser: &Parser) -> Option<&'a str> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next().filter(|line| line.bytes().all(|byte| byte.is_ascii_digit()))?;
    let is_count = match lines.next() {
        // Over rows of digits, it could as well be one that lost a cell.
        Some(row) => !row.bytes().all(|byte| byte.is_ascii_digit()) || first.len() + 1 < row.len(),
        None => first.len() + 2 < parser.empty_setup().size.area().min(9),
    };
    (is_count && !first.starts_with('0')).then_some(first)
}

fn without_prose(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    let (text, rules) = plain::split_rules(without_statement(unwrap(text)))?;
    let (side, text) = side_above(text, parser);
    let setup = if is_literal(text) { array::read(text, parser)? } else { drawn(text, parser)? };
    Ok(setup.with_side(side)?.with(rules)?)
}

/// `[X] [O] [ ]` starts as a literal does, but is a drawn row.
fn is_literal(text: &str) -> bool {
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let is_drawn = row::bracketed(first_line).is_some_and(|cells| Symbol::read(cells[0]).is_some());
    literal::starts(text) && !is_drawn
}

/// Reads a form that is no array or object.
fn drawn(text: &str, parser: &Parser) -> Result<Setup, Fault> {
    choose(match grid::lines(text)[..] {
        [] => Readings::new(),
        [line] => line::readings(line, parser),
        ref lines => grid::readings(lines, parser),
    })
}

fn choose(readings: Readings) -> Result<Setup, Fault> {
    let mut boards = readings.iter().flatten();
    let Some(&board) = boards.next() else {
        return readings.first().copied().unwrap_or(Err(Cause::NoCells.into()));
    };
    match boards.find(|&&other| other != board) {
        Some(other) => Err(Cause::TwoReadings(board.size, other.size).into()),
        None => Ok(board),
    }
}

/// Takes off a code fence, or quotes round the whole text.
fn unwrap(text: &str) -> &str {
    let trimmed = text.trim();
    for fence in ["```", "~~~", "\"\"\"", "'''"] {
        if let Some(inside) = trimmed.strip_prefix(fence).and_then(|rest| rest.strip_suffix(fence))
        {
            // A fence's first line may name a language.
            let is_language = |word: &str| {
                !fence.starts_with(['"', '\'']) && word.trim().chars().all(char::is_alphanumeric)
            };
            return match inside.split_once('\n') {
                Some((first, rest)) if is_language(first) && !row::is_marks(first) => rest,
                _ => inside,
            };
        }
    }
    row::unquote(text)
}

/// Takes off the assignment round a pasted literal, and the quotes of one that is a string.
fn without_statement(text: &str) -> &str {
    let value = literal::without_assignment(text);
    if value.len() < text.len() { unwrap(value) } else { text }
}

/// Splits off a first line that is a side's letter alone.
fn side_above<'a>(text: &'a str, parser: &Parser) -> (Option<Side>, &'a str) {
    let lines = grid::lines(text);
    match lines[..] {
        [first, second, ..] => match grid::lone_side(first, &lines, parser) {
            Some(side) => (Some(side), &text[offset(second, text)..]),
            None => (None, text),
        },
        _ => (None, text),
    }
}

/// Where a slice of `text` starts in it.
fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn is_side(text: &str) -> bool {
    symbol::side(text).is_some()
}
