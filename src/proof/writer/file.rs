//! The file that a proof is written to. It only ever grows by whole frames, so a run that ends in any
//! way leaves a file that the next can go on from.

use std::{
    fs::{File, TryLockError},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
    time::Duration,
};

use web_time::Instant;

use super::ProveError;
use crate::{
    proof::{
        encode::Encoder,
        error::Flaw,
        format::{CLAIMS, Claim, Conclusion},
        frames::{self, Frames},
    },
    rules::Board,
};

/// A frame is written once it has this many bytes. One more claim still fits the format's limit.
const FRAME_BYTES: usize = 1 << 16;

/// The most finished work that a sudden end can lose.
const SAVE_PERIOD: Duration = Duration::from_millis(500);

/// A whole frame may end in a few zeros, but not in this many.
const LONG_RUN_OF_ZEROS: usize = 4;

pub struct ProofFile {
    pub file: File,
    pub bytes: u64,
    unsaved: Encoder,
    last_saved: Instant,
}

impl ProofFile {
    /// Locks the file. A new one, or one that was cut off in its heading, gets the heading for `board`.
    pub fn open(path: &Path, board: Board) -> Result<Self, ProveError> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(ProveError::Occupied(None));
        }
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => ProveError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;

        let heading = [frames::FIRST_LINE, &frames::pack(&Encoder::game(board))].concat();
        let mut start = Vec::new();
        (&file).take(heading.len() as u64).read_to_end(&mut start)?;
        if let Some(rest @ [_, ..]) = heading.strip_prefix(&start[..]) {
            file.write_all(rest)?;
            // After a power cut, only the heading tells this file from any other.
            file.sync_data()?;
        }
        file.rewind()?;
        let bytes = file.metadata()?.len();
        Ok(Self { file, bytes, unsaved: Encoder::default(), last_saved: Instant::now() })
    }

    /// Whether the frame at `offset` breaks off into zeros that last to the end of the file. A power
    /// cut leaves those in place of the bytes that had not reached the disk.
    pub fn ends_in_zeros(&self, offset: u64) -> io::Result<bool> {
        let (mut rest, mut frame) = (BufReader::new(&self.file), Vec::new());
        rest.seek(SeekFrom::Start(offset))?;
        rest.by_ref().take(2 * frames::MAX_BYTES as u64).read_to_end(&mut frame)?;
        let zeros = frame.iter().rev().take_while(|&&byte| byte == 0).count();
        let written = Frames::new(&frame[..frame.len() - zeros]).next();
        Ok(zeros >= LONG_RUN_OF_ZEROS
            && matches!(written, Err(Flaw::Unfinished))
            && rest.bytes().all(|byte| matches!(byte, Ok(0))))
    }

    /// Drops what follows the whole frames, which end at `offset`.
    pub fn go_on_from(&mut self, offset: u64) -> io::Result<()> {
        self.bytes = offset;
        self.file.set_len(offset)
    }

    pub fn add(&mut self, claim: &Claim) -> io::Result<()> {
        if self.unsaved.0.is_empty() {
            self.unsaved.0.push(CLAIMS);
        }
        self.unsaved.claim(claim);
        if self.unsaved.0.len() >= FRAME_BYTES { self.save() } else { Ok(()) }
    }

    pub fn save_if_due(&mut self) -> io::Result<()> {
        if self.last_saved.elapsed() >= SAVE_PERIOD { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> io::Result<()> {
        self.last_saved = Instant::now();
        if !self.unsaved.0.is_empty() {
            self.append(&frames::pack(&self.unsaved.0))?;
            self.unsaved.0.clear();
        }
        Ok(())
    }

    /// Once every claim is saved.
    pub fn finish(&mut self, conclusion: &Conclusion) -> io::Result<()> {
        self.append(&frames::pack(&Encoder::conclusion(conclusion)))?;
        // Some file systems report a full disk only now.
        self.file.sync_data()
    }

    fn append(&mut self, frame: &[u8]) -> io::Result<()> {
        // A write that failed may have left half a frame.
        self.file.seek(SeekFrom::Start(self.bytes))?;
        self.file.write_all(frame)?;
        self.bytes += frame.len() as u64;
        Ok(())
    }
}
