//! Where a record keeps its moves, its game, its side and its players.

use std::rc::Rc;

use super::{find_move, is_placed, name};
use crate::{
    cli::input::{Place, Problem, ReadError, Record, Records, Role, quoted},
    notation::{
        CellStyle, GameLog, Key, Parser,
        log::{ListReader, LoggedMove, Written, side_columns, side_in},
    },
    rules::{Board, Side},
};

pub struct Layout {
    pub moves: Moves,
    pub game: Option<Place>,
    side: SidePlace,
    players: Vec<Place>,
    parser: Parser,
    cells: CellStyle,
}

pub enum Moves {
    /// A whole game. A match says how many of its first moves were not the players' own.
    All {
        list: Place,
        reader: ListReader,
        random_plies: Option<Place>,
    },
    One(Written<Place>),
}

/// Where the side that plays a record's first move is.
enum SidePlace {
    /// The user has said so, so it must be there.
    Given(Place),
    /// In the first of these that has a side, if any has.
    Likely(Vec<(Key, Place)>),
    /// Beside a whole game, a `turn` may well be the one at its end. Only a `first` is believed.
    Starter(Option<Place>),
}

impl Layout {
    pub fn find(records: &Records, by: &[String], cells: CellStyle) -> Result<Self, ReadError> {
        let moves = Moves::find(records, by, cells)?;
        // What the records lack may be in the objects that they list.
        let lists_objects = matches!(&moves, Moves::All { list, .. }
            if records.record.field(list).is_ok_and(|list| list.contains('{')));
        let players = match by.iter().map(|name| records.find_named(name)).collect() {
            Err(_) if lists_objects => Vec::new(),
            players => players?,
        };
        let side = match (records.find(Role::Turn), &moves) {
            (Ok(place), _) if is_placed(records, Role::Turn) => SidePlace::Given(place),
            (Err(lack), _) if is_placed(records, Role::Turn) && !lists_objects => return Err(lack),
            (_, Moves::All { .. }) => SidePlace::Starter(records.find_named("first").ok()),
            (_, Moves::One(_)) => {
                let names = &records.record.names;
                let columns = side_columns(names.iter().map(String::as_str)).into_iter();
                SidePlace::Likely(
                    columns.map(|(key, at)| (key, Place::Name(names[at].clone()))).collect(),
                )
            }
        };
        let game = match is_placed(records, Role::Game) {
            true => Some(records.find(Role::Game)?),
            false => records.find(Role::Game).ok(),
        };
        Ok(Self { moves, game, side, players, parser: records.request.parser, cells })
    }

    pub fn has_whole_games(&self) -> bool {
        matches!(self.moves, Moves::All { .. })
    }

    pub fn id_in(&self, record: &Record) -> Result<Option<String>, Problem> {
        self.game.as_ref().map(|place| name(record.field(place)?)).transpose()
    }

    /// As much of a game as one record holds.
    pub fn game_in(&self, record: &Record) -> Result<GameLog, Problem> {
        let start = record.start()?;
        self.cells.check(start)?;
        let (mut moves, random_plies) = match &self.moves {
            Moves::One(places) => (vec![places.fetch(|place| record.field(place))?.into()], 0),
            Moves::All { list, reader, random_plies } => {
                let fields = record.fields(list)?;
                if fields.iter().any(|field| field.contains('\0')) {
                    return Err(Problem::new("a NUL byte; this is not a text file"));
                }
                let count = |place| record.field(place).ok()?.trim().parse().ok();
                let moves = reader.read_fields(&fields, start)?;
                (moves, random_plies.as_ref().and_then(count).unwrap_or(0))
            }
        };

        if let (Some(side), Some(first)) = (self.side_in(record, start)?, moves.first_mut()) {
            first.side.get_or_insert(side);
        }
        let players = self.players.iter().map(|place| name(record.field(place)?));
        let players: Rc<[String]> = players.collect::<Result<_, _>>()?;
        for logged in moves.iter_mut().skip(random_plies) {
            logged.names = self.names_for(logged, &players)?;
        }
        Ok(GameLog::new(start, moves, &self.parser))
    }

    /// A listed object's own names come before its record's.
    fn names_for(
        &self,
        logged: &LoggedMove,
        players: &Rc<[String]>,
    ) -> Result<Rc<[String]>, Problem> {
        match &self.moves {
            _ if !logged.names.is_empty() => logged.names.iter().map(|it| name(it)).collect(),
            Moves::All { reader, .. } if reader.by.len() > players.len() => {
                let by = quoted(&reader.by.join(","));
                Err(Problem::new(format_args!("neither this game nor each of its moves has {by}")))
            }
            _ => Ok(Rc::clone(players)),
        }
    }

    fn side_in(&self, record: &Record, start: Board) -> Result<Option<Side>, Problem> {
        let lenient = |key, place| side_in(key, record.field(place).ok()?);
        match &self.side {
            SidePlace::Given(place) => {
                let text = record.field(place)?;
                let refusal =
                    || Problem::new(format_args!("the turn is {}, not X or O", quoted(text)));
                side_in(Key::Turn, text).map(Some).ok_or_else(refusal)
            }
            SidePlace::Likely(places) => {
                Ok(places.iter().find_map(|(key, place)| lenient(*key, place)))
            }
            SidePlace::Starter(place) => Ok(place
                .as_ref()
                .filter(|_| start.ply() == 0)
                .and_then(|it| lenient(Key::Turn, it))),
        }
    }
}

impl Moves {
    /// The roles that `--columns` places come first, and then a list before a single move.
    fn find(records: &Records, by: &[String], cells: CellStyle) -> Result<Self, ReadError> {
        let roles = [Role::Move, Role::Row, Role::Column];
        let list = match records.find(Role::Moves) {
            list if is_placed(records, Role::Moves) => list?,
            _ if roles.iter().any(|&role| is_placed(records, role)) => {
                return find_move(records).map(Self::One);
            }
            Ok(list) => list,
            Err(lack) => return find_move(records).map(Self::One).map_err(|_| lack),
        };
        let key_of = |role| match records.request.columns.place(role)? {
            Place::Name(key) => Some((role, key.clone())),
            Place::Numbers(_) => None,
        };
        let keys = roles.into_iter().chain([Role::Turn]).filter_map(key_of).collect();
        let reader = ListReader { cells, keys, by: by.to_vec() };
        Ok(Self::All { list, reader, random_plies: records.find_named("random_plies").ok() })
    }
}
