//! Tables of recorded moves: grades one (`--answers`), or writes and resumes one (`--save`).

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use noughts::{
    Board, CellStyle, Parser, Rules,
    grade::{Reply, Report},
};

use super::{GradeArgs, ReplyReader, grader};
use crate::{
    exit::Failure,
    input::{Columns, Place, Problem, Record, Records, Request, Role, Text},
    terminal,
};

/// Starts a saved reply that is no cell, so that it can never be read as one, nor as a formula.
const UNREADABLE: &str = "unreadable: ";
const MAX_SAVED_BYTES: usize = 1000;

type Recorded = Vec<(Board, Reply)>;

/// Grades a table of moves. Also says whether any of its rows was bad.
pub fn grade(
    path: &Path,
    args: &GradeArgs,
    reader: &mut ReplyReader,
) -> Result<(Report, bool), Failure> {
    let first = args.rules.first.unwrap_or(noughts::Side::X);
    let (mut records, moves) = open(path, args.rules.parser().digits(args.digits))?;
    let (mut grading, mut bad_input) = (None, false);
    while let Some(record) = records.next()? {
        let recorded = row(record, &moves, reader).and_then(|(board, reply)| {
            args.cells.check(board.rules().size()).map_err(Problem::new)?;
            // With equal counts, a position that does not say whose move it is reads as X's.
            let grader = grading.get_or_insert_with(|| {
                grader(Board::new(board.rules(), first), args.budget.solver(None), args)
            });
            grader.record(board, reply).map_err(Problem::new)
        });
        if let Err(problem) = recorded {
            terminal::error(problem.describe(record.line()));
            bad_input = true;
        }
    }
    let grader = grading.ok_or_else(|| Failure::file("grade", path, "it has no answers"))?;
    Ok((grader.report(), bad_input))
}

fn open(path: &Path, parser: Parser) -> Result<(Records, Place), Failure> {
    let request = Request { parser, kind: None, columns: Columns::default(), wanted: Role::Move };
    let records = Records::new(Text::open(Some(path), io::sink())?, request)?;
    records.find(Role::Position)?;
    let moves = records.find(Role::Move)?;
    Ok((records, moves))
}

fn row(
    record: &Record,
    moves: &Place,
    reader: &mut ReplyReader,
) -> Result<(Board, Reply), Problem> {
    let (board, text) = (record.board()?, record.field(moves)?);
    let unreadable = text.strip_prefix(UNREADABLE).map(|text| Reply::Unreadable(text.to_owned()));
    Ok((board, unreadable.unwrap_or_else(|| reader.read(text, board))))
}

/// The rules that a position's shape does not show, as a `rules` field.
fn flags(rules: Rules) -> String {
    format!("k={}{}", rules.k(), if rules.is_misere() { " misere" } else { "" })
}

pub struct SaveFile {
    file: File,
    path: PathBuf,
    cells: CellStyle,
    /// Set unless the rules are the default ones for the board.
    rules: Option<String>,
    header: &'static str,
    /// The length of the file before this run's rows.
    earlier_bytes: u64,
}

impl SaveFile {
    /// Opens or makes the file, and returns the answers that it holds.
    pub fn open(path: &Path, start: Board, cells: CellStyle) -> Result<(Self, Recorded), Failure> {
        let rules = start.rules();
        let is_default = Parser::new()
            .size(rules.size())
            .empty_board()
            .is_ok_and(|board| board.rules() == rules);
        let header = if is_default { "position,move" } else { "position,move,rules" };

        let failure = |error: io::Error| Failure::file("save to", path, error);
        let mut file = File::options().create(true).append(true).open(path).map_err(failure)?;
        let is_new = file.metadata().map_err(failure)?.len() == 0;
        let saved = if is_new {
            writeln!(file, "{header}").map_err(failure)?;
            Vec::new()
        } else {
            resume(path, &mut file, header, start)?
        };
        // Names mean the same under every --cells, so a rerun cannot misread them.
        let cells = if cells == CellStyle::Index { cells } else { CellStyle::Name };
        let (rules, earlier_bytes) =
            ((!is_default).then(|| flags(rules)), file.metadata().map_err(failure)?.len());
        Ok((Self { file, path: path.to_owned(), cells, rules, header, earlier_bytes }, saved))
    }

    /// Moves this run's rows to a file of their own, so that a rerun does not trust them.
    pub fn set_aside(self) -> Result<PathBuf, Failure> {
        let aside = self.path.with_added_extension("out-of-step");
        let moved = || {
            let mut rows = File::open(&self.path)?;
            rows.seek(SeekFrom::Start(self.earlier_bytes))?;
            let mut file = File::options().create(true).append(true).open(&aside)?;
            if file.metadata()?.len() == 0 {
                writeln!(file, "{}", self.header)?;
            }
            io::copy(&mut rows, &mut file)?;
            shorten(&self.path, self.earlier_bytes)
        };
        moved().map_err(|error| Failure::file("move this run's answers to", &aside, error))?;
        Ok(aside)
    }

    /// Writes one row, unbuffered.
    pub fn append(&mut self, board: Board, reply: &Reply) -> Result<(), Failure> {
        let answer = match reply {
            Reply::Move(cell) => self.cells.label(*cell, board.rules().size()).to_string(),
            Reply::Unreadable(text) => {
                let text = &text[..text.floor_char_boundary(MAX_SAVED_BYTES)];
                format!("{UNREADABLE}{}", text.replace(char::is_control, "\u{fffd}"))
            }
        };
        let mut writer = csv::Writer::from_writer(&self.file);
        let written = writer.write_record([board.to_string(), answer].iter().chain(&self.rules));
        written
            .map_err(io::Error::from)
            .and_then(|()| writer.flush())
            .map_err(|error| Failure::file("save to", &self.path, error))
    }
}

/// Opens the file again, since Windows cannot shorten one through a handle that only appends.
fn shorten(path: &Path, bytes: u64) -> io::Result<()> {
    File::options().write(true).open(path)?.set_len(bytes)
}

/// Reads the answers so far, and leaves `file` ending in a whole row.
fn resume(path: &Path, file: &mut File, header: &str, start: Board) -> Result<Recorded, Failure> {
    let failure = |cause: &dyn Display| Failure::file("resume from", path, cause);
    let text = fs::read(path).map_err(|error| failure(&error))?;
    let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
    if String::from_utf8_lossy(lines[0]).trim_matches(['\u{feff}', '\r']) != header {
        return Err(failure(&format_args!(
            "it does not start with `{header}`, so it was not saved under these rules"
        )));
    }

    let rules = start.rules();
    let parser =
        Parser::new().size(rules.size()).k(rules.k()).misere(rules.is_misere()).first(start.turn());
    let ((mut records, moves), mut saved) = (open(path, parser)?, Vec::new());
    let mut reader = ReplyReader::new(CellStyle::Index);
    let unended = lines[lines.len() - 1];
    while let Some(record) = records.next()? {
        let row = row(record, &moves, &mut reader);
        // A last row with no line break may have been cut off, and `1` could be what is left of `12`.
        let is_whole = rules.size().area() <= 10 && matches!(row, Ok((_, Reply::Move(_))));
        if record.line() == lines.len() && !is_whole {
            shorten(path, (text.len() - unended.len()) as u64).map_err(|error| failure(&error))?;
            return Ok(saved);
        }
        saved.push(row.map_err(|problem| failure(&problem.describe(record.line())))?);
    }
    if !unended.is_empty() {
        writeln!(file).map_err(|error| failure(&error))?;
    }
    Ok(saved)
}
