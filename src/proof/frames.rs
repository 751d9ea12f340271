//! A proof file is a line of text and then frames, each compressed and with a checksum of its own.
//! So a file is read in little memory, and one that was cut off keeps its whole frames.

use std::io::Read;

use miniz_oxide::{
    deflate::compress_to_vec,
    inflate::{TINFLStatus, core as inflate},
};

use super::error::Flaw;

pub const FIRST_LINE: &[u8] = b"noughts proof 1\n";

/// The most bytes in a frame, compressed or not.
pub const MAX_BYTES: usize = 1 << 18;

/// Higher levels take far longer, for files that are little smaller.
const COMPRESSION_LEVEL: u8 = 3;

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
    /// Room for the content of one frame.
    room: Vec<u8>,
}

impl<R: Read> Frames<R> {
    pub fn new(file: R) -> Self {
        Self { file, offset: 0, room: vec![0; MAX_BYTES] }
    }

    pub fn first_line(&mut self) -> Result<(), Flaw> {
        match self.take(FIRST_LINE.len())?.strip_prefix(b"noughts proof ") {
            Some(b"1\n") => Ok(()),
            Some([b'2'..=b'9', _] | [b'1', b'0'..=b'9']) => {
                Err("the proof is in a later format than 1, and needs a later noughts".into())
            }
            _ => Err("this is not a proof file".into()),
        }
    }

    /// The content of the next frame.
    pub fn next(&mut self) -> Result<Vec<u8>, Flaw> {
        let (length, checksum) = (self.word()? as usize, self.word()?);
        if length > MAX_BYTES {
            return Err(Flaw::Damaged);
        }
        let packed = self.take(length)?;
        let flags = inflate::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        let (status, read, written) =
            inflate::decompress(&mut Box::default(), &packed, &mut self.room, 0, flags);
        let is_intact = read == length && crc32fast::hash(&packed) == checksum;
        match status {
            TINFLStatus::Done if is_intact => Ok(self.room[..written].to_vec()),
            // The stream is cut off too. If it were whole, the length would be what is wrong.
            TINFLStatus::FailedCannotMakeProgress if packed.len() < length => Err(Flaw::Unfinished),
            _ => Err(Flaw::Damaged),
        }
    }

    pub fn end(&mut self) -> Result<(), Flaw> {
        self.take(1)?.is_empty().then_some(()).ok_or("the file goes on after the conclusion".into())
    }

    fn word(&mut self) -> Result<u32, Flaw> {
        self.take(4)?.try_into().map(u32::from_le_bytes).map_err(|_| Flaw::Unfinished)
    }

    /// As many of the next `length` bytes as there are.
    fn take(&mut self, length: usize) -> Result<Vec<u8>, Flaw> {
        let mut bytes = Vec::with_capacity(length);
        let mut part = self.file.by_ref().take(length as u64);
        part.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        self.offset += bytes.len() as u64;
        Ok(bytes)
    }
}
