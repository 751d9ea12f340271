//! Piskvork's `.psq`.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0    the size, the players' levels, and which player starts
//! 8,7,1500                     a move: its column and row from 1, and milliseconds
//! ALPHA.zip                    the players, in a tournament
//! BETA.zip
//! -1                           an error code
//! 1,Freestyle15_1              the result and the league, in Gomocup's archives
//! ```

use super::{GameLog, LoggedMove, rule};
use crate::{
    notation::{Cause, Fault, Parser, Setup},
    rules::{Rows, Size},
};

pub const START: &str = "Piskvorky ";

/// The game, and how many of its moves are marked as an opening: this format marks none.
pub fn read(text: &str, parser: &Parser) -> Result<(GameLog, usize), Fault> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let header = lines.next().and_then(|line| line.strip_prefix(START)).unwrap_or_default();
    let header = Vec::from_iter(header.split(',').map(str::trim));
    let size: Size = header[0].parse().map_err(|it| Cause::Rules(it).at(header[0]))?;
    let mut setup = Setup::new(size);
    setup.rows = Some(Rows::Down);
    let mut game = GameLog::new(parser.check(setup)?, Vec::new());

    while let Some(line) = lines.next_if(|line| point(line).is_some()) {
        let cell = point(line)
            .and_then(|[column, row]| size.cell(row.checked_sub(1)?, column.checked_sub(1)?));
        let cell = cell.ok_or(Cause::about(line, "is off the board").at(line))?;
        game.moves.push(LoggedMove::new(game.start.name_of(cell).to_string(), Ok(cell)));
    }

    let tail = Vec::from_iter(lines);
    let code = tail.iter().position(|line| line.parse::<i32>().is_ok());
    let (names, rest) = tail.split_at(code.unwrap_or(tail.len()));
    // A spoilt move must not pass for the end of the game.
    let is_spoilt = names.iter().any(|name| name.contains(','))
        || rest.iter().any(|line| point(line).is_some());
    if is_spoilt || !matches!(names.len(), 0 | 2) {
        return Err(Cause::about(tail[0], "is not a move such as 8,7,1500").at(tail[0]));
    }
    for league in rest.iter().skip(1) {
        rule::refuse_other(league).map_err(|cause| cause.at(league))?;
    }
    if let [first, second] = *names {
        let names = if header.get(2) == Some(&"1") { [second, first] } else { [first, second] };
        game.players = Some(names.map(str::to_owned));
    }
    Ok((game, 0))
}

fn point(line: &str) -> Option<[usize; 2]> {
    let mut numbers = line.split(',').map(|number| number.trim().parse().ok());
    Some([numbers.next()??, numbers.next()??])
}
