//! A log in which each record is a whole game, or one move of a game.

use std::{iter, path::Path};

use super::{Columns, Problem, Record, Records, Request, Text};
use crate::{
    CellStyle, Digits, ParseError, Parser,
    cli::{
        args::{ExtractArgs, option},
        exit::Failure,
        terminal,
    },
    log::{
        GameLog, LogReader,
        columns::{Place, checked_name},
    },
    notation::Key,
};

/// A game is held whole until it is reviewed. Illegal attempts count towards both limits.
const MAX_MOVES: usize = 10_000;
const MAX_MIB: usize = 32;

/// How games are written.
#[derive(clap::Args)]
pub struct GameArgs {
    /// Where things are: ROLE is moves, move, row, column, game, position or turn; WHERE is a header, a key, a number from 1 or a range
    #[arg(long, value_name = "ROLE=WHERE,…")]
    pub columns: Option<Columns>,
    /// How moves are written: index (from 0), number (from 1), numpad, name (a1), rowcol or rowcol0
    #[arg(long, value_name = "STYLE", default_value = "index")]
    pub cells: CellStyle,
    /// What numbers mean as the cells of a board beside the moves, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true, value_parser = option("digits", |it| it.digits))]
    pub digits: Option<Digits>,
    #[command(flatten)]
    pub extract: ExtractArgs,
}

pub struct Game {
    /// The line that it starts on, or that spoils it, if it came in a stream.
    pub line: Option<usize>,
    /// Its `game` field, or the name that its record gives it.
    pub id: Option<String>,
    pub log: Result<GameLog, Problem>,
}

type Item = Result<Game, Failure>;

impl GameArgs {
    /// `by` are the columns that name the players: one for both sides, or X's and O's.
    pub fn reader(&self, parser: Parser, by: &[String]) -> Result<LogReader, Failure> {
        Ok(LogReader {
            columns: self.columns.clone().unwrap_or_default(),
            by: by.iter().cloned().map(Place).collect(),
            ..LogReader::new(parser.digits(self.digits), self.extract.reader(self.cells)?)
        })
    }
}

/// The games of a file, or of standard input.
pub fn games(
    path: Option<&Path>,
    reader: LogReader,
) -> Result<impl Iterator<Item = Item> + use<>, Failure> {
    let text = Text::open(path, "games such as 4,1,0,8")?;
    let mut records = Records::new(text, Request { wanted: Key::Moves, kind: None, reader })?;
    let (first, mut spoilt) = (&records.record, None);
    if is_one_move(first) && first.element.is_none() && matches!(id_in(first), Ok(None)) {
        terminal::note(
            "all the rows are taken for one game; to part them, give --columns game=WHERE",
        );
    }
    Ok(iter::from_fn(move || next_game(&mut records, &mut spoilt).transpose()))
}

/// A bad row spoils its whole game, since the later moves would go to the wrong side. The game is
/// refused at once, and `spoilt` keeps its id so that the rest of its rows are passed over.
fn next_game(
    records: &mut Records,
    spoilt: &mut Option<Option<String>>,
) -> Result<Option<Game>, Failure> {
    if let Some(id) = spoilt.take() {
        while records.next_if(|row| continues(row, &id))?.is_some() {}
    }
    let Some(record) = records.next()? else { return Ok(None) };
    let (mut line, id, has_rows) = (record.line, id_in(record), is_one_move(record));
    let mut log = id.clone().and_then(|_| record.game());
    let id = id.unwrap_or_default().or_else(|| log.as_ref().ok()?.name.clone());

    let mut bytes = 0;
    while let Ok(game) = &mut log {
        if game.moves.len() > MAX_MOVES || bytes > MAX_MIB << 20 {
            let limit =
                format!("this game is over the limit of {MAX_MOVES} moves or {MAX_MIB} MiB");
            log = Err(Problem::new(limit));
        } else if has_rows && let Some(row) = records.next_if(|row| continues(row, &id))? {
            match add_move(game, row) {
                Ok(length) => bytes += length,
                Err(problem) => (line, log) = (row.line, Err(problem)),
            }
        } else {
            let log = log.and_then(|log| Ok(log.checked().map_err(ParseError::from)?));
            return Ok(Some(Game { line: Some(line), id, log }));
        }
    }
    *spoilt = has_rows.then(|| id.clone());
    Ok(Some(Game { line: Some(line), id, log }))
}

fn is_one_move(record: &Record) -> bool {
    let reader = &record.request.reader;
    record.look(|fields| reader.columns.list(fields).is_none() && reader.written(fields).is_ok())
}

fn id_in(record: &Record) -> Result<Option<String>, Problem> {
    let columns = &record.request.reader.columns;
    record.read(|fields| columns.field(Key::Game, fields).map(checked_name).transpose())
}

/// Whether a row is one more of the game with this id. A spreadsheet exports merged cells as blanks
/// under the first, and a row too broken to name its game is most likely part of the one above.
fn continues(row: &Record, id: &Option<String>) -> bool {
    match id_in(row) {
        Ok(Some(own)) => own.is_empty() || Some(own) == *id,
        _ => id.is_some() || row.element != Some(1),
    }
}

/// Returns the length of the move's text.
fn add_move(game: &mut GameLog, row: &Record) -> Result<usize, Problem> {
    let is_merged = id_in(row)?.is_some_and(|id| id.is_empty());
    let mut logged = row.read(|fields| row.request.reader.row(fields, game.start))?;
    // Where a game's id is in merged cells, so may its players be.
    if let Some(above) = game.moves.last().filter(|_| is_merged) {
        let names = logged.names.iter().zip(above.names.iter());
        logged.names =
            names.map(|(own, above)| if own.is_empty() { above } else { own }).cloned().collect();
    }
    let length = logged.text.len();
    game.moves.push(logged);
    Ok(length)
}
