//! Reviews as text for a person.

use crate::{
    CellStyle, Evaluation, Value,
    cli::{
        draw::{self, BOLD, DIM, PLAIN},
        input::quoted,
    },
    explain::{Attempt, ExplainedMove, IllegalAttempt, Review},
};

/// The last position, then the moves. `heading` says which game of a file it is.
pub fn game(heading: &str, review: &Review, cells: CellStyle) -> String {
    let (end, grid) = (review.end, draw::bare_board(review.end));
    // On a large board, an index is no help in finding a cell.
    let is_large = draw::is_large(end.rules().size()) && cells == CellStyle::Index;
    let moves = moves(review, if is_large { CellStyle::Name } else { cells });
    format!("{BOLD}{heading}{}{BOLD:#}  ({})\n\n{grid}\n{moves}", draw::status(end), end.rules())
}

/// Each move with its value, and then what decided the game.
pub fn moves(review: &Review, cells: CellStyle) -> String {
    let runs = review.attempts.chunk_by(|a, b| unremarkable(a).and(unremarkable(b)).is_some());
    let mut text = String::new();
    for run in runs {
        // A long game's opening would take a line for each move.
        if run.len() > 3 {
            let moves = String::from_iter(run.iter().filter_map(unremarkable));
            text += &draw::paragraph("", &format!("Unproven, with estimates:{moves}"), DIM);
            continue;
        }
        text.extend(run.iter().map(|attempt| match attempt {
            Attempt::Legal(played) => legal(played, cells),
            Attempt::Illegal(attempt) => illegal(attempt),
        }));
    }
    text += &draw::paragraph("", &review.sentence(cells), BOLD);
    // A small board's punishment is in the sentence of the move.
    match review.turning_move().filter(|played| played.board.rules().size().area() > 16) {
        Some(played) => {
            let (board, next) = (played.board.after(played.cell), played.board.ply() + 2);
            text + "\n" + &draw::line(board, &played.line[1..], next, "The winning line: ")
        }
        None => text,
    }
}

/// The move in brief, if there is nothing to say of it but its estimate.
fn unremarkable(attempt: &Attempt) -> Option<String> {
    let Attempt::Legal(played) = attempt else { return None };
    let Evaluation::Estimate { score, .. } = played.evaluation else { return None };
    let (number, name) = (played.board.ply() + 1, played.board.name_of(played.cell));
    let is_quiet = played.missed().is_none() && played.reasons().next().is_none();
    is_quiet.then(|| format!(" {number}.{name}({score:+})"))
}

fn legal(played: &ExplainedMove, cells: CellStyle) -> String {
    let label = format!("{:>2}. {}  ", played.board.ply() + 1, played.board.turn());
    let Some(correction) = played.correction(cells) else {
        let style = if played.evaluation.value().is_some() { PLAIN } else { DIM };
        return draw::paragraph(&label, &played.sentence(cells), style);
    };
    let kind = match (played.blunder(), played.missed()) {
        (Some(_), _) => "Blunder! ",
        (_, Some(_)) => "Missed win! ",
        _ if played.is_mistake() => "Turning point! ",
        _ => "",
    };
    let red = draw::colour_of(Some(Value::Loss));
    draw::paragraph(&label, &played.sentence(cells), red)
        + &draw::paragraph(&" ".repeat(label.len()), &format!("{kind}{correction}"), red)
}

fn illegal(attempt: &IllegalAttempt) -> String {
    let cause = attempt.cause.map_or("it is not a move".to_owned(), |cause| cause.to_string());
    let text = format!("{} is passed over: {cause}.", quoted(&attempt.reply));
    draw::paragraph(&format!("    {}  ", attempt.board.turn()), &text, DIM)
}
