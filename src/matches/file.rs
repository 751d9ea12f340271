//! A match's games as CSV, a row for each.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
};

use super::{Forfeit, Game};
use crate::grade::Reply;

const HEADER: &str = "game,x,o,width,height,k,misere,first,random_plies,moves,winner,forfeit";

/// A CSV file of games, which `noughts review --by x,o` reads. `docs/matches.md` has its columns.
#[derive(Debug)]
pub struct GameFile(File);

impl GameFile {
    /// Makes the file, or opens one that a match wrote, to add to it. Any other is left alone.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        if file.metadata()?.len() == 0 {
            file.write_all(format!("{HEADER}\n").as_bytes())?;
            return Ok(Self(file));
        }

        let mut header = Vec::new();
        BufReader::new((&file).take(2 * HEADER.len() as u64)).read_until(b'\n', &mut header)?;
        if String::from_utf8_lossy(&header).trim_start_matches('\u{feff}').trim_end() != HEADER {
            let cause = "it is not empty, and its first line is not the header that a match writes";
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        if last != *b"\n" {
            file.write_all(b"\n")?;
        }
        Ok(Self(file))
    }

    /// Adds a game in one unbuffered write, so that it is kept however the program ends.
    pub fn add(&mut self, game: &Game) -> io::Result<()> {
        self.0.write_all(row(game).as_bytes())
    }
}

fn row(game: &Game) -> String {
    let (rules, size) = (game.start.rules(), game.start.rules().size());
    let name = |&cell| game.start.name_of(cell).to_string();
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
    format!(
        "{},{x},{o},{},{},{},{},{},{},{moves},{},{forfeit}\n",
        game.number,
        size.width(),
        size.height(),
        rules.k(),
        rules.is_misere(),
        game.start.turn(),
        game.random_plies,
        game.winner.map_or("draw".to_owned(), |side| side.to_string()),
    )
}

/// A name as a CSV field. An apostrophe keeps a spreadsheet from taking it for a formula.
fn field(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    match name.contains([',', '"', '\n', '\r']) {
        true => format!("\"{guard}{}\"", name.replace('"', "\"\"")),
        false => format!("{guard}{name}"),
    }
}
