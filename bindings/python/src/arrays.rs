//! Boards to and from NumPy arrays of cells.

use noughts::{Board, CellSet, Setup, Side, Table};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::{bad_input, bad_text, engine::Engine, interrupt::Interrupt, keyword};

/// Boards that are looked up take nanoseconds each, so they are read this many at a time, with one
/// check for Ctrl-C.
const LOOKUPS_PER_BLOCK: usize = 256;

const NOT_A_DIGIT: &str = "a cell is none of the three digits";

/// 0 for an empty cell, 1 for X and -1 for O.
pub static SIGNS: Digits = Digits::new([0, 1, -1]);

/// A row of cells for each board. Other types are converted on the Python side.
#[derive(FromPyObject)]
pub enum Rows<'py> {
    Narrow(PyReadonlyArray2<'py, i8>),
    Wide(PyReadonlyArray2<'py, i64>),
}

#[derive(Clone, Copy)]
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
        // `turn` is about the boards, and may differ from the side that starts.
        let start = engine.parser.turn(None).empty_board().map_err(bad_text)?;
        Ok(Self { engine, cells, digits: Digits::of(engine)?, start, len })
    }

    /// Calls `visit` with each board and its place, until an error or Ctrl-C.
    pub fn for_each(
        &self,
        interrupt: &Interrupt,
        mut visit: impl FnMut(usize, Board) -> PyResult<()>,
    ) -> PyResult<()> {
        if self.start.rules().size().area() <= Table::MAX_CELLS {
            return self
                .for_each_unchecked(interrupt, |at, marks| visit(at, self.board(at, marks)?));
        }
        (0..self.len).try_for_each(|at| {
            interrupt.check()?;
            let board = match self.cells {
                Cells::Narrow(cells) => self.large_board(cells, at),
                Cells::Wide(cells) => self.large_board(cells, at),
            };
            visit(at, board?)
        })
    }

    fn large_board<T: Copy + Into<i64>>(&self, cells: &[T], at: usize) -> PyResult<Board> {
        let size = self.start.rules().size();
        let mut marks = [CellSet::EMPTY; 3];
        for (cell, &number) in size.cells().iter().zip(&cells[at * size.area()..]) {
            let kind =
                self.digits.numbers.iter().position(|&digit| number.into() == i64::from(digit));
            marks[kind.ok_or_else(|| bad_board(at, NOT_A_DIGIT))?] |= cell.into();
        }
        let [_, x, o] = marks;
        let setup = Setup::new(size).with_marks(x, o);
        self.engine.parser.check(setup).map_err(|error| bad_board(at, error.worded(keyword)))
    }

    /// As [`for_each`](Self::for_each), with X's and O's marks, before they are checked against the
    /// rules. The boards have at most 16 cells.
    pub fn for_each_unchecked(
        &self,
        interrupt: &Interrupt,
        mut visit: impl FnMut(usize, (u64, u64)) -> PyResult<()>,
    ) -> PyResult<()> {
        let area = self.start.rules().size().area();
        let block_len =
            if self.engine.solver.searches(self.start.rules()) { 1 } else { LOOKUPS_PER_BLOCK };
        let mut block = [(0, 0); LOOKUPS_PER_BLOCK];
        for first in (0..self.len).step_by(block_len) {
            interrupt.check()?;
            let block = &mut block[..block_len.min(self.len - first)];
            // With a constant area the compiler unrolls the reading, which is half the work on 3x3.
            let read = match (self.cells, area) {
                (Cells::Narrow(cells), 9) => self.digits.read(&cells[first * 9..], 9, block),
                (Cells::Wide(cells), 9) => self.digits.read(&cells[first * 9..], 9, block),
                (Cells::Narrow(cells), _) => self.digits.read(&cells[first * area..], area, block),
                (Cells::Wide(cells), _) => self.digits.read(&cells[first * area..], area, block),
            };
            for (at, &marks) in (first..).zip(&block[..read]) {
                visit(at, marks)?;
            }
            if read < block.len() {
                return Err(bad_board(first + read, NOT_A_DIGIT));
            }
        }
        Ok(())
    }

    /// The position with the marks that were read at this place.
    pub fn board(&self, at: usize, (x, o): (u64, u64)) -> PyResult<Board> {
        let setup = Setup::new(self.start.rules().size())
            .with_marks(CellSet::from_words([x, 0, 0, 0]), CellSet::from_words([o, 0, 0, 0]));
        self.engine.parser.check(setup).map_err(|error| bad_board(at, error.worded(keyword)))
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
        Ok(Self::new([empty, x, o]))
    }

    const fn new(numbers @ [empty, x, o]: [i8; 3]) -> Self {
        let mut bits = [0; 256];
        bits[empty as u8 as usize] = 1;
        bits[x as u8 as usize] = 1 << 16;
        bits[o as u8 as usize] = 1 << 32;
        Self { numbers, bits }
    }

    /// Fills `block` with X's and O's marks on each board, and says how many boards that was. It
    /// stops early at a cell that is none of the digits.
    #[inline(always)]
    fn read<T: Copy + Into<i64>>(
        &self,
        cells: &[T],
        area: usize,
        block: &mut [(u64, u64)],
    ) -> usize {
        let bit = |&cell: &T| {
            i8::try_from(cell.into()).map_or(0, |cell| self.bits[usize::from(cell as u8)])
        };
        for (at, (cells, marks)) in cells.chunks_exact(area).zip(&mut *block).enumerate() {
            let word = cells.iter().rev().fold(0, |word, cell| word << 1 | bit(cell));
            let (empty, x, o) = (word & 0xffff, word >> 16 & 0xffff, word >> 32);
            if empty | x | o != (1 << area) - 1 {
                return at;
            }
            *marks = (x, o);
        }
        block.len()
    }

    /// Appends the cells of `board`.
    pub fn write(&self, board: Board, cells: &mut Vec<i8>) {
        let ([empty, x, o], start) = (self.numbers, cells.len());
        cells.resize(start + board.rules().size().area(), empty);
        for (side, number) in [(Side::X, x), (Side::O, o)] {
            board.marks(side).iter().for_each(|cell| cells[start + cell.index()] = number);
        }
    }
}
