//! Rules and boards as objects, both ways. None of this needs `std` or an allocator.
//!
//! Formats that do not describe themselves need each value read as the type that it was written as.

use core::{convert::Infallible, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny, MapAccess, Visitor},
};

use super::{Entries, Text, entries, objects, text};
use crate::{Board, CellSet, Parser, Rows, Rules, Side, Status};

const KEYS: [&str; 9] =
    ["width", "height", "k", "misere", "position", "turn", "status", "winning_cells", "rows"];

objects! {
    /// Rules are `{"width": 4, "height": 4, "k": 3, "misere": false}`.
    Rules => rules,
    /// A board is an object with `position`, the keys of its [`Rules`], `turn`, `status` and
    /// `winning_cells`, and `"rows": "up"` if they count that way.
    Board => board,
}

pub fn rules(rules: &Rules) -> impl Entries + use<> {
    let (width, height) = (rules.size().width(), rules.size().height());
    entries!("width" => width, "height" => height, "k" => rules.k(), "misere" => rules.is_misere())
}

pub fn board(&board: &Board) -> impl Entries + use<> {
    entries!(
        "position" => Text(board),
        ..rules(&board.rules()),
        "turn" => board.turn(),
        "status" => board.status(),
        "winning_cells" => board.winning_cells(),
        ..(board.rows() == Rows::Up).then_some(entries!("rows" => Rows::Up)),
    )
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields::default())?.rules()
    }
}

/// The position must be legal. `turn`, `status` and `winning_cells` may be left out, and otherwise
/// must agree with it. Other keys are ignored.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields::default())?.board()
    }
}

#[derive(Default)]
struct Fields {
    width: Option<usize>,
    height: Option<usize>,
    k: Option<usize>,
    misere: Option<bool>,
    position: Option<PositionText>,
    turn: Option<Side>,
    status: Option<Status>,
    winning_cells: Option<CellSet>,
    rows: Option<Rows>,
}

impl Fields {
    fn rules<E: Error>(&self) -> Result<Rules, E> {
        let width = self.width.ok_or_else(|| E::missing_field("width"))?;
        let height = self.height.ok_or_else(|| E::missing_field("height"))?;
        let k = self.k.ok_or_else(|| E::missing_field("k"))?;
        let misere = self.misere.ok_or_else(|| E::missing_field("misere"))?;
        Ok(Rules::new(width, height, k).map_err(E::custom)?.misere(misere))
    }

    fn board<E: Error>(&self) -> Result<Board, E> {
        let position = self.position.as_ref().ok_or_else(|| E::missing_field("position"))?;
        let text = str::from_utf8(&position.bytes[..position.len]).map_err(E::custom)?;
        let rules = self.rules()?;
        let parser = Parser::new().size(rules.size()).k(rules.k()).misere(rules.is_misere());
        let board = parser.turn(self.turn).rows(self.rows).parse(text).map_err(E::custom)?;
        if board.rules() != rules {
            Err(E::custom("the position states other rules than the keys do"))
        } else if self.status.is_some_and(|status| status != board.status()) {
            Err(E::custom("`status` contradicts the position"))
        } else if self.winning_cells.is_some_and(|cells| cells != board.winning_cells()) {
            Err(E::custom("`winning_cells` contradicts the position"))
        } else {
            Ok(board)
        }
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with width, height, k and misere")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Key(key)) = map.next_key()? {
            let is_repeated = match key {
                "width" => self.width.replace(map.next_value()?).is_some(),
                "height" => self.height.replace(map.next_value()?).is_some(),
                "k" => self.k.replace(map.next_value()?).is_some(),
                "misere" => self.misere.replace(map.next_value()?).is_some(),
                "position" => self.position.replace(map.next_value()?).is_some(),
                "turn" => self.turn.replace(map.next_value()?).is_some(),
                "status" => self.status.replace(map.next_value()?).is_some(),
                "winning_cells" => self.winning_cells.replace(map.next_value()?).is_some(),
                "rows" => self.rows.replace(map.next_value()?).is_some(),
                _ => map.next_value().map(|IgnoredAny| false)?,
            };
            if is_repeated {
                return Err(A::Error::duplicate_field(key));
            }
        }
        Ok(self)
    }
}

/// One of `KEYS`, or empty for any other key.
struct Key(&'static str);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text::read(deserializer, "a key", |text| {
            Ok::<_, Infallible>(Self(KEYS.into_iter().find(|&key| key == text).unwrap_or_default()))
        })
    }
}

/// A copy of the position's text, which cannot be parsed until the rules have come.
struct PositionText {
    /// Room for any board in its full form.
    bytes: [u8; 320],
    len: usize,
}

impl<'de> Deserialize<'de> for PositionText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text::read(deserializer, "a position as a string", |text| {
            let mut copy = Self { bytes: [0; _], len: text.len() };
            let room = copy.bytes.get_mut(..text.len()).ok_or("the position is over 320 bytes")?;
            room.copy_from_slice(text.as_bytes());
            Ok::<_, &str>(copy)
        })
    }
}
