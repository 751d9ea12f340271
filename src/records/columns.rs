//! Which columns of a table hold its position, its side to move and its rules.

use crate::{Key, Parser};

use super::{Request, Role, cells, fields::Fields, shapes::looks_like_position};

/// Under any other name for the side to move, such as `mover`, what is not a side is passed over.
const ALWAYS_SIDES: [&str; 3] = ["turn", "side", "player"];

#[derive(Clone, Copy)]
pub struct Column {
    pub key: Key,
    pub at: usize,
    /// A field that is no side says nothing, and is no error.
    pub is_lenient: bool,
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

/// The columns that say something about the position, going by `--columns`, the header and one row.
pub fn find(names: &[String], row: &Fields, request: &Request) -> Vec<Column> {
    let given =
        |role| request.columns.place(role).map(|place| place.among(names).unwrap_or_default());

    let mut columns: Vec<Column> =
        (0..names.len()).filter_map(|at| side_or_rule(names, row, at)).collect();
    if let Some(turn) = given(Role::Turn) {
        columns.retain(|column| !column.holds_side());
        columns.extend(turn.map(|at| Column::new(Key::Turn, at)));
    }
    let position = match given(Role::Position) {
        Some(range) => range.collect(),
        None => position(names, row, &sized(request.parser, &columns, row)).unwrap_or_default(),
    };
    let key = if position.len() == 1 { Key::Position } else { Key::Cell };
    columns.retain(|column| !position.contains(&column.at));
    columns.extend(position.into_iter().map(|at| Column::new(key, at)));
    columns
}

/// What a column's name says that it holds. A `k` after a `j` is one of the cells `a`, `b`, `c`…
pub fn key_of(names: &[String], at: usize) -> Option<Key> {
    let follows_j = at > 0 && names.get(at - 1)?.eq_ignore_ascii_case("j");
    Key::named(names.get(at)?).filter(|&key| !(key == Key::K && follows_j))
}

/// The column, if its name is one for the side or a rule and is not used for something else.
fn side_or_rule(names: &[String], row: &Fields, at: usize) -> Option<Column> {
    let is_named = |name: &str| names[at].eq_ignore_ascii_case(name);
    let number = row.get(at).trim().parse::<i64>().ok();
    match key_of(names, at)? {
        Key::Position => None,
        // The next move.
        Key::Turn if is_named("next") && number.is_some() => None,
        // The size of a picture.
        Key::Width | Key::Height if number > Some(64) => None,
        Key::Turn => {
            Some(Column { key: Key::Turn, at, is_lenient: !ALWAYS_SIDES.into_iter().any(is_named) })
        }
        key => Some(Column::new(key, at)),
    }
}

/// The parser with the size that the row states, since that says how many cells to look for.
fn sized(parser: Parser, columns: &[Column], row: &Fields) -> Parser {
    let sides = columns.iter().filter(|column| matches!(column.key, Key::Width | Key::Height));
    let fields: Vec<_> = sides.map(|column| (column.key, row.get(column.at))).collect();
    parser.read_fields(&fields).map_or(parser, |setup| parser.size(setup.size))
}

/// One column with a whole position in it, or a column for each cell.
fn position(names: &[String], row: &Fields, parser: &Parser) -> Option<Vec<usize>> {
    let named = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    let plainly_named = [named("position"), named("board")].into_iter().flatten();

    // 1. `position` or `board`, unless it holds the cell that was played, such as `4` or `b2`.
    let is_move = |text: &str| text.len() <= 2 && text.ends_with(|c: char| c.is_ascii_digit());
    if let Some(at) = plainly_named.clone().find(|&at| !is_move(row.get(at).trim())) {
        return Some(vec![at]);
    }
    // 2. Columns that do hold cells.
    let cells = cells::numbered(names, parser).or_else(|| cells::find(names, row, parser));
    if cells.as_ref().is_some_and(|cells| cells.iter().all(|&at| parser.is_cell(row.get(at)))) {
        return cells;
    }
    // 3. Another name for the board, such as `state`, unless it holds something else, such as `draw`.
    let is_board =
        |&at: &usize| key_of(names, at) == Some(Key::Position) && looks_like_position(row.get(at));
    if let Some(at) = (0..names.len()).find(is_board) {
        return Some(vec![at]);
    }
    // 4. Whatever should have held the position, so that this row gets the blame.
    cells.or(plainly_named.map(|at| vec![at]).next())
}
