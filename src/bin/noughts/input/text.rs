//! Bytes to text, a chunk at a time.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, UTF_8, UTF_16BE, UTF_16LE};

const CHUNK_BYTES: usize = 32 << 10;

/// Bytes that are not valid become U+FFFD, which matters only in a field that is read.
pub struct Text {
    input: BufReader<Box<dyn Read>>,
    decoder: Option<Decoder>,
    has_ended: bool,
    chunk: String,
    consumed: usize,
}

impl Text {
    pub fn new(input: impl Read + 'static) -> Self {
        let input = BufReader::with_capacity(CHUNK_BYTES, Box::new(input) as Box<dyn Read>);
        Self { input, decoder: None, has_ended: false, chunk: String::new(), consumed: 0 }
    }

    /// What has arrived and is not consumed yet.
    #[inline]
    pub fn rest(&self) -> &str {
        &self.chunk[self.consumed..]
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }

    /// Waits for the next chunk, and says whether there is one.
    pub fn refill(&mut self) -> io::Result<bool> {
        self.chunk.clear();
        self.consumed = 0;
        while self.chunk.is_empty() && !self.has_ended {
            let bytes = self.input.fill_buf()?;
            self.has_ended = bytes.is_empty();
            // A byte-order mark overrides this choice. Without one, zeros between letters show UTF-16.
            let decoder = self.decoder.get_or_insert_with(|| match bytes {
                [1..=0x7f, 0, 1..=0x7f, 0, ..] => UTF_16LE.new_decoder(),
                [0, 1..=0x7f, 0, 1..=0x7f, ..] => UTF_16BE.new_decoder(),
                _ => UTF_8.new_decoder(),
            });
            self.chunk.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(CHUNK_BYTES));
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.chunk, self.has_ended);
            self.input.consume(read);
        }
        Ok(!self.chunk.is_empty())
    }
}
