//! Reviews and totals as text for a person.

use noughts::{
    CellStyle, Value,
    explain::{Attempt, ExplainedMove, IllegalAttempt, Review, Totals},
    records::quoted,
};

use crate::draw::{self, BOLD, DIM, PLAIN};

/// The last position, then the moves. `heading` says which game of a file it is.
pub fn game(heading: &str, review: &Review, cells: CellStyle) -> String {
    let end = review.end;
    let grid = draw::board(end, |_| (" ".to_owned(), DIM));
    let moves = moves(review, cells);
    format!("{BOLD}{heading}{}{BOLD:#}  ({})\n\n{grid}\n{moves}", draw::status(end), end.rules())
}

/// Each move with its value, and then what decided the game.
pub fn moves(review: &Review, cells: CellStyle) -> String {
    let describe = |attempt: &Attempt| match attempt {
        Attempt::Legal(played) => legal(played, cells),
        Attempt::Illegal(attempt) => illegal(attempt),
    };
    let moves: String = review.attempts.iter().map(describe).collect();
    moves + &draw::paragraph("", &review.sentence(cells), BOLD)
}

fn legal(played: &ExplainedMove, cells: CellStyle) -> String {
    let label = format!("{:>2}. {}  ", played.board.ply() + 1, played.board.turn());
    let Some(correction) = played.correction(cells) else {
        let style = if played.evaluation.value().is_some() { PLAIN } else { DIM };
        return draw::paragraph(&label, &played.sentence(cells), style);
    };
    let red = draw::colour_of(Some(Value::Loss));
    draw::paragraph(&label, &played.sentence(cells), red)
        + &draw::paragraph(&" ".repeat(label.len()), &format!("Blunder! {correction}"), red)
}

fn illegal(attempt: &IllegalAttempt) -> String {
    let cause = attempt.cause.map_or("it is not a move".to_owned(), |cause| cause.to_string());
    let text = format!("{} is passed over: {cause}.", quoted(&attempt.reply));
    draw::paragraph(&format!("    {}  ", attempt.board.turn()), &text, DIM)
}

/// A table with a row for each name. It has a column for unproven moves only if there are any.
pub fn totals(players: &[(String, Totals)]) -> String {
    let shows_unproven = players.iter().any(|(_, totals)| totals.unproven > 0);
    let figures = |totals: &Totals| {
        let accuracy = totals.accuracy().map(|share| format!("{:.1}%", share * 100.0));
        let mut figures = vec![
            ("moves", totals.moves.to_string()),
            ("illegal", totals.illegal.to_string()),
            ("critical", totals.critical.to_string()),
            ("blunders", totals.blunders.to_string()),
            ("accuracy", accuracy.unwrap_or_else(|| "-".to_owned())),
        ];
        figures.extend(shows_unproven.then(|| ("unproven", totals.unproven.to_string())));
        figures.into_iter()
    };
    let names: Vec<String> = players.iter().map(|(name, _)| draw::printable(name)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("name".len(), usize::max);

    let headers: String =
        figures(&Totals::default()).map(|(header, _)| format!("{header:>10}")).collect();
    let mut text = format!("{BOLD}{:width$}{headers}{BOLD:#}\n", "name");
    for (name, (_, totals)) in names.iter().zip(players) {
        let row: String = figures(totals).map(|(_, figure)| format!("{figure:>10}")).collect();
        text += &format!("{name:width$}{row}\n");
    }
    text
}
