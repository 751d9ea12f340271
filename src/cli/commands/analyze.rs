//! `analyze`: the value of every move, and why.

use clap::Args;
use serde::Serialize;

use super::ask::{AskArgs, Asker};
use crate::{
    Analysis, Board, CellStyle, Evaluation, Solver, Value,
    cli::{
        draw::{self, BOLD, DIM, PLAIN},
        exit::{Exit, Failure},
        terminal,
    },
    explain::Explanation,
};

/// On a larger board, a won game's line takes the place of the values in the grid.
const MOST_CELLS_FOR_VALUES: usize = 25;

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
        return answer_each(&args.ask, Solver::analyze, |it| it, |_| None);
    }
    let text = |it: &Explanation| (!args.ask.json).then(|| describe(it, args.ask.source.cells));
    answer_each(&args.ask, Solver::explain, Explanation::analysis, text)
}

/// Prints what `work` makes of each position: its `text`, or else its JSON.
fn answer_each<R: Serialize + Send>(
    args: &AskArgs,
    work: fn(&Solver, Board) -> R,
    analysis: fn(&R) -> &Analysis,
    text: impl Fn(&R) -> Option<String>,
) -> Result<Exit, Failure> {
    let mut asker = Asker::new(args)?;
    asker.prints_names = true;
    let mut show = |asker: &mut Asker, result: R, line: Option<usize>| {
        let analysis = analysis(&result);
        let text = text(&result).map(|text| text + line.map_or("", |_| "\n"));
        asker.print(analysis.answer(), line, || match text {
            Some(text) => terminal::write_styled(&text),
            None => terminal::write_json(&result),
        })?;
        // An unproven position gets a note of its own.
        if analysis.unproven() > 0 && analysis.value().is_some() {
            let note = format!("{} of the moves have only an estimate", analysis.unproven());
            asker.note_unproven(&note, line);
        }
        Ok(())
    };
    while asker.answer_next(&work, &mut show)? {}
    asker.finish()
}

/// Unless `cells` says otherwise, moves go by name. The best one also has the index that `best` prints.
fn describe(explanation: &Explanation, cells: Option<CellStyle>) -> String {
    let (analysis, style) = (explanation.analysis(), cells.unwrap_or(CellStyle::Name));
    let (answer, board) = (analysis.answer(), analysis.answer().board());
    // A large board's text would fill several lines, only to repeat the grid.
    let mut text = match draw::is_large(board.rules().size()) {
        true => format!("{}\n{BOLD}{}", board.rules(), draw::status(board)),
        false => format!("{board}  ({})\n{BOLD}{}", board.rules(), draw::status(board)),
    };
    let Some(best) = answer.best_move() else {
        return text + &format!("{BOLD:#}\n\n{}", draw::bare_board(board));
    };
    text += &if explanation.every_move_draws() {
        format!(": every move draws{BOLD:#}\n\n")
    } else {
        let best = cells.unwrap_or_default().named(best, board);
        format!(": {}{BOLD:#}; best {best}\n\n", answer.evaluation())
    };

    let value = analysis.value();
    let is_numbered = matches!(value, Some(Value::Win | Value::Loss))
        && board.rules().size().area() > MOST_CELLS_FOR_VALUES;
    text += &match is_numbered {
        true => draw::line(board, analysis.line(), 1, "Best line: "),
        false => grid_of_values(analysis),
    };
    text += "\n";
    if let Some(threats) = explanation.sentence(style) {
        text += &draw::paragraph("", &threats, BOLD);
    }
    for (value, sentence) in explanation.move_sentences(style) {
        text += &draw::paragraph("", &sentence, draw::colour_of(value));
    }
    if !analysis.defences().is_empty() {
        let name = |cell| style.named(cell, board);
        let tell = |&(defence, answer): &_| format!("{} is met by {}", name(defence), name(answer));
        let defences = Vec::from_iter(analysis.defences().iter().map(tell)).join(", ");
        text += &draw::paragraph("", &format!("Hardest defences: {defences}."), PLAIN);
    }
    if value.is_some() && !is_numbered && !explanation.every_move_draws() {
        let line = draw::moves(analysis.line().iter().copied(), style, board);
        text += &draw::paragraph("", &format!("Best line: {line}"), PLAIN);
    }
    text
}

/// On a large board, letters in every cell would bury the stones, so losses are left blank.
fn grid_of_values(analysis: &Analysis) -> String {
    let board = analysis.answer().board();
    let is_large = draw::is_large(board.rules().size());
    let grid = draw::board(board, &|cell| {
        let worth = analysis.evaluation_of(cell).expect("an empty cell is a move");
        let rank = analysis.lines().iter().position(|line| line[0] == cell);
        let plies = worth.plies().map(|plies| plies.to_string()).unwrap_or_default();
        let badge = match (worth, rank) {
            (Evaluation::Estimate { score, .. }, _) if !is_large => format!("~{score:+}"),
            (Evaluation::Estimate { .. }, Some(rank)) => format!("~{}", rank + 1),
            (Evaluation::Proven { value: Value::Win, .. }, _) => format!("W{plies}"),
            (Evaluation::Proven { value: Value::Draw, .. }, _) => "D".to_owned(),
            _ if is_large => String::new(),
            _ => format!("L{plies}"),
        };
        let colour = draw::colour_of(worth.value().filter(|_| !badge.is_empty()));
        (badge, colour)
    });
    let key = match (is_large, analysis.unproven()) {
        (true, _) => "D draw; ~1 to ~5 the unproven moves that look best",
        (false, 0) => "W win, D draw, L loss, in so many plies",
        (false, _) => "W win, D draw, L loss, in so many plies; ~ an estimate, not a proof",
    };
    format!("{grid}   {DIM}{key}{DIM:#}\n")
}
