use core::{fmt, hint::select_unpredictable, ops::Not};

/// One of the two players. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Crosses.
    X,
    /// Noughts.
    O,
}

impl Side {
    /// `!self`, for `const` functions.
    #[inline]
    pub(super) const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// Turns (X's, O's) into (this side's, the other's), and back.
    #[inline]
    pub(crate) fn first<T: Copy>(self, (x, o): (T, T)) -> (T, T) {
        select_unpredictable(self == Self::X, (x, o), (o, x))
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.other()
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.first(("X", "O")).0)
    }
}

/// Whether a game is over, and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The side to move has a move.
    Ongoing,
    /// This side won: it completed a line or, in misère, its opponent did.
    Won(Side),
    /// The board is full and has no line.
    Draw,
}

impl Status {
    /// The status of a legal position, in which only the side that moved last can have a line.
    #[inline(always)]
    pub(super) const fn of(turn: Side, has_line: bool, is_full: bool, is_misere: bool) -> Self {
        if has_line {
            Self::Won(if is_misere { turn } else { turn.other() })
        } else if is_full {
            Self::Draw
        } else {
            Self::Ongoing
        }
    }

    #[inline]
    pub(super) const fn winner(self) -> Option<Side> {
        if let Self::Won(side) = self { Some(side) } else { None }
    }
}
