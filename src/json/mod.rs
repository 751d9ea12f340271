//! The shapes that positions, answers and reports serialise to, for every front end.

use core::fmt::Display;

use serde::{Serialize, Serializer, ser::SerializeMap};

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

/// Makes [`Entries`] of `"key" => value` pairs. A pair of those is both, and an `Option` may be none.
#[cfg(feature = "serde")]
macro_rules! fields {
    ($key:literal => $value:expr $(,)?) => { super::Field($key, $value) };
    ($key:literal => $value:expr, $($rest:tt)+) => { (fields!($key => $value), fields!($($rest)+)) };
}

#[cfg(feature = "serde")]
struct Field<T>(&'static str, T);

#[cfg(feature = "serde")]
impl<T: Serialize> Entries for Field<T> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(self.0, &self.1)
    }
}

impl<A: Entries, B: Entries> Entries for (A, B) {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.0.write(map).and_then(|()| self.1.write(map))
    }
}

impl<T: Entries> Entries for Option<T> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.as_ref().map_or(Ok(()), |entries| entries.write(map))
    }
}

#[cfg(feature = "serde")]
struct Object<T>(T);

#[cfg(feature = "serde")]
impl<T: Entries> Serialize for Object<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object(&self.0, serializer)
    }
}

#[cfg(feature = "serde")]
fn object<S: Serializer>(entries: &impl Entries, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    entries.write(&mut map)?;
    map.end()
}

#[cfg(feature = "serde")]
macro_rules! serialize_as_object {
    ($($name:ty),+) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                object(self, serializer)
            }
        }
    )+};
}

struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

// These come last so that they see the macros.
#[cfg(feature = "serde")]
mod analysis;
mod board;
#[cfg(feature = "serde")]
mod explain;
#[cfg(feature = "serde")]
mod matches;
#[cfg(all(feature = "serde", feature = "proof"))]
mod proof;
#[cfg(feature = "serde")]
mod report;
mod rules;
mod text;
