//! A file of games, which only ever gains whole ones. `docs/matches.md` has its columns.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufRead, BufReader, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use super::{Forfeit, Game, score::fingerprint};
use crate::{
    log::{Forfeiture, Sgf},
    players::Reply,
    rules::Rows,
};

const HEADER: &str = "game,x,o,width,height,k,misere,first,random_plies,moves,winner,forfeit";

/// The files of 0.3.0 lack these.
const LATER_COLUMNS: &str = ",position,rows";

/// Games as SGF if the file's name ends in `.sgf`, and otherwise as CSV.
#[derive(Debug)]
pub struct GameFile {
    file: File,
    path: PathBuf,
    format: Format,
    /// How many copies of each game the file had, less those that have been played again.
    earlier: HashMap<u64, u64>,
    /// Where the games that have been added are, unless someone else has added some too.
    added: Range<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Sgf,
    Csv { has_later_columns: bool },
}

impl GameFile {
    /// Makes the file, or opens a file of games to add to it. Any other is left alone.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref().to_owned();
        let mut file = File::options().read(true).append(true).create(true).open(&path)?;
        let is_sgf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
        let (format, earlier) = match file.metadata()?.len() {
            0 if is_sgf => (Format::Sgf, HashMap::new()),
            0 => {
                append(&mut file, &format!("{HEADER}{LATER_COLUMNS}\n"))?;
                (Format::Csv { has_later_columns: true }, HashMap::new())
            }
            _ => read(&mut file, is_sgf)?,
        };
        let end = file.metadata()?.len();
        Ok(Self { file, path, format, earlier, added: end..end })
    }

    /// Adds a game, and returns whether it did: one that the file had when it was opened is not
    /// added again, so a match that is run twice counts once.
    pub fn add(&mut self, game: &Game) -> io::Result<bool> {
        let record = match self.format {
            Format::Sgf => sgf(game),
            Format::Csv { has_later_columns } => row(game, has_later_columns)?,
        };
        if let Some(copies @ 1..) = self.earlier.get_mut(&fingerprint(record.trim_end())) {
            *copies -= 1;
            return Ok(false);
        }
        append(&mut self.file, &record)?;
        self.added.end += record.len() as u64;
        Ok(true)
    }

    /// Moves the games that were added to `FILE.void`, and gives that path if there were any.
    pub fn set_aside(mut self) -> io::Result<Option<PathBuf>> {
        if self.added.is_empty() {
            return Ok(None);
        } else if self.file.metadata()?.len() != self.added.end {
            return Err(io::Error::other("something else has written to it meanwhile"));
        }
        let aside = self.path.with_added_extension("void");
        self.file.seek(SeekFrom::Start(self.added.start))?;
        io::copy(&mut self.file, &mut File::options().append(true).create(true).open(&aside)?)?;
        // Windows cuts a file only through a handle that does not append.
        File::options().write(true).open(&self.path)?.set_len(self.added.start)?;
        Ok(Some(aside))
    }
}

/// Writes without a buffer, so that the text is kept however the program ends. If only a part of it
/// fits on the disk, none stays.
fn append(file: &mut File, text: &str) -> io::Result<()> {
    let length = file.metadata()?.len();
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
}

/// Checks that a file holds whole games, and counts the copies of each.
fn read(file: &mut File, is_sgf: bool) -> io::Result<(Format, HashMap<u64, u64>)> {
    let refuse = |cause| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    let (mut lines, mut record) = (BufReader::new(&*file), String::new());
    lines.read_line(&mut record)?;
    let first = record.trim_start_matches('\u{feff}').trim();
    let format = match first.strip_prefix(HEADER) {
        _ if is_sgf && first.starts_with('(') => Format::Sgf,
        Some(rest @ ("" | LATER_COLUMNS)) if !is_sgf => {
            Format::Csv { has_later_columns: !rest.is_empty() }
        }
        _ => {
            return refuse(
                "it starts with neither the header that a match writes nor, if it is .sgf, a game",
            );
        }
    };
    let commas = |row: &str| row.split('"').step_by(2).flat_map(|bare| bare.matches(',')).count();
    let columns = commas(first);

    let (mut earlier, mut is_ended) = (HashMap::new(), true);
    loop {
        if if is_sgf { record.trim_end().ends_with(')') } else { commas(&record) >= columns } {
            *earlier.entry(fingerprint(record.replace('\r', "").trim())).or_default() += 1;
            is_ended = record.ends_with('\n');
            record.clear();
        }
        if lines.read_line(&mut record)? == 0 {
            break;
        }
    }
    if !record.trim().is_empty() {
        return refuse("its last game is cut short; delete that one first");
    }
    append(file, if is_ended { "" } else { "\n" })?;
    Ok((format, earlier))
}

fn sgf(game: &Game) -> String {
    let players = game.players.each_ref().map(String::as_str);
    let sgf = Sgf::new(game.start, &game.moves).players(players).opening(game.opening_plies);
    match game.forfeit {
        Some(Forfeit::Illegal(_)) => sgf.forfeit(game.end().turn(), Forfeiture::Illegal),
        Some(Forfeit::TimedOut(_)) => sgf.forfeit(game.end().turn(), Forfeiture::Time),
        None => sgf,
    }
    .to_string()
}

fn row(game: &Game, has_later_columns: bool) -> io::Result<String> {
    let (start, later) = match (game.start, has_later_columns) {
        (start, true) if start.ply() == 0 => (start, format!(",empty,{}", start.rows())),
        (start, true) => (start, format!(",{start},{}", start.rows())),
        (start, false) if start.ply() == 0 => (start.with_rows(Rows::Down), String::new()),
        _ => {
            return Err(io::Error::other(
                "it has no column for the position that a game starts at",
            ));
        }
    };
    let (rules, size) = (start.rules(), start.rules().size());
    let name = |&cell| start.name_of(cell).to_string();
    // An illegal reply ends the list, so that a review counts it.
    let (last_reply, forfeit) = match &game.forfeit {
        Some(Forfeit::Illegal(Reply::Move(cell))) if size.cells().contains(*cell) => {
            (Some(name(cell)), "illegal")
        }
        Some(Forfeit::Illegal(_)) => (Some("unreadable".to_owned()), "illegal"),
        Some(Forfeit::TimedOut(_)) => (None, "timeout"),
        None => (None, ""),
    };
    let moves = Vec::from_iter(game.moves.iter().map(name).chain(last_reply)).join(" ");
    let [x, o] = game.players.each_ref().map(|name| field(name));
    let no_winner = if game.end().is_over() { "draw" } else { "" };
    Ok(format!(
        "{},{x},{o},{},{},{},{},{},{},{moves},{},{forfeit}{later}\n",
        game.number,
        size.width(),
        size.height(),
        rules.k(),
        rules.is_misere(),
        start.starter(),
        game.opening_plies,
        game.winner().map_or(no_winner.to_owned(), |side| side.to_string()),
    ))
}

/// A name as a CSV field on one line. An apostrophe keeps a spreadsheet from taking it for a formula.
fn field(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    match name.contains([',', '"']) {
        true => format!("\"{guard}{}\"", name.replace('"', "\"\"")),
        false => format!("{guard}{name}"),
    }
}
