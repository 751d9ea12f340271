//! The score of a match.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Entries, Text, object};
use crate::matches::Score;

serialize_as_object!(Score);

impl Entries for Score {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(
            map,
            "players" => self.players,
            "games" => self.games(),
            "distinct_games" => self.distinct_games(),
            "as_x" => self.as_x,
            "as_o" => self.as_o,
            "score" => self.share(),
            "score_interval" => self.interval(),
            "elo" => self.share().map(Score::elo),
            "elo_interval" => self.interval().map(|(low, high)| [low, high].map(Score::elo)),
            "stronger" => self.stronger(),
            "forfeits" => self.forfeits,
            "moves_outside_proof" => self.moves_outside_proof,
        );
        self.start.rules().write(map)?;
        entries!(map, "first" => Text(self.start.turn()));
        Ok(())
    }
}
