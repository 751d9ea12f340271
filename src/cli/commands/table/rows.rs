//! A row for each position, as CSV or JSON Lines.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use indicatif::ProgressBar;
use rustc_hash::FxHashSet;

use super::args::{Format, TableArgs};
use crate::{
    Board, CellStyle,
    cli::{
        commands::grade::field_of,
        draw::count,
        exit::{Exit, Failure},
        input::games,
        terminal::{self, Complaints, Output},
    },
    training::{DataSet, Label},
};

/// A smaller export is over before a bar could be read.
const CELLS_FOR_PROGRESS: usize = 13;

pub fn write(args: &TableArgs) -> Result<Exit, Failure> {
    let (part, mut complaints) = (&args.part, Complaints::default());
    let boards = match &part.from {
        Some(path) => read_games(path, args, &mut complaints)?,
        None => vec![args.rules.start(args.games.cells)?],
    };
    let (start, solver) = (boards[0], args.budget.solver(None));
    let is_searched = boards.iter().any(|board| solver.searches(board.rules()));
    let data = DataSet::new(start.rules(), start.turn()).solver(solver).seed(args.seed);
    let data = data.unique(part.unique).critical(part.critical).sample(part.sample);
    let data = data.value(part.value).plies(part.plies.clone()).right_moves(part.right_moves);
    let labels = match part.from {
        Some(_) => Box::new(data.labels_among(boards)),
        None => data.labels().map_err(|error| {
            Failure::usage(format_args!("{error}; --sample N works on a board of any size"))
        })?,
    };

    let (is_csv, last) = (args.format == Format::Csv && !args.json, last_columns(args));
    if is_csv {
        terminal::note_rules(start.rules());
        let names = String::from_iter(last.iter().flat_map(|name| [",", name]));
        writeln!(Output, "position,value,plies,best,best_moves{names}")?;
    }
    let is_watched = io::stderr().is_terminal() && !io::stdout().is_terminal();
    let is_long = start.rules().size().area() >= CELLS_FOR_PROGRESS;
    let progress = match (part.sample, &part.from) {
        _ if !is_watched || !is_long => ProgressBar::hidden(),
        (Some(size), _) => terminal::progress_bar(size as u64),
        (None, Some(_)) => terminal::counter(),
        (None, None) => terminal::progress_bar(data.positions().map_or(0, Iterator::count) as u64),
    };
    let mut unfinished = 0;
    for (at, mut label) in labels.enumerate() {
        if part.from.is_none() {
            label.answer.board = label.answer.board.with_rows(start.rows());
        }
        match is_csv {
            true => write_csv(&label, args.games.cells, &last)?,
            false => terminal::write_json(&label)?,
        }
        unfinished += usize::from(!label.answer.board.is_over());
        // A searched row takes long enough to be worth showing, and keeping, by itself.
        if is_searched || at % 4096 == 0 {
            progress.set_position(unfinished as u64);
            Output.flush()?;
        }
    }
    drop(progress);

    let found = count(unfinished);
    if let Some(size) = part.sample.filter(|&size| unfinished < size) {
        let size = count(size);
        let advice =
            if is_searched { "; either there are few, or they need more --nodes" } else { "" };
        return Err(Failure::input(format!(
            "--sample is {size}, but only {found} positions were found{advice}"
        )));
    } else if is_searched && part.sample.is_none() {
        terminal::note(format_args!("{found} positions are proven; more --nodes may prove others"));
    }
    Ok(Exit::after(complaints.has_refused, false))
}

/// The distinct positions of the games, of which there is at least one.
fn read_games(path: &Path, args: &TableArgs, bad: &mut Complaints) -> Result<Vec<Board>, Failure> {
    let (mut boards, mut seen) = (Vec::new(), FxHashSet::default());
    for game in games(Some(path), args.games.reader(args.rules.parser(), &[])?)? {
        let game = game?;
        match game.log {
            Ok(log) => boards.extend(log.boards().filter(|&board| seen.insert(board))),
            Err(problem) => bad.tell(&problem, game.line.unwrap_or(1)),
        }
    }
    bad.finish();
    match boards.is_empty() {
        true => Err(Failure::file("take positions from", path, "it has no games")),
        false => Ok(boards),
    }
}

fn last_columns(args: &TableArgs) -> Vec<&'static str> {
    let has_rules = args.part.from.is_some() || args.part.sample.is_some();
    let may_run_up = args.part.from.is_some() || args.rules.rows.is_some();
    let has_rows = may_run_up && args.games.cells != CellStyle::Index;
    has_rules.then_some("rules").into_iter().chain(has_rows.then_some("rows")).collect()
}

fn write_csv(label: &Label, cells: CellStyle, last: &[&str]) -> io::Result<()> {
    let (board, evaluation) = (label.answer.board(), label.answer.evaluation());
    write!(Output, "{board},")?;
    evaluation.value().map_or(Ok(()), |value| write!(Output, "{value},"))?;
    evaluation.plies().map_or(Ok(()), |plies| write!(Output, "{plies}"))?;
    let mut moves = label.best_moves.iter().map(|cell| cells.label(cell, board));
    if let Some(best) = moves.next() {
        // Only a move written as a row and a column holds a comma.
        let quote = if cells.is_row_and_column() { "\"" } else { "" };
        write!(Output, ",{quote}{best}{quote},{quote}{best}")?;
        moves.try_for_each(|other| write!(Output, " {other}"))?;
        Output.write_all(quote.as_bytes())?;
    } else {
        Output.write_all(b",,")?;
    }
    last.iter().try_for_each(|column| write!(Output, ",{}", field_of(board, column)))?;
    Output.write_all(b"\n")
}
