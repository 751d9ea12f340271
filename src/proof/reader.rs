//! Takes a file's frames to the checker, and says where a fault is.

use std::{hint::black_box, io::Read};

use super::{
    checker::{Checker, Plan},
    error::{Flaw, ProofError},
    format::{CLAIMS, CONCLUSION, Conclusion, Decoder, Sides},
    frames::Frames,
};
use crate::{rules::Board, search::budget::Meter};

/// Keeps count of the memory that a proof takes.
pub struct Allowance {
    pub used: usize,
    limit: usize,
}

impl Allowance {
    pub fn take(&mut self, bytes: usize) -> Result<(), Flaw> {
        let is_next_step = (self.used + bytes) >> 20 != self.used >> 20;
        self.used += bytes;
        // An allocation that fails ends the process. So at each MiB, see that the system could
        // give enough for the largest list to double.
        let is_refused = || black_box(&mut Vec::<u8>::new()).try_reserve(self.used).is_err();
        let is_over = self.used > self.limit || is_next_step && is_refused();
        if is_over { Err(Flaw::OverMemory) } else { Ok(()) }
    }
}

pub struct Reader<R> {
    pub frames: Frames<R>,
    pub board: Board,
    pub checker: Checker,
    pub allowance: Allowance,
}

impl<R: Read> Reader<R> {
    /// Reads as far as the position.
    pub fn new(file: R, memory: usize) -> Result<Self, ProofError> {
        let mut frames = Frames::new(file);
        frames.first_line().map_err(at(0))?;
        let offset = frames.offset;
        let game = frames.next().and_then(|content| Decoder::game(&content));
        let board = game.map_err(at(offset))?;
        let allowance = Allowance { used: 0, limit: memory };
        Ok(Self { frames, board, checker: Checker::new(board.rules()), allowance })
    }

    /// Checks the rest, for as long as the meter allows. `keep` gets each claim's marks, plan and
    /// bytes, and returns how much memory it takes for them.
    pub fn read(
        &mut self,
        meter: &mut Meter,
        keep: &mut dyn FnMut(Sides, &Plan, &[u8]) -> usize,
    ) -> Result<Conclusion, ProofError> {
        let size = self.board.rules().size();
        loop {
            let here = at(self.frames.offset);
            meter.poll().map_err(|_| here(Flaw::Stopped))?;
            let content = self.frames.next().map_err(&here)?;
            let mut decoder = match content.split_first() {
                Some((&CLAIMS, rest @ [_, ..])) => Decoder { rest, size },
                Some((&CONCLUSION, rest)) => {
                    let conclusion =
                        Decoder { rest, size }.conclusion(self.board).map_err(&here)?;
                    self.checker.conclusion(self.board, &conclusion).map_err(&here)?;
                    let end = at(self.frames.offset);
                    return self.frames.end().map(|()| conclusion).map_err(end);
                }
                _ => return Err(here(Flaw::Malformed)),
            };
            while let bytes @ [_, ..] = decoder.rest {
                let claim = Some(self.checker.plans.len());
                let here = |flaw| ProofError { claim, ..here(flaw) };
                let claim = decoder.claim().map_err(here)?;
                let plan = self.checker.claim(&claim).map_err(here)?;
                let kept = keep(claim.marks, &plan, &bytes[..bytes.len() - decoder.rest.len()]);
                self.allowance.take(plan.bytes() + kept).map_err(here)?;
                self.checker.plans.push(plan);
            }
        }
    }
}

fn at(offset: u64) -> impl Fn(Flaw) -> ProofError {
    move |flaw| ProofError { offset, claim: None, flaw }
}
