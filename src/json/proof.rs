//! What a proof shows, and how far its writing has come.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Entries, object};
use crate::proof::{Proof, ProofReport};

serialize_as_object!(Proof, ProofReport);

impl Entries for Proof {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.board().write(map)?;
        entries!(map, "value" => self.value(), "claims" => self.claims(), "line" => self.line());
        Ok(())
    }
}

impl Entries for ProofReport {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.board.write(map)?;
        entries!(map, "value" => self.value, "bytes" => self.bytes, "added" => self.added);
        entries!(map, "parts" => self.parts, "parts_done" => self.parts_done);
        Ok(())
    }
}
