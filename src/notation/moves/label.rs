//! A cell as it is written. It may lie off the board.

use core::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Number(usize),
    Name { row: usize, column: u8 },
    Pair { row: usize, column: usize },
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
fn digits(number: usize) -> impl Iterator<Item = u8> {
    let both = [number / 10, number % 10].into_iter();
    both.skip(usize::from(number < 10)).map(|digit| b'0' + digit as u8)
}

/// Writes the bytes as one string, so that a width in the format pads the whole label.
fn pad(f: &mut fmt::Formatter<'_>, bytes: impl Iterator<Item = u8>) -> fmt::Result {
    let (mut text, mut length) = ([0; "16,16".len()], 0);
    for byte in bytes {
        text[length] = byte;
        length += 1;
    }
    f.pad(str::from_utf8(&text[..length]).map_err(|_| fmt::Error)?)
}
