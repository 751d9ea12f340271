//! Text to lines, in constant memory.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read, Write},
    mem,
    path::{Path, PathBuf},
};

use noughts::Parser;

use super::text::Text;
use crate::exit::Failure;

#[derive(Clone, Default)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// If so, `text` is empty.
    pub too_long: bool,
}

pub struct Lines {
    input: Text,
    path: PathBuf,
    /// Lines that were read ahead and put back.
    ahead: VecDeque<Line>,
    number: usize,
    /// The rest of an overlong line is skipped only after its error has gone out.
    within_long_line: bool,
    /// A carriage return ends a line at once. If its line feed arrives later, that is skipped.
    after_return: bool,
}

impl Lines {
    /// Opens a file, or standard input for none or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        Ok(match path.filter(|&path| path != "-") {
            Some(path) => Self::new(
                File::open(path).map_err(|error| Failure::file("read", path, error))?,
                path,
            ),
            None => Self::new(io::stdin(), Path::new("standard input")),
        })
    }

    /// `path` names the input in errors.
    pub fn new(input: impl Read + 'static, path: &Path) -> Self {
        Self {
            input: Text::new(input),
            path: path.to_owned(),
            ahead: VecDeque::new(),
            number: 0,
            within_long_line: false,
            after_return: false,
        }
    }

    /// Makes these the next lines to be read.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.ahead.push_front(line));
    }

    pub fn next(&mut self, out: &mut dyn Write) -> Result<Option<Line>, Failure> {
        let mut line = Line::default();
        Ok(self.read(&mut line, out)?.then_some(line))
    }

    /// The next line and its length with its ending, if all of it has arrived and nothing is left
    /// over from the last.
    #[inline(always)]
    pub fn peek(&self) -> Option<(&str, usize)> {
        if self.within_long_line || self.after_return || !self.ahead.is_empty() {
            return None;
        }
        let rest = self.input.rest();
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes())?;
        match rest.as_bytes()[end..] {
            [b'\n', ..] => Some((rest.get(..end)?, end + 1)),
            [b'\r', b'\n', ..] => Some((rest.get(..end)?, end + 2)),
            _ => None,
        }
    }

    /// Passes over the line that `peek` showed, and returns its number.
    #[inline(always)]
    pub fn skip(&mut self, length: usize) -> usize {
        self.input.consume(length);
        self.number += 1;
        self.number
    }

    /// Reads into `line`, and says whether there was one. Before it waits for input it flushes
    /// `out`, since the other end may be waiting for an answer.
    pub fn read(&mut self, line: &mut Line, out: &mut dyn Write) -> Result<bool, Failure> {
        if let Some(ahead) = self.ahead.pop_front() {
            *line = ahead;
            return Ok(true);
        }
        line.text.clear();
        line.too_long = false;
        loop {
            if self.input.rest().is_empty() && !self.refill(out)? {
                if line.text.is_empty() {
                    return Ok(false);
                }
                break;
            }
            if self.extend(line) {
                break;
            }
        }
        self.number += 1;
        line.number = self.number;
        // Files that were joined have a byte-order mark on later lines too.
        if line.text.starts_with('\u{feff}') {
            line.text.remove(0);
        }
        Ok(true)
    }

    /// Adds to `line` from what has arrived, and says whether it is ready.
    fn extend(&mut self, line: &mut Line) -> bool {
        let rest = self.input.rest();
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
        let (piece, ending) = rest.split_at(end.unwrap_or(rest.len()));
        let follows_return = mem::replace(&mut self.after_return, ending == "\r");
        let is_skipped = self.within_long_line || (follows_return && rest.starts_with('\n'));
        if !is_skipped {
            line.too_long = line.text.len() + piece.len() > Parser::MAX_LEN;
            if line.too_long { line.text.clear() } else { line.text.push_str(piece) }
        }
        self.within_long_line = end.is_none() && (is_skipped || line.too_long);
        let ending = if ending.starts_with("\r\n") { 2 } else { ending.len().min(1) };
        self.input.consume(piece.len() + ending);
        !is_skipped && (line.too_long || end.is_some())
    }

    #[cold]
    fn refill(&mut self, out: &mut dyn Write) -> Result<bool, Failure> {
        out.flush()?;
        self.input.refill().map_err(|error| Failure::file("read", &self.path, error))
    }
}
