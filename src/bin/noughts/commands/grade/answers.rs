//! `--answers`: grades a log of positions and the moves that were made in them.

use std::{io, path::Path};

use noughts::{
    Board, Side,
    grade::{ForeignPosition, Grader, Reply},
    records::{Place, Problem, Record, Records, Request, Role, Text},
};

use super::{
    GradeArgs, Graded, Replies,
    save::{UNREADABLE, UncheckedRows},
};
use crate::{
    exit::Failure,
    terminal::{self, Complaints},
};

/// Where a record has its move.
enum MovePlace {
    Whole(Place),
    RowAndColumn(Place, Place),
}

pub fn grade(path: &Path, args: &GradeArgs, replies: &mut Replies) -> Result<Graded, Failure> {
    let parser = args.rules.parser().digits(args.digits).turn(args.turn);
    let columns = args.columns.clone().unwrap_or_default();
    let request = Request { parser, kind: None, columns, wanted: Role::Move };
    let mut records = Records::new(Text::open(Some(path), io::sink())?, request)?;
    let place = find_move(&mut records, args)?;
    records.require_position()?;

    let mut log = Log { args, place, grader: None, is_o_first_seen: false, assumed_x: 0 };
    let mut unchecked = UncheckedRows::of(path);
    let (mut complaints, mut has_bad_records) = (Complaints::default(), false);
    while let Some(record) = records.next()? {
        if let MovePlace::Whole(place) = &log.place {
            unchecked.check(record.line(), record.field(place).unwrap_or_default())?;
        }
        match log.add(record, replies) {
            Ok(()) => complaints.read_one(),
            Err(problem) => {
                complaints.tell(&problem, record.line());
                has_bad_records = true;
            }
        }
    }
    complaints.finish();
    unchecked.warning().into_iter().chain(log.doubt_about_turns()).for_each(terminal::note);

    let grader = log.grader.ok_or_else(|| Failure::file("grade", path, "it has no answers"))?;
    Ok(Graded { report: grader.report(), resumed: 0, has_bad_records })
}

fn find_move(records: &mut Records, args: &GradeArgs) -> Result<MovePlace, Failure> {
    let is_named =
        |role| args.columns.as_ref().is_some_and(|columns| columns.place(role).is_some());
    let (row, column) = (records.find(Role::Row), records.find(Role::Column));
    match records.find(Role::Move) {
        _ if is_named(Role::Row) || is_named(Role::Column) => {}
        Ok(place) => return Ok(MovePlace::Whole(place)),
        Err(failure) if row.is_err() || column.is_err() => return Err(failure.into()),
        Err(_) => {}
    }
    if !args.cells.is_row_and_column() {
        Err(Failure::usage("rows and columns need --cells rowcol (from 1) or rowcol0 (from 0)"))
    } else if args.extract.is_given() {
        Err(Failure::usage("--extract reads one field; name it with --columns move=NAME"))
    } else {
        Ok(MovePlace::RowAndColumn(row?, column?))
    }
}

struct Log<'a> {
    args: &'a GradeArgs,
    place: MovePlace,
    /// Made for the rules of the first good record.
    grader: Option<Grader>,
    is_o_first_seen: bool,
    /// Records with as many X as O, in which nothing says whose move it is.
    assumed_x: usize,
}

impl Log<'_> {
    fn add(&mut self, record: &Record, replies: &mut Replies) -> Result<(), Problem> {
        let (board, args) = (record.board()?, self.args);
        args.cells.check(board.rules().size()).map_err(Problem::new)?;
        let reply = self.reply(record, board, replies)?;
        let grader = self.grader.get_or_insert_with(|| {
            Grader::new(board.rules(), args.rules.first.unwrap_or(Side::X))
                .solver(args.budget.solver(None))
                .reader(replies.reader.clone())
                .either_first(true)
        });
        grader.record(board, reply).map_err(|error| match error {
            ForeignPosition::OtherGame { rules, .. } => Problem::new(format_args!(
                "this move was made under other rules than the first ({rules}); grade each game apart"
            )),
            error => Problem::new(error),
        })?;

        let is_even = board.ply().is_multiple_of(2);
        self.is_o_first_seen |= is_even == (board.turn() == Side::O);
        let has_flag = args.turn.or(args.rules.first).is_some();
        self.assumed_x += usize::from(is_even && !has_flag && record.setup()?.turn.is_none());
        Ok(())
    }

    fn reply(
        &self,
        record: &Record,
        board: Board,
        replies: &mut Replies,
    ) -> Result<Reply, Problem> {
        Ok(match &self.place {
            MovePlace::Whole(place) => match record.field(place)? {
                saved if saved.starts_with(UNREADABLE) => replies.read_saved(saved, board),
                text => replies.read(text, board),
            },
            MovePlace::RowAndColumn(row, column) => {
                replies.read_pair(record.field(row)?, record.field(column)?, board)
            }
        })
    }

    fn doubt_about_turns(&self) -> Option<String> {
        (self.is_o_first_seen && self.assumed_x > 0).then(|| {
            format!(
                "O started some of these games, but {} positions with equal counts do not say whose \
                 move it is, and are read as X's; add a `turn` column, or give --first or --turn",
                self.assumed_x
            )
        })
    }
}
