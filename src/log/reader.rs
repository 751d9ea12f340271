//! What one text, one row or one object says of a game.

use super::{
    GameLog,
    columns::{Columns, Place, is_count},
    record, start,
};
use crate::{
    notation::{
        Cause, Fault, Key, ParseError, Parser, ReplyReader,
        literal::{self, Node, Value},
        named::{Named, Source},
    },
    rules::Board,
};

/// Reads games.
#[derive(Clone, Debug, Default)]
pub struct LogReader {
    pub(crate) parser: Parser,
    pub(crate) replies: ReplyReader,
    pub(crate) columns: Columns,
    /// Where the players are named: in one place for both sides, or X's and then O's.
    pub(crate) by: Vec<Place>,
}

impl LogReader {
    /// `parser` has the rules that a game leaves out, and `replies` finds the cell in each move.
    pub fn new(parser: Parser, replies: ReplyReader) -> Self {
        Self { parser, replies, ..Self::default() }
    }

    /// Reads one game: a record, an object with a list under `moves`, or a bare list such as `4,b1`.
    ///
    /// In a bare list, a move that is unreadable or off the board is an error. Under a key it is
    /// kept, since there it is a player's answer.
    pub fn read(&self, text: &str) -> Result<GameLog, ParseError> {
        self.read_text(text.trim_start_matches('\u{feff}')).map_err(|fault| fault.locate(text))
    }

    pub(crate) fn read_text(&self, text: &str) -> Result<GameLog, Fault> {
        let game = if record::is_record(text) {
            record::read(text, &self.parser, &self.by)?
        } else if let Some(object) = literal::object(text) {
            object?.with_fields(|fields| self.read_fields(fields, Source::Object))?
        } else if self.by.is_empty() || text.contains('{') {
            let empty = self.parser.empty_board()?;
            start::open(
                empty,
                self.bare_list(literal::without_assignment(text), empty)?,
                &self.parser,
            )
        } else {
            return Err(self.by[0].lack().into());
        };
        Ok(game.checked()?)
    }

    /// A bare list of moves from `start`.
    pub(crate) fn read_from(&self, start: Board, list: &str) -> Result<GameLog, ParseError> {
        let moves = self.bare_list(list, start).map_err(|fault| fault.locate(list))?;
        Ok(GameLog::new(start, moves).checked()?)
    }

    /// A whole game, or its first move. The sides are not checked, since more moves may follow.
    pub(crate) fn read_fields(&self, fields: Named, source: Source) -> Result<GameLog, Fault> {
        let parser = start::with_starter(fields, self.parser)?;
        let given = || start::given(fields, source, &self.columns, &parser);
        let Some(list) = self.columns.list(fields) else {
            let start = given()?;
            return Ok(start::open(start, vec![self.row(fields, start)?], &parser));
        };

        let beside = match self.columns.given(Key::Position) {
            Some(_) => None,
            None => start::board_beside(fields, source, &parser)?,
        };
        let board = beside.map_or_else(given, Ok)?;
        let is_counter = is_count(list[0]) && self.columns.given(Key::Moves).is_none();
        // Our own analysis has the value of each move under `moves`.
        let is_analysis = list[0].contains('{') && fields.names.iter().any(|name| name == "best");
        let mut moves = if beside.is_some() && (is_counter || is_analysis) {
            Vec::new()
        } else if is_counter && source == Source::Object {
            return Err(Cause::about(list[0], "is a count, not a list of moves").at(list[0]));
        } else {
            self.moves_in(&list, board)?
        };
        // Beside a whole game a `turn` may well be the one at its end, so it is not sought by name.
        if let Some(first) = moves.first_mut().filter(|first| first.side.is_none()) {
            first.side = self.given_side(fields)?;
        }

        let mut game = match beside {
            Some(board) => start::from_or_to(board, moves, fields, &parser)?,
            None => start::open(board, moves, &parser),
        };
        // The objects that a game lists may name their players themselves.
        if game.moves.iter().any(|logged| logged.names.is_empty()) {
            let opening = fields.get(Key::Opening).and_then(|plies| plies.trim().parse().ok());
            game.credit(&self.names(fields)?, opening.unwrap_or(0));
        }
        Ok(game)
    }
}

/// Reads a position in any form, or the last position of a record.
pub fn read_position(text: &str, parser: &Parser) -> Result<Board, ParseError> {
    if !record::is_record(text) {
        return parser.parse(text);
    }
    let end = LogReader::new(parser.turn(None), ReplyReader::default()).read(text)?.end()?;
    // The side that the parser is given is the one at the end.
    parser.size(end.rules().size()).parse(&format!("{end:#}"))
}

/// Whether the text is an object with `moves`, or a list of objects that each have one move.
pub fn has_moves(text: &str) -> bool {
    let has = |node: &Node, key| node.with_fields(|fields| fields.get(key).is_some());
    match literal::parse(literal::without_assignment(text)).as_deref() {
        Ok([Node { value: Value::List(items), .. }]) => {
            items.iter().any(|item| has(item, Key::Move) || has(item, Key::Row))
        }
        Ok([object]) => has(object, Key::Moves),
        _ => false,
    }
}
