//! Many boards at once, from a NumPy array.

use noughts::ParseError;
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
    let kinds = Kinds::new(digits)?;
    py.detach(|| {
        let table = solver.table(rules).map_err(bad_input)?;
        let answer = |x: u64, o: u64| {
            let board = parser.read_bits(x, o)?;
            let answer = table.outcome(board).zip(table.best_moves(board));
            Ok(answer.map_or((0, 0), |(outcome, best)| (outcome.value() as i8, best.bits() as u16)))
        };
        if width != 9 {
            return kinds.answer_all(cells.chunks(width), answer);
        }
        // Nine cells have so few positions that each is worth checking only once.
        let mut known = vec![0u16; 1 << 18];
        kinds.answer_all(cells.as_chunks::<9>().0.iter().map(|cells| &cells[..]), |x, o| {
            let packed = &mut known[(x << 9 | o) as usize];
            if *packed == 0 {
                let (value, mask) = answer(x, o)?;
                *packed = mask << 2 | (value + 2) as u16;
            }
            Ok(((*packed & 3) as i8 - 2, *packed >> 2))
        })
    })
}

/// For each byte, where a cell of that value leaves its bit in a word of three 16-bit masks: empty, X and O.
struct Kinds([u64; 256]);

impl Kinds {
    fn new(digits: [i64; 3]) -> PyResult<Self> {
        let mut kinds = [0; 256];
        for (digit, shift) in digits.into_iter().zip([0, 16, 32]) {
            let digit = i8::try_from(digit)
                .map_err(|_| bad_input("for arrays, digits are from -128 to 127"))?;
            kinds[usize::from(digit as u8)] = 1 << shift;
        }
        Ok(Self(kinds))
    }

    #[inline(always)]
    fn answer_all<'a, T: Copy + Into<i64> + 'a>(
        &self,
        boards: impl ExactSizeIterator<Item = &'a [T]>,
        mut answer: impl FnMut(u64, u64) -> Result<(i8, u16), ParseError>,
    ) -> PyResult<(Vec<i8>, Vec<u16>)> {
        let (mut values, mut masks) = (vec![0; boards.len()], vec![0; boards.len()]);
        for (at, ((cells, value), mask)) in boards.zip(&mut values).zip(&mut masks).enumerate() {
            let kind = |&cell: &T| {
                i8::try_from(cell.into()).map_or(0, |cell| self.0[usize::from(cell as u8)])
            };
            let word = cells.iter().rev().fold(0, |word, cell| word << 1 | kind(cell));
            let (empty, x, o) = (word & 0xffff, word >> 16 & 0xffff, word >> 32);
            if empty | x | o != (1 << cells.len()) - 1 {
                return Err(bad_input(format_args!(
                    "board {at}: a cell is none of the three digits"
                )));
            }
            (*value, *mask) =
                answer(x, o).map_err(|error| bad_input(format_args!("board {at}: {error}")))?;
        }
        Ok((values, masks))
    }
}
