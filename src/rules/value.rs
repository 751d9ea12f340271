use core::{fmt, ops::Neg};

/// How a game ends for one side when both play perfectly. `-value` is the other side's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// The other side can force a win.
    Loss = -1,
    /// Neither side can force a win.
    Draw = 0,
    /// This side can force a win.
    Win = 1,
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// Prints `win`, `draw` or `loss`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// A [`Value`] with its exact distance. Greater is better: a faster win, a slower loss.
///
/// ```
/// use noughts::{Position, Value};
///
/// let outcome = "XO./.../... x".parse::<Position>()?.outcome();
/// assert_eq!((outcome.value(), outcome.plies()), (Value::Win, Some(5)));
/// assert!(outcome > Position::EMPTY.outcome());
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome(
    /// `±(i8::MAX - plies)`, or 0 for a draw.
    i8,
);

impl Outcome {
    pub(crate) const DRAW: Self = Self(0);

    pub(crate) const fn win(plies: u8) -> Self {
        Self(i8::MAX - plies as i8)
    }

    pub(crate) const fn loss(plies: u8) -> Self {
        Self(plies as i8 - i8::MAX)
    }

    /// Win, draw or loss.
    #[inline]
    pub const fn value(self) -> Value {
        match self.0.signum() {
            -1 => Value::Loss,
            0 => Value::Draw,
            _ => Value::Win,
        }
    }

    /// Moves by both sides until the game is won, or `None` for a draw.
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        if self.0 == 0 { None } else { Some((i8::MAX - self.0.abs()) as u32) }
    }

    /// The outcome of the move that led to this one, for the side that played it.
    #[inline]
    pub(crate) const fn before_move(self) -> Self {
        Self(self.0.signum() - self.0)
    }
}

/// Prints `win in 3`, `draw` or `loss in 2`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(plies) => write!(f, "{} in {plies}", self.value()),
            None => write!(f, "{}", self.value()),
        }
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Outcome({self})")
    }
}
