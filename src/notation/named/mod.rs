//! The one resolver from named fields to a [`Setup`], for a table's row and for an object.
//!
//! [`Layout::find`] decides which fields are the board, the side and the rules. The layout then reads
//! any values that stand in those places, so a table needs it only once.

pub mod cells;

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use super::{Cause, Fault, Key, Parser, Setup, keys, literal::Node, literal::Value, looks};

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
    /// Its name for the side, such as `mover`, may as well stand over something else.
    is_lenient: bool,
}

impl Column {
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
        let may_assume_side = chosen.may_assume_side || source == Source::Row;
        let mut layout = Self { columns, source, may_assume_side };
        if let Some(turn) = chosen.turn.clone() {
            layout.columns.retain(|column| !column.holds_side());
            layout.assign(Key::Turn, &Vec::from_iter(turn));
        }
        // A width and a height say how many cells to look for.
        let is_length = |column: &Column| matches!(column.key, Key::Width | Key::Height);
        let stated = || layout.read_only(is_length, named.values, parser).ok().map(|it| it.size);
        let found = || named.position(source, &parser.size(stated().or(parser.size)));
        let position = chosen.position.clone().map(Vec::from_iter).or_else(found);
        match position.as_deref() {
            None => {}
            Some(&[at]) => {
                // Only in an object that is written in our own words is a bad side surely a mistake.
                layout.may_assume_side |= named.key(at) != Some(Key::Position);
                let is_twin = |&it: &usize| source == Source::Object && named.are_twins(at, it);
                let twins = (0..named.names.len()).filter(is_twin);
                layout.assign(Key::Position, &Vec::from_iter([at].into_iter().chain(twins)));
            }
            Some(cells) => layout.assign(Key::Cell, cells),
        }
        layout
    }

    /// Gives these fields to `key`, whatever their names say.
    fn assign(&mut self, key: Key, places: &[usize]) {
        self.columns.retain(|column| !places.contains(&column.at));
        self.columns.extend(places.iter().map(|&at| Column { key, at, is_lenient: false }));
    }

    pub fn has_position(&self) -> bool {
        self.columns.iter().any(Column::holds_cells)
    }

    /// The position that the values state. A fault points into its value.
    pub fn read(&self, values: &[&str], parser: &Parser) -> Result<Setup, Fault> {
        let named = Named { names: &[], values };
        if let Some(second) = self.columns.iter().filter(|it| it.key == Key::Position).nth(1) {
            return Err(Cause::Says("expected one board").at(named.value(second.at)));
        }
        let setup = self.read_only(|_| true, values, parser)?;
        let fault = self.columns.iter().find_map(|column| named.other_use(column, parser));
        fault
            .filter(|_| !self.may_assume_side && setup.leaves_side_open(parser))
            .map_or(Ok(setup), Err)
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
        let named = Named { names: &[], values };
        let field = |&Column { key, at, .. }: &Column| match named.value(at) {
            // Tables are padded, so there a field of spaces is missing, and not the empty board.
            text if self.source == Source::Row && text.trim().is_empty() => (key, &text[..0]),
            text => (key, text),
        };
        let is_read = |it: &&Column| is_wanted(it) && named.other_use(it, parser).is_none();
        keys::read(&Vec::from_iter(self.columns.iter().filter(is_read).map(field)), parser)
    }
}

impl Node<'_> {
    /// Lends an object's keys and values.
    pub fn with_fields<T>(&self, read: impl FnOnce(Named) -> T) -> T {
        let entries = if let Value::Object(entries) = &self.value { &entries[..] } else { &[] };
        let fields = entries.iter().map(|(name, node)| (String::from(&**name), node.field()));
        let (names, values): (Vec<_>, Vec<_>) = fields.unzip();
        read(Named { names: &names, values: &values })
    }
}

impl<'a> Named<'a> {
    /// The value under one of this key's names.
    pub fn get(self, key: Key) -> Option<&'a str> {
        key.among(self.names).map(|at| self.value(at))
    }

    /// A value past the end of a short row is empty.
    pub fn value(self, at: usize) -> &'a str {
        self.values.get(at).copied().unwrap_or_default()
    }

    fn key(self, at: usize) -> Option<Key> {
        Key::named(self.names.get(at)?)
    }

    /// The field, if its name is one for the side or a rule.
    fn side_or_rule(self, at: usize) -> Option<Column> {
        let is_named = |name: &str| self.names[at].eq_ignore_ascii_case(name);
        let number = self.value(at).trim().parse::<i64>().ok();
        let key = self.key(at).filter(|&key| key != Key::Position && !key.is_of_log())?;
        let is_next_move = is_named("next") && number.is_some();
        // A column with one picture's size in it has no board's, even in rows where it is small.
        let is_picture = matches!(key, Key::Width | Key::Height) && number > Some(64);
        let is_lenient = key == Key::Turn && !["turn", "side", "player"].into_iter().any(is_named);
        (!is_next_move && !is_picture).then_some(Column { key, at, is_lenient })
    }

    /// Why a value is no side, if that may be passed over, as in `mover: alice`.
    fn other_use(self, column: &Column, parser: &Parser) -> Option<Fault> {
        let text =
            Some(self.value(column.at)).filter(|it| column.is_lenient && !keys::is_missing(it))?;
        parser.side(text).err().map(|cause| cause.at(text))
    }

    /// Whether an object has the key of `one` again as `other`, with a value.
    fn are_twins(self, one: usize, other: usize) -> bool {
        let is_alike = |name: &String| name.eq_ignore_ascii_case(&self.names[other]);
        one != other && self.names.get(one).is_some_and(is_alike) && self.is_set(other)
    }

    /// Whether an object's value could be a board. Spaces could be the empty one.
    fn is_set(self, at: usize) -> bool {
        self.value(at).starts_with(' ') || !keys::is_missing(self.value(at))
    }

    /// One field with a whole position in it, or a field for each cell.
    fn position(self, source: Source, parser: &Parser) -> Option<Vec<usize>> {
        // The lowest ranks are `board` and `position`, which a table prefers in the other order.
        let rank = |at: usize| Key::board_rank(&self.names[at]);
        let is_row = source == Source::Row;
        let first = |test: &dyn Fn(usize) -> bool| {
            let named = (0..self.names.len()).filter(|&at| rank(at).is_some() && test(at));
            let set = named.filter(|&at| is_row || self.is_set(at));
            set.min_by_key(|&at| (is_row && rank(at) != Some(1), rank(at)))
                .map(|at| Vec::from([at]))
        };
        // `position` may hold the cell that was played, and `state` may hold `draw`.
        let plainly_named = first(&|at| rank(at) < Some(2) && !looks::like_move(self.value(at)));
        plainly_named.or_else(|| {
            let otherwise_named = first(&|at| looks::like_position(self.value(at)));
            let cells = cells::numbered(self.names, parser).or_else(|| cells::find(self, parser));
            let are_cells =
                |cells: &Vec<usize>| cells.iter().all(|&at| parser.is_cell(self.value(at)));
            let true_cells = cells.clone().filter(are_cells);
            // Last comes whatever should have held the position, so that it gets the blame.
            match source {
                Source::Row => {
                    true_cells.or(otherwise_named).or(cells).or(first(&|at| rank(at) < Some(2)))
                }
                Source::Object => otherwise_named.or(true_cells).or(first(&|_| true)),
            }
        })
    }
}
