//! The moves of a whole game: in one list, or in a field for each.

use alloc::{string::String, vec::Vec};

use super::{
    LoggedMove, Role, Written,
    role::{side_columns, side_in},
};
use crate::{
    notation::{
        Cause, CellStyle, Key, ParseError,
        literal::{self, Node, Value},
    },
    rules::Board,
};

/// Reads lists whose elements are words, whole replies, or objects that stand for a table's rows.
#[derive(Debug, Default)]
pub struct ListReader {
    pub cells: CellStyle,
    /// The objects' keys, where they are not the roles' own names.
    pub keys: Vec<(Role, String)>,
    /// The keys that name the players.
    pub by: Vec<String>,
}

impl ListReader {
    pub fn new(cells: CellStyle) -> Self {
        Self { cells, ..Self::default() }
    }

    pub fn read(&self, list: &str, board: Board) -> Result<Vec<LoggedMove>, ParseError> {
        self.cells.check(board)?;
        if let Some(mut elements) = elements(list)? {
            let last = elements.iter().rposition(|element| !is_dashes(element.field()));
            elements.truncate(last.map_or(0, |last| last + 1));
            return elements.iter().map(|element| self.element(element)).collect();
        }
        let mut texts = Vec::from_iter(self.cells.split(list, board)?);
        // Within a list, a `?` with moves after it is an unreadable move.
        texts.truncate(texts.iter().rposition(|text| !is_padding(text)).map_or(0, |last| last + 1));
        Ok(texts.into_iter().map(whole).collect())
    }

    /// One field is a list, and several have a move each.
    #[cfg(feature = "cli")]
    pub fn read_fields(
        &self,
        fields: &[&str],
        board: Board,
    ) -> Result<Vec<LoggedMove>, ParseError> {
        match fields {
            [list] => self.read(list, board),
            _ => {
                Ok(fields.iter().copied().take_while(|text| !is_padding(text)).map(whole).collect())
            }
        }
    }

    fn element(&self, element: &Node) -> Result<LoggedMove, ParseError> {
        let Value::Object(entries) = &element.value else { return Ok(whole(element.field())) };
        let (names, field) = (entries.iter().map(|it| &*it.0), |at: usize| entries[at].1.field());
        let key_of = |role| self.keys.iter().find(|it| it.0 == role).map(|it| &*it.1);
        let named = |key: &str| names.clone().position(|name| name.eq_ignore_ascii_case(key));
        let place = |role| key_of(role).map_or_else(|| role.among(names.clone()), named);

        let lack =
            Cause::about(element.source, "has no key `move`, nor the keys `row` and `column`");
        let places = Written::find(|role| key_of(role).is_some(), |role| place(role).ok_or(lack))?;
        if places.is_row_and_column() && !self.cells.is_row_and_column() {
            return Err(Cause::Says(
                "moves in a row and a column need --cells rowcol (from 1) or rowcol0 (from 0)",
            )
            .into());
        }
        let sides = match key_of(Role::Turn) {
            Some(key) => Vec::from_iter(named(key).map(|at| (Key::Turn, at))),
            None => side_columns(names.clone()),
        };
        let players = self.by.iter().map(|key| Some(String::from(field(named(key)?))));
        Ok(LoggedMove {
            written: places.fetch(|&at| Ok::<_, ParseError>(field(at)))?,
            side: sides.into_iter().find_map(|(key, at)| side_in(key, field(at))),
            names: players.collect::<Option<_>>().unwrap_or_default(),
        })
    }
}

/// The elements of a list that must not be split into words: it has objects, or only strings.
fn elements(list: &str) -> Result<Option<Vec<Node<'_>>>, ParseError> {
    let has_objects = list.contains('{') && list.contains(':');
    let has_strings = literal::starts(list) && list.contains(['"', '\'']);
    if !has_objects && !has_strings {
        return Ok(None);
    }
    let mut nodes = match literal::parse(list) {
        Err(fault) if has_objects => return Err(fault.locate(list)),
        nodes => nodes.unwrap_or_default(),
    };
    if let [Node { value: Value::List(inner), .. }] = &mut *nodes {
        nodes = core::mem::take(inner);
    }
    let are_strings = nodes.iter().all(|node| node.source.starts_with(['"', '\'']));
    Ok((has_objects || (are_strings && !nodes.is_empty())).then_some(nodes))
}

fn whole(text: &str) -> LoggedMove {
    Written::Whole(text.into()).into()
}

/// What a table with a column for each move holds after the last one.
fn is_padding(text: &str) -> bool {
    matches!(text.trim(), "" | "?" | "NA") || is_dashes(text)
}

fn is_dashes(text: &str) -> bool {
    !text.trim().is_empty() && text.trim().chars().all(|c| matches!(c, '-' | '–' | '—'))
}
