//! The shape of a board, and the rules of a game on it.

use core::{error::Error, fmt, str::FromStr};

use super::{Cell, CellSet, U256};

pub const MAX_SIDE: usize = 16;
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;
const MAX_DEFAULT_K: usize = 5;

/// A board's width and height: at most 16 each. Written `4x3`, width first.
///
/// ```
/// let size: noughts::Size = "4x3".parse()?;
/// let cell = size.cell(2, 1).unwrap();
/// assert_eq!(cell.index(), 9);
/// assert_eq!(size.row_column(cell), Some((2, 1)));
/// assert_eq!(size.cell(0, 4), None);
/// # Ok::<(), noughts::RulesError>(())
/// ```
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
        CellSet(U256::low_bits(self.area()))
    }

    /// The cell in this row and column, both from 0 at the top left, or `None` off the board.
    #[inline]
    pub const fn cell(self, row: usize, column: usize) -> Option<Cell> {
        if row < self.height() && column < self.width() {
            Cell::new(row * self.width() + column)
        } else {
            None
        }
    }

    /// The row and column of a cell, both from 0 at the top left, or `None` off the board.
    #[inline]
    pub const fn row_column(self, cell: Cell) -> Option<(usize, usize)> {
        if cell.index() < self.area() {
            Some((cell.index() / self.width(), cell.index() % self.width()))
        } else {
            None
        }
    }

    /// In half cells, along rows and columns.
    #[cfg(feature = "std")]
    pub(crate) fn distance_from_centre(self, cell: Cell) -> usize {
        let (row, column) = (cell.index() / self.width(), cell.index() % self.width());
        (2 * row + 1).abs_diff(self.height()) + (2 * column + 1).abs_diff(self.width())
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
///
/// ```
/// use noughts::Rules;
///
/// const FIVE_BY_FIVE: Rules = match Rules::new(5, 5, 4) {
///     Ok(rules) => rules,
///     Err(_) => panic!("there is no such game"),
/// };
/// assert_eq!(FIVE_BY_FIVE.misere(true).to_string(), "5x5, 4 in a row loses (misère)");
/// ```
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
    pub const fn new(width: usize, height: usize, k: usize) -> Result<Self, RulesError> {
        match Size::new(width, height) {
            Ok(size) => Self::with_k(size, k),
            Err(error) => Err(error),
        }
    }

    /// With no `k`, a line is as long as the shorter side, and at most 5.
    #[inline]
    pub(crate) fn on(size: Size, k: Option<usize>) -> Result<Self, RulesError> {
        Self::with_k(size, k.unwrap_or(size.width().min(size.height()).min(MAX_DEFAULT_K)))
    }

    #[inline]
    const fn with_k(size: Size, k: usize) -> Result<Self, RulesError> {
        if k < 2 {
            Err(RulesError::LineTooShort)
        } else if k > size.width() && k > size.height() {
            Err(RulesError::LineTooLong { k, size })
        } else {
            Ok(Self { size, k: k as u8, misere: false })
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
            Self::NotASize => f.write_str("expected WIDTHxHEIGHT, such as 4x3"),
            Self::EmptySide => f.write_str("a side of the board is 0; each must be at least 1"),
            Self::SideTooLong => write!(
                f,
                "a side is over the limit of {MAX_SIDE}, for a board of {MAX_CELLS} cells"
            ),
            Self::LineTooShort => f.write_str("a line needs at least 2 marks"),
            Self::LineTooLong { k, size } => {
                write!(f, "k is {k}, longer than both sides of a {size} board")
            }
        }
    }
}

impl Error for RulesError {}
