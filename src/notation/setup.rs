//! Collects cells into a board's shape and marks. Every form ends here, so the rules against
//! guessing exist once.

use super::{Cause, Fault, Parser, symbol::Symbol};
use crate::{Cell, RulesError, Side, Size};

/// Under this, a side needs `--size`: such a shape is more often a 3x3 board with something missing.
const SHORTEST_IMPLIED_SIDE: usize = 3;

/// A well-formed board, not yet checked against the rules of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub size: Size,
    /// X's, then O's.
    pub marks: (u64, u64),
    pub side: Option<Side>,
}

impl Layout {
    pub fn with_side(self, side: Option<Side>) -> Result<Self, Fault> {
        match (self.side, side) {
            (Some(one), Some(other)) if one != other => {
                Err(Cause::Contradiction("the side to move").into())
            }
            (one, other) => Ok(Self { side: one.or(other), ..self }),
        }
    }
}

/// Reads rows of cells. A single row is a flat string.
pub(super) fn layout<'a>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>,
    parser: &Parser,
) -> Result<Layout, Fault> {
    let mut setup = Setup::default();
    let (mut width, mut height) = (0, 0);
    let mut last = "";
    for row in rows {
        let (start, mut first) = (setup.cells, None);
        for cell in row {
            setup.push(cell, parser)?;
            first = first.or(Some(cell));
            last = cell;
        }
        let cells = setup.cells - start;
        height += 1;
        if height > 1 && cells != width {
            return Err(
                Cause::RaggedRow { row: height, cells, expected: width }.at(first.unwrap_or(last))
            );
        }
        width = cells;
    }
    setup.check_labels()?;
    let size = shape(width, height, parser.size).map_err(|cause| cause.at(last))?;
    Ok(Layout { size, marks: setup.marks, side: None })
}

fn shape(width: usize, height: usize, given: Option<Size>) -> Result<Size, Cause> {
    let found = |width: usize, height: usize| Size::new(width, height).map_err(Cause::Rules);
    match (height, given) {
        _ if width == 0 => Err(Cause::NoCells),
        (1, Some(size)) if size.area() == width => Ok(size),
        (1, Some(size)) => Err(Cause::CellCount(width, size)),
        (1, None) => match width.isqrt() {
            side if side >= SHORTEST_IMPLIED_SIDE && side * side == width => found(side, side),
            _ => Err(Cause::NotSquare(width)),
        },
        _ => match (found(width, height)?, given) {
            (size, Some(given)) if size != given => Err(Cause::OtherSize(size, given)),
            (size, None) if width.min(height) < SHORTEST_IMPLIED_SIDE => Err(Cause::Narrow(size)),
            (size, _) => Ok(size),
        },
    }
}

#[derive(Default)]
struct Setup<'a> {
    cells: usize,
    marks: (u64, u64),
    empty: Option<Symbol>,
    /// The first number that is taken for its own cell's label, and the label of cell 0.
    label: Option<(&'a str, i64)>,
}

impl<'a> Setup<'a> {
    fn push(&mut self, text: &'a str, parser: &Parser) -> Result<(), Fault> {
        let symbol =
            Symbol::read(text).ok_or_else(|| Cause::UnknownSymbol(text.into()).at(text))?;
        let cell = Cell::new(self.cells).ok_or(Cause::Rules(RulesError::TooManyCells).at(text))?;
        self.cells += 1;

        let symbol = match (symbol, parser.digits) {
            (Symbol::Number(number), None) => return self.push_label(text, number, cell),
            (Symbol::Number(number), Some(digits)) => {
                digits.meaning(number).ok_or_else(|| Cause::OtherDigit(text.into()).at(text))?
            }
            _ => symbol,
        };
        match symbol {
            Symbol::Mark(Side::X) => self.marks.0 |= cell.bit(),
            Symbol::Mark(Side::O) => self.marks.1 |= cell.bit(),
            empty => {
                let earlier = *self.empty.get_or_insert(empty);
                if earlier != empty {
                    return Err(Cause::TwoEmpties(earlier, empty).at(text));
                }
            }
        }
        Ok(())
    }

    fn push_label(&mut self, text: &'a str, number: i32, cell: Cell) -> Result<(), Fault> {
        let origin = i64::from(number) - cell.index() as i64;
        if matches!(origin, 0 | 1) && self.label.get_or_insert((text, origin)).1 == origin {
            Ok(())
        } else {
            Err(Cause::UnexplainedDigit(text.into()).at(text))
        }
    }

    /// Beside another empty symbol, a number is more likely a mark than a label.
    fn check_labels(&self) -> Result<(), Fault> {
        match self.label {
            Some((text, _)) if self.empty.is_some() => {
                Err(Cause::UnexplainedDigit(text.into()).at(text))
            }
            _ => Ok(()),
        }
    }
}
