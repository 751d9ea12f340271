use super::{
    OPENING_MOVE,
    syntax::{main_line, unescaped},
};
use crate::{
    log::{GameLog, LoggedMove, rule},
    notation::{Cause, Fault, Parser, Setup},
    rules::{Cell, CellSet, Rows, Side, Size},
};

/// The game, and how many of its moves are marked as an opening.
pub fn read(tree: &str, parser: &Parser) -> Result<(GameLog, usize), Fault> {
    let values = main_line(tree)?;
    let find = |wanted| values.iter().find(|(name, _)| *name == wanted).map(|it| it.1.trim());
    match find("GM") {
        Some("4") => {}
        Some("1") | None => return Err(Cause::Says("this is Go, since it has no GM[4]").at(tree)),
        Some(game) => return Err(Cause::about(game, "is another game than GM[4]").at(game)),
    }
    let size = find("SZ").map(size).transpose()?.or(parser.size);
    let size = size.ok_or(Cause::Says("this game has no SZ[]; give --size").at(tree))?;
    let mut setup = Setup::new(size);
    setup.rows = Some(Rows::Up);
    if let Some(text) = find("RU").filter(|text| !text.is_empty()) {
        let (k, misere) = rules(text).map_err(|cause| cause.at(text))?;
        (setup.k, setup.misere) = (Some(k), Some(misere));
    }

    let (mut moves, mut opening) = (Vec::new(), 0);
    for &(name, value) in &values {
        match name {
            "B" | "W" => moves.push((side(name)?, point(value, size)?)),
            "C" if value == OPENING_MOVE => opening = moves.len(),
            "AB" | "AW" | "AE" if !moves.is_empty() => {
                return Err(Cause::Says("stones are set up after the first move").at(name));
            }
            "AB" | "AW" | "AE" => {
                let stones = rectangle(value, size)?;
                let set =
                    |marks: CellSet, own| if name == own { marks | stones } else { marks - stones };
                (setup.x, setup.o) = (set(setup.x, "AB"), set(setup.o, "AW"));
            }
            "PL" if moves.is_empty() => setup.turn = Some(side(value)?),
            _ => {}
        }
    }
    setup.turn = setup.turn.or(moves.first().map(|&(side, _)| side));

    let start = parser.check(setup)?;
    let logged = |(side, cell)| LoggedMove {
        side: Some(side),
        ..LoggedMove::new(start.name_of(cell).to_string(), Ok(cell))
    };
    let game = GameLog {
        name: find("GN").map(unescaped),
        players: find("PB").zip(find("PW")).map(|(x, o)| [x, o].map(unescaped)),
        ..GameLog::new(start, moves.into_iter().map(logged).collect())
    };
    Ok((game, opening))
}

/// `15`, or `7:6` with the width first.
fn size(text: &str) -> Result<Size, Fault> {
    let (width, height) = text.split_once(':').unwrap_or((text, text));
    let lengths = width.parse().ok().zip(height.parse().ok());
    let (width, height) = lengths.ok_or(Cause::about(text, "is not a size").at(text))?;
    Size::new(width, height).map_err(|error| Cause::Rules(error).at(text))
}

/// The length of a line, and whether it loses. Beside gomoku's rules, we write `k=4 misere`.
fn rules(text: &str) -> Result<(usize, bool), Cause> {
    rule::refuse_other(text)?;
    if matches!(&*text.to_ascii_lowercase(), "0" | "freestyle" | "free-style" | "free") {
        return Ok((5, false));
    }
    let misere = text.strip_suffix(" misere");
    let k = misere.unwrap_or(text).strip_prefix("k=").and_then(|k| k.parse().ok());
    Ok((k.ok_or(Cause::about(text, "is not a rule that is played here"))?, misere.is_some()))
}

fn side(text: &str) -> Result<Side, Fault> {
    match text {
        "B" => Ok(Side::X),
        "W" => Ok(Side::O),
        _ => Err(Cause::about(text, "is not B or W").at(text)),
    }
}

/// The column's letter and the row's, with `aa` at the top left.
fn point(text: &str, size: Size) -> Result<Cell, Fault> {
    let cell = match *text.trim().as_bytes() {
        [] | [b't', b't'] => return Err(Cause::Says("a pass is not a move here").at(text)),
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            size.cell((row - b'a').into(), (column - b'a').into())
        }
        _ => None,
    };
    cell.ok_or(Cause::about(text, "is not a point of this board").at(text))
}

/// One point, or all those from one corner to another, as in `aa:cb`.
fn rectangle(text: &str, size: Size) -> Result<CellSet, Fault> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (point(first, size)?.index(), point(last, size)?.index());
    let columns = first % size.width()..=last % size.width();
    let inside = (first..=last).filter(|index| columns.contains(&(index % size.width())));
    Ok(inside.filter_map(Cell::new).collect())
}
