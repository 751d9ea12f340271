//! Boards to and from NumPy arrays of cells.

use noughts::{Board, Side, Table};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::{bad_input, engine::Engine, interrupt::Interrupt};

/// Boards that are looked up take nanoseconds each, so this many pass between checks for Ctrl-C.
const LOOKUPS_PER_CHECK: usize = 4096;

/// A row of cells for each board. Other types are converted on the Python side.
#[derive(FromPyObject)]
pub enum Rows<'py> {
    Narrow(PyReadonlyArray2<'py, i8>),
    Wide(PyReadonlyArray2<'py, i64>),
}

enum Cells<'a> {
    Narrow(&'a [i8]),
    Wide(&'a [i64]),
}

/// The boards of an array, which can be read without the GIL.
pub struct Batch<'a> {
    engine: &'a Engine,
    cells: Cells<'a>,
    pub digits: Digits,
    /// The empty board of their game.
    pub start: Board,
    pub len: usize,
}

impl<'a> Batch<'a> {
    pub fn new(engine: &'a Engine, rows: &'a Rows<'_>) -> PyResult<Self> {
        let (cells, len) = match rows {
            Rows::Narrow(rows) => (Cells::Narrow(rows.as_slice()?), rows.shape()[0]),
            Rows::Wide(rows) => (Cells::Wide(rows.as_slice()?), rows.shape()[0]),
        };
        Ok(Self { engine, cells, digits: Digits::of(engine)?, start: engine.start()?, len })
    }

    /// Calls `visit` with each board and its place, until an error or Ctrl-C.
    #[inline(always)]
    pub fn for_each(
        &self,
        interrupt: &Interrupt,
        mut visit: impl FnMut(usize, Board) -> PyResult<()>,
    ) -> PyResult<()> {
        let area = self.start.rules().size().area();
        let is_searched = area > Table::MAX_CELLS || self.engine.options.depth.is_some();
        let per_check = if is_searched { 1 } else { LOOKUPS_PER_CHECK };
        for first in (0..self.len).step_by(per_check) {
            interrupt.check()?;
            for at in first..self.len.min(first + per_check) {
                let marks = match self.cells {
                    Cells::Narrow(cells) => self.digits.read(&cells[at * area..][..area]),
                    Cells::Wide(cells) => self.digits.read(&cells[at * area..][..area]),
                };
                let (x, o) =
                    marks.ok_or_else(|| bad_board(at, "a cell is none of the three digits"))?;
                visit(
                    at,
                    self.engine.parser.read_bits(x, o).map_err(|error| bad_board(at, error))?,
                )?;
            }
        }
        Ok(())
    }
}

#[cold]
fn bad_board(at: usize, cause: impl std::fmt::Display) -> PyErr {
    bad_input(format_args!("board {at}: {cause}"))
}

/// The numbers that stand for an empty cell, X and O.
pub struct Digits {
    numbers: [i8; 3],
    /// For each byte, where a cell of that value leaves its bit in a word of three 16-bit masks:
    /// empty, X and O.
    bits: [u64; 256],
}

impl Digits {
    pub fn of(engine: &Engine) -> PyResult<Self> {
        let stated = engine.options.digits.ok_or_else(|| bad_input("arrays need digits"))?;
        let [Ok(empty), Ok(x), Ok(o)] = stated.numbers().map(i8::try_from) else {
            return Err(bad_input("for arrays, digits are from -128 to 127"));
        };
        let mut bits = [0; 256];
        for (number, shift) in [(empty, 0), (x, 16), (o, 32)] {
            bits[usize::from(number as u8)] = 1 << shift;
        }
        Ok(Self { numbers: [empty, x, o], bits })
    }

    /// X's and O's marks, or `None` if a cell is none of the digits.
    #[inline(always)]
    fn read<T: Copy + Into<i64>>(&self, cells: &[T]) -> Option<(u64, u64)> {
        let bit = |&cell: &T| {
            i8::try_from(cell.into()).map_or(0, |cell| self.bits[usize::from(cell as u8)])
        };
        let (mut empty, mut x, mut o) = (0, 0, 0);
        for (part, cells) in cells.chunks(16).enumerate() {
            let word = cells.iter().rev().fold(0, |word, cell| word << 1 | bit(cell));
            empty |= (word & 0xffff) << (16 * part);
            x |= (word >> 16 & 0xffff) << (16 * part);
            o |= (word >> 32) << (16 * part);
        }
        (empty | x | o == u64::MAX >> (64 - cells.len())).then_some((x, o))
    }

    /// Appends the cells of `board`.
    pub fn write(&self, board: Board, cells: &mut Vec<i8>) {
        let [x, o] = [Side::X, Side::O].map(|side| board.marks(side).bits());
        let number = |at| self.numbers[((x >> at & 1) + 2 * (o >> at & 1)) as usize];
        cells.extend((0..board.rules().size().area()).map(number));
    }
}
