//! Reads a value from a string, with no allocator.

use core::fmt::{self, Display};

use serde::{
    Deserializer,
    de::{Error, Visitor},
};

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
