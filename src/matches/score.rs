//! The results of a match, and how far to trust them.

use crate::rules::{Board, Side};

/// The results of a match, for its first player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The empty board.
    pub start: Board,
    /// The names of the first player and the second.
    pub players: [String; 2],
    /// Its games as X.
    pub as_x: Results,
    /// Its games as O.
    pub as_o: Results,
    /// How many games each player lost by an illegal move or a time-out.
    pub forfeits: [u64; 2],
}

/// Games by their result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Results {
    /// The first player won.
    pub win: u64,
    /// Neither did.
    pub draw: u64,
    /// The first player lost.
    pub loss: u64,
}

impl Score {
    pub(super) fn new(start: Board, players: [String; 2]) -> Self {
        let none = Results::default();
        Self { start, players, as_x: none, as_o: none, forfeits: [0; 2] }
    }

    /// Counts a game in which the first player was `side`.
    pub(super) fn count(&mut self, side: Side, winner: Option<Side>, is_forfeit: bool) {
        let results = if side == Side::X { &mut self.as_x } else { &mut self.as_o };
        match winner {
            Some(winner) if winner == side => results.win += 1,
            Some(_) => results.loss += 1,
            None => results.draw += 1,
        }
        self.forfeits[usize::from(winner == Some(side))] += u64::from(is_forfeit);
    }

    /// The games from both seats.
    pub fn total(&self) -> Results {
        let (x, o) = (self.as_x, self.as_o);
        Results { win: x.win + o.win, draw: x.draw + o.draw, loss: x.loss + o.loss }
    }

    /// How many games are finished.
    pub fn games(&self) -> u64 {
        let Results { win, draw, loss } = self.total();
        win + draw + loss
    }

    /// The first player's share of the points, where a draw is half a win. `None` before any game.
    pub fn share(&self) -> Option<f64> {
        (self.games() > 0).then(|| self.total().share())
    }

    /// The 95% interval of [`share`](Self::share).
    pub fn interval(&self) -> Option<(f64, f64)> {
        (self.games() > 0).then(|| self.total().interval())
    }
}

impl Results {
    fn share(self) -> f64 {
        (self.win as f64 + self.draw as f64 / 2.0) / (self.win + self.draw + self.loss) as f64
    }

    /// The normal interval of the mean, after two wins and two losses are added, as Agresti and Coull
    /// do for a proportion. Without them, a few equal results would seem to leave no doubt.
    fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let padded = Self { win: self.win + 2, loss: self.loss + 2, ..self };
        let (games, mean) = ((padded.win + padded.draw + padded.loss) as f64, padded.share());
        let mean_square = (padded.win as f64 + padded.draw as f64 / 4.0) / games;
        let radius = Z * ((mean_square - mean * mean) / games).sqrt();
        ((mean - radius).clamp(0.0, self.share()), (mean + radius).clamp(self.share(), 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::Results;

    /// The exact chance that the interval of so many games holds the true share.
    fn coverage(games: u64, [win, draw, loss]: [f64; 3]) -> f64 {
        let orders = |count: u64| (1..=count).map(|factor| factor as f64).product::<f64>();
        let weight = |chance: f64, count: u64| chance.powi(count as i32) / orders(count);
        let splits = (0..=games).flat_map(|win| (0..=games - win).map(move |draw| (win, draw)));
        splits
            .map(|(win, draw)| Results { win, draw, loss: games - win - draw })
            .filter(|results| {
                let (low, high) = results.interval();
                (low..=high).contains(&(win + draw / 2.0))
            })
            .map(|it| weight(win, it.win) * weight(draw, it.draw) * weight(loss, it.loss))
            .sum::<f64>()
            * orders(games)
    }

    #[test]
    fn the_interval_holds_the_true_share_about_95_times_in_100() {
        for odds in [[0.5, 0.0, 0.5], [0.1, 0.9, 0.0], [0.3, 0.5, 0.2], [0.9, 0.08, 0.02]] {
            assert!(coverage(10, odds) > 0.93, "{odds:?}");
            assert!((0.93..0.98).contains(&coverage(100, odds)), "{odds:?}");
        }
    }
}
