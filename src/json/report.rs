//! The grader's report.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Entries, Text, object};
use crate::{
    grade::{Mistake, Report, Seat},
    players::Reply,
    rules::Cell,
};

serialize_as_object!(Report, Seat, Mistake);

impl Entries for Report {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "verdict" => Text(self.verdict));
        self.start.rules().write(map)?;
        entries!(
            map,
            "first" => Text(self.start.turn()),
            "either_first" => self.either_first,
            "positions" => self.positions,
            "total" => self.total,
            "unproven" => self.unproven,
            "estimated" => self.estimated,
            "critical" => self.critical,
            "illegal" => self.illegal,
            "illegal_kinds" => self.illegal_kinds,
            "accuracy" => self.accuracy,
            "accuracy_interval" => self.accuracy_interval,
            "slow_wins" => self.slow_wins,
            "blunders" => self.blunders,
            "as_x" => self.as_x,
            "as_o" => self.as_o,
            "seconds_per_move" => self.time_per_move.map(|time| time.as_secs_f64()),
            "by_ply" => self.by_ply,
            "worst" => self.worst,
        );
        Ok(())
    }
}

impl Entries for Seat {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "beaten_by" => self.beaten_by, "vs_random" => self.vs_random);
        Ok(())
    }
}

impl Entries for Mistake {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let kind =
            self.change.map_or("illegal".into(), |(before, after)| format!("{before}_to_{after}"));
        entries!(map, "position" => Text(self.board), "kind" => kind);
        match &self.reply {
            Reply::Move(cell) => entries!(map, "move" => cell),
            Reply::Text(text) => entries!(map, "move" => None::<Cell>, "reply" => text),
        }
        entries!(map, "right_moves" => self.right_moves);
        Ok(())
    }
}
