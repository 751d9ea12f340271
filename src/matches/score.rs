//! The results of a match, and how far to trust them.

use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use crate::{
    log::PlayedGame,
    rules::{Board, Side},
};

/// The results of a match, for its first player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// The position that the games begin at.
    pub start: Board,
    /// The names of the first player and the second.
    pub players: [String; 2],
    /// Its games as X.
    pub as_x: Results,
    /// Its games as O.
    pub as_o: Results,
    /// How many games each player lost by an illegal move or a time-out.
    pub forfeits: [u64; 2],
    /// How many moves each player had to search for, where its proof had none.
    pub moves_outside_proof: [u64; 2],
    /// How many pairs of games gave it 0, 1, 2, 3 and 4 half points.
    pairs: [u64; 5],
    /// The latest game's fingerprint, and its half points from that.
    latest: (u64, usize),
    /// The fingerprints of the games, and of the pairs.
    distinct: [HashSet<u64>; 2],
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
    /// With fewer different games than this, neither player is called [`stronger`](Self::stronger).
    pub const ENOUGH_GAMES: u64 = 10;

    pub(super) fn new(start: Board, players: [String; 2]) -> Self {
        let (as_x, as_o, forfeits, moves_outside_proof) = Default::default();
        let (pairs, latest, distinct) = Default::default();
        Self { start, players, as_x, as_o, forfeits, moves_outside_proof, pairs, latest, distinct }
    }

    /// Counts a game in which the first player was `side`. It is X in the first game of a pair.
    pub(super) fn count(&mut self, side: Side, game: &PlayedGame) {
        let results = if side == Side::X { &mut self.as_x } else { &mut self.as_o };
        let (games, half_points) = match game.winner() {
            Some(winner) if winner == side => (&mut results.win, 2),
            Some(_) => (&mut results.loss, 0),
            None => (&mut results.draw, 1),
        };
        *games += 1;
        self.forfeits[usize::from(half_points == 2)] += u64::from(game.forfeit.is_some());

        let (game, [games, pairs]) = (fingerprint((side, &game.moves)), &mut self.distinct);
        let (earlier, points) = std::mem::replace(&mut self.latest, (game, half_points));
        games.insert(game);
        if side == Side::O {
            self.pairs[points + half_points] += 1;
            pairs.insert(fingerprint((earlier, game)));
        }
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

    /// How many of them differ, in their moves or in who had which side.
    pub fn distinct_games(&self) -> u64 {
        let [games, _] = &self.distinct;
        games.len() as u64
    }

    /// The first player's share of the points, where a draw is half a win. `None` before any game.
    pub fn share(&self) -> Option<f64> {
        let Results { win, draw, .. } = self.total();
        (self.games() > 0).then(|| (win as f64 + draw as f64 / 2.0) / self.games() as f64)
    }

    /// The 95% interval of [`share`](Self::share).
    ///
    /// Two games with one opening are not independent, so the sample is the pair. A repeated one is
    /// no new evidence, so all of them together weigh only as much as the distinct ones.
    pub fn interval(&self) -> Option<(f64, f64)> {
        const Z: f64 = 1.959_964;
        /// So many pairs won, and as many lost, are added, as Agresti and Coull do for a proportion.
        /// Without them, a few equal results would seem to leave no doubt.
        const PADDING: f64 = 1.5;

        let (share, [_, distinct_pairs]) = (self.share()?, &self.distinct);
        let weight = distinct_pairs.len() as f64 / (self.games() / 2).max(1) as f64;
        let sum = |power| {
            let term = |(points, &pairs)| pairs as f64 * (points as f64 / 4.0).powi(power);
            weight * self.pairs.iter().enumerate().map(term).sum::<f64>()
        };
        let pairs = sum(0) + 2.0 * PADDING;
        let (mean, mean_square) = ((sum(1) + PADDING) / pairs, (sum(2) + PADDING) / pairs);
        let radius = Z * ((mean_square - mean * mean) / pairs).sqrt();
        Some(((mean - radius).clamp(0.0, share), (mean + radius).clamp(share, 1.0)))
    }

    /// The player that the games show to be the stronger: 0 for the first, or 1 for the second.
    pub fn stronger(&self) -> Option<usize> {
        let (low, high) =
            self.interval().filter(|_| self.distinct_games() >= Self::ENOUGH_GAMES)?;
        [low > 0.5, high < 0.5].iter().position(|&is_shown| is_shown)
    }

    /// The lead in Elo that is worth a share of the points. For none or all, it is infinite.
    pub fn elo(share: f64) -> f64 {
        400.0 * (share / (1.0 - share)).log10()
    }
}

/// Stands for a game in a set, so that a million of them take little memory.
pub(super) fn fingerprint(game: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(game)
}
