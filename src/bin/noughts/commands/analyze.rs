//! `analyze`: the value of every move.

use std::io::{self, Write};

use clap::Args;
use noughts::{Analysis, Board, CellStyle, Evaluation, Status, Value};

use super::ask::{self, AskArgs, Asker};
use crate::{
    draw::{self, BOLD, DIM},
    exit::{Exit, Failure},
    terminal,
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  noughts analyze X.. .O. ...
  noughts analyze empty --size 4x4 -k 3
  noughts analyze --json --file positions.txt")]
pub struct AnalyzeArgs {
    #[command(flatten)]
    ask: AskArgs,
}

pub fn run(args: &AnalyzeArgs) -> Result<Exit, Failure> {
    ask::run(&args.ask, analyze)
}

fn analyze(asker: &mut Asker, board: Board, line: Option<usize>) -> io::Result<()> {
    let analysis = asker.solver.analyze(board);
    asker.print(analysis.answer(), line, |asker| {
        if asker.args.json {
            return terminal::write_json(&mut asker.out, &analysis);
        }
        terminal::write_styled(&mut asker.out, &describe(&analysis, asker.args.cells))?;
        line.map_or(Ok(()), |_| writeln!(asker.out))
    })?;
    let guessed =
        analysis.moves().iter().filter(|(_, evaluation)| evaluation.value().is_none()).count();
    if guessed > 0 && analysis.answer().evaluation().value().is_some() {
        asker.note_unproven(
            &format!("{guessed} of the moves are unproven, and have estimates"),
            line,
        );
    }
    Ok(())
}

/// Unless `cells` says otherwise, moves are listed by index and name, and the line is in names.
fn describe(analysis: &Analysis, cells: Option<CellStyle>) -> String {
    let board = analysis.answer().board();
    let summary = match board.status() {
        Status::Ongoing => format!("{} to move: {}", board.turn(), analysis.answer().evaluation()),
        Status::Won(side) => format!("{side} has won"),
        Status::Draw => "The game is a draw".to_owned(),
    };
    let grid = draw::board(board, |cell| match analysis.evaluation_of(cell) {
        Some(evaluation) => (badge(evaluation), draw::colour_of(evaluation.value())),
        None => (" ".to_owned(), DIM),
    });
    let mut text = format!("{board}  ({})\n{BOLD}{summary}{BOLD:#}\n\n{grid}", board.rules());
    if analysis.moves().is_empty() {
        return text;
    }

    let is_guess = |(_, evaluation): &(_, Evaluation)| evaluation.value().is_none();
    let guesses =
        if analysis.moves().iter().any(is_guess) { "; ~ an estimate, not a proof" } else { "" };
    text += &format!(
        "   {DIM}W win, D draw, L loss, in so many plies{guesses}{DIM:#}\n\nMoves, best first:\n"
    );
    for &(cell, evaluation) in analysis.moves() {
        let (label, colour) = (
            draw::named(cell, cells.unwrap_or_default(), board),
            draw::colour_of(evaluation.value()),
        );
        text += &format!("{label:>9}  {colour}{evaluation}{colour:#}\n");
    }
    let line =
        draw::moves(analysis.line().iter().copied(), cells.unwrap_or(CellStyle::Name), board);
    text + &format!("Best line: {line}\n")
}

fn badge(evaluation: Evaluation) -> String {
    match evaluation {
        Evaluation::Estimate { score, .. } => format!("~{score:+}"),
        Evaluation::Proven { value, plies } => {
            let letter = match value {
                Value::Win => 'W',
                Value::Draw => 'D',
                Value::Loss => 'L',
            };
            plies.map_or(letter.to_string(), |plies| format!("{letter}{plies}"))
        }
    }
}
