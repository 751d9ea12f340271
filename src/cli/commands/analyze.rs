//! `analyze`: the value of every move, and why.

use std::io::{self, Write};

use crate::{Analysis, CellStyle, Evaluation, Solver, Value, explain::Explanation};
use clap::Args;

use super::ask::{self, AskArgs, Asker};
use crate::cli::{
    draw::{self, BOLD, DIM, PLAIN},
    exit::{Exit, Failure},
    terminal,
};

/// A large board marks the moves with this many of the highest estimates.
const RANKS: usize = 5;

#[derive(Args)]
#[command(after_help = "\
Examples:
  noughts analyze X.. .O. ...
  noughts analyze empty --size 4x4 -k 3
  noughts analyze --json --explain --file positions.txt")]
pub struct AnalyzeArgs {
    /// With --json, add each move's reasons, traps and refutation. The text always has them
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    ask: AskArgs,
}

pub fn run(args: &AnalyzeArgs) -> Result<Exit, Failure> {
    if args.ask.json && !args.explain {
        ask::run(&args.ask, Solver::analyze, show_analysis)
    } else {
        ask::run(&args.ask, Solver::explain, show_explanation)
    }
}

fn show_analysis(asker: &mut Asker, analysis: Analysis, line: Option<usize>) -> io::Result<()> {
    asker
        .print(analysis.answer(), line, |asker| terminal::write_json(&mut asker.out, &analysis))?;
    note_estimates(asker, &analysis, line);
    Ok(())
}

fn show_explanation(
    asker: &mut Asker,
    explanation: Explanation,
    line: Option<usize>,
) -> io::Result<()> {
    asker.print(explanation.analysis().answer(), line, |asker| {
        if asker.args.json {
            return terminal::write_json(&mut asker.out, &explanation);
        }
        terminal::write_styled(&mut asker.out, &describe(&explanation, asker.args.cells))?;
        line.map_or(Ok(()), |_| writeln!(asker.out))
    })?;
    note_estimates(asker, explanation.analysis(), line);
    Ok(())
}

fn note_estimates(asker: &mut Asker, analysis: &Analysis, line: Option<usize>) {
    let guessed = estimates(analysis);
    // An unproven position gets a note of its own.
    if guessed > 0 && analysis.answer().evaluation().value().is_some() {
        let note = format!("{guessed} of the moves are unproven, and have estimates");
        asker.note_unproven(&note, line);
    }
}

fn estimates(analysis: &Analysis) -> usize {
    analysis.moves().iter().filter(|(_, evaluation)| evaluation.value().is_none()).count()
}

/// Unless `cells` says otherwise, moves go by name. The best one also has the index that `best` prints.
fn describe(explanation: &Explanation, cells: Option<CellStyle>) -> String {
    let analysis = explanation.analysis();
    let (answer, board) = (analysis.answer(), analysis.answer().board());
    let is_large = draw::is_large(board.rules().size());
    let ranked = is_large.then(|| highest_estimates(analysis));
    let grid = draw::board(board, |cell| match analysis.evaluation_of(cell) {
        Some(evaluation) => {
            (badge(evaluation, ranked.as_deref()), draw::colour_of(evaluation.value()))
        }
        None => (" ".to_owned(), DIM),
    });
    // A large board's text would fill several lines, only to repeat the grid.
    let mut text = match is_large {
        true => format!("{}\n", board.rules()),
        false => format!("{board}  ({})\n", board.rules()),
    };
    let Some(best) = answer.best_move() else {
        return text + &format!("{BOLD}{}{BOLD:#}\n\n{grid}", draw::status(board));
    };

    let status = draw::status(board);
    text += &if explanation.every_move_draws() {
        format!("{BOLD}{status}: every move draws{BOLD:#}\n")
    } else {
        let best = draw::named(best, cells.unwrap_or_default(), board);
        format!("{BOLD}{status}: {}{BOLD:#}; best {best}\n", answer.evaluation())
    };
    let guesses = match ranked.as_deref() {
        _ if estimates(analysis) == 0 => "",
        None => "; ~ an estimate, not a proof",
        Some([]) => "; . unproven",
        Some(_) => "; unproven, ~1 looks best",
    };
    text += &format!("\n{grid}   {DIM}W win, D draw, L loss, in so many plies{guesses}{DIM:#}\n\n");

    let style = cells.unwrap_or(CellStyle::Name);
    if let Some(threats) = explanation.sentence(style) {
        text += &draw::paragraph("", &threats, BOLD);
    }
    for (value, sentence) in explanation.move_sentences(style) {
        text += &draw::paragraph("", &sentence, draw::colour_of(value));
    }
    if explanation.every_move_draws() {
        return text;
    }
    let line = draw::moves(analysis.line().iter().copied(), style, board);
    text + &draw::paragraph("", &format!("Best line: {line}"), PLAIN)
}

/// The highest first. Beside a proven win or draw there are none, since even those may lose.
fn highest_estimates(analysis: &Analysis) -> Vec<Evaluation> {
    let mut worths = Vec::from_iter(analysis.moves().iter().map(|&(_, evaluation)| evaluation));
    worths.dedup();
    worths.into_iter().take_while(|best| best.value().is_none()).take(RANKS).collect()
}

/// With `ranked`, an estimate shows only its place in that list, if it has one.
fn badge(evaluation: Evaluation, ranked: Option<&[Evaluation]>) -> String {
    match (evaluation, ranked) {
        (Evaluation::Estimate { score, .. }, None) => format!("~{score:+}"),
        (Evaluation::Estimate { .. }, Some(ranked)) => {
            let place = ranked.iter().position(|&estimate| estimate == evaluation);
            place.map(|place| format!("~{}", place + 1)).unwrap_or_default()
        }
        (Evaluation::Proven { value, plies }, _) => {
            let letter = match value {
                Value::Win => 'W',
                Value::Draw => 'D',
                Value::Loss => 'L',
            };
            plies.map_or(letter.to_string(), |plies| format!("{letter}{plies}"))
        }
    }
}
