//! Bytes to text, in constant memory. Readers look ahead with `peek`, and then `consume` what they use.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    mem,
    path::{Path, PathBuf},
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

/// How far a reader can look ahead, in bytes, and so the longest row or element.
pub const WINDOW: usize = 1 << 20;
const CHUNK_BYTES: usize = 64 << 10;

pub struct Text {
    input: BufReader<Box<dyn Read>>,
    pub path: PathBuf,
    /// Every line ends in `\n` here. Bytes that were not valid are U+FFFD.
    buffer: String,
    consumed: usize,
    /// The line that the rest starts on.
    pub line: usize,
    after_return: bool,
    /// A line was cut at the window's end, and the rest of it is dropped as it arrives.
    within_long_line: bool,
}

pub struct Line<'a> {
    /// Without its line break.
    pub text: &'a str,
    /// Where the next line starts, in the rest of the input.
    pub end: usize,
}

/// Flushes the output before each read, since the other end may be waiting for an answer.
struct FlushFirst<R, W>(R, W);

impl<R: Read, W: Write> Read for FlushFirst<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What cannot be written stays buffered, so the writer meets the same error itself.
        let _ = self.1.flush();
        self.0.read(buffer)
    }
}

impl Text {
    /// Opens a file, or standard input for none or `-`. `out` is flushed before each wait for input.
    pub fn open(path: Option<&Path>, out: impl Write + 'static) -> Result<Self, ReadError> {
        let Some(path) = path.filter(|&path| path != "-") else {
            return Self::new(FlushFirst(io::stdin(), out), Path::new("standard input"));
        };
        let file = File::open(path).map_err(|error| ReadError::new(path, error))?;
        // Reading a regular file never waits, but the path may be a named pipe.
        match file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            true => Self::new(file, path),
            false => Self::new(FlushFirst(file, out), path),
        }
    }

    /// `path` names the input in errors.
    pub fn new(input: impl Read + 'static, path: &Path) -> Result<Self, ReadError> {
        let failure = |error| ReadError::new(path, error);
        let mut input = BufReader::new(input);
        // A byte-order mark overrides this choice. Without one, zeros between letters show UTF-16.
        let encoding = match input.fill_buf().map_err(failure)? {
            [1..=0x7f, 0, 1..=0x7f, 0, ..] => UTF_16LE,
            [0, 1..=0x7f, 0, 1..=0x7f, ..] => UTF_16BE,
            _ => UTF_8,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding)).bom_override(true);
        let decoded = decoder.build_with_buffer(input, vec![0; CHUNK_BYTES]).map_err(failure)?;
        Ok(Self {
            input: BufReader::with_capacity(CHUNK_BYTES, Box::new(decoded)),
            path: path.to_owned(),
            buffer: String::new(),
            consumed: 0,
            line: 1,
            after_return: false,
            within_long_line: false,
        })
    }

    /// What has arrived and is not consumed yet.
    pub fn rest(&self) -> &str {
        &self.buffer[self.consumed..]
    }

    /// The line that starts so many bytes into the rest. There is none at the end of the input or
    /// of the window, and one that outruns the window is cut.
    pub fn peek(&mut self, start: usize) -> Result<Option<Line<'_>>, ReadError> {
        let find_break = |text: &Self| memchr::memchr(b'\n', &text.rest().as_bytes()[start..]);
        let mut length = find_break(self);
        while length.is_none() && self.rest().len() - start <= WINDOW && self.read_more()? {
            length = find_break(self);
        }
        let rest = &self.rest()[start..];
        // Files that were joined have a byte-order mark on later lines too.
        let text = rest[..length.unwrap_or(rest.len())].trim_start_matches('\u{feff}');
        let end = start + length.map_or(rest.len(), |length| length + 1);
        Ok((start <= WINDOW && !rest.is_empty()).then_some(Line { text, end }))
    }

    pub fn consume(&mut self, bytes: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.rest().as_bytes()[..bytes]).count();
        self.consumed += bytes;
    }

    /// Consumes lines that `peek` has shown, and the rest of one that it cut.
    pub fn consume_lines(&mut self, end: usize) {
        self.within_long_line |= end > WINDOW && !self.rest()[..end].ends_with('\n');
        self.consume(end);
    }

    /// Waits for more text, and says whether any came.
    pub fn read_more(&mut self) -> Result<bool, ReadError> {
        self.buffer.drain(..mem::take(&mut self.consumed));
        let chunk = self.input.fill_buf().map_err(|error| ReadError::new(&self.path, error))?;
        let chunk = str::from_utf8(chunk).expect("the decoder writes whole characters");
        let length = chunk.len();
        // A return ends a line at once. A line feed after it is dropped, even if it arrives later.
        let mut start = usize::from(self.after_return && chunk.starts_with('\n'));
        for at in memchr::memchr_iter(b'\r', chunk.as_bytes()) {
            self.buffer += &chunk[start..at];
            start = at + 1;
            if !chunk[start..].starts_with('\n') {
                self.buffer.push('\n');
            }
        }
        self.buffer += &chunk[start..];
        self.after_return = chunk.ends_with('\r');
        self.input.consume(length);
        if self.within_long_line {
            let end = self.buffer.find('\n');
            self.within_long_line = end.is_none();
            self.consume(end.map_or(self.buffer.len(), |end| end + 1));
        }
        Ok(length > 0)
    }
}
