//! Measures any [player](crate::Player) against perfect play. `docs/grading.md` defines the figures.
//!
//! ```
//! use noughts::{Board, grade::{Grader, Verdict}};
//!
//! let first_empty_cell = |board: Board| board.legal_moves().first().unwrap();
//! let report = Grader::default().grade(first_empty_cell);
//! assert_eq!(report.verdict, Verdict::Beatable);
//! assert_eq!(report.blunders.win_to_loss, 1017);
//! ```

mod counts;
mod exploit;
mod grader;
mod report;
mod seats;
mod steering;
mod tally;

pub use grader::Grader;
pub use report::{Blunders, IllegalKinds, Mistake, Odds, PlyCounts, Report, Seat, Verdict};
