//! What a log of moves says: which field has the move, whose move it is, and where the game starts.
//!
//! `cli::input::logs` applies these rules to the rows of a file, and [`GameLog`] itself to one text.

mod list;
mod role;
mod written;

use alloc::{
    rc::Rc,
    string::{String, ToString},
    vec::Vec,
};

use super::{
    Cause, CellStyle, IllegalReply, ParseError, Parser, ReplyReader,
    literal::{self, Value},
    named::{Chosen, Layout, Named, Source},
};
use crate::rules::{Board, Cell, Side};
pub use list::ListReader;
pub use role::Role;
#[cfg(feature = "cli")]
pub(crate) use role::{side_columns, side_in};
pub use written::Written;

/// A game as it was written down. Its moves may be illegal, or no moves at all.
#[derive(Clone, Debug)]
pub struct GameLog {
    /// The position before the first move.
    pub start: Board,
    /// The moves, in order.
    pub moves: Vec<LoggedMove>,
}

#[derive(Clone, Debug)]
pub struct LoggedMove {
    pub written: Written,
    /// Whose move the log says that it is.
    pub side: Option<Side>,
    /// Who answers for it: nobody, one name for both sides, or X's and then O's.
    pub names: Rc<[String]>,
}

impl From<Written> for LoggedMove {
    fn from(written: Written) -> Self {
        Self { written, side: None, names: Rc::default() }
    }
}

impl GameLog {
    /// Where neither `start` nor `parser` settles who starts, the first move's side does.
    pub(crate) fn new(start: Board, moves: Vec<LoggedMove>, parser: &Parser) -> Self {
        let is_open = start.ply() == 0 && parser.first.is_none();
        let first = moves.first().and_then(|first| first.side).filter(|_| is_open);
        Self {
            start: first
                .map_or(start, |first| Board::new(start.rules(), first).with_rows(start.rows())),
            moves,
        }
    }

    /// Reads a list of moves from the empty board, such as `4,b1` or `[{"move": 4}, {"move": 1}]`.
    pub fn from_list(text: &str, parser: &Parser, cells: CellStyle) -> Result<Self, ParseError> {
        let (list, start) = (literal::without_assignment(text), parser.empty_board()?);
        Ok(Self::new(start, ListReader::new(cells).read(list, start)?, parser))
    }

    /// Reads an object that has a list under `moves`. Any other text gives `None`.
    ///
    /// The moves start from the object's board. But if the first of them is on that board already,
    /// it shows the game's end, and they start from the empty one.
    ///
    /// ```
    /// use noughts::{CellStyle, GameLog, Parser};
    ///
    /// for text in ["{moves: [4, 1]}", "{board: '.O./.X./...', moves: 'b2 b1'}"] {
    ///     let game = GameLog::from_object(text, &Parser::new(), CellStyle::Index)?.unwrap();
    ///     assert_eq!((game.start.ply(), game.cells(CellStyle::Index)?.len()), (0, 2));
    /// }
    /// # Ok::<(), noughts::ParseError>(())
    /// ```
    pub fn from_object(
        text: &str,
        parser: &Parser,
        cells: CellStyle,
    ) -> Result<Option<Self>, ParseError> {
        let text = literal::without_assignment(text).trim();
        if !literal::starts_object(text) {
            return Ok(None);
        }
        let nodes = literal::parse(text).map_err(|fault| fault.locate(text))?;
        let Some(Value::Object(entries)) = nodes.first().map(|node| &node.value) else {
            return Ok(None);
        };
        let Some(at) = Role::Moves.among(entries.iter().map(|(name, _)| &**name)) else {
            return Ok(None);
        };

        let names = Vec::from_iter(entries.iter().map(|(name, _)| name.to_string()));
        let values = Vec::from_iter(entries.iter().map(|(_, node)| node.field()));
        let named = Named { names: &names, values: &values };
        let layout = Layout::find(named, Source::Object, &Chosen::default(), parser);
        let setup = match layout.has_position() {
            true => layout.read(&values, parser),
            false => layout.read_rules(&values, parser),
        };
        let board = parser.check(setup.map_err(|fault| fault.locate(text))?)?;
        let moves = ListReader::new(cells).read(values[at], board)?;
        let is_end = moves.first().is_some_and(|first| {
            let read = first.written.read(&ReplyReader::new(cells), board);
            matches!(read, Err(IllegalReply::Taken(_)))
        });
        let start = if is_end {
            Board::new(board.rules(), board.starter()).with_rows(board.rows())
        } else {
            board
        };
        Ok(Some(Self::new(start, moves, parser)))
    }

    /// The moves, which must all be legal.
    pub fn cells(&self, style: CellStyle) -> Result<Vec<Cell>, ParseError> {
        self.check_sides(&ReplyReader::new(style))?;
        let mut board = self.start;
        let play = |logged: &LoggedMove| {
            let text = logged.written.to_string();
            let cell = style.parse(&text, board)?;
            board = board.play(cell).map_err(|why| Cause::Unplayable((*text).into(), why))?;
            Ok(cell)
        };
        self.moves.iter().map(play).collect()
    }

    /// Checks that each move is given to the side whose turn it is. An illegal one keeps the turn.
    pub(crate) fn check_sides(&self, reader: &ReplyReader) -> Result<(), ParseError> {
        let stated = self.moves.iter().rposition(|logged| logged.side.is_some());
        let mut board = self.start;
        for (number, logged) in (1..).zip(&self.moves[..stated.map_or(0, |last| last + 1)]) {
            if logged.side == Some(!board.turn()) && !board.is_over() {
                return Err(Cause::OutOfTurn(number, board.turn()).into());
            }
            let cell = logged.written.read(reader, board).ok();
            board = cell.and_then(|cell| board.play(cell).ok()).unwrap_or(board);
        }
        Ok(())
    }
}
