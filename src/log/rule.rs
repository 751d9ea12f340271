//! The rules of gomoku that are not played here. Our values could be wrong for their games.

use crate::notation::Cause;

/// Each with its bit in Gomocup's number for a rule, and a word of its name.
const OTHERS: [(u32, &str, &str); 4] = [
    (4, "renju", "means renju, which is not played here"),
    (8, "caro", "means caro, which is not played here"),
    (2, "continuous", "means a continuous game, which is not played here"),
    (1, "standard", "means that exactly five wins, which is not played here: five or more do"),
];

/// Refuses the number or the name of one of those rules.
pub fn refuse_other(rule: &str) -> Result<(), Cause> {
    let (number, name) = (rule.parse().unwrap_or(0), rule.to_ascii_lowercase());
    match OTHERS.into_iter().find(|&(bit, word, _)| number & bit != 0 || name.contains(word)) {
        Some((.., refusal)) => Err(Cause::about(rule, refusal)),
        None => Ok(()),
    }
}
