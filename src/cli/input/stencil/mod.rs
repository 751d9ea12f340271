//! The one fast path for streams. A file's lines are mostly alike, so a line that the general reader
//! has read as 3x3 tic-tac-toe is cut into a stencil for those that follow:
//!
//! ```text
//! {"id":17,"board":"XO./.X./..O","turn":"x"}
//! {"id":**,"board":"###/###/###","turn":"?"}     # a cell, ? the side, * a field that nobody reads
//! ```
//!
//! A line that differs from it only in the holes means to the general reader what its cells say, in
//! whatever form or spelling it is. Any other line, and any error, is left to that reader.

mod holes;

use crate::{
    Parser, Position, Side,
    notation::fast::{Alphabet, Marks},
};

use super::{Record, Text, table::Table};
use holes::{Holes, Unread};

/// The bytes that are compared at once.
const STEP: usize = size_of::<u128>();
const MAX_STEPS: usize = 128;

/// The bytes that the steps have covered. Only ten steps can have holes, so a `u8` finds any hole.
type Covered = [[u8; STEP]; 16];

pub struct Stencil {
    steps: Vec<Step>,
    /// Where each cell is among the covered bytes.
    cells: [u8; 9],
    turn: Turn,
    /// A board with no empty cell is declined.
    needs_empty_cell: bool,
    alphabet: Alphabet,
    parser: Parser,
}

struct Step {
    length: usize,
    /// Where its bytes go among those covered.
    slot: u8,
    /// The sample's bytes, and which of them are no holes.
    bytes: u128,
    mask: u128,
    then: Option<Box<Unread>>,
}

enum Turn {
    Fixed(Option<Side>),
    /// A digit is not a side everywhere that a letter is, so the sample's kind is kept to.
    Hole {
        at: u8,
        is_digit: bool,
    },
}

impl Stencil {
    pub fn cut(record: &Record, table: Option<&Table>) -> Option<Self> {
        let (parser, setup) = (record.request.reader.parser, record.setup().ok()?);
        let position = Position::from_board(parser.check(setup).ok()?)?;
        if setup.rows.is_some() {
            return None;
        }
        let line = format!("{}\n", record.text.trim_end_matches('\n')).into_bytes();
        let alphabet = Alphabet::new(parser.digits);
        let mut holes = Holes::find(record, &line, table, &alphabet)?;

        let mut steps = Vec::new();
        let mut covered_at = vec![0; line.len()];
        let (mut start, mut slot) = (0, 0);
        while start < line.len() {
            let next_field = holes.unread.front().map_or(line.len(), |(span, _)| span.start);
            let end = next_field.min(start + STEP);
            let mut step = Step { length: end - start, slot, bytes: 0, mask: 0, then: None };
            for (offset, at) in (start..end).enumerate() {
                if holes.cells.contains(&at) || holes.side == Some(at) {
                    covered_at[at] = step.slot * STEP as u8 + offset as u8;
                    slot = step.slot + 1;
                } else {
                    step.bytes |= u128::from(line[at]) << (8 * offset);
                    step.mask |= 0xff << (8 * offset);
                }
            }
            start = end;
            if end == next_field
                && let Some((span, unread)) = holes.unread.pop_front()
            {
                (start, step.then) = (span.end, Some(Box::new(unread)));
            }
            steps.push(step);
        }
        let stencil = Self {
            steps,
            cells: holes.cells.map(|at| covered_at[at]),
            turn: holes.side.map_or(Turn::Fixed(setup.turn), |at| Turn::Hole {
                at: covered_at[at],
                is_digit: line[at].is_ascii_digit(),
            }),
            needs_empty_cell: holes.needs_empty_cell,
            alphabet,
            parser,
        };
        let sample = [&line[..], &[0; STEP]].concat();
        let (found, rest) = stencil.read(&sample, &mut Covered::default())?;
        (found == position && rest.len() == STEP && stencil.steps.len() <= MAX_STEPS)
            .then_some(stencil)
    }

    /// The position on the first line, and the text after that line.
    #[inline(always)]
    fn read<'a>(&self, mut text: &'a [u8], covered: &mut Covered) -> Option<(Position, &'a [u8])> {
        for step in &self.steps {
            let bytes = *text.first_chunk()?;
            covered[usize::from(step.slot) % 16] = bytes;
            if u128::from_le_bytes(bytes) & step.mask != step.bytes {
                return None;
            }
            text = text.get(step.length..)?;
            if let Some(field) = &step.then {
                text = field.skip(text)?;
            }
        }
        let byte = |at: u8| covered.as_flattened()[usize::from(at)];
        let marks @ Marks { x, o } = self.alphabet.marks(self.cells.map(byte))?;
        let turn = match self.turn {
            Turn::Fixed(turn) => turn,
            Turn::Hole { at, is_digit } if byte(at).is_ascii_digit() == is_digit => {
                Some(self.alphabet.side(byte(at))?)
            }
            Turn::Hole { .. } => return None,
        };
        if self.needs_empty_cell && u64::from(x | o) == Position::SIZE.cells().words()[0] {
            return None;
        }
        Some((self.parser.settle(marks, turn)?, text))
    }

    /// Consumes lines for as long as they have arrived, they fit, and `take` says to go on.
    #[inline(always)]
    pub fn read_lines(&self, text: &mut Text, mut take: impl FnMut(Position, usize) -> bool) {
        let all = text.rest().as_bytes();
        let (mut rest, mut line, mut goes_on) = (all, text.line, true);
        let mut covered = Covered::default();
        while goes_on && let Some((position, after)) = self.read(rest, &mut covered) {
            goes_on = take(position, line);
            (rest, line) = (after, line + 1);
        }
        // The lines are counted already, which `consume` would do again.
        (text.consumed, text.line) = (text.consumed + all.len() - rest.len(), line);
    }
}

/// The tests of the command hold the stencil to the general reader, but cannot see which one ran.
#[test]
fn every_form_takes_the_fast_path() {
    use crate::{log::LogReader, notation::Key};

    let forms = include_str!("../../../../tests/cli/stencils.json");
    for [columns, top, form] in serde_json::from_str::<Vec<[String; 3]>>(forms).unwrap() {
        let line =
            "XX.OO....".chars().fold(form, |line, cell| line.replacen('#', &cell.to_string(), 1));
        let file = top + &(line.replace('?', "x").replace('*', "7") + "\n").repeat(9);
        let text = Text::new(std::io::Cursor::new(file), "input".as_ref());
        let reader =
            LogReader { columns: columns.parse().unwrap_or_default(), ..Default::default() };
        let request = super::Request { wanted: Key::Position, kind: None, reader };
        let (mut records, mut is_fast) = (super::Records::new(text, request).ok().unwrap(), false);
        assert!(records.next().is_ok());
        records.take_plain(|_, _| std::mem::replace(&mut is_fast, true));
        assert!(is_fast, "{line}");
    }
}
