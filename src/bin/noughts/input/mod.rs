//! The one reader of streams of positions: lines, tables and drawn grids.

mod columns;
mod detect;
mod fields;
mod hints;
mod lines;
mod problem;
mod table;
mod text;

use std::io::Write;

use clap::ValueEnum;
use noughts::{Board, Parser};

use crate::exit::Failure;
pub use lines::{Line, Lines};
pub use problem::{Problem, quoted};
use table::Table;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    Lines,
    Table,
    Grids,
}

/// A position, or why its place in the stream has none.
pub type Record = Result<Board, Problem>;

enum Layout {
    /// `in_columns`: the lines are a table's rows too, so a row of empty fields is no board.
    Lines {
        in_columns: bool,
    },
    Table(Box<Table>),
    /// `overflowed`: the rest of an overlong grid is still to be skipped.
    Grids {
        overflowed: bool,
    },
}

pub struct Records {
    lines: Lines,
    parser: Parser,
    kind: Option<Kind>,
    /// Known once the first record has been asked for.
    layout: Option<Layout>,
    /// The first line of the latest record.
    line: Line,
}

impl Records {
    pub fn new(lines: Lines, parser: Parser, kind: Option<Kind>) -> Self {
        Self { lines, parser, kind, layout: None, line: Line::default() }
    }

    /// The line that the latest record starts on.
    pub fn line(&self) -> usize {
        self.line.number
    }

    /// The latest record's field under this name, if the stream is a table with such a column.
    pub fn field(&self, name: &str) -> Option<&str> {
        match &self.layout {
            Some(Layout::Table(table)) => table.field(name),
            _ => None,
        }
    }

    /// `out` is flushed whenever the input runs dry.
    #[inline(always)]
    pub fn next(&mut self, out: &mut dyn Write) -> Result<Option<Record>, Failure> {
        // Most of a long stream is good lines. Kept this short, their way is inlined into the caller.
        if let Some(Layout::Lines { .. }) = self.layout
            && let Some((text, length)) = self.lines.peek()
            && !text.starts_with([' ', '\t', ',', ';', '"'])
            && let Ok(board) = self.parser.parse(text)
        {
            self.line.number = self.lines.skip(length);
            return Ok(Some(Ok(board)));
        }
        self.next_of_any_kind(out)
    }

    fn next_of_any_kind(&mut self, out: &mut dyn Write) -> Result<Option<Record>, Failure> {
        let layout = match &mut self.layout {
            Some(layout) => layout,
            unknown => {
                unknown.insert(detect::layout(&mut self.lines, &self.parser, self.kind, out)?)
            }
        };
        while self.lines.read(&mut self.line, out)? {
            let record = match layout {
                Layout::Grids { overflowed } => {
                    grid(&self.line, overflowed, &mut self.lines, &self.parser, out)?
                }
                _ if self.line.too_long => Some(Err(Problem::too_long("line"))),
                Layout::Lines { in_columns } => {
                    one_line(&self.line.text, *in_columns, &self.parser)
                }
                Layout::Table(table) => table.record(&self.line, &mut self.lines, out)?,
            };
            if record.is_some() {
                return Ok(record);
            }
        }
        Ok(None)
    }
}

fn parse(text: &str, parser: &Parser) -> Record {
    parser.parse(text).map_err(|error| Problem::reading(text, &error))
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with('#')
}

/// A line that only opens or closes a Markdown code block.
fn is_fence(text: &str) -> bool {
    let language = text.trim().strip_prefix("```");
    language.is_some_and(|language| language.chars().all(|c| c.is_ascii_alphabetic() && c != 'X'))
}

fn is_empty_row(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
}

/// The problem with a line of spaces that could be a board.
fn only_spaces(text: &str, parser: &Parser) -> Option<Problem> {
    let cause = "a line of spaces could be the empty board or a gap; write `empty`, or remove it";
    (!text.is_empty() && text.bytes().all(|byte| byte == b' ') && parser.parse(text).is_ok())
        .then(|| Problem::new(cause))
}

fn one_line(text: &str, in_columns: bool, parser: &Parser) -> Option<Record> {
    if let Some(problem) = only_spaces(text, parser) {
        return Some(Err(problem));
    }
    let is_gap = if in_columns {
        is_empty_row(text)
    } else {
        text.trim().is_empty() && parser.parse(text).is_err()
    };
    if is_gap || is_comment(text) || is_fence(text) {
        return None;
    }
    Some(parse(text, parser).map_err(|problem| hints::explain(problem, text, parser)))
}

/// Whether `text` ends a grid. Spaces alone do, unless they could be a row of the grid so far.
fn ends_grid(text: &str, grid: &str) -> bool {
    let is_packed_row =
        |row: &str| row.len() == text.len() && row.chars().all(|c| " XOxo".contains(c));
    is_fence(text)
        || is_comment(text)
        || (text.trim().is_empty()
            && (text.is_empty() || !grid.lines().next_back().is_none_or(is_packed_row)))
}

/// Reads the grid that starts on `first`, if one does.
fn grid(
    first: &Line,
    overflowed: &mut bool,
    lines: &mut Lines,
    parser: &Parser,
    out: &mut dyn Write,
) -> Result<Option<Record>, Failure> {
    if *overflowed {
        *overflowed = first.too_long || !first.text.trim().is_empty();
        return Ok(None);
    }
    let (mut grid, mut next) = (String::new(), Some(first.clone()));
    while let Some(line) = next {
        *overflowed = line.too_long || grid.len() + line.text.len() > Parser::MAX_LEN;
        if *overflowed {
            return Ok(Some(Err(Problem::too_long("grid"))));
        }
        if ends_grid(&line.text, &grid) {
            break;
        }
        grid += &line.text;
        grid.push('\n');
        next = lines.next(out)?;
    }
    let grid = grid.trim_end_matches('\n');
    Ok((!grid.trim().is_empty() || parser.parse(grid).is_ok()).then(|| parse(grid, parser)))
}
