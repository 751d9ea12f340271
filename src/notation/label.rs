//! A cell as it is written. It may lie off the board.

use core::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    Number(u16),
    Name { row: u16, column: u8 },
    Pair { row: u16, column: u16 },
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) => number.fmt(f),
            Self::Name { row, column } => pad(f, [column].into_iter().chain(digits(row))),
            Self::Pair { row, column } => pad(f, digits(row).chain([b',']).chain(digits(column))),
        }
    }
}

/// The digits of a number under 100.
fn digits(number: u16) -> impl Iterator<Item = u8> {
    let both = [number / 10, number % 10].into_iter();
    both.skip(usize::from(number < 10)).map(|digit| b'0' + digit as u8)
}

/// Writes the bytes as one string, so that a width in the format pads the whole label.
fn pad(f: &mut fmt::Formatter<'_>, bytes: impl Iterator<Item = u8>) -> fmt::Result {
    let mut text = [0; "16,16".len()];
    let length = text.iter_mut().zip(bytes).map(|(place, byte)| *place = byte).count();
    f.pad(str::from_utf8(&text[..length]).map_err(|_| fmt::Error)?)
}
