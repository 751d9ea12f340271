//! Reviews the games of a log, and keeps totals for each player.

use std::collections::BTreeMap;

use super::{Review, Totals};
use crate::{
    notation::{GameLog, ParseError, ReplyReader},
    rules::Side,
    solver::Solver,
};

/// Serves the command, and is no public API.
#[derive(Debug)]
pub struct Reviewer {
    solver: Solver,
    reader: ReplyReader,
    /// Every move so far, whoever made it.
    pub everyone: Totals,
    /// The moves that a log gives to each name.
    pub by_name: BTreeMap<String, Totals>,
}

impl Reviewer {
    /// `reader` finds the cell in each logged move.
    pub fn new(solver: Solver, reader: ReplyReader) -> Self {
        Self { solver, reader, everyone: Totals::default(), by_name: BTreeMap::new() }
    }

    /// A game that gives a move to the wrong side is refused, and counts for nobody.
    pub fn review(&mut self, game: &GameLog) -> Result<Review, ParseError> {
        let review = self.solver.review_log(game, &self.reader)?;
        for (attempt, logged) in review.attempts.iter().zip(&game.moves) {
            self.everyone.count(attempt);
            let name = match attempt.side() {
                Side::X => logged.names.first(),
                Side::O => logged.names.last(),
            };
            if let Some(name) = name {
                self.by_name.entry(name.clone()).or_default().count(attempt);
            }
        }
        Ok(review)
    }

    /// Each name's totals, the most accurate first.
    pub fn ranking(&self) -> Vec<(&str, Totals)> {
        let mut ranking = Vec::from_iter(self.by_name.iter().map(|(name, &it)| (&**name, it)));
        let accuracy = |totals: &Totals| totals.accuracy().unwrap_or(-1.0);
        ranking.sort_by(|(_, a), (_, b)| accuracy(b).total_cmp(&accuracy(a)));
        ranking
    }
}
