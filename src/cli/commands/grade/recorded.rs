//! Grades a log of answers, which may mix players and games.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{
    save::{FileError, UNREADABLE, UncheckedRows},
    watch::Watch,
};
use crate::{
    cli::input::{
        Problem,
        logs::{Answer, Answers},
    },
    grade::{ForeignPosition, Grader, Report, answers::Tally},
    notation::{ReplyReader, log::Written},
    rules::{Rules, Side},
    solver::Solver,
};

/// A report may have to walk a whole table, and a column with more names is more likely one of ids.
const MAX_REPORTS: usize = 1000;

/// One player's answers under one set of rules.
#[derive(Debug)]
pub struct Group {
    pub name: Option<String>,
    pub watch: Watch,
    grader: Grader,
}

impl Group {
    pub fn report(&self) -> Report {
        self.grader.report()
    }
}

/// A grader for each player and set of rules that has come up.
#[derive(Debug)]
pub struct LogGrading {
    solver: Solver,
    reader: ReplyReader,
    /// Where games of both starters have the same verdict, a report shows this side's.
    first: Side,
    places: FxHashMap<(Option<String>, Rules), usize>,
    /// In the order of their first records.
    pub groups: Vec<Group>,
    /// Records with as many X as O, in which nothing says whose move it is.
    pub assumed_x: usize,
    /// Whether some record is from a game that O started.
    pub has_o_first: bool,
}

impl LogGrading {
    /// `reader` finds the cell in each logged move.
    pub fn new(solver: Solver, reader: ReplyReader, first: Side) -> Self {
        let (places, groups) = Default::default();
        Self { solver, reader, first, places, groups, assumed_x: 0, has_o_first: false }
    }

    /// Grades the answers that were read from `path`, and tells `on_record` how each line went.
    /// Returns a warning if a killed run of `--save` left some of them.
    pub fn read(
        &mut self,
        answers: Answers,
        path: &Path,
        mut on_record: impl FnMut(usize, Result<(), Problem>),
    ) -> Result<Option<String>, FileError> {
        let mut unchecked = UncheckedRows::of(path);
        for record in answers {
            let (line, answer) = record?;
            if let Ok(Answer { written: Written::Whole(text), .. }) = &answer {
                unchecked.check(line, text)?;
            }
            on_record(line, answer.and_then(|answer| self.add(answer)));
            if self.groups.len() > MAX_REPORTS {
                let cause = format!("its names and rules make over {MAX_REPORTS} reports");
                return Err(FileError::new("grade", path, cause));
            }
        }
        match self.groups.is_empty() {
            true => Err(FileError::new("grade", path, "it has no answers")),
            false => Ok(unchecked.warning()),
        }
    }

    fn add(&mut self, answer: Answer) -> Result<(), Problem> {
        let Answer { board, written, name, lacks_side } = answer;
        // A record that is refused must not leave an empty group behind.
        if board.is_over() {
            return Err(Problem::new(ForeignPosition::Finished));
        }
        let place = *self.places.entry((name.clone(), board.rules())).or_insert_with(|| {
            let grader = Grader::new(board.rules(), self.first).either_first(true);
            let grader = grader.solver(self.solver.clone()).reader(self.reader.clone());
            // Counting a game's positions walks its whole table, so that is done once.
            if let Some(group) = self.groups.iter().find(|it| it.grader.start == grader.start) {
                grader.total.get_or_init(|| group.grader.total());
            }
            self.groups.push(Group { name, watch: Watch::new(&self.reader), grader });
            self.groups.len() - 1
        });
        // A position is searched once, so that the clock cannot judge two players differently.
        let others = self.groups.iter().take_while(|_| self.solver.searches(board.rules()));
        let searched = others.filter_map(|group| group.grader.answers.get(&board)).next();
        let searched = searched.map(|tally| Tally::new(tally.analysis.clone()));

        let Group { watch, grader, .. } = &mut self.groups[place];
        if let Some(searched) = searched {
            grader.answers.entry(board).or_insert(searched);
        }
        let reply = match written {
            Written::Whole(saved) if saved.starts_with(UNREADABLE) => {
                watch.read_saved(&saved, board)
            }
            written => watch.read(written, board),
        };
        grader.add(board, reply);
        self.assumed_x += usize::from(lacks_side);
        self.has_o_first |= board.starter() == Side::O;
        Ok(())
    }
}
