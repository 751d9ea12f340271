//! The file that a proof is written to. It only ever grows by whole frames, so a run that ends in any
//! way leaves a file that the next can go on from.

use std::{
    fs::{File, TryLockError},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    mem,
    path::Path,
    time::Duration,
};

use web_time::Instant;

use super::ProveError;
use crate::{
    proof::{
        checker::Checker,
        encode::Encoder,
        format::{CLAIMS, Claim, Conclusion, Sides},
        frames,
        reader::Reader,
    },
    rules::{Board, Value},
};

/// A frame is written once it has this many bytes. One more claim still fits the format's limit.
const FRAME_BYTES: usize = 1 << 16;

/// The most finished work that a sudden end can lose.
const SAVE_PERIOD: Duration = Duration::from_millis(500);

pub struct Draft {
    file: File,
    pub bytes: u64,
    unsaved: Encoder,
    last_saved: Instant,
}

/// What earlier runs left in the file.
pub struct Earlier {
    pub checker: Checker,
    /// The position of each claim.
    pub marks: Vec<Sides>,
    /// Set if the proof is finished.
    pub value: Option<Value>,
}

impl Draft {
    /// Opens a new file, or one with a proof of `board`.
    pub fn open(path: &Path, board: Board) -> Result<(Self, Earlier), ProveError> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(ProveError::Occupied(None));
        }
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => ProveError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;

        // A new file, or one that was cut off in its heading, gets the rest of the heading.
        let heading = [frames::first_line(), frames::pack(&Encoder::game(board))].concat();
        let mut start = Vec::new();
        (&file).take(heading.len() as u64).read_to_end(&mut start)?;
        if let Some(rest) = heading.strip_prefix(&start[..]) {
            file.write_all(rest)?;
        }

        file.rewind()?;
        let (earlier, bytes) = read_whole_frames(&file, board)?;
        if earlier.value.is_none() {
            file.set_len(bytes)?;
            file.seek(SeekFrom::End(0))?;
        }
        Ok((Self { file, bytes, unsaved: Encoder::default(), last_saved: Instant::now() }, earlier))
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
        let Encoder(content) = mem::take(&mut self.unsaved);
        if content.is_empty() { Ok(()) } else { self.append(&content) }
    }

    pub fn finish(&mut self, conclusion: &Conclusion) -> io::Result<()> {
        self.save()?;
        self.append(&Encoder::conclusion(conclusion))?;
        // Some file systems report a full disk only now.
        self.file.sync_data()
    }

    fn append(&mut self, content: &[u8]) -> io::Result<()> {
        let frame = frames::pack(content);
        self.file.write_all(&frame)?;
        self.bytes += frame.len() as u64;
        Ok(())
    }
}

/// What the file's whole frames prove, and where they end.
fn read_whole_frames(file: &File, board: Board) -> Result<(Earlier, u64), ProveError> {
    let mut reader = Reader::new(BufReader::new(file)).map_err(|_| ProveError::Occupied(None))?;
    if reader.board != board {
        return Err(ProveError::Occupied(Some(reader.board)));
    }
    let (mut marks, mut bytes) = (Vec::new(), reader.frames.offset);
    while reader.conclusion.is_none() {
        let checked = reader.frame(|claim, _, _| {
            marks.push(claim);
            Ok(())
        });
        match checked {
            Ok(_) => bytes = reader.frames.offset,
            Err(error) if error.is_unfinished() => break,
            Err(error) => return Err(ProveError::Unsound(error)),
        }
    }
    let value = reader.conclusion.map(|conclusion| conclusion.value);
    Ok((Earlier { checker: reader.checker, marks, value }, bytes))
}
