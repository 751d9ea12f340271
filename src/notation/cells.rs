//! Collects cells into a board's shape and marks. Every form ends here, so the rules against
//! guessing exist once.

use super::{Cause, Fault, Parser, Setup, fact::Fact, symbol::Symbol};
use crate::rules::{Cell, CellSet, Side, Size};

/// Under this, a side needs `--size`: such a shape is more often a 3x3 board with something missing.
pub(super) const SHORTEST_IMPLIED_SIDE: usize = 3;

pub(super) const NONE: Cause = Cause::Says("there is no position here; the empty board is `empty`");
pub(crate) const TOO_MANY: Cause = Cause::Says("the board is over the limit of 256 cells");

/// Reads rows of cells. A single row is a flat string.
pub(super) fn read<'a>(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>,
    parser: &Parser,
) -> Result<Setup, Fault> {
    let mut cells = Cells::default();
    let (mut width, mut height) = (0, 0);
    let mut last = "";
    for row in rows {
        let (start, mut first) = (cells.count, None);
        for cell in row {
            cells.push(cell, parser).map_err(|cause| cause.at(cell))?;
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

pub(super) fn shape(width: usize, height: usize, given: Option<Size>) -> Result<Size, Cause> {
    let found = |width: usize, height: usize| Size::new(width, height).map_err(Cause::Rules);
    match (height, given) {
        _ if width == 0 => Err(NONE),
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
    /// Without `--digits`, what numbers mean is known only at the end.
    numbers: Numbers<'a>,
}

#[derive(Default)]
struct Numbers<'a> {
    first: Option<&'a str>,
    cells: CellSet,
    zeros: CellSet,
    /// Those that show their own number, counting from 0, and counting from 1.
    own: [CellSet; 2],
    has_negative: bool,
}

impl<'a> Cells<'a> {
    fn push(&mut self, text: &'a str, parser: &Parser) -> Result<(), Cause> {
        let refuse = |sentence| Cause::about(text, sentence);
        let symbol = Symbol::read(text)
            .ok_or_else(|| refuse("is not a cell; write X, O, or . for an empty one"))?;
        let cell = Cell::new(self.count).ok_or(TOO_MANY)?;
        self.count += 1;

        let symbol = match (symbol, parser.digits) {
            (Symbol::Number(number), Some(digits)) => digits
                .meaning(number)
                .ok_or_else(|| refuse("is none of the three numbers in --digits"))?,
            (Symbol::Number(number), None) => {
                self.numbers.push(text, number, cell);
                return Ok(());
            }
            _ => symbol,
        };
        match symbol {
            Symbol::Mark(Side::X) => self.x.insert(cell),
            Symbol::Mark(Side::O) => self.o.insert(cell),
            empty if *self.empty.get_or_insert(empty) == empty => {}
            _ => {
                return Err(refuse(
                    "differs from an earlier cell, but a board has one empty symbol",
                ));
            }
        }
        Ok(())
    }

    /// Numbers are the empty cells in `XO34X678O`, and zeros are noughts in `X0..X...0`.
    fn explain_numbers(&mut self) -> Result<(), Fault> {
        let Numbers { first, cells, zeros, own, has_negative } = self.numbers;
        let Some(first) = first else { return Ok(()) };
        let advice = match has_negative {
            true => {
                "could be a mark or an empty cell; give the numbers for empty, X and O \
                with --digits, such as 0,1,-1"
            }
            false => {
                "could be a mark or an empty cell; give the numbers for empty, X and O \
                with --digits, such as 0,1,2"
            }
        };
        match self.empty {
            None if own.contains(&cells) => {}
            Some(_) if zeros == cells && !self.x.is_empty() => self.o |= zeros,
            _ => return Err(Cause::about(first, advice).at(first)),
        }
        Ok(())
    }
}

impl<'a> Numbers<'a> {
    fn push(&mut self, text: &'a str, number: i32, cell: Cell) {
        self.first.get_or_insert(text);
        self.cells.insert(cell);
        self.has_negative |= number < 0;
        if number == 0 {
            self.zeros.insert(cell);
        }
        if let from @ 0..=1 = number.saturating_sub(cell.index() as i32) {
            self.own[from as usize].insert(cell);
        }
    }
}
