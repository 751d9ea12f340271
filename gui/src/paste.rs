//! A text that is a position or a game.

use serde::Serialize;

use crate::{question::Question, refusal::Refusal, replay::Step};

#[derive(Serialize)]
pub struct Paste {
    steps: Vec<Step>,
}

pub fn read(question: &Question) -> Result<Paste, Refusal> {
    Ok(Paste { steps: vec![Step::new(question.start()?, None)] })
}
