//! The `--save` file: writes each answer as it arrives, and resumes from those already there.

mod header;
mod unchecked;

use std::{
    fmt::{self, Display},
    fs::{File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use crate::{
    cli::input::{Columns, Kind, Problem, ReadError, Records, Request, Role, Text, quoted},
    grade::ForeignPosition,
    notation::{CellStyle, Parser},
    players::Reply,
    rules::Board,
};
use header::Header;
pub use header::rules_field;
pub use unchecked::UncheckedRows;

/// Starts a saved reply that is no cell, so that it can never be read as one, nor as a formula.
pub const UNREADABLE: &str = "unreadable: ";
const MAX_SAVED_BYTES: usize = 1000;

/// Whether a saved reply may be only the start of what the agent wrote.
pub fn may_be_cut(text: &str) -> bool {
    text.len() + char::MAX.len_utf8() > MAX_SAVED_BYTES
}

/// All reading and writing goes through the one locked handle, as Windows requires.
#[derive(Debug)]
pub struct SaveFile {
    file: File,
    path: PathBuf,
    start: Board,
    header: Header,
    cells: CellStyle,
    /// The file's length before this run's rows, and now.
    earlier_bytes: u64,
    bytes: u64,
    /// The line of the last row before this run's.
    earlier_line: usize,
}

impl SaveFile {
    /// Opens or makes the file, and keeps other runs out of it. Gives each saved position and its
    /// `move` field to `take`. Also returns what the user should be told about those rows.
    pub fn open(
        path: &Path,
        start: Board,
        cells: CellStyle,
        take: impl FnMut(Board, &str) -> Result<(), ForeignPosition>,
    ) -> Result<(Self, Vec<String>), FileError> {
        let failure = |cause: io::Error| FileError::new("save to", path, cause);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(failure)?;
        // A device such as /dev/stdout is only written to, and a file system may have no locks.
        if path.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            let cause = "another run is saving to it; wait for that, or choose another file";
            return Err(FileError::new("save to", path, cause));
        }

        let mut save = Self {
            bytes: file.metadata().map_err(failure)?.len(),
            file,
            path: path.to_owned(),
            start,
            header: Header::new(start.rules()),
            // Names mean the same under every --cells, so a rerun cannot misread them.
            cells: if cells == CellStyle::Index { CellStyle::Index } else { CellStyle::Name },
            earlier_bytes: 0,
            earlier_line: 1,
        };
        let notes = match save.bytes {
            0 => save.write(&save.header.line()).map(|()| Vec::new())?,
            _ => save.resume(take)?,
        };
        save.earlier_bytes = save.bytes;
        save.mark_checked()?;
        Ok((save, notes))
    }

    fn resume(
        &mut self,
        take: impl FnMut(Board, &str) -> Result<(), ForeignPosition>,
    ) -> Result<Vec<String>, FileError> {
        let header = Header::read(&self.file, self.start.rules());
        self.header = header.map_err(|cause| self.cannot_resume(cause))?;
        let cut_off = self.end_last_row().map_err(|error| self.cannot_resume(error))?;
        let unchecked = self.read_rows(take)?;
        self.bytes = self.file.seek(SeekFrom::End(0)).map_err(|error| self.cannot_resume(error))?;
        Ok(cut_off.into_iter().chain(unchecked.warning()).collect())
    }

    fn read_rows(
        &mut self,
        mut take: impl FnMut(Board, &str) -> Result<(), ForeignPosition>,
    ) -> Result<UncheckedRows, FileError> {
        let rewound = self.file.rewind().and_then(|()| self.file.try_clone());
        let text = Text::new(rewound.map_err(|error| self.cannot_resume(error))?, &self.path);
        // The rules are left to the file, so that they can be compared with this run's.
        let parser = Parser::new().size(self.start.rules().size()).first(self.start.turn());
        let request = Request {
            parser,
            kind: Some(Kind::Table),
            columns: Columns::default(),
            wanted: Role::Move,
        };
        let mut records = Records::new(text, request)?;
        let (place, mut unchecked) = (records.find(Role::Move)?, UncheckedRows::of(&self.path));

        while let Some(record) = records.next()? {
            let line = record.line();
            let refuse = |problem: Problem| self.cannot_resume(problem.describe(line));
            let (board, field) =
                (record.board().map_err(refuse)?, record.field(&place).map_err(refuse)?);
            if board.rules() != self.start.rules() {
                let cause = format!("this move was made under other rules: {}", board.rules());
                return Err(refuse(Problem::new(cause)));
            }
            unchecked.check(line, field)?;
            take(board, field).map_err(|error| refuse(Problem::new(error)))?;
            self.earlier_line = line;
        }
        Ok(unchecked)
    }

    /// A spreadsheet may leave out the last line break, and a power cut part of the row too.
    /// Returns a note if a row had to be moved.
    fn end_last_row(&mut self) -> io::Result<Option<String>> {
        let mut tail = Vec::new();
        self.file.seek(SeekFrom::Start(self.bytes.saturating_sub(Parser::MAX_LEN as u64)))?;
        self.file.read_to_end(&mut tail)?;
        let unended = tail.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        if unended.is_empty() {
            return Ok(None);
        }
        self.file.write_all(b"\n")?;
        if self.header.is_whole(unended) {
            return Ok(None);
        }
        let aside = self.set_aside(self.bytes - unended.len() as u64)?;
        let row = quoted(&String::from_utf8_lossy(unended));
        Ok(Some(format!("the last row, {row}, is cut off, so it is moved to {aside:?}")))
    }

    fn cannot_resume(&self, cause: impl Display) -> FileError {
        FileError::new("resume from", &self.path, cause)
    }

    /// Writes one row, in one unbuffered write.
    pub fn append(&mut self, board: Board, reply: &Reply) -> Result<(), FileError> {
        let answer = match reply {
            Reply::Move(cell) => self.cells.label(*cell, board).to_string(),
            Reply::Text(text) => {
                let text = &text[..text.floor_char_boundary(MAX_SAVED_BYTES)];
                format!("{UNREADABLE}{}", text.replace(char::is_control, "\u{fffd}"))
            }
        };
        self.write(&self.header.row(board, &answer))
    }

    fn write(&mut self, line: &[u8]) -> Result<(), FileError> {
        self.file.write_all(line).map_err(|error| {
            // On a full disk, part of the row may be there, and `1` could be what is left of `12`.
            let _ = self.file.set_len(self.bytes);
            FileError::new("save to", &self.path, error)
        })?;
        self.bytes += line.len() as u64;
        Ok(())
    }

    /// For a run whose answers could be out of step, before it appends one.
    pub fn mark_unchecked(&self) -> Result<(), FileError> {
        match self.bytes == self.earlier_bytes && self.path.is_file() {
            true => unchecked::mark(&self.path, self.earlier_line),
            false => Ok(()),
        }
    }

    /// For a run that has ended with its answers in step.
    pub fn mark_checked(&self) -> Result<(), FileError> {
        unchecked::clear(&self.path)
    }

    /// Moves this run's rows out of the file, so that a rerun does not trust them.
    pub fn set_aside_this_run(&mut self) -> Result<PathBuf, FileError> {
        let aside = self.set_aside(self.earlier_bytes);
        let aside = aside
            .map_err(|error| FileError::new("move this run's answers out of", &self.path, error))?;
        self.mark_checked().map(|()| aside)
    }

    /// Moves the rows from byte `from` on to the end of `FILE.set-aside`.
    fn set_aside(&mut self, from: u64) -> io::Result<PathBuf> {
        let path = self.path.with_added_extension("set-aside");
        let mut aside = File::options().create(true).append(true).open(&path)?;
        if aside.metadata()?.len() == 0 {
            aside.write_all(&self.header.line())?;
        }
        self.file.seek(SeekFrom::Start(from))?;
        io::copy(&mut self.file, &mut aside)?;
        self.file.set_len(from)?;
        Ok(path)
    }
}

/// Why a file of answers cannot be used.
#[derive(Debug)]
pub struct FileError(String);

impl FileError {
    pub(super) fn new(action: &str, path: &Path, cause: impl Display) -> Self {
        Self(format!("cannot {action} {path:?}: {cause}"))
    }
}

impl From<ReadError> for FileError {
    fn from(error: ReadError) -> Self {
        Self(error.to_string())
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for FileError {}
