//! Bytes to text, in constant memory. Readers look ahead with `peek`, and then `consume` what they use.

use std::{
    fs::File,
    io::{self, Read, Write},
    mem,
    path::{Path, PathBuf},
};

use encoding_rs::{Decoder, UTF_8, UTF_16BE, UTF_16LE};

use super::ReadError;

/// How far a reader can look ahead, in bytes, and so the longest row or element.
pub const WINDOW: usize = 1 << 20;
const CHUNK_BYTES: usize = 64 << 10;

pub struct Text {
    /// It is dropped at its end, since a terminal would go on after Ctrl-D.
    input: Option<Box<dyn Read>>,
    /// It is made when the first bytes come.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    /// If not, whatever needs more input fails, and can be tried again.
    pub(super) may_wait: bool,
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
            return Ok(Self::new(FlushFirst(io::stdin(), out), Path::new("standard input")));
        };
        let file = File::open(path).map_err(|error| ReadError::new(path, error))?;
        // Reading a regular file never waits, but the path may be a named pipe.
        Ok(match file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            true => Self::new(file, path),
            false => Self::new(FlushFirst(file, out), path),
        })
    }

    /// `path` names the input in errors.
    pub fn new(input: impl Read + 'static, path: &Path) -> Self {
        Self {
            input: Some(Box::new(input)),
            decoder: None,
            bytes: vec![0; CHUNK_BYTES],
            may_wait: true,
            path: path.to_owned(),
            buffer: String::new(),
            consumed: 0,
            line: 1,
            after_return: false,
            within_long_line: false,
        }
    }

    pub(super) fn encoding(&self) -> &'static str {
        self.decoder.as_ref().map_or(UTF_8, Decoder::encoding).name()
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

    /// Consumes lines that the caller has counted.
    pub(super) fn skip_to_line(&mut self, bytes: usize, line: usize) {
        self.consumed += bytes;
        self.line = line;
    }

    /// Consumes lines that `peek` has shown, and the rest of one that it cut.
    pub fn consume_lines(&mut self, end: usize) {
        self.within_long_line |= end > WINDOW && !self.rest()[..end].ends_with('\n');
        self.consume(end);
    }

    /// Waits for more input, and says whether there was any.
    pub fn read_more(&mut self) -> Result<bool, ReadError> {
        let Some(input) = &mut self.input else { return Ok(false) };
        let length = match self.may_wait {
            true => input.read(&mut self.bytes),
            false => Err(io::ErrorKind::WouldBlock.into()),
        };
        let bytes = &self.bytes[..length.map_err(|error| ReadError::new(&self.path, error))?];
        self.input.take_if(|_| bytes.is_empty());

        self.buffer.drain(..mem::take(&mut self.consumed));
        let start = self.buffer.len();
        let decoder = self.decoder.get_or_insert_with(|| decoder_for(bytes));
        self.buffer.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        // With that much room, it takes every byte.
        let _ = decoder.decode_to_string(bytes, &mut self.buffer, bytes.is_empty());
        self.unify_line_breaks(start);

        if self.within_long_line {
            let end = self.buffer.find('\n');
            self.within_long_line = end.is_none();
            self.consume(end.map_or(self.buffer.len(), |end| end + 1));
        }
        Ok(true)
    }

    /// A return ends a line at once. A line feed after it is dropped, even if it arrives later.
    fn unify_line_breaks(&mut self, start: usize) {
        if !self.after_return && memchr::memchr(b'\r', &self.buffer.as_bytes()[start..]).is_none() {
            return;
        }
        let new = self.buffer.split_off(start);
        let mut from = usize::from(self.after_return && new.starts_with('\n'));
        for at in memchr::memchr_iter(b'\r', new.as_bytes()) {
            self.buffer.extend([&new[from..at], "\n"]);
            from = at + 1 + usize::from(new[at + 1..].starts_with('\n'));
        }
        self.buffer += &new[from..];
        self.after_return = new.ends_with('\r') || (new.is_empty() && self.after_return);
    }
}

/// The decoder obeys a byte-order mark. Every release has also read UTF-16 that has none.
fn decoder_for(first_bytes: &[u8]) -> Decoder {
    match first_bytes {
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => UTF_16LE.new_decoder(),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => UTF_16BE.new_decoder(),
        _ => UTF_8.new_decoder(),
    }
}
