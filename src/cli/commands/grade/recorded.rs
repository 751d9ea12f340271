//! Grades a log of answers, which may mix players and games.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{
    args::GradeArgs,
    clues::StyleClues,
    describe::Graded,
    save::{self, UNREADABLE},
    unchecked::UncheckedRows,
};
use crate::{
    Board, Side,
    cli::{
        draw::count,
        exit::Failure,
        input::{Answer, Text, answers},
        terminal::{self, Complaints},
    },
    grade::Grader,
};

/// Each report takes a while, and a column with more names is more likely one of ids.
const MAX_REPORTS: usize = 1000;

/// A report for each player and set of rules, in the order of their first records, and whether any
/// record was bad.
pub fn grade(path: &Path, args: &GradeArgs) -> Result<(Vec<Graded>, bool), Failure> {
    let log = args.log.reader(args.rules.parser().turn(args.turn), args.by.as_slice())?;
    let (solver, reader) = (args.budget.solver(None), log.replies.clone());
    let new_grader = |board: Board| {
        let grader = Grader::new(board.rules(), args.rules.first.unwrap_or(Side::X));
        grader.solver(solver.clone()).reader(reader.clone(), board.rows())
    };
    // Each player gets a clone of its game's grader, so that the clock cannot judge two differently.
    let (mut games, mut places, mut players) =
        (FxHashMap::default(), FxHashMap::default(), Vec::new());
    let (mut complaints, mut unchecked) = (Complaints::default(), UncheckedRows::of(path));
    let (mut assumed_x, mut has_o_first) = (0, false);
    let (answers, progress) =
        (answers(Text::open(Some(path), "answers")?, log)?, terminal::counter());

    for record in answers {
        let (line, answer) = record?;
        let Answer { board, written, name, lacks_side } = match answer {
            Ok(answer) => answer,
            Err(problem) => {
                progress.suspend(|| complaints.tell(&problem, line));
                continue;
            }
        };
        complaints.read_one();
        unchecked.check(line, written.strip_prefix(UNREADABLE))?;
        let place = *places.entry((name.clone(), board.rules())).or_insert_with(|| {
            let grader = games.entry(board.rules()).or_insert_with(|| new_grader(board));
            players.push((name, grader.clone(), StyleClues::new(&reader)));
            players.len() - 1
        });
        if place == MAX_REPORTS {
            let cause = format!("its names and rules make over {MAX_REPORTS} reports");
            return Err(Failure::file("grade", path, cause));
        }
        let (_, grader, clues) = &mut players[place];
        let reply = match written {
            saved if saved.starts_with(UNREADABLE) => {
                save::read_move(&saved, board, board.rows(), clues)
            }
            written => clues.read(written, board),
        };
        grader.record(board, reply);
        assumed_x += usize::from(lacks_side);
        has_o_first |= board.starter() == Side::O;
        progress.inc(1);
    }
    drop(progress);
    complaints.finish();
    if players.is_empty() {
        return Err(Failure::file("grade", path, "it has no answers"));
    }

    unchecked.warn();
    if assumed_x > 0 && args.turn.or(args.rules.first).is_none() {
        terminal::note(format_args!(
            "{} of the records had as many X as O and no side to move. Those are read \
             as X's{}; give --turn or --first, or add a `turn` column",
            count(assumed_x),
            if has_o_first { ", though O started other games" } else { "" },
        ));
    }
    let graded = |(name, grader, clues): (_, Grader, _)| Graded {
        name,
        report: grader.report(),
        clues,
        resumed: 0,
    };
    Ok((players.into_iter().map(graded).collect(), complaints.has_refused))
}
