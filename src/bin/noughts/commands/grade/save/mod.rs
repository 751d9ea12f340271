//! The `--save` file: writes each answer as it arrives, and resumes from those already there.

mod header;
mod unchecked;

use std::{
    fmt::Display,
    fs::{File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use noughts::{
    Board, CellStyle, Parser,
    grade::{ForeignPosition, Reply},
    records::{Columns, Kind, Problem, Records, Request, Role, Text, quoted},
};

use super::GradeArgs;
use crate::exit::Failure;
use header::Header;
pub use unchecked::UncheckedRows;

/// Starts a saved reply that is no cell, so that it can never be read as one, nor as a formula.
pub const UNREADABLE: &str = "unreadable: ";
const MAX_SAVED_BYTES: usize = 1000;

/// Whether a saved reply may be only the start of what the agent wrote.
pub fn may_be_cut(text: &str) -> bool {
    text.len() + char::MAX.len_utf8() > MAX_SAVED_BYTES
}

/// All reading and writing goes through the one locked handle, as Windows requires.
pub struct SaveFile {
    file: File,
    path: PathBuf,
    start: Board,
    header: Header,
    is_new: bool,
    cells: CellStyle,
    /// The file's length before this run's rows, and now.
    earlier_bytes: u64,
    bytes: u64,
    /// The line of the last row before this run's.
    earlier_line: usize,
    /// Whether this run's answers could be out of step: only a program's can.
    needs_check: bool,
}

impl SaveFile {
    /// Opens or makes the file, and keeps other runs out of it.
    pub fn open(path: &Path, start: Board, args: &GradeArgs) -> Result<Self, Failure> {
        let failure = |cause: &dyn Display| Failure::file("save to", path, cause);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = file.map_err(|error| failure(&error))?;
        let metadata = file.metadata().map_err(|error| failure(&error))?;
        // A device such as /dev/stdout is only written to, and a file system may have no locks.
        if metadata.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(failure(
                &"another run is saving to it; wait for that, or choose another file",
            ));
        }

        let is_new = file.metadata().map_err(|error| failure(&error))?.len() == 0;
        let header = if is_new {
            let header = Header::new(start.rules());
            file.write_all(&header.line()).map_err(|error| failure(&error))?;
            header
        } else {
            Header::read(&file, start.rules())
                .map_err(|cause| Failure::file("resume from", path, cause))?
        };
        let bytes = file.metadata().map_err(|error| failure(&error))?.len();
        Ok(Self {
            file,
            path: path.to_owned(),
            start,
            header,
            is_new,
            // Names mean the same under every --cells, so a rerun cannot misread them.
            cells: if args.cells == CellStyle::Index { CellStyle::Index } else { CellStyle::Name },
            earlier_bytes: bytes,
            bytes,
            earlier_line: 1,
            needs_check: metadata.is_file() && args.player.is_none(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives each saved position and its `move` field to `take`, and leaves the file ready for more.
    /// Returns what the user should be told about the rows.
    pub fn resume(
        &mut self,
        take: impl FnMut(Board, &str) -> Result<(), ForeignPosition>,
    ) -> Result<Vec<String>, Failure> {
        let mut notes = Vec::new();
        if !self.is_new {
            notes.extend(self.end_last_row().map_err(|error| self.cannot_resume(error))?);
            let mut unchecked = UncheckedRows::of(&self.path);
            self.read_rows(&mut unchecked, take)?;
            notes.extend(unchecked.warning());
            self.bytes =
                self.file.seek(SeekFrom::End(0)).map_err(|error| self.cannot_resume(error))?;
            self.earlier_bytes = self.bytes;
        }
        unchecked::clear(&self.path)?;
        Ok(notes)
    }

    fn read_rows(
        &mut self,
        unchecked: &mut UncheckedRows,
        mut take: impl FnMut(Board, &str) -> Result<(), ForeignPosition>,
    ) -> Result<(), Failure> {
        let rewound = self.file.rewind().and_then(|()| self.file.try_clone());
        let text = Text::new(rewound.map_err(|error| self.cannot_resume(error))?, &self.path)?;
        // The rules are left to the file, so that they can be compared with this run's.
        let parser = Parser::new().size(self.start.rules().size()).first(self.start.turn());
        let request = Request {
            parser,
            kind: Some(Kind::Table),
            columns: Columns::default(),
            wanted: Role::Move,
        };
        let mut records = Records::new(text, request)?;
        let place = records.find(Role::Move)?;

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
        Ok(())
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
        let aside = self.set_aside(self.bytes - unended.len() as u64, "cut-off")?;
        let row = quoted(&String::from_utf8_lossy(unended));
        Ok(Some(format!("the last row, {row}, is cut off, so it is moved to {aside:?}")))
    }

    fn cannot_resume(&self, cause: impl Display) -> Failure {
        Failure::file("resume from", &self.path, cause)
    }

    /// Writes one row, in one unbuffered write.
    pub fn append(&mut self, board: Board, reply: &Reply) -> Result<(), Failure> {
        if self.needs_check && self.bytes == self.earlier_bytes {
            unchecked::mark(&self.path, self.earlier_line)?;
        }
        let answer = match reply {
            Reply::Move(cell) => self.cells.label(*cell, board.rules().size()).to_string(),
            Reply::Unreadable(text) => {
                let text = &text[..text.floor_char_boundary(MAX_SAVED_BYTES)];
                format!("{UNREADABLE}{}", text.replace(char::is_control, "\u{fffd}"))
            }
        };
        let row = self.header.row(board, &answer);
        self.file.write_all(&row).map_err(|error| {
            // On a full disk, part of the row may be there, and `1` could be what is left of `12`.
            let _ = self.file.set_len(self.bytes);
            Failure::file("save to", &self.path, error)
        })?;
        self.bytes += row.len() as u64;
        Ok(())
    }

    /// For a run that has ended with its answers in step.
    pub fn mark_checked(&self) -> Result<(), Failure> {
        unchecked::clear(&self.path)
    }

    /// Moves this run's rows to a file of their own, so that a rerun does not trust them.
    pub fn set_aside_this_run(&mut self) -> Result<PathBuf, Failure> {
        let aside = self.set_aside(self.earlier_bytes, "out-of-step");
        let aside = aside
            .map_err(|error| Failure::file("move this run's answers out of", &self.path, error))?;
        unchecked::clear(&self.path)?;
        Ok(aside)
    }

    /// Moves the rows from byte `from` on to the end of a file with `extension` added to its name.
    fn set_aside(&mut self, from: u64, extension: &str) -> io::Result<PathBuf> {
        let path = self.path.with_added_extension(extension);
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
