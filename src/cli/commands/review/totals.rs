//! Totals for each player of a log.

use std::{cmp::Reverse, collections::HashMap};

use serde::Serialize;

use crate::{
    Side,
    cli::draw,
    explain::{Attempt, Review},
    json::{Object, entries},
    log::GameLog,
    sort::sort_by_key,
};

/// One player's counts over any number of games. `docs/reviewing.md` defines them.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub moves: u64,
    pub illegal: u64,
    unproven: u64,
    critical: u64,
    blunders: u64,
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
    }

    /// The second is strict: it counts illegal attempts too.
    fn accuracies(&self) -> [Option<f64>; 2] {
        let right = (self.critical - self.blunders) as f64;
        let attempts = [self.critical, self.critical + self.illegal_critical];
        attempts.map(|attempts| (attempts > 0).then(|| right / attempts as f64))
    }

    pub fn json(&self, name: &str) -> impl Serialize {
        let Self { moves, illegal, unproven, critical, blunders, .. } = *self;
        let counts = entries!("moves" => moves, "illegal" => illegal, "unproven" => unproven);
        let judged = entries!("critical" => critical, "blunders" => blunders);
        let [accuracy, strict] = self.accuracies();
        let shares = entries!("accuracy" => accuracy, "strict_accuracy" => strict);
        Object(entries!("name" => name, ..counts, ..judged, ..shares))
    }
}

#[derive(Default)]
pub struct Players {
    /// Every move so far, whoever made it.
    pub everyone: Totals,
    /// The moves that a log gives to each name.
    pub by_name: HashMap<String, Totals>,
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
        // Floats that are not negative are in the order of their bits.
        sort_by_key(&mut ranking, |&(name, it)| {
            (Reverse(it.accuracies()[0].map(f64::to_bits)), name)
        });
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
        let shares = totals.accuracies().map(draw::percent_or_dash);
        let figures = counts.iter().map(u64::to_string).chain(shares);
        [name.to_owned()].into_iter().chain(figures).chain([totals.unproven.to_string()]).collect()
    });
    draw::table(&headers[..columns], rows)
}
