//! The proof so far, which all the threads that write it share.

use std::{
    io::BufReader,
    path::Path,
    sync::{RwLock, RwLockReadGuard, RwLockWriteGuard},
};

use rustc_hash::FxHashSet;
use web_time::Instant;

use super::{ProofReport, ProveError, UNPOISONED, file::ProofFile, reuse::Index};
use crate::{
    proof::{
        checker::{Checker, LineList},
        error::{Flaw, ProofError},
        reader::{Allowance, Reader},
    },
    rules::{Board, CellSet},
    search::budget::{Meter, Stop},
    solver::{Adviser, Solver},
};

/// What a run works with.
pub struct Job {
    pub board: Board,
    pub lines: LineList,
    pub inquiry: Solver,
    pub adviser: Box<dyn Adviser>,
    pub threads: usize,
    pub draft: RwLock<Draft>,
}

impl Job {
    pub fn read(&self) -> RwLockReadGuard<'_, Draft> {
        self.draft.read().expect(UNPOISONED)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Draft> {
        self.draft.write().expect(UNPOISONED)
    }
}

/// What changes as it does.
pub struct Draft {
    pub file: ProofFile,
    pub checker: Checker,
    pub index: Index,
    allowance: Allowance,
    /// The keys of the positions that threads are finding a case for.
    pub in_hand: FxHashSet<u64>,
    /// The first moves that have been answered, for one hero and for the other.
    pub answered: [CellSet; 2],
    pub report: ProofReport,
    /// What has stopped the work, if it is not the meter.
    pub error: Option<ProveError>,
}

impl Draft {
    /// Opens a new file, or checks what earlier runs left in one, for as long as the meter allows.
    pub fn open(
        path: &Path,
        board: Board,
        adviser: &dyn Adviser,
        memory: usize,
        meter: &mut Meter,
    ) -> Result<Self, ProveError> {
        let mut file = ProofFile::open(path, board)?;
        let reader = Reader::new(BufReader::new(&file.file), memory);
        let mut reader = reader.map_err(|_| ProveError::Occupied(None))?;
        if reader.board != board {
            return Err(ProveError::Occupied(Some(reader.board)));
        }
        let (mut index, start) = (Index::default(), Instant::now());
        let conclusion =
            reader.read(meter, &mut |sides, plan, _| index.add_earlier(adviser, sides, plan));
        let Reader { checker, allowance, frames, .. } = reader;
        // Where the meter has cut the reading short, the claims so far show how long all would take.
        let scale = if checker.plans.is_empty() { 0.0 } else { file.bytes as f64 };
        let reading = start.elapsed().mul_f64(scale / frames.offset as f64);
        drop(frames);

        let value = conclusion.as_ref().ok().map(|conclusion| conclusion.value);
        if let Err(error @ ProofError { offset, .. }) = conclusion {
            match error.flaw {
                Flaw::Stopped => {}
                Flaw::Unfinished => file.go_on_from(offset)?,
                Flaw::Damaged if file.ends_in_zeros(offset)? => file.go_on_from(offset)?,
                Flaw::OverMemory => return Err(ProveError::OutOfMemory),
                _ => return Err(ProveError::Unsound(error)),
            }
        }
        let (parts, parts_done, bytes, added) = (0, 0, file.bytes, 0);
        let report = ProofReport { board, value, parts, parts_done, bytes, added, reading };
        let (in_hand, answered, error) = Default::default();
        Ok(Self { file, checker, index, allowance, in_hand, answered, report, error })
    }

    /// Counts memory, and stops the work if there is no more.
    pub fn take(&mut self, bytes: usize) -> Result<(), Stop> {
        self.allowance.take(bytes).map_err(|_| self.fail(ProveError::OutOfMemory))
    }

    pub fn fail(&mut self, error: impl Into<ProveError>) -> Stop {
        self.error = Some(error.into());
        Stop
    }

    pub fn report(&self) -> ProofReport {
        let ProofReport { value, parts, bytes: before, .. } = self.report;
        let answered = self.answered[0].len() + self.answered[1].len();
        let parts_done = if value.is_some() { parts } else { answered };
        let bytes = self.file.bytes;
        ProofReport { bytes, added: bytes - before, parts_done, ..self.report }
    }
}
