//! What `review` prints for each game, and at its end.

use std::io::{self, Write};

use super::{describe, totals::Totals};
use crate::{
    CellStyle,
    cli::{
        input::{Game, quoted},
        terminal::{self, Output},
    },
    explain::Review,
    json::{Object, entries, explain},
};

pub fn game(game: &Game, review: &Review, json: bool, cells: CellStyle) -> io::Result<()> {
    let players = game.log.as_ref().ok().and_then(|log| log.players.as_ref());
    if json {
        let line = game.line.map(|line| entries!("line" => line));
        let id = game.id.as_ref().map(|id| entries!("game" => id));
        let players = players.map(|players| entries!("players" => players));
        let object = Object(entries!(..line, ..id, ..players, ..explain::review(review)));
        return terminal::write_json(&object);
    }
    let heading = match (&game.id, game.line) {
        (Some(id), Some(line)) => format!("Game {}, line {line}: ", quoted(id)),
        (None, Some(line)) => format!("Line {line}: "),
        (_, None) => String::new(),
    };
    let names = players.map(|[x, o]| format!("X is {} and O is {}. ", quoted(x), quoted(o)));
    let heading = heading + &names.unwrap_or_default();
    terminal::write_styled(&describe::game(&heading, review, cells))?;
    game.line.map_or(Ok(()), |_| writeln!(Output))
}

/// Says how much of the input got no judgement.
pub fn note_gaps(
    Totals { moves, illegal, estimated, .. }: Totals,
    has_bad_games: bool,
    cells: CellStyle,
) {
    let attempts = moves + illegal;
    if attempts == 0 && !has_bad_games {
        terminal::note("the input has no moves");
    }
    if illegal > 0 {
        terminal::note(format_args!(
            "{illegal} of {attempts} moves, read as --cells {cells}, could not be played"
        ));
    }
    if estimated > 0 {
        terminal::note(format_args!(
            "{estimated} of {moves} moves have only an estimate; a larger --time or --nodes may prove more"
        ));
    }
}
