//! Cells, sides, results and players, both ways. None of this needs `std` or an allocator.

use core::{fmt, iter};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};

use super::text;
use crate::{
    players::Strategy,
    rules::{Cell, CellSet, Outcome, Position, Rows, Side, Status, Value},
};

/// Writes a type as it prints, and reads it as it parses.
macro_rules! as_text {
    ($($(#[$doc:meta])* $name:ty => $expected:literal,)+) => {$(
        $(#[$doc])*
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                text::read(deserializer, $expected, str::parse)
            }
        }
    )+};
}

as_text! {
    /// A position is its canonical form, such as `"XX./OO./... x"`.
    Position => "a 3x3 position as a string",
    /// A side is `"X"` or `"O"`.
    Side => "X or O",
    /// Rows are `"down"` or `"up"`.
    Rows => "down or up",
    /// A strategy is its name, such as `"hard"` or `"depth:3"`.
    Strategy => "the name of a player",
}

/// Writes and reads an enum by a name for each of its values.
macro_rules! as_name {
    ($(#[$doc:meta])* $name:ty, $($text:literal => $variant:ident $(($side:path))?),+) => {
        $(#[$doc])*
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(match self {
                    $(Self::$variant $(($side))? => $text,)+
                })
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                text::read(deserializer, "a string", |text| match text {
                    $($text => Ok(Self::$variant $(($side))?),)+
                    _ => Err(D::Error::unknown_variant(text, &[$($text),+])),
                })
            }
        }
    };
}

as_name! {
    /// A status is `"ongoing"`, `"x_won"`, `"o_won"` or `"draw"`.
    Status, "ongoing" => Ongoing, "x_won" => Won(Side::X), "o_won" => Won(Side::O), "draw" => Draw
}

as_name! {
    /// A value is `"win"`, `"draw"` or `"loss"`.
    Value, "win" => Win, "draw" => Draw, "loss" => Loss
}

/// A cell is its index.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.index() as u8)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = u8::deserialize(deserializer)?;
        Ok(Self::new(index.into()).expect("every byte is a cell"))
    }
}

/// A set is a list of indices.
impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(*self)
    }
}

impl<'de> Deserialize<'de> for CellSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(CellList)
    }
}

struct CellList;

impl<'de> Visitor<'de> for CellList {
    type Value = CellSet;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<CellSet, A::Error> {
        iter::from_fn(|| list.next_element::<Cell>().transpose()).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Outcome")]
struct OutcomeFields {
    value: Value,
    plies: Option<u32>,
}

/// An outcome is `{"value": "win", "plies": 3}`. A draw has `null` plies.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        OutcomeFields { value: self.value(), plies: self.plies() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let OutcomeFields { value, plies } = OutcomeFields::deserialize(deserializer)?;
        match (value, plies) {
            (Value::Draw, None) => Ok(Self::DRAW),
            (Value::Win, Some(plies @ ..=64)) => Ok(Self::win(plies as u8)),
            (Value::Loss, Some(plies @ ..=64)) => Ok(Self::loss(plies as u8)),
            _ => Err(D::Error::custom(
                "plies is from 0 to 64 in a win or a loss, and null in a draw",
            )),
        }
    }
}
