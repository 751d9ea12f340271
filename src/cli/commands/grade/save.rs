//! The `--save` file: writes each answer as it arrives, and resumes from those already there.

use std::{
    fmt::Display,
    fs::{File, TryLockError},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::{
    clues::StyleClues,
    header::Header,
    unchecked::{self, UncheckedRows},
};
use crate::{
    Board, CellStyle, Parser, PlayerError, Reply, ReplyReader, Rows,
    cli::{
        draw::printable,
        exit::Failure,
        input::{Problem, Text, answers, quoted},
        terminal,
    },
    log::LogReader,
    matches::file::{append, set_aside},
};

/// Starts a saved reply that is no cell, so that it can never be read as one, nor as a formula.
pub const UNREADABLE: &str = "unreadable: ";
const MAX_SAVED_BYTES: usize = 1000;

/// The reply in a saved `move`. `rows` is how the player numbers them, which the file may not.
pub fn read_move(field: &str, board: Board, rows: Rows, clues: &mut StyleClues) -> Reply {
    let Some(text) = field.strip_prefix(UNREADABLE) else {
        clues.skip();
        return Reply::Text(field.to_owned()).read(board, &ReplyReader::default());
    };
    // A flag that was forgotten can still read a paid answer, if all of it was saved. A number that
    // was off the board stays so, since the file does not say how that run counted cells.
    let reply = clues.read(text.to_owned(), board.with_rows(rows));
    let has_flag = clues.reader.has_pattern() || clues.reader.cells().is_row_and_column();
    let is_whole = text.len() + char::MAX.len_utf8() <= MAX_SAVED_BYTES;
    if has_flag && is_whole { reply } else { Reply::Text(text.to_owned()) }
}

/// All reading and writing goes through the one locked handle, as Windows requires.
pub struct SaveFile {
    file: File,
    path: PathBuf,
    start: Board,
    header: Header,
    cells: CellStyle,
    /// The file's length before this run's rows.
    earlier_bytes: u64,
    /// The line of the last row, until this run adds one.
    last_line: Option<usize>,
}

impl SaveFile {
    /// Opens or makes the file, and keeps other runs out of it. Gives each saved position and its
    /// `move` to `take`.
    pub fn open(
        path: &Path,
        start: Board,
        cells: CellStyle,
        take: impl FnMut(Board, &str),
    ) -> Result<Self, Failure> {
        let failure = |cause: io::Error| Failure::file("save to", path, cause);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(failure)?;
        // A device such as /dev/stdout is only written to, and a file system may have no locks.
        if path.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            let cause = "another run is saving to it; wait for that, or choose another file";
            return Err(Failure::file("save to", path, cause));
        }
        // Names mean the same under every --cells, so a rerun cannot misread them.
        let cells = if cells == CellStyle::Index { cells } else { CellStyle::Name };
        let (path, header) = (path.to_owned(), Header::new(start, cells));
        let mut save =
            Self { file, path, start, header, cells, earlier_bytes: 0, last_line: Some(1) };
        match save.file.metadata().map_err(failure)?.len() {
            0 => append(&mut save.file, &save.header.line()).map_err(failure)?,
            _ => save.resume(take)?,
        }
        save.earlier_bytes = save.file.metadata().map_err(failure)?.len();
        unchecked::mark(&save.path, None).map(|()| save).map_err(Failure::input)
    }

    fn resume(&mut self, mut take: impl FnMut(Board, &str)) -> Result<(), Failure> {
        let rewound = self.prepare().map_err(|error| self.cannot_resume(error))?;
        let text = Text::new(rewound, &self.path);
        // The rules are left to the file, so that they can be compared with this run's.
        let parser = Parser::new().size(self.start.rules().size()).first(self.start.turn());
        let mut unchecked = UncheckedRows::of(&self.path);
        for record in answers(text, LogReader { parser, ..LogReader::default() })? {
            let (line, answer) = record?;
            let refuse = |problem: Problem| self.cannot_resume(problem.describe(line));
            let answer = answer.map_err(refuse)?;
            let (rules, field) = (answer.board.rules(), answer.written);
            if rules != self.start.rules() {
                let cause = format!("this move was made under other rules: {rules}");
                return Err(refuse(Problem::new(cause)));
            }
            unchecked.check(line, field.strip_prefix(UNREADABLE))?;
            take(answer.board, &field);
            self.last_line = Some(line);
        }
        unchecked.warn();
        self.file.seek(SeekFrom::End(0)).map(drop).map_err(|error| self.cannot_resume(error))
    }

    /// Reads the header, ends the last row, and gives the file from its start.
    fn prepare(&mut self) -> io::Result<File> {
        let (mut top, mut tail, most) = (Vec::new(), Vec::new(), Parser::MAX_LEN as u64);
        (&self.file).take(most).read_to_end(&mut top)?;
        let header = Header::read(&String::from_utf8_lossy(&top), self.start.rules());
        self.header = header.map_err(io::Error::other)?;

        // A spreadsheet may leave out the last line break, and a power cut part of the row too.
        let length = self.file.metadata()?.len();
        self.file.seek(SeekFrom::Start(length.saturating_sub(most)))?;
        self.file.read_to_end(&mut tail)?;
        let unended = tail.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        let row = String::from_utf8_lossy(unended);
        if !row.is_empty() {
            self.file.write_all(b"\n")?;
        }
        if !row.is_empty() && !self.header.is_whole(&row) {
            let (aside, row) = (self.set_aside(length - unended.len() as u64)?, quoted(&row));
            terminal::note(format!("the last row, {row}, is cut off, so it is moved to {aside:?}"));
        }
        self.file.rewind().and_then(|()| self.file.try_clone())
    }

    fn cannot_resume(&self, cause: impl Display) -> Failure {
        Failure::file("resume from", &self.path, cause)
    }

    /// Writes one row, in one unbuffered write. A program's rows are unchecked until it has ended.
    pub fn append(
        &mut self,
        board: Board,
        reply: &Reply,
        is_unchecked: bool,
    ) -> Result<(), String> {
        if let Some(line) = self.last_line.take().filter(|_| is_unchecked && self.path.is_file()) {
            unchecked::mark(&self.path, Some(line))?;
        }
        // A file that cannot say how its rows run is read with the default.
        let board = if self.header.has("rows") { board } else { board.with_rows(Rows::Down) };
        let answer = match reply {
            Reply::Move(cell) => self.cells.label(*cell, board).to_string(),
            Reply::Text(text) => {
                let text = &text[..text.floor_char_boundary(MAX_SAVED_BYTES)];
                format!("{UNREADABLE}{}", printable(text))
            }
        };
        let written = append(&mut self.file, &self.header.row(board, &answer));
        written.map_err(|error| format!("cannot save to {:?}: {error}", self.path))
    }

    /// Ends a run, given whether the player's answers are known to be in step. If they are known not to
    /// be, this run's rows are moved out of the file, so that a rerun does not trust them.
    pub fn close(mut self, is_in_step: Result<bool, &PlayerError>) -> Result<(), Failure> {
        match is_in_step {
            Ok(true) => unchecked::mark(&self.path, None).map_err(Failure::input),
            Err(PlayerError::OutOfStep(cause)) => {
                let aside = self.set_aside(self.earlier_bytes);
                let aside =
                    aside.map_err(|it| Failure::file("move void rows from", &self.path, it))?;
                unchecked::mark(&self.path, None).map_err(Failure::input)?;
                Err(Failure::input(format!(
                    "{cause}. This run's answers may be out of step, so they are moved to {aside:?}"
                )))
            }
            _ => Ok(()),
        }
    }

    fn set_aside(&mut self, from: u64) -> io::Result<PathBuf> {
        set_aside(&mut self.file, &self.path, from, &self.header.line())
    }
}
