//! The one resolver from named fields to a [`Setup`], for a table's row and for an object.
//!
//! [`Layout::find`] decides which fields are the board, the side and the rules. The layout then reads
//! any values that stand in those places, so a table needs it only once.

pub mod cells;

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::{Cause, Fault, Key, Parser, Setup, keys, looks};

/// Under any other name for the side to move, such as `mover`, a field may hold something else.
const ALWAYS_SIDES: [&str; 3] = ["turn", "side", "player"];

/// Values and their names. A table with no header has no names.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub names: &'a [String],
    pub values: &'a [&'a str],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Source {
    #[default]
    Row,
    Object,
}

/// What the user has said, which overrules the names.
#[derive(Default)]
pub struct Chosen {
    pub position: Option<Range<usize>>,
    pub turn: Option<Range<usize>>,
    /// The user is told whenever the side to move is assumed, so that is no silent guess.
    pub may_assume_side: bool,
}

#[derive(Clone, Copy)]
pub struct Column {
    pub key: Key,
    pub at: usize,
    /// A value that is no side may be passed over.
    is_lenient: bool,
}

impl Column {
    fn new(key: Key, at: usize) -> Self {
        Self { key, at, is_lenient: false }
    }

    pub fn holds_cells(&self) -> bool {
        matches!(self.key, Key::Position | Key::Cell)
    }

    pub fn holds_side(&self) -> bool {
        matches!(self.key, Key::Turn | Key::XIsNext)
    }
}

/// The fields that say something about a position.
#[derive(Default)]
pub struct Layout {
    pub columns: Vec<Column>,
    source: Source,
    may_assume_side: bool,
}

impl Layout {
    pub fn find(named: Named, source: Source, chosen: &Chosen, parser: &Parser) -> Self {
        let columns = (0..named.names.len()).filter_map(|at| named.side_or_rule(at)).collect();
        // Only in an object that is written in our own words is a bad side surely a mistake.
        let is_foreign = |position: &Range<usize>| named.key(position.start) != Some(Key::Position);
        let may_assume_side = chosen.may_assume_side
            || source == Source::Row
            || chosen.position.as_ref().is_some_and(is_foreign);
        let mut layout = Self { columns, source, may_assume_side };
        if let Some(turn) = chosen.turn.clone() {
            layout.columns.retain(|column| !column.holds_side());
            layout.columns.extend(turn.map(|at| Column::new(Key::Turn, at)));
        }
        let position = match chosen.position.clone() {
            Some(range) => range.collect(),
            None => named.position(source, &layout.sized(named.values, parser)).unwrap_or_default(),
        };
        layout.columns.retain(|column| !position.contains(&column.at));
        let column = |key| move |at| Column::new(key, at);
        match position[..] {
            [at] if source == Source::Object => {
                layout.columns.extend(named.namesakes(at).map(column(Key::Position)));
            }
            [at] => layout.columns.push(Column::new(Key::Position, at)),
            _ => layout.columns.extend(position.into_iter().map(column(Key::Cell))),
        }
        layout
    }

    pub fn has_position(&self) -> bool {
        self.columns.iter().any(Column::holds_cells)
    }

    /// The position that the values state. A fault points into its value.
    pub fn read(&self, values: &[&str], parser: &Parser) -> Result<Setup, Fault> {
        let mut boards = self.columns.iter().filter(|column| column.key == Key::Position);
        if let Some(second) = boards.nth(1) {
            return Err(Cause::Says("expected one board").at(value(values, second.at)));
        }
        let setup = self.read_only(|_| true, values, parser)?;
        let mut unread = self.columns.iter().filter(|column| is_other_use(column, values, parser));
        let is_in_doubt = !self.may_assume_side && setup.leaves_side_open(parser);
        if let Some(text) = unread.next().filter(|_| is_in_doubt).map(|it| value(values, it.at)) {
            parser.side(text).map_err(|cause| cause.at(text))?;
        }
        Ok(setup)
    }

    /// The empty board, under the rules that the values state.
    pub fn read_rules(&self, values: &[&str], parser: &Parser) -> Result<Setup, Fault> {
        self.read_only(|column| !column.holds_cells() && !column.holds_side(), values, parser)
    }

    fn read_only(
        &self,
        is_wanted: fn(&Column) -> bool,
        values: &[&str],
        parser: &Parser,
    ) -> Result<Setup, Fault> {
        let field = |column: &Column| match value(values, column.at) {
            // Tables are padded, so there a field of spaces is missing, and not the empty board.
            text if self.source == Source::Row && text.trim().is_empty() => {
                (column.key, &text[..0])
            }
            text => (column.key, text),
        };
        let is_read = |column: &&Column| is_wanted(column) && !is_other_use(column, values, parser);
        keys::read(&self.columns.iter().filter(is_read).map(field).collect::<Vec<_>>(), parser)
    }

    /// The parser with the size that the values state, since that says how many cells to look for.
    fn sized(&self, values: &[&str], parser: &Parser) -> Parser {
        let is_side = |column: &Column| matches!(column.key, Key::Width | Key::Height);
        self.read_only(is_side, values, parser).map_or(*parser, |setup| parser.size(setup.size))
    }
}

/// A value past the end of a short row is empty.
fn value<'a>(values: &[&'a str], at: usize) -> &'a str {
    values.get(at).copied().unwrap_or_default()
}

/// Whether a name for the side stands over something else, as in `mover: alice`.
fn is_other_use(column: &Column, values: &[&str], parser: &Parser) -> bool {
    let text = value(values, column.at);
    column.is_lenient && !keys::is_missing(text) && parser.side(text).is_err()
}

impl<'a> Named<'a> {
    /// The value under one of this key's names.
    pub fn get(self, key: Key) -> Option<&'a str> {
        key.among(self.names).map(|at| self.value(at))
    }

    pub fn value(self, at: usize) -> &'a str {
        value(self.values, at)
    }

    /// What a field's name says that it holds. A `k` after a `j` is one of the cells `a`, `b`, `c`…
    fn key(self, at: usize) -> Option<Key> {
        let follows_j = at > 0 && self.names.get(at - 1)?.eq_ignore_ascii_case("j");
        Key::named(self.names.get(at)?).filter(|&key| !(key == Key::K && follows_j))
    }

    /// The field, if its name is one for the side or a rule.
    fn side_or_rule(self, at: usize) -> Option<Column> {
        let is_named = |name: &str| self.names[at].eq_ignore_ascii_case(name);
        let number = self.value(at).trim().parse::<i64>().ok();
        match self.key(at)? {
            key if key == Key::Position || key.is_of_log() => None,
            // The next move.
            Key::Turn if is_named("next") && number.is_some() => None,
            // A column with one picture's size in it has no board's, even in rows where it is small.
            Key::Width | Key::Height if number > Some(64) => None,
            key => {
                let is_lenient = key == Key::Turn && !ALWAYS_SIDES.into_iter().any(is_named);
                Some(Column { key, at, is_lenient })
            }
        }
    }

    /// The field, and any other of an object that has its name and a value.
    fn namesakes(self, at: usize) -> impl Iterator<Item = usize> {
        let is_namesake = move |&other: &usize| {
            let (name, own) = (&self.names[other], self.names.get(at));
            other != at
                && own.is_some_and(|own| own.eq_ignore_ascii_case(name))
                && self.is_set(other)
        };
        [at].into_iter().chain((0..self.names.len()).filter(is_namesake))
    }

    /// Whether an object's value could be a board. Spaces could be the empty one.
    fn is_set(self, at: usize) -> bool {
        self.value(at).starts_with(' ') || !keys::is_missing(self.value(at))
    }

    /// One field with a whole position in it, or a field for each cell.
    fn position(self, source: Source, parser: &Parser) -> Option<Vec<usize>> {
        let name = |at: usize| Key::board_name(&self.names[at]);
        let mut boards: Vec<usize> =
            (0..self.names.len()).filter(|&at| name(at).is_some()).collect();
        match source {
            Source::Row => boards.sort_by_key(|&at| name(at) != Some("position")),
            Source::Object => {
                boards.retain(|&at| self.is_set(at));
                boards
                    .sort_by_key(|&at| Key::BOARD_NAMES.iter().position(|&n| Some(n) == name(at)));
            }
        }
        let first = |test: &dyn Fn(usize) -> bool| {
            boards.iter().find(|&&at| test(at)).map(|&at| Vec::from([at]))
        };
        let is_plain = |at| matches!(name(at), Some("position" | "board"));

        // `position` may hold the cell that was played, and `state` may hold `draw`.
        let plainly_named = || first(&|at| is_plain(at) && !looks::like_move(self.value(at)));
        let otherwise_named = || first(&|at| looks::like_position(self.value(at)));
        let cells = || cells::numbered(self.names, parser).or_else(|| cells::find(self, parser));
        let true_cells =
            || cells().filter(|cells| cells.iter().all(|&at| parser.is_cell(self.value(at))));
        // Last comes whatever should have held the position, so that it gets the blame.
        match source {
            Source::Row => (plainly_named().or_else(true_cells).or_else(otherwise_named))
                .or_else(cells)
                .or_else(|| first(&is_plain)),
            Source::Object => (plainly_named().or_else(otherwise_named).or_else(true_cells))
                .or_else(|| first(&|_| true)),
        }
    }
}
