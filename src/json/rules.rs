//! Cells, rules and boards.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Entries, Text, object};
use crate::rules::{Board, Cell, CellSet, Rules, Side, Status};

serialize_as_object!(Board);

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
