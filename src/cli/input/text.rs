//! Bytes to text, in constant memory. Readers look ahead with `peek`, and then `consume` what they use.

use std::{
    fmt::Display,
    fs::File,
    io::{self, IsTerminal, Read, Write},
    mem,
    path::{Path, PathBuf},
};

use encoding_rs::{Decoder, UTF_8};

use crate::cli::{exit::Failure, terminal};

/// How far a reader can look ahead, in bytes, and so the longest record.
pub const WINDOW: usize = 1 << 20;
const CHUNK_BYTES: usize = 64 << 10;
const TOP_BYTES: usize = 4 << 10;

pub struct Text {
    /// It is dropped at its end, since a terminal would go on after Ctrl-D.
    input: Option<Box<dyn Read>>,
    /// It obeys a byte-order mark. `encoding_rs_io` would wait for three bytes to see if there is
    /// one, and so leave a first line such as `4` unanswered.
    decoder: Decoder,
    bytes: Vec<u8>,
    /// What ended the input early.
    pub error: Option<io::Error>,
    /// Reading a regular file never waits.
    pub is_file: bool,
    /// How the input starts.
    pub top: String,
    path: PathBuf,
    /// Every line ends in `\n` here. Bytes that were not valid are U+FFFD.
    buffer: String,
    pub consumed: usize,
    /// The line that the rest starts on.
    pub line: usize,
    after_return: bool,
}

pub struct Line<'a> {
    /// Without its line break.
    pub text: &'a str,
    /// Where the next line starts, in the rest of the input.
    pub end: usize,
}

impl Text {
    /// Opens a file, or standard input for none or `-`. A person is told `what` to type.
    pub fn open(path: Option<&Path>, what: &str) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != "-") else {
            if io::stdin().is_terminal() {
                terminal::note(format_args!("reading {what}, one per line, until the input ends"));
            }
            return Ok(Self::new(io::stdin(), Path::new("standard input")));
        };
        let file = File::open(path).map_err(|error| Failure::file("read", path, error))?;
        let is_file = file.metadata().is_ok_and(|metadata| metadata.is_file());
        Ok(Self { is_file, ..Self::new(file, path) })
    }

    /// `path` names the input in errors.
    pub fn new(input: impl Read + 'static, path: &Path) -> Self {
        Self {
            input: Some(Box::new(input)),
            decoder: UTF_8.new_decoder(),
            bytes: vec![0; CHUNK_BYTES],
            error: None,
            is_file: false,
            top: String::new(),
            path: path.to_owned(),
            buffer: String::new(),
            consumed: 0,
            line: 1,
            after_return: false,
        }
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::file("read", &self.path, cause)
    }

    /// What has arrived and is not consumed yet.
    pub fn rest(&self) -> &str {
        &self.buffer[self.consumed..]
    }

    /// The text from so many bytes on, up to where `find` says that something ends. It waits for
    /// that, and `false` says that the input or the window ended first.
    pub fn scan(&mut self, at: usize, mut find: impl FnMut(&str) -> Option<usize>) -> (&str, bool) {
        loop {
            let rest = &self.rest()[at..];
            let length = rest.ceil_char_boundary(WINDOW + 1);
            let found = find(&rest[..length]);
            if found.is_some() || length > WINDOW || !self.read_more() {
                return (&self.rest()[at..][..found.unwrap_or(length)], found.is_some());
            }
        }
    }

    /// The line that starts so many bytes on. There is none at the end of the input or of the window.
    pub fn peek(&mut self, at: usize) -> Option<Line<'_>> {
        let (line, is_ended) = self.scan(at, |text| memchr::memchr(b'\n', text.as_bytes()));
        let end = at + line.len() + usize::from(is_ended);
        // Files that were joined have a byte-order mark on later lines too.
        (at <= WINDOW && end > at).then(|| Line { text: line.trim_start_matches('\u{feff}'), end })
    }

    /// Consumes a line, and adds it to `text`.
    pub fn take_line(&mut self, text: &mut String) {
        let Some(line) = self.peek(0) else { return };
        *text += line.text;
        let end = line.end;
        self.consume(end);
    }

    pub fn consume(&mut self, bytes: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.rest().as_bytes()[..bytes]).count();
        self.consumed += bytes;
    }

    /// Waits for more input, and says whether there may be any.
    fn read_more(&mut self) -> bool {
        let Some(input) = &mut self.input else { return false };
        if !self.is_file {
            // The other end may be waiting for an answer. If this fails, so will a later write.
            let _ = terminal::Output.flush();
        }
        let length = input.read(&mut self.bytes).map_err(|error| self.error = Some(error));
        let bytes = &self.bytes[..length.unwrap_or(0)];
        self.input.take_if(|_| bytes.is_empty());

        self.buffer.drain(..mem::take(&mut self.consumed));
        let start = self.buffer.len();
        self.buffer.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        // With that much room, it takes every byte.
        let _ = self.decoder.decode_to_string(bytes, &mut self.buffer, bytes.is_empty());
        self.unify_line_breaks(start);
        if self.top.len() < TOP_BYTES {
            self.top += &self.buffer[start..];
        }
        true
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

#[test]
fn a_terminal_is_not_read_again_after_ctrl_d() {
    struct Terminal(Vec<&'static str>);

    impl Read for Terminal {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.pop().expect("read after the end").as_bytes().read(buffer)
        }
    }

    let mut text = Text::new(Terminal(vec!["", "X"]), Path::new("terminal"));
    assert!(text.peek(0).is_some() && text.peek(1).is_none() && !text.read_more());
}
