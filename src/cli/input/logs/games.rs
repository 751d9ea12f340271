//! A log in which each record is a whole game, or one move of a game.

use super::layout::{Layout, Moves};
use crate::{
    cli::input::{Columns, Problem, ReadError, Records, Request, Role, Text, detect},
    notation::{CellStyle, GameLog, Parser, ReplyReader, log::LoggedMove},
};

/// A game is held whole until it is reviewed. Illegal attempts count towards both limits.
const MAX_MOVES: usize = 10_000;
const MAX_MIB: usize = 32;

pub struct Game {
    /// The line that it starts on, or that spoils it, if it came in a stream.
    pub line: Option<usize>,
    /// Its `game` field, if the input has one.
    pub id: Option<String>,
    pub log: Result<GameLog, Problem>,
}

impl Game {
    /// The game in one list or one object.
    pub fn in_text(text: &str, parser: &Parser, cells: CellStyle) -> Self {
        let log = GameLog::from_object(text, parser, cells).transpose();
        let log =
            log.unwrap_or_else(|| GameLog::from_list(text, parser, cells)).map_err(Problem::from);
        Self { line: None, id: None, log: log.and_then(within_limits) }
    }
}

/// The games of an input, one at a time.
pub struct Games {
    records: Records,
    layout: Layout,
    reader: ReplyReader,
    /// A row that was read to see whether the game above it had ended.
    ahead: Option<Game>,
    /// The id of a game that has been refused. The rest of its rows are passed over.
    spoilt: Option<Option<String>>,
    /// The next record is the first line, and no header has been found above it.
    may_be_header: bool,
}

impl Games {
    /// `by` are the columns that name the players: one for both sides, or X's and O's.
    pub fn open(
        text: Text,
        parser: Parser,
        columns: Columns,
        by: &[String],
        reader: &ReplyReader,
    ) -> Result<Self, ReadError> {
        let records =
            Records::new(text, Request { parser, kind: None, columns, wanted: Role::Moves })?;
        let layout = Layout::find(&records, by, reader.cells())?;
        let may_be_header = !matches!(records.layout, detect::Layout::Table(_))
            && !records.record.text.contains(['[', '{']);
        Ok(Self {
            records,
            layout,
            reader: reader.clone(),
            ahead: None,
            spoilt: None,
            may_be_header,
        })
    }

    pub fn has_rows_and_columns(&self) -> bool {
        matches!(&self.layout.moves, Moves::One(places) if places.is_row_and_column())
    }

    /// Whether each record is a move, and nothing parts them into games.
    pub fn are_all_one(&self) -> bool {
        self.layout.game.is_none()
            && !self.layout.has_whole_games()
            && self.records.record.element.is_none()
    }

    /// What the next record holds of a game.
    fn part(&mut self) -> Result<Option<Game>, ReadError> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        let Some(record) = self.records.next()? else { return Ok(None) };
        let (id, log) = match self.layout.id_in(record) {
            Ok(id) => (id, self.layout.game_in(record).and_then(within_limits)),
            Err(problem) => (None, Err(problem)),
        };
        Ok(Some(Game { line: Some(record.line()), id, log }))
    }

    fn whole_game(&mut self) -> Result<Option<Game>, ReadError> {
        let Some(game) = self.part()? else { return Ok(None) };
        if std::mem::take(&mut self.may_be_header) && self.is_all_words(&game) {
            // It is a header if something stands under it.
            return Ok(self.part()?.or(Some(game)));
        }
        Ok(Some(game))
    }

    fn is_all_words(&self, game: &Game) -> bool {
        let Ok(GameLog { start, moves }) = &game.log else { return false };
        let is_word = |logged: &LoggedMove| {
            logged.written.read(&self.reader, *start).is_err()
                && logged.written.to_string().contains(char::is_alphabetic)
        };
        !moves.is_empty() && moves.iter().all(is_word)
    }

    /// The next row, if it is one of this game. A spreadsheet exports merged cells as blanks under
    /// the first, and a row too broken to name its game is most likely part of the one above.
    fn row_of(&mut self, id: &Option<String>) -> Result<Option<Game>, ReadError> {
        self.ahead = self.part()?;
        let opens_array = self.layout.game.is_none() && self.records.record.element == Some(1);
        let continues =
            |row: &mut Game| row.id == *id || row.id.as_deref().is_none_or(str::is_empty);
        Ok(self.ahead.take_if(|row| continues(row) && !opens_array))
    }

    /// A bad row spoils its whole game, since the later moves would go to the wrong side.
    fn game_of_rows(&mut self) -> Result<Option<Game>, ReadError> {
        if let Some(id) = self.spoilt.take() {
            while self.row_of(&id)?.is_some() {}
        }
        let Some(mut game) = self.part()? else { return Ok(None) };

        let mut bytes = 0;
        while let Ok(log) = &mut game.log {
            let Some(row) = self.row_of(&game.id)? else { return Ok(Some(game)) };
            let is_merged = row.id.as_deref() == Some("");
            let added = row.log.and_then(|GameLog { moves, .. }| {
                for mut logged in moves {
                    if let Some(above) = log.moves.last().filter(|_| is_merged) {
                        fill_down(&mut logged, above);
                    }
                    bytes += logged.written.bytes();
                    log.moves.push(logged);
                }
                check_limits(log, bytes)
            });
            if let Err(problem) = added {
                (game.line, game.log) = (row.line, Err(problem));
            }
        }
        self.spoilt = Some(game.id.clone());
        Ok(Some(game))
    }
}

impl Iterator for Games {
    type Item = Result<Game, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.layout.has_whole_games() {
            true => self.whole_game().transpose(),
            false => self.game_of_rows().transpose(),
        }
    }
}

/// Where a game's id is in merged cells, so may its players be.
fn fill_down(logged: &mut LoggedMove, above: &LoggedMove) {
    let names = logged.names.iter().zip(above.names.iter());
    logged.names =
        names.map(|(name, above)| if name.is_empty() { above } else { name }).cloned().collect();
}

/// One record is short enough already.
fn within_limits(log: GameLog) -> Result<GameLog, Problem> {
    check_limits(&log, 0).map(|()| log)
}

fn check_limits(log: &GameLog, bytes: usize) -> Result<(), Problem> {
    match log.moves.len() <= MAX_MOVES && bytes <= MAX_MIB << 20 {
        true => Ok(()),
        false => Err(Problem::new(format_args!(
            "this game is over the limit of {MAX_MOVES} moves or {MAX_MIB} MiB"
        ))),
    }
}
