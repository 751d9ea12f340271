//! A file of games, which only ever gains whole ones. `docs/matches.md` has its columns.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use super::score::fingerprint;
use crate::{
    log::{Forfeit, PlayedGame},
    players::Reply,
    rules::Rows,
};

const HEADER: &str =
    "game,x,o,width,height,k,misere,first,random_plies,moves,winner,forfeit,position,rows";

/// A line for each game: SGF if the file's name ends in `.sgf`, and otherwise CSV.
#[derive(Debug)]
pub struct GameFile {
    file: File,
    path: PathBuf,
    /// How many columns it has, if it is CSV. The files of 0.3.0 lack the last two.
    columns: Option<usize>,
    /// The fingerprints of the lines that it had when it was opened.
    earlier: HashSet<u64>,
    /// Where the games that have been added are, unless someone else has added some too.
    added: Range<u64>,
}

impl GameFile {
    /// Makes the file, or opens a file of whole games to add to it. Any other is left alone.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let refuse = |cause| Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        let path = path.as_ref().to_owned();
        let mut file = File::options().read(true).append(true).create(true).open(&path)?;
        let is_sgf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
        let mut lines = BufReader::new((&file).take(file.metadata()?.len()));
        let (mut columns, mut earlier) = ((!is_sgf).then(|| fields(HEADER)), HashSet::new());
        let (mut line, mut last) = (String::new(), None);
        while lines.read_line(&mut line)? > 0 {
            let text = line.trim_start_matches('\u{feff}').trim();
            match HEADER.strip_prefix(text) {
                _ if last.is_some() || is_sgf && text.starts_with('(') => {}
                _ if is_sgf => return refuse("it is not empty, and is not SGF"),
                Some("" | ",position,rows") => columns = Some(fields(text)),
                _ => return refuse("its first line is not the header that a match writes"),
            }
            earlier.insert(fingerprint(text));
            last = Some(std::mem::take(&mut line));
        }
        match last {
            None if !is_sgf => append(&mut file, &format!("{HEADER}\n"))?,
            Some(last) if !last.ends_with('\n') => {
                if columns.map_or(!last.trim_end().ends_with(')'), |all| fields(&last) < all) {
                    return refuse("its last game is cut short; delete that line first");
                }
                append(&mut file, "\n")?;
            }
            _ => {}
        }
        let end = file.metadata()?.len();
        Ok(Self { file, path, columns, earlier, added: end..end })
    }

    /// Adds a game, and returns whether it did: one that the file had when it was opened, with the
    /// same number, is not added again. So a match that is run twice counts once.
    pub fn add(&mut self, game: &PlayedGame) -> io::Result<bool> {
        let line = self.columns.map_or_else(|| Ok(game.sgf()), |columns| row(game, columns))?;
        let is_new = !self.earlier.contains(&fingerprint(line.trim()));
        if is_new {
            append(&mut self.file, &line)?;
            self.added.end += line.len() as u64;
        }
        Ok(is_new)
    }

    /// Moves the games that were added to `FILE.set-aside`, and gives that path if there were any.
    pub fn set_aside(self) -> io::Result<Option<PathBuf>> {
        if self.added.is_empty() {
            return Ok(None);
        } else if self.file.metadata()?.len() != self.added.end {
            return Err(io::Error::other("something else has written to it meanwhile"));
        }
        // Windows cuts a file only through a handle that does not append.
        let mut file = File::options().read(true).write(true).open(&self.path)?;
        set_aside(&mut file, &self.path, self.added.start, "").map(Some)
    }
}

/// Moves a file's bytes from `from` on to the end of `FILE.set-aside`, which starts with `header`.
pub fn set_aside(file: &mut File, path: &Path, from: u64, header: &str) -> io::Result<PathBuf> {
    let path = path.with_added_extension("set-aside");
    let mut aside = File::options().create(true).append(true).open(&path)?;
    if aside.metadata()?.len() == 0 {
        aside.write_all(header.as_bytes())?;
    }
    file.seek(SeekFrom::Start(from))?;
    io::copy(file, &mut aside)?;
    file.set_len(from).map(|()| path)
}

/// Writes without a buffer, so that the text is kept however the program ends. If only a part of it
/// fits on the disk, none stays, since `1` could be what is left of `12`.
pub fn append(file: &mut File, text: &str) -> io::Result<()> {
    let length = file.metadata()?.len();
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
}

/// How many fields a row has. Every other stretch between quotes is inside one.
fn fields(row: &str) -> usize {
    1 + row.split('"').step_by(2).flat_map(|bare| bare.matches(',')).count()
}

fn row(game: &PlayedGame, columns: usize) -> io::Result<String> {
    let PlayedGame { number, start, opening_plies, .. } = *game;
    let (start, rest) = match (columns == fields(HEADER), start.ply()) {
        (true, 0) => (start, format!(",empty,{}", start.rows())),
        (true, _) => (start, format!(",{start},{}", start.rows())),
        (false, 0) => (start.with_rows(Rows::Down), String::new()),
        (false, _) => return Err(io::Error::other("it has no column for a starting position")),
    };
    let (rules, size, first) = (start.rules(), start.rules().size(), start.starter());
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
    let rules = format!("{},{},{},{}", size.width(), size.height(), rules.k(), rules.is_misere());
    let no_winner = if game.end().is_over() { "draw" } else { "" };
    let winner = game.winner().map_or(no_winner.to_owned(), |side| side.to_string());
    Ok(format!(
        "{number},{x},{o},{rules},{first},{opening_plies},{moves},{winner},{forfeit}{rest}\n"
    ))
}

/// A name as a CSV field on one line. An apostrophe keeps a spreadsheet from taking it for a formula.
fn field(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let quote = if name.contains([',', '"']) { "\"" } else { "" };
    format!("{quote}{guard}{}{quote}", name.replace('"', "\"\""))
}
