//! Objects that are put together from parts, with no allocator.

use serde::{Serialize, Serializer, ser::SerializeMap};

/// Lists [`Entries`]: `"key" => value` for one, and `..more` for all that `more` has.
macro_rules! entries {
    () => { () };
    (..$more:expr $(, $($rest:tt)*)?) => { ($more, entries!($($($rest)*)?)) };
    ($key:literal => $value:expr $(, $($rest:tt)*)?) => {
        (crate::json::Field($key, $value), entries!($($($rest)*)?))
    };
}
pub(crate) use entries;

/// Serialises each type as an object of the entries that its function gives.
macro_rules! objects {
    ($($(#[$doc:meta])* $name:ty => $entries:expr),+ $(,)?) => {$(
        $(#[$doc])*
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                crate::json::Object($entries(self)).serialize(serializer)
            }
        }
    )+};
}
pub(crate) use objects;

/// Some of an object's entries. A pair has those of both, and `None` has none.
pub(crate) trait Entries {
    /// Formats that do not describe themselves need this first.
    fn count(&self) -> usize {
        0
    }

    fn write<M: SerializeMap>(&self, _map: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl Entries for () {}

pub(crate) struct Field<T>(pub &'static str, pub T);

impl<T: Serialize> Entries for Field<T> {
    fn count(&self) -> usize {
        1
    }

    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(self.0, &self.1)
    }
}

impl<A: Entries, B: Entries> Entries for (A, B) {
    fn count(&self) -> usize {
        self.0.count() + self.1.count()
    }

    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.0.write(map).and_then(|()| self.1.write(map))
    }
}

impl<T: Entries> Entries for Option<T> {
    fn count(&self) -> usize {
        self.as_ref().map_or(0, T::count)
    }

    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.as_ref().map_or(Ok(()), |entries| entries.write(map))
    }
}

pub(crate) struct Object<T>(pub T);

impl<T: Entries> Serialize for Object<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.count()))?;
        self.0.write(&mut map)?;
        map.end()
    }
}
