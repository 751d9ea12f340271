//! `noughts.Board`. It is native, since a game loop calls it for every move.

use noughts::{Cell, CellStyle, Side, Status};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::{
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::{IntoPyDict, PyDict, PyString},
};

use crate::{arrays::SIGNS, bad_input, engine::Engine};

/// The module that turns Python's values into text.
const ARGUMENTS: &str = "noughts._arguments";

/// A position and its rules. It is immutable and hashable, and serves wherever a position does.
///
/// `position` is in any form, and the options are `size`, `k`, `misere`, `turn`, `first`,
/// `digits` and `rows`.
///
/// >>> board = Board(size=(4, 4), k=3).play("b2")
/// >>> board.turn, len(board.legal_moves)
/// ('O', 15)
#[pyclass(frozen, eq, hash, module = "noughts")]
#[derive(PartialEq, Hash)]
pub struct Board(noughts::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (position = empty(), **options), text_signature = "(position='empty', **options)")]
    fn new(
        py: Python<'_>,
        position: Py<PyAny>,
        options: Option<Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        static READ: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let read = READ.import(py, ARGUMENTS, "engine_and_text")?.call1((position, options))?;
        let (engine, text): (Bound<'_, Engine>, String) = read.extract()?;
        engine.get().board(&text).map(Self)
    }

    /// The board after the side to move marks a cell.
    ///
    /// `move` is the cell's index, its name such as "b2", or its (row, column) from 0. An illegal
    /// move raises ValueError.
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let cell = r#move.extract().ok().and_then(Cell::new);
        if let Some(next) = cell.and_then(|cell| self.0.play(cell).ok()) {
            return Ok(Self(next));
        }
        let reply_text = r#move.py().import(ARGUMENTS)?.getattr("reply_text")?;
        let text: String = reply_text.call1((r#move, "index"))?.extract()?;
        let cell = CellStyle::Index.parse(&text, self.0).map_err(bad_input)?;
        let illegal = |why| bad_input(format_args!("cannot play {text}: {why}"));
        self.0.play(cell).map(Self).map_err(illegal)
    }

    /// The index of each empty cell, lowest first. There are none when the game is over.
    #[getter]
    fn legal_moves(&self) -> Vec<usize> {
        self.0.legal_moves().iter().map(Cell::index).collect()
    }

    /// The side to move, "X" or "O". In a finished game, the side that did not move last.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> &'py Bound<'py, PyString> {
        side_name(py, self.0.turn())
    }

    /// "ongoing", "x_won", "o_won" or "draw".
    #[getter]
    fn status<'py>(&self, py: Python<'py>) -> &'py Bound<'py, PyString> {
        match self.0.status() {
            Status::Ongoing => intern!(py, "ongoing"),
            Status::Won(Side::X) => intern!(py, "x_won"),
            Status::Won(Side::O) => intern!(py, "o_won"),
            Status::Draw => intern!(py, "draw"),
        }
    }

    /// "X" or "O", or None in a draw or an unfinished game.
    #[getter]
    fn winner<'py>(&self, py: Python<'py>) -> Option<&'py Bound<'py, PyString>> {
        self.0.winner().map(|side| side_name(py, side))
    }

    /// The width and the height.
    #[getter]
    fn size(&self) -> (usize, usize) {
        let size = self.0.rules().size();
        (size.width(), size.height())
    }

    /// Marks in a line.
    #[getter]
    fn k(&self) -> usize {
        self.0.rules().k()
    }

    /// Whether completing a line loses.
    #[getter]
    fn misere(&self) -> bool {
        self.0.rules().is_misere()
    }

    /// Which way row numbers run in names and in (row, column): "down", or "up" from the bottom.
    #[getter]
    fn rows(&self) -> String {
        self.0.rows().to_string()
    }

    /// A new int8 array in the shape (height, width): 0 if empty, 1 for X and -1 for O.
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let ((width, height), mut cells) = (self.size(), Vec::new());
        SIGNS.write(self.0, &mut cells);
        PyArray1::from_vec(py, cells).reshape([height, width])
    }

    fn __str__(&self) -> String {
        format!("{:#}", self.0)
    }

    /// The size is given where the text alone would not be read.
    fn __repr__(&self) -> String {
        let text = self.__str__();
        match text.parse() == Ok(self.0) {
            true => format!("Board('{text}')"),
            false => format!("Board('{text}', size={:?})", self.size()),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let size = [("size", self.size())].into_py_dict(py)?;
        let partial = py.import("functools")?.getattr("partial")?;
        Ok((partial.call((py.get_type::<Self>(),), Some(&size))?, (self.__str__(),)))
    }
}

fn empty() -> Py<PyAny> {
    Python::attach(|py| intern!(py, "empty").clone().into_any().unbind())
}

fn side_name(py: Python<'_>, side: Side) -> &Bound<'_, PyString> {
    match side {
        Side::X => intern!(py, "X"),
        Side::O => intern!(py, "O"),
    }
}
