//! A row for each position, as CSV or JSON Lines.

use std::io::{self, IsTerminal, Write};

use crate::{
    Board, CellStyle,
    cli::commands::grade::rules_field,
    training::{DataSet, Label},
};
use indicatif::{HumanCount, ProgressBar};

use super::args::{Format, TableArgs};
use crate::cli::{
    exit::Failure,
    terminal::{self, Output},
};

/// A smaller export is over before a bar could be read.
const CELLS_FOR_PROGRESS: usize = 13;

pub fn write(out: &mut Output, start: Board, args: &TableArgs) -> Result<(), Failure> {
    let (rules, sample) = (start.rules(), args.sample.map(|size| size as usize));
    let solver = args.budget.solver(None);
    let data = DataSet::new(rules, start.turn()).solver(solver.clone());
    let data = data.unique(args.unique).critical(args.critical).sample(sample).seed(args.seed);
    let data = data.value(args.value).plies(args.plies.clone());
    let data = data.right_moves(args.right_moves.map(|most| most as usize));
    let labels = data.labels().map_err(|error| {
        Failure::usage(format_args!("{error}; --sample N works on a board of any size"))
    })?;

    let is_csv = args.format == Format::Csv && !args.json;
    // The header's last column and the rows' last field, each with its comma.
    let (header_end, row_end) = match sample {
        Some(_) => (",rules", format!(",{}", rules_field(rules))),
        None => ("", String::new()),
    };
    if is_csv {
        terminal::note_rules(rules);
        writeln!(out, "position,value,plies,best,best_moves{header_end}")?;
    }

    let area = rules.size().area();
    let is_watched = io::stderr().is_terminal() && !io::stdout().is_terminal();
    let progress = match is_watched && area >= CELLS_FOR_PROGRESS {
        true => terminal::progress_bar(sample.unwrap_or_else(|| count(&data)) as u64),
        false => ProgressBar::hidden(),
    };
    // A searched row takes long enough to be worth showing, and keeping, by itself.
    let rows_per_update = if solver.searches(rules) { 1 } else { 4096 };
    let mut unfinished = 0;
    for (at, row) in labels.enumerate() {
        if is_csv {
            write_csv(out, &row, args.cells, &row_end)?;
        } else {
            terminal::write_json(out, &row)?;
        }
        unfinished += usize::from(!row.answer.board().is_over());
        if at % rows_per_update == 0 {
            progress.set_position(unfinished as u64);
            out.flush()?;
        }
    }

    match sample {
        Some(size) if unfinished < size => {
            out.flush()?;
            let [found, size] = [unfinished, size].map(|count| HumanCount(count as u64));
            let advice = if solver.searches(rules) {
                "; either there are few, or they need more --nodes"
            } else {
                ""
            };
            Err(Failure::Input(format!(
                "--sample is {size}, but only {found} positions were found{advice}"
            )))
        }
        _ => Ok(()),
    }
}

/// The unfinished positions, which take nearly all of an export's time.
fn count(data: &DataSet) -> usize {
    data.positions().map_or(0, Iterator::count)
}

fn write_csv(out: &mut Output, row: &Label, cells: CellStyle, ending: &str) -> io::Result<()> {
    let (board, evaluation) = (row.answer.board(), row.answer.evaluation());
    write!(out, "{board},")?;
    evaluation.value().map_or(Ok(()), |value| write!(out, "{value},"))?;
    evaluation.plies().map_or(Ok(()), |plies| write!(out, "{plies}"))?;
    let mut labels = row.best_moves.iter().map(|cell| cells.label(cell, board));
    if let Some(best) = labels.next() {
        // Only a move written as a row and a column holds a comma.
        let quote = if cells.is_row_and_column() { "\"" } else { "" };
        write!(out, ",{quote}{best}{quote},{quote}{best}")?;
        labels.try_for_each(|label| write!(out, " {label}"))?;
        writeln!(out, "{quote}{ending}")
    } else {
        writeln!(out, ",,{ending}")
    }
}
