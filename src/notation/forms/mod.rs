//! Every form that people paste.
//!
//! Where text can be split into cells in several ways, each way is tried. One well-formed board is
//! the answer and two are an error. Legality has no say, or a typing mistake could pick the reading.

mod array;
mod borders;
mod grid;
mod labels;
mod line;
mod literal;
mod row;
mod spaces;

use alloc::vec::Vec;

use super::{Cause, Fault, Layout, Parser, symbol};
use crate::{Board, Side};

/// The results of each way to split some text, the most natural first.
type Readings = Vec<Result<Layout, Fault>>;

pub(super) fn read(text: &str, parser: &Parser) -> Result<Board, Fault> {
    let text = unwrap(text.trim_start_matches('\u{feff}'));
    let (side, text) = side_above(text, parser);
    let (parser, layout) = if literal::starts(text) {
        array::read(text, parser)?
    } else {
        (*parser, drawn(text, parser)?)
    };
    parser.check(layout.with_side(side)?)
}

/// Reads a form that is no array or object.
fn drawn(text: &str, parser: &Parser) -> Result<Layout, Fault> {
    choose(match grid::lines(text)[..] {
        [] => Readings::new(),
        [line] => line::readings(line, parser),
        ref lines => grid::readings(lines, parser),
    })
}

fn choose(readings: Readings) -> Result<Layout, Fault> {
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

/// Splits off a first line that is a side's letter alone.
fn side_above<'a>(text: &'a str, parser: &Parser) -> (Option<Side>, &'a str) {
    let lines = grid::lines(text);
    if let Some(side) = lines.first().and_then(|first| grid::lone_side(first, &lines, parser))
        && let Some((_, rest)) = text.trim_start().split_once('\n')
    {
        return (Some(side), rest);
    }
    (None, text)
}

fn is_side(text: &str) -> bool {
    symbol::side(text).is_some()
}
