//! `review`.

use crate::exit::{Exit, Failure};

#[derive(clap::Args)]
pub struct ReviewArgs {}

pub fn run(_: &ReviewArgs) -> Result<Exit, Failure> {
    Err(Failure::usage("`review` is not built yet"))
}
