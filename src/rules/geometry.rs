//! The shape of a board and its lines. On 4x3 the bits of a mask are
//!
//! ```text
//! 0  1  2  3
//! 4  5  6  7
//! 8  9 10 11
//! ```

use core::{error::Error, fmt, str::FromStr};

use super::CellSet;

const MAX_SIDE: usize = 16;
const MAX_CELLS: usize = 64;
const MAX_DEFAULT_K: usize = 5;

/// The left column of the tallest board of each width.
const LEFT_COLUMN: [u64; MAX_SIDE + 1] = {
    let mut columns = [0; MAX_SIDE + 1];
    let mut width = 1;
    while width <= MAX_SIDE {
        let mut row = 0;
        while row < MAX_CELLS / width {
            columns[width] |= 1 << (row * width);
            row += 1;
        }
        width += 1;
    }
    columns
};

/// A board's width and height: at most 16 each, and 64 cells in all. Written `4x3`, width first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    /// Checks a width and a height against the limits.
    pub const fn new(width: usize, height: usize) -> Result<Self, RulesError> {
        if width == 0 || height == 0 {
            Err(RulesError::EmptySide)
        } else if width.saturating_mul(height) > MAX_CELLS {
            Err(RulesError::TooManyCells)
        } else if width > MAX_SIDE || height > MAX_SIDE {
            Err(RulesError::SideTooLong)
        } else {
            Ok(Self { width: width as u8, height: height as u8 })
        }
    }

    /// Cells in a row.
    #[inline]
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// Cells in a column.
    #[inline]
    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// Cells in all.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Every cell of the board.
    #[inline]
    pub const fn cells(self) -> CellSet {
        CellSet(u64::MAX >> (MAX_CELLS - self.area()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(RulesError::NotASize)?;
        let side = |text: &str| text.trim().parse().map_err(|_| RulesError::NotASize);
        Self::new(side(width)?, side(height)?)
    }
}

/// A game of the m,n,k family: a [`Size`], the marks in a row that end it, and who wins then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Aligned, so that rules are copied and compared as one word.
#[repr(align(4))]
pub struct Rules {
    size: Size,
    k: u8,
    misere: bool,
}

impl Rules {
    /// Tic-tac-toe: three in a row on 3x3.
    pub const CLASSIC: Self = Self { size: Size { width: 3, height: 3 }, k: 3, misere: false };

    /// `k` in a row wins, and so does a longer run.
    pub fn new(width: usize, height: usize, k: usize) -> Result<Self, RulesError> {
        Self::on(Size::new(width, height)?, Some(k))
    }

    /// With no `k`, a line is as long as the shorter side, and at most 5.
    pub(crate) fn on(size: Size, k: Option<usize>) -> Result<Self, RulesError> {
        let (width, height) = (size.width(), size.height());
        match k.unwrap_or(width.min(height).min(MAX_DEFAULT_K)) {
            ..2 => Err(RulesError::LineTooShort),
            k if k > width.max(height) => Err(RulesError::LineTooLong { k, size }),
            k => Ok(Self { size, k: k as u8, misere: false }),
        }
    }

    /// The same board and lines. In misère, the side that completes a line loses.
    #[must_use]
    pub const fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// The board's shape.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// Marks in a line.
    #[inline]
    pub const fn k(self) -> usize {
        self.k as usize
    }

    /// Whether completing a line loses.
    #[inline]
    pub const fn is_misere(self) -> bool {
        self.misere
    }

    /// For each direction: the step from cell to cell, and the first cell of every line that lies
    /// within `marks`.
    #[inline(always)]
    pub(crate) const fn line_starts(self, marks: u64) -> [(usize, u64); 4] {
        let (width, k) = (self.size.width(), self.k());
        // Where a line can start without wrapping round an edge.
        let room_right = ((1 << (width + 1).saturating_sub(k)) - 1) * LEFT_COLUMN[width];
        let room_left = room_right << (k - 1);
        [
            self.runs(marks, 1, room_right),
            self.runs(marks, width, u64::MAX),
            self.runs(marks, width + 1, room_right),
            self.runs(marks, width - 1, room_left),
        ]
    }

    #[inline(always)]
    const fn runs(self, mut marks: u64, step: usize, mut starts: u64) -> (usize, u64) {
        let mut length = 0;
        while length < self.k {
            starts &= marks;
            marks >>= step;
            length += 1;
        }
        (step, starts)
    }

    #[inline(always)]
    pub(crate) const fn has_line(self, marks: u64) -> bool {
        let [across, down, falling, rising] = self.line_starts(marks);
        across.1 | down.1 | falling.1 | rising.1 != 0
    }

    /// Every line that lies within `marks`, as a mask.
    #[inline]
    pub(crate) fn lines_in(self, marks: u64) -> impl Iterator<Item = u64> {
        self.line_starts(marks).into_iter().flat_map(move |(step, starts)| {
            let line = move |start: u64| (1..self.k).fold(start, |line, _| line << step | start);
            CellSet(starts).iter().map(move |start| line(start.bit()))
        })
    }
}

/// Prints `4x4, 3 in a row` or `3x3, 3 in a row loses (misère)`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let misere = if self.misere { " loses (misère)" } else { "" };
        write!(f, "{}, {} in a row{misere}", self.size, self.k)
    }
}

/// Why there is no such game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// The text is not `WIDTHxHEIGHT`.
    NotASize,
    /// The width or the height is 0.
    EmptySide,
    /// The width or the height is over 16.
    SideTooLong,
    /// The board has over 64 cells.
    TooManyCells,
    /// `k` is under 2.
    LineTooShort,
    /// `k` is longer than both sides.
    LineTooLong {
        /// The length asked for.
        k: usize,
        /// The board that it does not fit.
        size: Size,
    },
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASize => f.write_str("a size is WIDTHxHEIGHT, such as 4x3"),
            Self::EmptySide => f.write_str("a side of the board is 0; each must be at least 1"),
            Self::SideTooLong => write!(f, "a side is over the limit of {MAX_SIDE} cells"),
            Self::TooManyCells => write!(f, "the board is over the limit of {MAX_CELLS} cells"),
            Self::LineTooShort => f.write_str("a line needs at least 2 marks: give -k 2 or more"),
            Self::LineTooLong { k, size } => {
                write!(f, "k is {k}, longer than both sides of a {size} board")
            }
        }
    }
}

impl Error for RulesError {}
