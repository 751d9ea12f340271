//! Where a game in a row or an object starts, and who starts it.

use super::{GameLog, LoggedMove, columns::Columns};
use crate::{
    notation::{
        Cause, Fault, Key, Parser, looks,
        named::{Chosen, Layout, Named, Source},
    },
    rules::{Board, Side},
};

/// The parser, with the side that a `first` field says.
pub fn with_starter(fields: Named, parser: Parser) -> Result<Parser, Fault> {
    let text = fields.get(Key::First).unwrap_or_default();
    match (text.trim().parse::<Side>(), parser.first) {
        (Ok(stated), Some(given)) if stated != given => {
            Err(Cause::about(text, "starts this game, but --first is the other side").at(text))
        }
        (stated, given) => Ok(parser.first(given.or(stated.ok()))),
    }
}

/// The position that the user has pointed to, or else the empty board under the fields' rules.
pub fn given(
    fields: Named,
    source: Source,
    columns: &Columns,
    parser: &Parser,
) -> Result<Board, Fault> {
    let layout = Layout::find(fields, source, &columns.chosen(fields.names, true), parser);
    let setup = match columns.given(Key::Position).filter(|place| !place.0.is_empty()) {
        Some(_) if layout.has_position() => layout.read(fields.values, parser)?,
        Some(place) => return Err(place.lack().into()),
        None => layout.read_rules(fields.values, parser)?,
    };
    Ok(parser.check(setup)?)
}

/// The board beside a whole game. A `state` may hold something else, and a `player` a name.
pub fn board_beside(
    fields: Named,
    source: Source,
    parser: &Parser,
) -> Result<Option<Board>, Fault> {
    let layout = |turn| Layout::find(fields, source, &Chosen { turn, ..Chosen::default() }, parser);
    let read = |layout: &Layout| Ok(parser.check(layout.read(fields.values, parser)?)?);
    let whole = layout(None);
    let mut boards = whole.columns.iter().filter(|column| column.key == Key::Position);
    match read(&whole).or_else(|_: Fault| read(&layout(Some(0..0)))) {
        Ok(board) if whole.has_position() => Ok(Some(board)),
        Err(fault) if boards.any(|it| looks::like_position(fields.value(it.at))) => Err(fault),
        _ => Ok(None),
    }
}

/// The game that ends at `board`, if the moves lead there. Otherwise it starts from `board`.
pub fn from_or_to(
    board: Board,
    moves: Vec<LoggedMove>,
    fields: Named,
    parser: &Parser,
) -> Result<GameLog, Fault> {
    let Some(opener) = moves.first().cloned() else { return Ok(GameLog::new(board, moves)) };
    // Our own review says where its game started.
    let stated = fields.get(Key::Start).and_then(|text| {
        let setup = parser.read(text).ok()?;
        Board::from_marks(board.rules(), setup.x, setup.o, setup.turn?).ok()
    });
    let empty = |side| Board::new(board.rules(), parser.first.or(opener.side).unwrap_or(side));
    let marks = |board: Board| [Side::X, Side::O].map(|side| board.marks(side));

    let mut game = GameLog::new(board, moves);
    for start in stated.into_iter().chain([Side::X, Side::O].map(empty)) {
        game.start = start.with_rows(board.rows());
        if game.boards().last().map(marks) == Some(marks(board)) {
            return Ok(game);
        }
    }
    if board.ply() > 0 && opener.played_on(board).is_none() {
        let why = "cannot be played on the board beside the moves, nor do they lead to that board";
        return Err(Cause::about(&opener.text, why).into());
    }
    Ok(open(board, game.moves, parser))
}

/// The game from `start`. If that is empty, and the parser has no starter, the first move's side is.
pub fn open(start: Board, moves: Vec<LoggedMove>, parser: &Parser) -> GameLog {
    let is_open = start.ply() == 0 && parser.first.is_none();
    let first = moves.first().and_then(|first| first.side).filter(|_| is_open);
    let empty = first.map(|first| Board::new(start.rules(), first).with_rows(start.rows()));
    GameLog::new(empty.unwrap_or(start), moves)
}
