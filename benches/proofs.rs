//! Proofs beyond the tables.

fn main() {}
