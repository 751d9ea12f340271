//! The flag to try, where a grade may measure the form of the replies more than the play.

use crate::{CellStyle, cli::input::quoted};

use super::{GradeArgs, LogGrading, Watch, describe::count};
use crate::cli::exit::Failure;

pub fn mostly_unreadable(watch: &Watch, args: &GradeArgs) -> Option<String> {
    let (example, style) = watch.mostly_unreadable()?;
    let advice = match style {
        Some(CellStyle::RowCol) => {
            "For a row and a column, give --cells rowcol (from 1) or --cells rowcol0 (from 0)"
        }
        Some(_) => "For one number, give --cells index (from 0) or --cells number (from 1)",
        None if args.extract.is_given() => {
            "Check that --extract matches it, with a group around the move alone"
        }
        None => {
            r"To take the move out of a longer reply, give --extract, such as --extract 'move is (\d+)'"
        }
    };
    Some(format!(
        "Most replies are unreadable ({} of {}), such as {}, so this grade says little about the play.\n{advice}.",
        count(watch.unreadable),
        count(watch.seen),
        quoted(&example),
    ))
}

pub fn better_style(watch: &Watch, args: &GradeArgs) -> Option<String> {
    let style = watch.better_style()?;
    let is_saved_wrongly = args.save.is_some() && watch.unreadable < watch.seen;
    Some(format!(
        "some answers are illegal as {} cells, but none as {style} cells; if the agent means \
         those, give --cells {style}{}",
        args.cells,
        if is_saved_wrongly { ", and a new --save file" } else { "" },
    ))
}

pub fn assumed_side(grading: &LogGrading, args: &GradeArgs) -> Option<String> {
    (grading.assumed_x > 0 && args.turn.or(args.rules.first).is_none()).then(|| {
        format!(
            "{} of the records had as many X as O and no side to move. Those are read \
             as X's{}; give --turn or --first, or add a `turn` column",
            count(grading.assumed_x),
            if grading.has_o_first { ", though O started other games" } else { "" },
        )
    })
}

/// For a log that has each move's row and column apart.
pub fn check_rows_and_columns(args: &GradeArgs) -> Result<(), Failure> {
    crate::cli::args::require_row_and_column(args.cells)?;
    match args.extract.is_given() {
        true => Err(Failure::usage("--extract reads one field; name it with --columns move=NAME")),
        false => Ok(()),
    }
}
