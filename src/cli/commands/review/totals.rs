//! Totals for each player of a log.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    Side,
    cli::draw,
    explain::{Attempt, Review},
    json::{Object, entries},
    log::GameLog,
};

/// One player's counts over any number of games. `docs/reviewing.md` defines them.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub moves: u64,
    pub illegal: u64,
    unproven: u64,
    critical: u64,
    blunders: u64,
    accuracy: Option<f64>,
    strict_accuracy: Option<f64>,
    illegal_critical: u64,
    /// The moves whose own worth is not proven.
    pub estimated: u64,
}

impl Totals {
    fn count(&mut self, attempt: &Attempt) {
        match attempt {
            Attempt::Legal(played) => {
                self.moves += 1;
                self.estimated += u64::from(played.evaluation.value().is_none());
                self.unproven += u64::from(!played.is_proven());
                self.critical += u64::from(played.is_proven() && !played.wrong_moves.is_empty());
                self.blunders += u64::from(played.blunder().is_some());
            }
            Attempt::Illegal(attempt) => {
                self.illegal += 1;
                self.illegal_critical += u64::from(attempt.is_critical);
            }
        }
        let right = (self.critical - self.blunders) as f64;
        [self.accuracy, self.strict_accuracy] =
            [self.critical, self.critical + self.illegal_critical]
                .map(|attempts| (attempts > 0).then(|| right / attempts as f64));
    }

    pub fn json(&self, name: &str) -> impl Serialize {
        let Self { moves, illegal, unproven, critical, blunders, .. } = *self;
        let counts = entries!("moves" => moves, "illegal" => illegal, "unproven" => unproven);
        let judged = entries!("critical" => critical, "blunders" => blunders);
        let shares =
            entries!("accuracy" => self.accuracy, "strict_accuracy" => self.strict_accuracy);
        Object(entries!("name" => name, ..counts, ..judged, ..shares))
    }
}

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
        let accuracy = |totals: &Totals| totals.accuracy.unwrap_or(-1.0);
        ranking.sort_by(|(_, a), (_, b)| accuracy(b).total_cmp(&accuracy(a)));
        ranking
    }
}

/// A row for each name. It has a column for unproven moves only if there are any.
pub fn table(players: &[(&str, Totals)]) -> String {
    let columns = 7 + usize::from(players.iter().any(|(_, totals)| totals.unproven > 0));
    let headers =
        ["name", "moves", "illegal", "critical", "blunders", "accuracy", "strict", "unproven"];
    let rows = players.iter().map(|&(name, totals)| {
        let counts = [totals.moves, totals.illegal, totals.critical, totals.blunders];
        let shares = [totals.accuracy, totals.strict_accuracy].map(draw::percent_or_dash);
        let figures = counts.iter().map(u64::to_string).chain(shares);
        [name.to_owned()].into_iter().chain(figures).chain([totals.unproven.to_string()]).collect()
    });
    draw::table(&headers[..columns], rows)
}
