//! The moves in a list, in a column each, or in a row of their own.

use std::{mem, sync::Arc};

use super::{LogReader, LoggedMove, columns::checked_name};
use crate::{
    notation::{
        Cause, CellStyle, Fault, IllegalReply, Key,
        literal::{self, Node, Value},
        named::Named,
        yes_or_no,
    },
    rules::{Board, Side},
};

pub const NO_MOVE: Cause =
    Cause::Says("this has no `moves`, no key `move`, nor `row` and `column`");

impl LogReader {
    /// A list that no column or key says is a game. Whatever is not made of moves is none.
    pub(super) fn bare_list(&self, list: &str, board: Board) -> Result<Vec<LoggedMove>, Fault> {
        let moves = self.moves_in(&[list], board)?;
        let are_answers = self.replies.has_pattern() || list.contains('{') && list.contains(':');
        for logged in moves.iter().filter(|logged| logged.cell.is_err() && !are_answers) {
            self.replies.cells().read_listed(&logged.text, board)?;
        }
        Ok(moves)
    }

    /// One field is a list, and several have a move each.
    pub(super) fn moves_in(&self, fields: &[&str], board: Board) -> Result<Vec<LoggedMove>, Fault> {
        self.replies.cells().check(board)?;
        let whole = |text: &str| self.logged(text.into(), board);
        let [list] = fields else {
            return Ok(fields
                .iter()
                .copied()
                .take_while(|it| !is_padding(it))
                .map(whole)
                .collect());
        };
        let read = |element: &Node| match element.value {
            Value::Object(_) => element.with_fields(|fields| self.one_move(fields, board)),
            _ => Ok(whole(element.field())),
        };
        elements(list, self.replies.cells(), board)?.iter().map(read).collect()
    }

    /// The move in a row of its own, which must have its players' names.
    pub(crate) fn row(&self, fields: Named, board: Board) -> Result<LoggedMove, Fault> {
        self.replies.cells().check(board)?;
        Ok(LoggedMove { names: self.names(fields)?, ..self.one_move(fields, board)? })
    }

    fn one_move(&self, fields: Named, board: Board) -> Result<LoggedMove, Fault> {
        let side = match self.columns.given(Key::Turn) {
            Some(_) => self.given_side(fields)?,
            None => likely_side(fields),
        };
        let names = self.names(fields).unwrap_or_default();
        Ok(LoggedMove { side, names, ..self.logged(self.written(fields)?, board) })
    }

    /// The text of the one move in these fields. A row and a column are joined as `2,3`.
    pub(crate) fn written(&self, fields: Named) -> Result<String, Cause> {
        let (field, given) = (|key| self.columns.field(key, fields), |key| self.columns.given(key));
        let is_apart =
            given(Key::Move).is_none() && given(Key::Row).or(given(Key::Column)).is_some();
        match (field(Key::Move), field(Key::Row).zip(field(Key::Column))) {
            (Some(whole), _) if !is_apart => Ok(whole.to_owned()),
            (_, None) => Err(NO_MOVE),
            _ if !self.replies.cells().is_row_and_column() => Err(Cause::Says(
                "moves in a row and a column need --cells rowcol (from 1) or rowcol0 (from 0)",
            )),
            _ if self.replies.has_pattern() => {
                Err(Cause::Says("--extract reads one field; name it with --columns move=NAME"))
            }
            (_, Some((row, column))) => Ok(format!("{row},{column}")),
        }
    }

    fn logged(&self, text: String, board: Board) -> LoggedMove {
        match self.replies.read(&text, board) {
            Err(IllegalReply::Taken(cell)) => LoggedMove::new(text, Ok(cell)),
            read => LoggedMove::new(text, read),
        }
    }

    pub(crate) fn names(&self, fields: Named) -> Result<Arc<[String]>, Fault> {
        let columns = self.by.iter().map(|place| place.among(fields.names).ok_or(place.lack()));
        columns.map(|columns| checked_name(fields.value(columns?.start))).collect()
    }

    /// The side in the place that the user has given for it, if these fields have that place.
    pub(super) fn given_side(&self, fields: Named) -> Result<Option<Side>, Fault> {
        let text = self.columns.given(Key::Turn).and(self.columns.field(Key::Turn, fields));
        text.map(|text| self.parser.side(text).map_err(|cause| cause.at(text))).transpose()
    }
}

/// A list's words, or its objects or quoted replies, without the padding at its end.
fn elements(list: &str, style: CellStyle, board: Board) -> Result<Vec<Node<'_>>, Fault> {
    // Parsing also finds out a list that was cut off.
    let is_literal = list.trim_start().starts_with(['[', '{']);
    let mut nodes = match literal::parse(list) {
        Err(fault) if is_literal => return Err(fault),
        nodes => nodes.ok().filter(|_| literal::starts(list)).unwrap_or_default(),
    };
    if let [Node { value: Value::List(inner), .. }] = &mut *nodes {
        nodes = mem::take(inner);
    }
    if let Some(row) =
        nodes.iter().find(|it| matches!(&it.value, Value::List(row) if row.len() > 2))
    {
        return Err(Cause::about(row.source, "is more than one move").at(row.source));
    }
    let has_objects = nodes.iter().any(|node| matches!(node.value, Value::Object(_)));
    let are_replies = nodes.iter().all(|node| node.source.starts_with(['"', '\'']));
    if nodes.is_empty() || !(has_objects || are_replies) {
        let word = |source| Node { source, value: Value::Text(From::from(source)) };
        nodes = style.split(list, board)?.map(word).collect();
    }
    // In quotes only dashes are padding, since a blank or a `?` may be what an agent replied.
    while nodes.pop_if(|node| is_padding(node.source) || is_dashes(node.field())).is_some() {}
    Ok(nodes)
}

/// What a table with a column for each move holds after the last one.
fn is_padding(text: &str) -> bool {
    matches!(text.trim(), "" | "?" | "NA") || is_dashes(text)
}

fn is_dashes(text: &str) -> bool {
    !text.trim().is_empty() && text.trim().chars().all(|c| matches!(c, '-' | '–' | '—'))
}

/// Whose move a row has, if it says: a `turn` can count the moves, and a `player` can be a name.
/// Beside a `player`, a `next_player` is the one after it.
fn likely_side(fields: Named) -> Option<Side> {
    let stated = fields.names.iter().zip(fields.values).filter_map(|(name, text)| {
        let side = match Key::named(name)? {
            Key::Turn => text.trim().parse().ok()?,
            Key::XIsNext => yes_or_no(text).map(|is_x| if is_x { Side::X } else { Side::O })?,
            _ => return None,
        };
        Some((name.to_ascii_lowercase().contains("next"), side))
    });
    stated.min_by_key(|&(is_next, _)| is_next).map(|(_, side)| side)
}
