//! Collects cells into a board's shape and marks. Every form ends here, so the rules against
//! guessing exist once.

use super::{Cause, Fault, Parser, Setup, setup::Fact, symbol::Symbol};
use crate::rules::{Cell, CellSet, RulesError, Side, Size};

/// Under this, a side needs `--size`: such a shape is more often a 3x3 board with something missing.
const SHORTEST_IMPLIED_SIDE: usize = 3;

/// Reads rows of cells. A single row is a flat string.
pub(super) fn read<'a>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>,
    parser: &Parser,
) -> Result<Setup, Fault> {
    let mut cells = Cells::default();
    let (mut width, mut height) = (0, 0);
    let mut last = "";
    let mut rows = rows.into_iter().map(IntoIterator::into_iter);
    while let Some(mut row) = rows.next() {
        let (start, mut first) = (cells.count, None);
        while let Some(cell) = row.next() {
            if let Err(mut cause) = cells.push(cell, parser) {
                if let Cause::UnexplainedDigit { has_negative, .. } = &mut cause {
                    *has_negative = row.chain(rows.flatten()).chain([cell]).any(is_negative);
                }
                return Err(cause.at(cell));
            }
            first = first.or(Some(cell));
            last = cell;
        }
        let found = cells.count - start;
        height += 1;
        if height > 1 && found != width {
            let cause = Cause::RaggedRow { row: height, cells: found, expected: width };
            return Err(cause.at(first.unwrap_or(last)));
        }
        width = found;
    }
    cells.explain_numbers()?;
    let size = shape(width, height, parser.size).map_err(|cause| cause.at(last))?;
    Ok(Setup::new(size).with_marks(cells.x, cells.o))
}

fn unexplained(digit: &str) -> Cause {
    Cause::UnexplainedDigit { text: digit.into(), has_negative: false }
}

fn is_negative(cell: &str) -> bool {
    matches!(Symbol::read(cell), Some(Symbol::Number(..0)))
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
            (size, Some(given)) if size != given => {
                Err(Cause::AgainstOption(Fact::Size(size), Fact::Size(given)))
            }
            (size, None) if width.min(height) < SHORTEST_IMPLIED_SIDE => Err(Cause::Narrow(size)),
            (size, _) => Ok(size),
        },
    }
}

#[derive(Default)]
struct Cells<'a> {
    count: usize,
    x: CellSet,
    o: CellSet,
    empty: Option<Symbol>,
    /// Without `--digits`, what a number means is known only at the end.
    numbers: Option<Numbers<'a>>,
}

struct Numbers<'a> {
    first: &'a str,
    cells: CellSet,
    are_zeros: bool,
    /// Whether each is its own cell's number, counting from 0, and counting from 1.
    are_labels: [bool; 2],
}

impl<'a> Cells<'a> {
    fn push(&mut self, text: &'a str, parser: &Parser) -> Result<(), Cause> {
        let symbol = Symbol::read(text).ok_or_else(|| Cause::UnknownSymbol(text.into()))?;
        let cell = Cell::new(self.count).ok_or(Cause::Rules(RulesError::TooManyCells))?;
        self.count += 1;

        let symbol = match (symbol, parser.digits) {
            (Symbol::Number(number), Some(digits)) => {
                digits.meaning(number).ok_or_else(|| Cause::OtherDigit(text.into()))?
            }
            (Symbol::Number(number), None) => {
                let new = Numbers {
                    first: text,
                    cells: CellSet::EMPTY,
                    are_zeros: true,
                    are_labels: [true; 2],
                };
                let numbers = self.numbers.get_or_insert(new);
                numbers.cells.insert(cell);
                numbers.are_zeros &= number == 0;
                numbers.are_labels[0] &= number == cell.index() as i32;
                numbers.are_labels[1] &= number == cell.index() as i32 + 1;
                let can_be_explained = numbers.are_zeros || numbers.are_labels.contains(&true);
                return can_be_explained.then_some(()).ok_or(unexplained(text));
            }
            _ => symbol,
        };
        match symbol {
            Symbol::Mark(Side::X) => self.x.insert(cell),
            Symbol::Mark(Side::O) => self.o.insert(cell),
            empty => {
                let earlier = *self.empty.get_or_insert(empty);
                if earlier != empty {
                    return Err(Cause::TwoEmpties(earlier, empty));
                }
            }
        }
        Ok(())
    }

    /// Numbers are the empty cells in `XO34X678O`, and zeros are noughts in `X0..X...0`.
    fn explain_numbers(&mut self) -> Result<(), Fault> {
        let Some(Numbers { first, cells, are_zeros, are_labels }) = self.numbers else {
            return Ok(());
        };
        match self.empty {
            None if are_labels.contains(&true) => {}
            Some(_) if are_zeros && !self.x.is_empty() => self.o |= cells,
            _ => return Err(unexplained(first).at(first)),
        }
        Ok(())
    }
}
