use core::{cmp::Ordering, fmt, iter::FusedIterator, num::NonZeroU16};

use super::{Mask, U256, operators::set_operators};

/// A cell, and so a move: an index under 256, counted row by row from 0 at the top left.
///
/// [`Size::cell`](crate::Size::cell) makes one from a row and a column, and
/// [`CellStyle`](crate::CellStyle) reads and writes names such as `b2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(
    /// The index plus one, so that a byte of the 3x3 table becomes an `Option<Cell>` at no cost.
    NonZeroU16,
);

impl Cell {
    /// The cell with this index, or `None` from 256 up.
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < 256 { Some(Self(NonZeroU16::MIN.saturating_add(index as u16))) } else { None }
    }

    /// The cell with this number, counted from 1, or `None` for 0.
    #[inline]
    pub(crate) const fn numbered(number: u8) -> Option<Self> {
        match NonZeroU16::new(number as u16) {
            Some(number) => Some(Self(number)),
            None => None,
        }
    }

    /// The cell's index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The cell as a mask of its own.
    #[inline]
    pub(crate) fn bit<M: Mask>(self) -> M {
        M::bit(self.index())
    }
}

/// Prints the index.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({self})")
    }
}

/// A set of cells: bit *i* is cell *i*.
///
/// `|` is the union, `&` the intersection, `-` the difference and `^` the symmetric difference.
///
/// ```
/// let position: noughts::Position = "X../.O./..X".parse()?;
/// let mistakes = position.legal_moves() - position.best_moves();
/// assert_eq!(mistakes.iter().map(|cell| cell.index()).collect::<Vec<_>>(), [2, 6]);
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet(pub(crate) U256);

impl CellSet {
    /// The set with no cells.
    pub const EMPTY: Self = Self(U256::ZERO);

    /// Those of `moves` that have the greatest worth.
    pub(crate) fn best_of<W: Ord>(moves: impl Iterator<Item = (Cell, W)>) -> Self {
        let singly = moves.map(|(cell, worth)| (worth, Self::from(cell)));
        let best = singly.reduce(|(best, cells), (worth, cell)| match worth.cmp(&best) {
            Ordering::Less => (best, cells),
            Ordering::Equal => (best, cells | cell),
            Ordering::Greater => (worth, cell),
        });
        best.map_or(Self::EMPTY, |(_, cells)| cells)
    }

    /// The set as four masks of 64 cells each, the lowest first. The first holds all of 8x8.
    #[inline]
    pub const fn words(self) -> [u64; 4] {
        self.0.0
    }

    /// The reverse of [`words`](Self::words).
    #[inline]
    pub const fn from_words(words: [u64; 4]) -> Self {
        Self(U256(words))
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self::from_words([bits, 0, 0, 0])
    }

    /// The set as a mask that is wide enough for it.
    #[inline(always)]
    pub(crate) fn mask<M: Mask>(self) -> M {
        debug_assert_eq!(M::truncate(self.0).extend(), self.0, "the mask is too narrow");
        M::truncate(self.0)
    }

    #[inline(always)]
    pub(crate) fn from_mask(mask: impl Mask) -> Self {
        Self(mask.extend())
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) {
        *self |= cell.into();
    }

    #[inline]
    pub(crate) fn is_subset(self, other: Self) -> bool {
        self.0.is_subset(other.0)
    }

    #[inline(always)]
    fn zip(self, other: Self, word: impl Fn(u64, u64) -> u64) -> Self {
        Self(self.0.zip(other.0, word))
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        U256::bit(cell.index()).without(self.0).is_zero()
    }

    /// How many cells the set has.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no cells.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0.is_zero()
    }

    /// The cell with the lowest index.
    #[inline]
    pub const fn first(self) -> Option<Cell> {
        Cell::new(self.0.trailing_zeros() as usize)
    }

    /// The cells, lowest index first.
    #[inline]
    pub const fn iter(self) -> Cells {
        Cells(self)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Cell::index)).finish()
    }
}

set_operators!([] CellSet, CellSet);

impl From<Cell> for CellSet {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(cell.bit())
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell.into())
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        self.iter()
    }
}

/// The cells of a [`CellSet`], lowest index first.
#[derive(Clone, Debug)]
pub struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0.0 = self.0.0.without_lowest();
        Some(cell)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Cells {}
impl FusedIterator for Cells {}
