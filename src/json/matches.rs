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
            "as_x" => self.as_x,
            "as_o" => self.as_o,
            "score" => self.share(),
            "score_interval" => self.interval(),
            "forfeits" => self.forfeits,
        );
        self.start.rules().write(map)?;
        entries!(map, "first" => Text(self.start.turn()));
        Ok(())
    }
}
