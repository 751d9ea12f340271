//! A proof file is a line of text and then frames, each compressed and with a checksum of its own.
//! So a file is read in little memory, and one that was cut off keeps its whole frames.

use std::io::Read;

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use super::error::Flaw;

const NAME: &[u8] = b"noughts proof ";
const VERSION: &[u8] = b"1\n";

/// The most bytes in a frame, compressed or not.
const MAX_BYTES: usize = 1 << 18;

/// Higher levels take far longer, for files that are little smaller.
const COMPRESSION_LEVEL: u8 = 3;

pub fn first_line() -> Vec<u8> {
    [NAME, VERSION].concat()
}

/// A frame as it stands in the file.
pub fn pack(content: &[u8]) -> Vec<u8> {
    let packed = compress_to_vec(content, COMPRESSION_LEVEL);
    let (length, checksum) = (packed.len() as u32, crc32fast::hash(&packed));
    [&length.to_le_bytes(), &checksum.to_le_bytes(), &packed[..]].concat()
}

pub struct Frames<R> {
    file: R,
    /// How many bytes have been read.
    pub offset: u64,
}

impl<R: Read> Frames<R> {
    pub fn new(file: R) -> Self {
        Self { file, offset: 0 }
    }

    pub fn first_line(&mut self) -> Result<(), Flaw> {
        match self.take(NAME.len() + VERSION.len())?.strip_prefix(NAME) {
            Some(VERSION) => Ok(()),
            Some([b'2'..=b'9', _] | [b'1', b'0'..=b'9']) => Err(Flaw::Version),
            _ => Err(Flaw::NoProof),
        }
    }

    /// The content of the next frame.
    pub fn next(&mut self) -> Result<Vec<u8>, Flaw> {
        let (length, checksum) = (self.word()? as usize, self.word()?);
        if length > MAX_BYTES {
            return Err(Flaw::Damaged);
        }
        match self.take(length)? {
            packed if packed.len() < length => Err(Flaw::Unfinished),
            packed if crc32fast::hash(&packed) != checksum => Err(Flaw::Damaged),
            packed => decompress_to_vec_with_limit(&packed, MAX_BYTES).map_err(|_| Flaw::Damaged),
        }
    }

    pub fn end(&mut self) -> Result<(), Flaw> {
        if self.take(1)?.is_empty() { Ok(()) } else { Err(Flaw::Trailing) }
    }

    fn word(&mut self) -> Result<u32, Flaw> {
        self.take(4)?.try_into().map(u32::from_le_bytes).map_err(|_| Flaw::Unfinished)
    }

    /// As many of the next `length` bytes as there are.
    fn take(&mut self, length: usize) -> Result<Vec<u8>, Flaw> {
        let mut bytes = Vec::with_capacity(length);
        self.file.by_ref().take(length as u64).read_to_end(&mut bytes).map_err(Flaw::Io)?;
        self.offset += bytes.len() as u64;
        Ok(bytes)
    }
}
