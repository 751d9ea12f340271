//! Where a record keeps its moves, its game and its players.

use std::rc::Rc;

use noughts::{
    Board, CellStyle, Side,
    records::{Columns, Place, Problem, Record, Records, Role, quoted},
};

use super::{
    ReviewArgs,
    games::{Game, Reply, Written},
};
use crate::{exit::Failure, terminal};

/// What a table with a column for each move holds after the last one.
const NO_MOVE: [&str; 3] = ["", "?", "NA"];

pub struct Layout {
    moves: Moves,
    game: Option<Place>,
    turn: Option<Place>,
    /// A column that is merely called `turn` may count the moves instead.
    turn_is_named: bool,
    /// `--first` settles who starts, whatever the records say.
    first_is_given: bool,
    players: Vec<Place>,
    cells: CellStyle,
}

enum Moves {
    /// A list in one field, or a field for each move.
    All(Place),
    One(Place),
    RowAndColumn(Place, Place),
}

impl Moves {
    /// The roles that `--columns` names come first, and then those that the input has.
    fn find(records: &Records, columns: &Columns, cells: CellStyle) -> Result<Self, Failure> {
        let roles = [Role::Moves, Role::Move, Role::Row, Role::Column];
        let named = roles.into_iter().find(|&role| columns.place(role).is_some());
        match named.or_else(|| roles.into_iter().find(|&role| records.find(role).is_ok())) {
            Some(Role::Move) => Ok(Self::One(records.find(Role::Move)?)),
            Some(Role::Row | Role::Column) if !cells.is_row_and_column() => Err(Failure::usage(
                "moves in a row and a column need --cells rowcol (from 1) or rowcol0 (from 0)",
            )),
            Some(Role::Row | Role::Column) => {
                Ok(Self::RowAndColumn(records.find(Role::Row)?, records.find(Role::Column)?))
            }
            _ => Ok(Self::All(records.find(Role::Moves)?)),
        }
    }
}

impl Layout {
    pub fn find(records: &Records, columns: &Columns, args: &ReviewArgs) -> Result<Self, Failure> {
        let optional = |role| match columns.place(role) {
            Some(_) => records.find(role).map(Some),
            None => Ok(records.find(role).ok()),
        };
        let layout = Self {
            moves: Moves::find(records, columns, args.cells)?,
            game: optional(Role::Game)?,
            turn: optional(Role::Turn)?,
            turn_is_named: columns.place(Role::Turn).is_some(),
            first_is_given: args.rules.first.is_some(),
            players: args
                .by
                .iter()
                .map(|name| records.find_named(name))
                .collect::<Result<_, _>>()?,
            cells: args.cells,
        };
        if layout.game.is_none() && !layout.has_whole_games() {
            terminal::note(
                "all the rows are taken for one game; to part them, give --columns game=WHERE",
            );
        }
        Ok(layout)
    }

    pub fn has_whole_games(&self) -> bool {
        matches!(self.moves, Moves::All(_))
    }

    /// As much of a game as one record holds.
    pub fn game_in(&self, record: &Record) -> Game {
        let line = Some(record.line());
        match self.game.as_ref().map(|place| record.field(place)).transpose() {
            Ok(id) => Game { line, id: id.map(str::to_owned), play: self.play(record) },
            Err(problem) => Game { line, id: None, play: Err(problem) },
        }
    }

    fn play(&self, record: &Record) -> Result<(Board, Vec<Reply>), Problem> {
        let (mut start, mut side) = (record.start()?, self.side(record)?);
        self.cells.check(start.rules().size()).map_err(Problem::new)?;
        if let Some(first) = side.filter(|_| start.ply() == 0 && !self.first_is_given) {
            start = Board::new(start.rules(), first);
        }

        let field = |place| record.field(place).map(str::to_owned);
        let texts = match &self.moves {
            Moves::All(place) => listed(&record.fields(place)?, start, self.cells)?,
            Moves::One(place) => vec![Written::Move(field(place)?)],
            Moves::RowAndColumn(row, column) => {
                vec![Written::RowAndColumn(field(row)?, field(column)?)]
            }
        };
        let players: Rc<[String]> = self.players.iter().map(field).collect::<Result<_, _>>()?;
        let reply = |text| Reply { text, side: side.take(), players: Rc::clone(&players) };
        Ok((start, texts.into_iter().map(reply).collect()))
    }

    /// The side that plays the record's first move, if it says.
    fn side(&self, record: &Record) -> Result<Option<Side>, Problem> {
        let Some(place) = &self.turn else { return Ok(None) };
        if !self.turn_is_named {
            // Beside a whole game, it may well be the turn at the end.
            let text = record.field(place).ok().filter(|_| !self.has_whole_games());
            return Ok(text.and_then(|text| text.trim().parse().ok()));
        }
        let text = record.field(place)?.trim();
        let not_a_side = |_| Problem::new(format_args!("the turn is {}, not X or O", quoted(text)));
        text.parse().map(Some).map_err(not_a_side)
    }
}

/// A game from the command line.
pub fn game_in_list(list: &str, start: Board, cells: CellStyle) -> Game {
    let reply = |text| Reply { text, side: None, players: Rc::default() };
    let replies = listed(&[list], start, cells).map(|texts| texts.into_iter().map(reply));
    Game { line: None, id: None, play: replies.map(|replies| (start, replies.collect())) }
}

/// The moves in a field for each, or in one field that lists them all.
fn listed(fields: &[&str], start: Board, cells: CellStyle) -> Result<Vec<Written>, Problem> {
    let is_move = |text: &&str| !NO_MOVE.contains(&text.trim());
    let texts: Vec<&str> = if let [list] = fields {
        // The strings of a JSON array are whole replies, whatever spaces and commas they hold.
        if let Ok(replies) = serde_json::from_str::<Vec<String>>(list) {
            return Ok(replies.into_iter().map(Written::Move).collect());
        }
        let mut texts =
            Vec::from_iter(cells.split(list, start.rules().size()).map_err(Problem::new)?);
        // Within a list, a `?` with moves after it is an unreadable move.
        texts.truncate(texts.iter().rposition(is_move).map_or(0, |last| last + 1));
        texts
    } else {
        fields.iter().copied().take_while(is_move).collect()
    };
    Ok(texts.into_iter().map(|text| Written::Move(text.to_owned())).collect())
}
