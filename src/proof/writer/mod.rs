//! Writes proof files.
//!
//! The searches only advise. The checker's own rules tell the writer which moves each case answers.
//!
//! | file | job |
//! |---|---|
//! | `goal` | the value to prove, and the sides that it needs |
//! | `claims` | a side's play, spelt out |
//! | `reuse` | finding what the file holds already |
//! | `draft`, `file` | the proof so far, and going on from an earlier run |

mod claims;
mod draft;
mod file;
mod goal;
mod report;
mod reuse;

use std::{path::Path, sync::RwLock};

use super::{Proof, checker::LineList};
use crate::{Board, Solver};
use draft::{Draft, Job};
pub use report::{ProofReport, ProveError};

/// The searches' tables get this much memory if the budget sets none, and otherwise a quarter of it.
const DEFAULT_TABLES: usize = 448 << 20;

/// More threads than this would only wait for the draft.
const MAX_THREADS: usize = 16;

const UNPOISONED: &str = "no writer panics";
const LAWFUL: &str = "the writer follows the rules";

impl Solver {
    /// Proves the value of `board`, and writes [the proof](crate::proof) to the file at `path`.
    ///
    /// There is no default time limit, and a depth in the budget is ignored. The budget's memory is
    /// for the whole run, and is [`Proof::DEFAULT_MEMORY`] unless it was set. If time, nodes or the
    /// [signal to stop](Self::stop_on) end the work, the report has no value. The file then holds
    /// the finished parts, as it does after an error or a crash, and the same call goes on from them.
    pub fn prove(
        &self,
        board: Board,
        path: impl AsRef<Path>,
        mut on_progress: impl FnMut(ProofReport),
    ) -> Result<ProofReport, ProveError> {
        let (rules, budget) = (board.rules(), self.budget.depth(None));
        let memory = budget.memory.unwrap_or(Proof::DEFAULT_MEMORY);
        let tables = budget.memory.map_or(DEFAULT_TABLES, |memory| memory / 4);
        let inquiry = self.clone().budget(budget.memory(tables)).inquire().0;
        let (adviser, mut meter) = (inquiry.adviser(rules), self.meter(budget));
        // An eighth is kept for all that is not counted.
        let for_claims = memory - memory / 8 - tables;
        let draft = Draft::open(path.as_ref(), board, &*adviser, for_claims, &mut meter)?;
        if draft.report.value.is_some() || meter.check().is_err() {
            return Ok(draft.report());
        }

        let (lines, threads) = (LineList::new(rules), budget.usable_threads().min(MAX_THREADS));
        let job = Job { board, lines, inquiry, adviser, threads, draft: RwLock::new(draft) };
        let result = job.conclude(&mut meter, &mut on_progress);
        let mut draft = job.draft.into_inner().expect(UNPOISONED);
        draft.file.save()?;
        if let Ok(conclusion) = result {
            draft.file.finish(&conclusion)?;
            draft.report.value = Some(conclusion.value);
        } else if let Some(error) = draft.error {
            return Err(error);
        }
        Ok(draft.report())
    }
}
