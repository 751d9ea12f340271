//! Takes a file's frames to the checker, and says where a fault is.

use std::io::Read;

use super::{
    checker::{Checker, plan::Plan},
    error::{Flaw, ProofError},
    format::{CLAIMS, CONCLUSION, Conclusion, Decoder, Sides},
    frames::Frames,
};
use crate::rules::Board;

pub struct Reader<R> {
    pub frames: Frames<R>,
    pub board: Board,
    pub checker: Checker,
    /// Set once the whole file has been read, and holds.
    pub conclusion: Option<Conclusion>,
}

impl<R: Read> Reader<R> {
    /// Reads as far as the position.
    pub fn new(file: R) -> Result<Self, ProofError> {
        let mut frames = Frames::new(file);
        frames.first_line().map_err(at(0, None))?;
        let offset = frames.offset;
        let game = frames.next().and_then(|content| Decoder::game(&content));
        let board = game.map_err(at(offset, None))?;
        Ok(Self { frames, board, checker: Checker::new(board.rules()), conclusion: None })
    }

    /// Checks the next frame, and returns its content. `on_claim` gets each claim's marks,
    /// its plan, and where it starts in the frame.
    pub fn frame(
        &mut self,
        mut on_claim: impl FnMut(Sides, &Plan, usize) -> Result<(), Flaw>,
    ) -> Result<Vec<u8>, ProofError> {
        let offset = self.frames.offset;
        let content = self.frames.next().map_err(at(offset, None))?;
        let size = self.board.rules().size();
        match content.split_first() {
            Some((&CLAIMS, rest @ [_, ..])) => {
                let mut decoder = Decoder { rest, size };
                while !decoder.rest.is_empty() {
                    let (index, start) =
                        (self.checker.plans.len(), content.len() - decoder.rest.len());
                    let checked = decoder.claim().and_then(|claim| {
                        self.checker.claim(&claim)?;
                        on_claim(claim.marks, &self.checker.plans[index], start)
                    });
                    checked.map_err(at(offset, Some(index)))?;
                }
            }
            Some((&CONCLUSION, rest)) => {
                let conclusion =
                    Decoder { rest, size }.conclusion(self.board).map_err(at(offset, None))?;
                self.checker.conclusion(self.board, &conclusion).map_err(at(offset, None))?;
                let end = self.frames.offset;
                self.frames.end().map_err(at(end, None))?;
                self.conclusion = Some(conclusion);
            }
            _ => return Err(at(offset, None)(Flaw::Malformed)),
        }
        Ok(content)
    }
}

fn at(offset: u64, claim: Option<usize>) -> impl Fn(Flaw) -> ProofError {
    move |flaw| ProofError { offset, claim, flaw }
}
