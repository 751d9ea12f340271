//! Which columns of a table hold its position, its side to move and its rules.

use std::collections::BTreeMap;

use noughts::{Key, Parser};

use super::{Request, Role, fields::Fields, shapes::looks_like_position};

/// These may hold `x`, `1` or nothing, and still are no cells.
const NEVER_CELLS: &str =
    ",#,index,id,unnamed: 0,class,label,target,result,outcome,winner,value,best,move,action";

/// Under any other name for the side to move, such as `mover`, what is not a side is passed over.
const ALWAYS_SIDES: &str = "turn,side,player";

#[derive(Clone, Copy)]
pub struct Column {
    pub key: Key,
    pub at: usize,
    pub may_be_other: bool,
}

impl Column {
    pub fn holds_cells(&self) -> bool {
        matches!(self.key, Key::Position | Key::Cell)
    }
}

fn is_in(list: &str, name: &str) -> bool {
    list.split(',').any(|listed| listed.eq_ignore_ascii_case(name))
}

/// The columns that say something about the position, going by the header and one row.
pub fn find(names: &[String], row: &Fields, request: &Request) -> Vec<Column> {
    let given =
        |role| Some(Vec::from_iter(request.columns.place(role)?.among(names).unwrap_or_default()));
    let column = |key, at| Column { key, at, may_be_other: false };

    let mut columns: Vec<Column> =
        (0..names.len()).filter_map(|at| side_or_rule(names, row, at)).collect();
    if let Some(turn) = given(Role::Turn) {
        columns.retain(|column| !matches!(column.key, Key::Turn | Key::XIsNext));
        columns.extend(turn.into_iter().map(|at| column(Key::Turn, at)));
    }
    let size = columns.iter().filter(|column| matches!(column.key, Key::Width | Key::Height));
    let size: Vec<_> = size.map(|column| (column.key, row.get(column.at))).collect();
    let parser = request
        .parser
        .read_fields(&size)
        .map_or(request.parser, |setup| request.parser.size(setup.size));

    let position =
        given(Role::Position).or_else(|| position(names, row, &parser)).unwrap_or_default();
    let key = if position.len() == 1 { Key::Position } else { Key::Cell };
    columns.retain(|column| !position.contains(&column.at));
    columns.extend(position.into_iter().map(|at| column(key, at)));
    columns
}

fn side_or_rule(names: &[String], row: &Fields, at: usize) -> Option<Column> {
    let (name, key) = (&names[at], Key::named(&names[at])?);
    let number = row.get(at).trim().parse::<i64>();
    let is_other = match key {
        Key::Position => true,
        // The next move, the size of a picture, and one of the cells `a`, `b`, `c`…
        Key::Turn => is_in("next", name) && number.is_ok(),
        Key::Width | Key::Height => number.is_ok_and(|number| number > 64),
        Key::K => at > 0 && is_in("j", &names[at - 1]),
        _ => false,
    };
    (!is_other).then_some(Column {
        key,
        at,
        may_be_other: key == Key::Turn && !is_in(ALWAYS_SIDES, name),
    })
}

/// One column with a whole position in it, or a column for each cell.
fn position(names: &[String], row: &Fields, parser: &Parser) -> Option<Vec<usize>> {
    let named = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    let mut plainly_named = ["position", "board"].into_iter().filter_map(named).peekable();
    let last_resort = plainly_named.peek().map(|&at| vec![at]);
    // A `position` may be the cell that was played, and a `state` may be the result.
    let is_move = |text: &str| text.len() <= 2 && text.ends_with(|c: char| c.is_ascii_digit());
    if let Some(at) = plainly_named.find(|&at| !is_move(row.get(at).trim())) {
        return Some(vec![at]);
    }
    let holds_position = |&at: &usize| {
        Key::named(&names[at]) == Some(Key::Position) && looks_like_position(row.get(at))
    };
    let loosely_named = (0..names.len()).find(holds_position).map(|at| vec![at]);
    let are_surely_cells = |cells: &Vec<usize>| cells.iter().all(|&at| parser.is_cell(row.get(at)));
    let cells = numbered(names, parser).or_else(|| cells(names, row, parser));
    cells
        .filter(|cells| loosely_named.is_none() || are_surely_cells(cells))
        .or(loosely_named)
        .or(last_resort)
}

/// How many cells a board has, and so how many columns of them a table needs.
pub fn cell_count(parser: &Parser) -> usize {
    parser.read_fields(&[]).map_or(9, |setup| setup.size.area())
}

/// The columns that are headed `0` to `8`, or `1` to `9`, in the order of the cells.
pub fn numbered(names: &[String], parser: &Parser) -> Option<Vec<usize>> {
    let column = |number: usize| names.iter().rposition(|name| name.parse() == Ok(number));
    [0, 1].into_iter().find_map(|first| (first..first + cell_count(parser)).map(column).collect())
}

/// The columns that hold cells, if exactly enough of them can. They are in the order that their
/// names give, or else as they stand.
pub fn cells(names: &[String], row: &Fields, parser: &Parser) -> Option<Vec<usize>> {
    let is_other = |at: usize| {
        at < names.len()
            && (is_in(NEVER_CELLS, &names[at]) || side_or_rule(names, row, at).is_some())
    };
    let width = if names.is_empty() { row.len() } else { names.len() };
    let place_of = |at: usize| place(names.get(at)?);
    let is_blank = |at: usize| row.get(at).trim().is_empty();

    // From the surest sign of a cell to the weakest. A number may be a digit that needs `--digits`.
    let signs: [&dyn Fn(usize) -> bool; 5] = [
        &|at| parser.is_cell(row.get(at)) && !is_blank(at),
        &|at| parser.is_cell(row.get(at)),
        &|at| parser.is_cell(row.get(at)) || row.get(at).trim().parse::<i32>().is_ok(),
        &|at| place_of(at).is_some(),
        &|_| !names.is_empty(),
    ];
    let with = |sign: &dyn Fn(usize) -> bool| {
        Vec::from_iter((0..width).filter(|&at| !is_other(at) && sign(at)))
    };
    let cells = signs.into_iter().map(with).find(|cells| cells.len() == cell_count(parser))?;
    // A title padded with empty fields is no empty board.
    if row.len() < width || (names.is_empty() && cells.iter().all(|&at| is_blank(at))) {
        return None;
    }
    let by_place: BTreeMap<usize, usize> =
        cells.iter().filter_map(|&at| Some((place_of(at)?, at))).collect();
    Some(if by_place.len() == cells.len() { by_place.into_values().collect() } else { cells })
}

/// Where a name such as `cell_4`, `TL` or `top-left-square` puts its column among the cells.
pub fn place(name: &str) -> Option<usize> {
    let name = name.to_lowercase();
    if let Ok(number) = name[name.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].parse() {
        return Some(number);
    }
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    let (row, column) =
        if name.len() == 2 { name.split_at_checked(1)? } else { (words.next()?, words.next()?) };
    let third = |word: &str, first, last| {
        let thirds = [(first, 0), ("middle", 1), ("center", 1), ("centre", 1), (last, 2)];
        thirds
            .into_iter()
            .find(|(name, _)| !word.is_empty() && name.starts_with(word))
            .map(|(_, at)| at)
    };
    Some(third(row, "top", "bottom")? * 3 + third(column, "left", "right")?)
}
