//! The rotations and reflections of a board.

use super::{Board, Cell, CellSet, Mask, Position, Side, Size, with_mask};

/// A rotation or reflection of a board. [`Board::canonical`] and [`Position::canonical`] give one.
///
/// ```
/// use noughts::Position;
///
/// // Store one position of each class, and turn its move back to fit the position in hand.
/// let position: Position = ".../.OO/.XX".parse()?;
/// let (canonical, symmetry) = position.canonical();
/// assert_eq!(canonical.to_string(), "XX./OO./... x");
///
/// let stored = canonical.best_move().unwrap();
/// assert_eq!(stored.index(), 2);
/// assert_eq!(symmetry.inverse().map(stored).index(), 6);
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    size: Size,
    // Every symmetry is a choice among these three steps, taken in this order.
    reverses_columns: bool,
    reverses_rows: bool,
    transposes: bool,
}

impl Symmetry {
    /// The cell that `cell` goes to. A cell that is off the board stays where it is.
    #[inline]
    #[must_use]
    pub fn map(self, cell: Cell) -> Cell {
        self.map_set(cell.into()).first().unwrap_or(cell)
    }

    /// The cells that `cells` go to. Those that are off the board stay where they are.
    #[inline]
    #[must_use]
    pub fn map_set(self, cells: CellSet) -> CellSet {
        let on_board = cells & self.size.cells();
        let image =
            with_mask!(self.size, M => CellSet::from_mask(self.map_mask::<M>(on_board.mask())));
        image | (cells - on_board)
    }

    /// Like `map_set`, for cells on the board.
    #[inline]
    pub(crate) fn map_mask<M: Mask>(self, mut mask: M) -> M {
        let size = self.size;
        // Reversing the bits is a half turn, which reverses the rows as well as the columns.
        if self.reverses_columns {
            mask = mask.reverse_bits() >> (M::CELLS - size.area());
        }
        if self.reverses_rows != self.reverses_columns {
            mask = reverse_rows(mask, size);
        }
        if self.transposes {
            mask = transpose(mask, size.width());
        }
        mask
    }

    /// The symmetry that undoes this one.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.transposes {
            Self {
                reverses_columns: self.reverses_rows,
                reverses_rows: self.reverses_columns,
                ..self
            }
        } else {
            self
        }
    }
}

#[inline]
fn reverse_rows<M: Mask>(mask: M, size: Size) -> M {
    let width = size.width();
    let row = |row: usize| mask >> (row * width) & !(!M::NONE << width);
    (0..size.height()).fold(M::NONE, |reversed, next| reversed << width | row(next))
}

/// Swaps each diagonal above the main one with its twin below. On 3x3, cells 1 and 5 trade places
/// with 3 and 7, two bits on, and then cell 2 with 6, four bits on.
#[inline]
fn transpose<M: Mask>(mut mask: M, side: usize) -> M {
    let mut diagonal = (0..side).fold(M::NONE, |cells, _| cells << (side + 1) | M::bit(0));
    for offset in 1..side {
        // The next diagonal drops this one's top cell, and moves the rest up a row.
        diagonal = diagonal.without_lowest() >> side;
        let distance = offset * (side - 1);
        let differing = (mask ^ mask >> distance) & diagonal;
        mask ^= differing | differing << distance;
    }
    mask
}

impl Size {
    /// The distinct symmetries, the identity first: eight on a square, two on a single row or
    /// column, and otherwise four.
    #[inline]
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        let (is_wide, is_tall) = (self.width() > 1, self.height() > 1);
        let is_square = is_wide && self.width() == self.height();
        let possible = u8::from(is_wide) | u8::from(is_tall) << 1 | u8::from(is_square) << 2;
        (0..8).filter(move |steps| steps & !possible == 0).map(move |steps| Symmetry {
            size: self,
            reverses_columns: steps & 1 != 0,
            reverses_rows: steps & 2 != 0,
            transposes: steps & 4 != 0,
        })
    }
}

impl Board {
    /// The one board that stands for this board and all its rotations and reflections, and a
    /// symmetry that turns this board into it.
    ///
    /// It is the image with the least mask of X's marks and, among those, the least of O's.
    #[inline]
    pub fn canonical(self) -> (Self, Symmetry) {
        with_mask!(self.rules().size(), M => self.least_image::<M>())
    }

    /// Those that leave the position as it is.
    #[cfg(feature = "std")]
    pub(crate) fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let keeps = move |by: &Symmetry, cells| by.map_set(cells) == cells;
        let (all, (own, other)) = (self.rules().size().symmetries(), self.sides());
        all.filter(move |by| keeps(by, own) && keeps(by, other))
    }

    #[inline]
    fn least_image<M: Mask>(self) -> (Self, Symmetry) {
        let rules = self.rules();
        let image = |symmetry: Symmetry| {
            let marks = |side| symmetry.map_mask::<M>(self.marks(side).mask());
            ((marks(Side::X), marks(Side::O)), symmetry)
        };
        let images = rules.size().symmetries().map(image);
        let ((x, o), symmetry) =
            images.min_by_key(|&(marks, _)| marks).expect("every board has the identity");
        let marks = (CellSet::from_mask(x), CellSet::from_mask(o));
        (
            Self::trusted(rules, self.turn().first(marks), self.turn()).with_rows(self.rows()),
            symmetry,
        )
    }
}

impl Position {
    /// The one position that stands for this position and all its rotations and reflections, and a
    /// symmetry that turns this position into it. It is the same as for [`Board::canonical`].
    pub fn canonical(self) -> (Self, Symmetry) {
        let (board, symmetry) = Board::from(self).canonical();
        (Self::pack(board), symmetry)
    }
}
