//! The shapes that answers, statistics and reports serialise to, for every front end.

use std::fmt::Display;

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{
    Analysis, Answer, Board, Cell, CellSet, CellStyle, Counts, Evaluation, Method, Rules, Side,
    Stats, Status,
    grade::{Mistake, Reply, Report, Seat},
};

/// Writes `"key" => value` pairs into a map.
macro_rules! entries {
    ($map:expr, $($key:literal => $value:expr),+ $(,)?) => {{
        $($map.serialize_entry($key, &$value)?;)+
    }};
}

/// Some of an object's entries. Larger objects are put together from these.
trait Entries {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}

struct Object<T>(T);

impl<T: Entries> Serialize for Object<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object(&self.0, serializer)
    }
}

fn object<S: Serializer>(entries: &impl Entries, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    entries.write(&mut map)?;
    map.end()
}

macro_rules! serialize_as_object {
    ($($name:ty),+) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                object(self, serializer)
            }
        }
    )+};
}

serialize_as_object!(Board, Answer, Analysis, Stats, Report, Seat, Mistake);

struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A cell is its index.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.index() as u8)
    }
}

/// A set is a list of indices.
impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl Entries for Rules {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let size = self.size();
        entries!(map, "width" => size.width(), "height" => size.height(), "k" => self.k(), "misere" => self.is_misere());
        Ok(())
    }
}

impl Entries for Board {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let status = match self.status() {
            Status::Ongoing => "ongoing",
            Status::Won(Side::X) => "x_won",
            Status::Won(Side::O) => "o_won",
            Status::Draw => "draw",
        };
        entries!(map, "position" => Text(self));
        self.rules().write(map)?;
        entries!(map, "turn" => Text(self.turn()), "status" => status, "winning_cells" => self.winning_cells());
        Ok(())
    }
}

impl Entries for Evaluation {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "value" => self.value().map(Text), "plies" => self.plies());
        if let Self::Estimate { score, depth } = self {
            entries!(map, "estimate" => score, "depth" => depth);
        }
        Ok(())
    }
}

impl Entries for Answer {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.board.write(map)?;
        self.evaluation.write(map)?;
        entries!(map, "best" => self.best);
        match self.method {
            Method::Table => entries!(map, "method" => "table"),
            Method::Search { nodes } => entries!(map, "method" => "search", "nodes" => nodes),
        }
        Ok(())
    }
}

struct Move(Rules, Cell, Evaluation);

impl Entries for Move {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let &Self(rules, cell, evaluation) = self;
        entries!(map, "index" => cell, "name" => Text(CellStyle::Name.label(cell, rules.size())));
        evaluation.write(map)
    }
}

impl Entries for Analysis {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let rules = self.answer.board.rules();
        let moves =
            self.moves.iter().map(|&(cell, evaluation)| Object(Move(rules, cell, evaluation)));
        self.answer.write(map)?;
        entries!(map, "moves" => moves.collect::<Vec<_>>(), "line" => self.line);
        Ok(())
    }
}

impl Entries for Counts {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "positions" => self.positions, "win" => self.win, "loss" => self.loss, "draw" => self.draw);
        Ok(())
    }
}

impl Entries for Stats {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.start.rules().write(map)?;
        entries!(map, "first" => Text(self.start.turn()));
        self.total.write(map)?;
        entries!(map, "games" => self.games, "x_wins" => self.x_wins, "o_wins" => self.o_wins);
        entries!(map, "perfect_games" => self.perfect_games);
        Evaluation::from(self.outcome).write(map)?;
        entries!(map, "by_ply" => self.by_ply.iter().copied().map(Object).collect::<Vec<_>>());
        Ok(())
    }
}

impl Entries for Report {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "verdict" => Text(self.verdict));
        self.start.rules().write(map)?;
        entries!(
            map,
            "first" => Text(self.start.turn()),
            "positions" => self.positions,
            "total" => self.total,
            "unproven" => self.unproven,
            "critical" => self.critical,
            "illegal" => self.illegal,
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
            Reply::Unreadable(text) => entries!(map, "move" => None::<Cell>, "reply" => text),
        }
        entries!(map, "right_moves" => self.right_moves);
        Ok(())
    }
}
