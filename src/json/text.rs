//! Values as strings, with no allocator.

use core::fmt::{self, Display};

use serde::{
    Deserializer, Serialize, Serializer,
    de::{Error, Visitor},
};

/// A value that is written as it prints.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Hands the next string to `parse`. `expected` goes into the error if something else comes.
pub fn read<'de, D: Deserializer<'de>, T, E: Display>(
    deserializer: D,
    expected: &'static str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, D::Error> {
    deserializer.deserialize_str(Parse { expected, parse })
}

struct Parse<F> {
    expected: &'static str,
    parse: F,
}

impl<T, E: Display, F: FnOnce(&str) -> Result<T, E>> Visitor<'_> for Parse<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_str<Failure: Error>(self, text: &str) -> Result<T, Failure> {
        (self.parse)(text).map_err(Failure::custom)
    }
}
