//! `bench`.

use crate::exit::{Exit, Failure};

#[derive(clap::Args)]
pub struct BenchArgs {}

pub fn run(_: &BenchArgs) -> Result<Exit, Failure> {
    Err(Failure::usage("`bench` is not built yet"))
}
