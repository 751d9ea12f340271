//! Bytes to lines of text, in constant memory.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use noughts::Parser;

use crate::exit::Failure;

#[derive(Clone, Default)]
pub struct Line {
    pub number: usize,
    /// Bytes that are not UTF-8 become U+FFFD, which matters only in a field that is read.
    pub text: String,
    /// If so, `text` is empty.
    pub too_long: bool,
}

pub struct Lines {
    input: BufReader<Box<dyn Read>>,
    path: PathBuf,
    /// Lines that were read ahead and put back.
    ahead: VecDeque<Line>,
    number: usize,
    encoding_is_known: bool,
    /// The rest of an overlong line is skipped only after its error has gone out.
    within_long_line: bool,
    /// A carriage return ends a line at once; a line feed after it is skipped later.
    after_return: bool,
}

fn buffered(input: impl Read + 'static) -> BufReader<Box<dyn Read>> {
    BufReader::with_capacity(64 << 10, Box::new(input))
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
            input: buffered(input),
            path: path.to_owned(),
            ahead: VecDeque::new(),
            number: 0,
            encoding_is_known: false,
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

    /// Reads into `line`, and says whether there was one. Before it waits for input it flushes
    /// `out`, since the other end may be waiting for an answer.
    #[inline]
    pub fn read(&mut self, line: &mut Line, out: &mut dyn Write) -> Result<bool, Failure> {
        if let Some(ahead) = self.ahead.pop_front() {
            *line = ahead;
            return Ok(true);
        }
        let mut bytes = std::mem::take(&mut line.text).into_bytes();
        bytes.clear();
        line.too_long = false;
        loop {
            if self.input.buffer().is_empty() && !self.refill(out)? {
                if bytes.is_empty() {
                    return Ok(false);
                }
                break;
            }
            let chunk = self.input.buffer();
            if std::mem::take(&mut self.after_return) && chunk[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let piece = &chunk[..end.unwrap_or(chunk.len())];
            let is_skipped = self.within_long_line;
            line.too_long = !is_skipped && bytes.len() + piece.len() > Parser::MAX_LEN;
            if line.too_long {
                bytes.clear();
            } else if !is_skipped {
                bytes.extend_from_slice(piece);
            }
            self.after_return = end.is_some_and(|end| chunk[end] == b'\r');
            self.within_long_line = end.is_none() && (is_skipped || line.too_long);
            self.input.consume(end.map_or(chunk.len(), |end| end + 1));
            if line.too_long || (end.is_some() && !is_skipped) {
                break;
            }
        }
        self.number += 1;
        line.number = self.number;
        line.text = String::from_utf8(bytes)
            .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
        // Files that were joined have a byte-order mark on later lines too.
        if line.text.starts_with('\u{feff}') {
            line.text.remove(0);
        }
        Ok(true)
    }

    #[cold]
    fn refill(&mut self, out: &mut dyn Write) -> Result<bool, Failure> {
        out.flush()?;
        let result = if self.encoding_is_known { Ok(()) } else { self.choose_encoding() };
        let filled = result.and_then(|()| self.input.fill_buf());
        filled
            .map(|chunk| !chunk.is_empty())
            .map_err(|error| Failure::file("read", &self.path, error))
    }

    fn choose_encoding(&mut self) -> io::Result<()> {
        self.encoding_is_known = true;
        // Two bytes are no more than the shortest question, so this waits for nothing else.
        let mut start = Vec::new();
        self.input.by_ref().take(2).read_to_end(&mut start)?;
        let encoding = match start[..] {
            [1..=0x7f, 0] if self.input.buffer().get(1) == Some(&0) => Some(UTF_16LE),
            [0, 1..=0x7f] if self.input.buffer().first() == Some(&0) => Some(UTF_16BE),
            _ => Encoding::for_bom(&start).map(|(encoding, _)| encoding),
        };
        let input =
            io::Cursor::new(start).chain(std::mem::replace(&mut self.input, buffered(io::empty())));
        self.input = match encoding.filter(|&encoding| encoding != UTF_8) {
            None => buffered(input),
            encoding => buffered(DecodeReaderBytesBuilder::new().encoding(encoding).build(input)),
        };
        Ok(())
    }
}
