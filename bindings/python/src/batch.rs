//! Many boards at once, from a NumPy array.

use noughts::{Board, CellSet, Outcome, Parser, Position, Rules};
use numpy::{Element, PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::{bad_input, options::Options};

/// A row of cells for each board. Other types are converted on the Python side.
#[derive(FromPyObject)]
pub enum Boards<'py> {
    Narrow(PyReadonlyArray2<'py, i8>),
    Wide(PyReadonlyArray2<'py, i64>),
}

/// Values, and masks of best moves.
pub type Arrays<'py> = (Bound<'py, PyArray1<i8>>, Bound<'py, PyArray1<u16>>);

pub fn evaluate<'py>(
    py: Python<'py>,
    boards: &Boards<'py>,
    digits: [i64; 3],
    options: &Options,
) -> PyResult<Arrays<'py>> {
    let (values, masks) = match boards {
        Boards::Narrow(boards) => evaluate_array(py, boards, digits, options),
        Boards::Wide(boards) => evaluate_array(py, boards, digits, options),
    }?;
    Ok((PyArray1::from_vec(py, values), PyArray1::from_vec(py, masks)))
}

fn evaluate_array<T: Element + Copy + Into<i64>>(
    py: Python<'_>,
    boards: &PyReadonlyArray2<'_, T>,
    digits: [i64; 3],
    Options { parser, solver }: &Options,
) -> PyResult<(Vec<i8>, Vec<u16>)> {
    let rules = parser.empty_board().map_err(bad_input)?.rules();
    let (size, width) = (rules.size(), boards.shape()[1]);
    if width != size.area() {
        return Err(bad_input(format_args!(
            "each board has {width} cells, but {size} has {}; set size",
            size.area()
        )));
    }
    let cells = boards.as_slice()?;
    let reader = Reader::new(*parser, digits)?;
    py.detach(|| {
        if rules == Rules::CLASSIC {
            let answer = |board| {
                Position::from_board(board)
                    .map(|position| (position.outcome(), position.best_moves()))
            };
            return reader
                .answer_all(cells.as_chunks::<9>().0.iter().map(|cells| &cells[..]), answer);
        }
        let table = solver.table(rules).map_err(bad_input)?;
        reader.answer_all(cells.chunks(width), |board| {
            table.outcome(board).zip(table.best_moves(board))
        })
    })
}

/// Where each kind of cell leaves its bit in a word of three 16-bit masks: empty, X and O.
const KINDS: [u64; 3] = [1, 1 << 16, 1 << 32];

struct Reader {
    parser: Parser,
    /// By a cell's low byte.
    kinds: [u64; 256],
}

impl Reader {
    fn new(parser: Parser, digits: [i64; 3]) -> PyResult<Self> {
        let mut kinds = [0; 256];
        for (digit, kind) in digits.into_iter().zip(KINDS) {
            let digit = i8::try_from(digit)
                .map_err(|_| bad_input("for arrays, digits are from -128 to 127"))?;
            kinds[usize::from(digit as u8)] = kind;
        }
        Ok(Self { parser, kinds })
    }

    #[inline(always)]
    fn answer_all<'a, T: Copy + Into<i64> + 'a>(
        &self,
        boards: impl ExactSizeIterator<Item = &'a [T]>,
        answer: impl Fn(Board) -> Option<(Outcome, CellSet)>,
    ) -> PyResult<(Vec<i8>, Vec<u16>)> {
        let (mut values, mut masks) = (vec![0; boards.len()], vec![0; boards.len()]);
        for (at, ((cells, value), mask)) in boards.zip(&mut values).zip(&mut masks).enumerate() {
            let kind = |&cell: &T| {
                i8::try_from(cell.into()).map_or(0, |cell| self.kinds[usize::from(cell as u8)])
            };
            let word = cells.iter().rev().fold(0, |word, cell| word << 1 | kind(cell));
            let [empty, x, o] = KINDS.map(|kind| (word / kind) & 0xffff);
            if empty | x | o != (1 << cells.len()) - 1 {
                return Err(bad_input(format_args!(
                    "board {at}: a cell is none of the three digits"
                )));
            }
            let board = self
                .parser
                .read_bits(x, o)
                .map_err(|error| bad_input(format_args!("board {at}: {error}")))?;
            if let Some((outcome, best_moves)) = answer(board) {
                (*value, *mask) = (outcome.value() as i8, best_moves.bits() as u16);
            }
        }
        Ok((values, masks))
    }
}
