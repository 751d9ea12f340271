//! A log in which each record is a whole game, or one move of a game.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use clap::Args;

use super::{Columns, Problem, ReadError, Record, Records, Request, Text, Wanted};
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
#[derive(Args, Default)]
pub struct GameArgs {
    /// Where things are: ROLE is moves, move, row, column, game, position or turn; WHERE is a header, a key, a number from 1 or a range
    #[arg(long, value_name = "ROLE=WHERE,…")]
    columns: Option<Columns>,
    /// How moves are written: index (from 0), number (from 1), numpad, name (a1), rowcol or rowcol0
    #[arg(long, value_name = "STYLE", default_value = "index")]
    pub cells: CellStyle,
    /// What numbers mean as the cells of a board beside the moves, such as 0,1,2
    #[arg(long, value_name = "EMPTY,X,O", allow_hyphen_values = true, value_parser = option("digits", |it| it.digits))]
    digits: Option<Digits>,
    #[command(flatten)]
    extract: ExtractArgs,
}

pub struct Game {
    /// The line that it starts on, or that spoils it, if it came in a stream.
    pub line: Option<usize>,
    /// Its `game` field, or the name that its record gives it.
    pub id: Option<String>,
    pub log: Result<GameLog, Problem>,
}

impl GameArgs {
    /// For a command that has only `--cells`.
    pub fn in_style(cells: CellStyle) -> Self {
        Self { cells, ..Self::default() }
    }

    fn reader(&self, parser: Parser, by: &[String]) -> Result<LogReader, Failure> {
        Ok(LogReader {
            columns: self.columns.clone().unwrap_or_default(),
            by: by.iter().cloned().map(Place).collect(),
            ..LogReader::new(parser.digits(self.digits), self.extract.reader(self.cells)?)
        })
    }

    /// The one game in an argument.
    pub fn read(&self, text: &str, parser: Parser) -> Result<Game, Failure> {
        let log = self.reader(parser, &[])?.read(text).map_err(Problem::from);
        Ok(Game { line: None, id: None, log: log.and_then(|log| checked(log, 0)) })
    }

    /// The games of a file, or of standard input. `by` are the columns that name the players: one for
    /// both sides, or X's and O's. `out` is flushed before each wait for input.
    pub fn open(
        &self,
        path: Option<&Path>,
        parser: Parser,
        by: &[String],
        out: impl Write + 'static,
    ) -> Result<Games, Failure> {
        let reader = self.reader(parser, by)?;
        if path.is_none() && io::stdin().is_terminal() {
            terminal::note("reading games such as 4,1,0,8, one per line, until the input ends");
        }
        let LogReader { parser, replies, columns, .. } = reader.clone();
        let request = Request { wanted: Wanted::Games(replies), parser, kind: None, columns };
        let records = Records::new(Text::open(path, out)?, request)?;
        let Some(first) = records.first_with_fields() else {
            return Ok(Games { records, reader, has_whole_games: true, spoilt: None });
        };

        let list = first.look(|fields| reader.columns.list(fields).map(|list| list.concat()));
        // What the records lack may be in the objects that they list.
        if !list.as_ref().is_some_and(|list| list.contains('{')) {
            records.require_given()?;
            reader.by.iter().try_for_each(|place| records.require(place))?;
        }
        if list.is_none() {
            let lack = || records.lacks("no `moves` or `move` column", Some("moves"));
            let written = first.written().ok_or_else(lack)?;
            written.suits(self.cells).map_err(|cause| Failure::usage(ParseError::from(cause)))?;
            if first.element.is_none() && reader.columns.find(Key::Game, &first.names).is_none() {
                terminal::note(
                    "all the rows are taken for one game; to part them, give --columns game=WHERE",
                );
            }
        }
        Ok(Games { has_whole_games: list.is_some(), records, reader, spoilt: None })
    }
}

/// The games of an input, one at a time.
pub struct Games {
    records: Records,
    reader: LogReader,
    has_whole_games: bool,
    /// The id of a game that has been refused. The rest of its rows are passed over.
    spoilt: Option<Option<String>>,
}

impl Games {
    fn read(&mut self) -> Result<Option<Game>, ReadError> {
        if let Some(id) = self.spoilt.take() {
            while self.records.next_if(|row| continues(row, &id))?.is_some() {}
        }
        let Some(record) = self.records.next()? else { return Ok(None) };
        let (mut line, id) = (record.line, id_in(record));
        let mut log = id.clone().and_then(|_| record.game(&self.reader));
        let id = id.unwrap_or_default().or_else(|| log.as_ref().ok()?.name.clone());

        let mut bytes = 0;
        // A bad row spoils its whole game, since the later moves would go to the wrong side.
        while !self.has_whole_games
            && let Ok(game) = &mut log
            && game.moves.len() <= MAX_MOVES
            && bytes <= MAX_MIB << 20
            && let Some(row) = self.records.next_if(|row| continues(row, &id))?
        {
            match add_move(game, row, &self.reader) {
                Ok(length) => bytes += length,
                Err(problem) => (line, log) = (row.line, Err(problem)),
            }
        }
        let log = log.and_then(|log| checked(log, bytes));
        self.spoilt = (log.is_err() && !self.has_whole_games).then(|| id.clone());
        Ok(Some(Game { line: Some(line), id, log }))
    }
}

impl Iterator for Games {
    type Item = Result<Game, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

fn id_in(record: &Record) -> Result<Option<String>, Problem> {
    let columns = &record.request.columns;
    record.read_fields(|fields| columns.field(Key::Game, fields).map(checked_name).transpose())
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
fn add_move(game: &mut GameLog, row: &Record, reader: &LogReader) -> Result<usize, Problem> {
    let is_merged = id_in(row)?.is_some_and(|id| id.is_empty());
    let mut logged = row.read_fields(|fields| reader.one_move(fields, game.start))?;
    logged.names = row.read_fields(|fields| reader.names(fields))?;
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

fn checked(log: GameLog, bytes: usize) -> Result<GameLog, Problem> {
    if log.moves.len() > MAX_MOVES || bytes > MAX_MIB << 20 {
        let limit = format!("this game is over the limit of {MAX_MOVES} moves or {MAX_MIB} MiB");
        return Err(Problem::new(limit));
    }
    log.check_sides().map_err(ParseError::from)?;
    Ok(log)
}
