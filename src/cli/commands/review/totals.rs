//! Totals for each player of a log.

use std::collections::BTreeMap;

use crate::{
    Side,
    explain::{Review, Totals},
    log::GameLog,
};

#[derive(Default)]
pub struct Players {
    /// Every move so far, whoever made it.
    pub everyone: Totals,
    /// The moves that a log gives to each name.
    pub by_name: BTreeMap<String, Totals>,
}

impl Players {
    pub fn count(&mut self, game: &GameLog, review: &Review) {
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
    }

    /// Each name's totals, the most accurate first.
    pub fn ranking(&self) -> Vec<(&str, Totals)> {
        let mut ranking = Vec::from_iter(self.by_name.iter().map(|(name, &it)| (&**name, it)));
        let accuracy = |totals: &Totals| totals.accuracy().unwrap_or(-1.0);
        ranking.sort_by(|(_, a), (_, b)| accuracy(b).total_cmp(&accuracy(a)));
        ranking
    }
}
