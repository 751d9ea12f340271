//! Writes proof files.
//!
//! The searches only advise. The checker's own rules tell the writer which moves each case answers.
//!
//! | file | job |
//! |---|---|
//! | `goal` | the value to prove, and the sides that it needs |
//! | `claims` | a side's play, spelt out |
//! | `reuse` | finding what the file holds already |
//! | `draft` | the file, and going on from an earlier run |

mod claims;
mod draft;
mod goal;
mod report;
mod reuse;

use std::{io, path::Path};

use crate::{
    proof::format::{Conclusion, Sides},
    rules::Board,
    search::budget::{Meter, Part, Stop},
    solver::{
        Solver,
        adviser::{Aim, Task},
    },
};
use claims::Writer;
use draft::Draft;
use goal::Goal;
pub use report::{ProofReport, ProveError};
use reuse::Known;

/// The part of the budget for the first search for the value.
const FIRST_SEARCH: Part = Part::share(0.1).at_most(100_000);

/// What ends the writing early.
enum Halt {
    Stopped,
    Io(io::Error),
}

impl From<Stop> for Halt {
    fn from(Stop: Stop) -> Self {
        Self::Stopped
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

fn task(Sides { hero, opponent }: Sides, aim: Aim) -> Task {
    Task { hero, opponent, aim }
}

impl Solver {
    /// Proves the value of `board`, and writes [the proof](crate::proof) to the file at `path`.
    ///
    /// There is no default time limit, and a depth in the budget is ignored. If the budget or the
    /// [signal to stop](Self::stop_on) ends the work, the report has no value. The file then holds
    /// the finished parts, as it does after a crash, and the same call goes on from them.
    pub fn prove(
        &self,
        board: Board,
        path: impl AsRef<Path>,
        mut on_progress: impl FnMut(ProofReport),
    ) -> Result<ProofReport, ProveError> {
        self.prove_to(board, path.as_ref(), &mut on_progress)
    }

    /// Not generic, so that each caller does not compile the provers again.
    fn prove_to(
        &self,
        board: Board,
        path: &Path,
        on_progress: &mut dyn FnMut(ProofReport),
    ) -> Result<ProofReport, ProveError> {
        let budget = self.budget.depth(None);
        let mut meter = self.meter(budget);
        let (draft, earlier) = Draft::open(path, board)?;
        let report = ProofReport {
            board,
            value: earlier.value,
            parts: 0,
            parts_done: 0,
            bytes: draft.bytes,
        };
        if report.value.is_some() {
            return Ok(report);
        }

        let (adviser, is_retracing) =
            (&self.to_depth(None).inquire().0.adviser(board.rules()), !earlier.marks.is_empty());
        let known = Known::new(adviser, earlier.checker, &earlier.marks);
        let meter = &mut meter;
        self.write(Writer {
            adviser,
            meter,
            draft,
            known,
            report,
            on_progress,
            depth: 0,
            is_retracing,
        })
    }

    fn write(&self, mut writer: Writer) -> Result<ProofReport, ProveError> {
        match self.conclude(&mut writer) {
            Ok(conclusion) => {
                writer.draft.finish(&conclusion)?;
                writer.report.value = Some(conclusion.value);
                writer.report.parts_done = writer.report.parts;
            }
            Err(Halt::Stopped) => writer.draft.save()?,
            Err(Halt::Io(error)) => return Err(error.into()),
        }
        Ok(ProofReport { bytes: writer.draft.bytes, ..writer.report })
    }

    /// A long search for the value would leave nothing in the file. So if a short one fails, the
    /// likely value is spelt out part by part, and the long search comes only if that breaks down.
    fn conclude(&self, writer: &mut Writer) -> Result<Conclusion, Halt> {
        let (board, inquiry) = (writer.report.board, &writer.adviser.inquiry);
        let search = |meter: &mut Meter| inquiry.best(board, meter).evaluation().value();
        let mut value = writer.meter.within(FIRST_SEARCH, search);
        if value.is_none() {
            if let Some(goal) = Goal::likely(board)
                && let Some(conclusion) = writer.conclusion(goal)?
            {
                return Ok(conclusion);
            }
            writer.draft.save()?;
            value = search(writer.meter);
        }
        let goal = Goal::proven(value.ok_or(Stop)?);
        Ok(writer.conclusion(goal)?.expect("a proven value can be spelt out"))
    }
}
