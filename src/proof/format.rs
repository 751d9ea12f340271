//! What the frames of a proof hold, and how that is written in bytes.

use super::error::Flaw;
use crate::rules::{Board, Cell, CellSet, Rules, Side, Size, Value};

/// The marks of the *hero*, whose play is being proven, and of the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sides {
    pub hero: CellSet,
    pub opponent: CellSet,
}

impl Sides {
    pub fn of(board: Board, hero: Side) -> Self {
        Self { hero: board.marks(hero), opponent: board.marks(!hero) }
    }

    pub fn after_hero(self, cell: Cell) -> Self {
        Self { hero: self.hero | cell.into(), ..self }
    }

    pub fn after_opponent(self, cell: Cell) -> Self {
        Self { opponent: self.opponent | cell.into(), ..self }
    }

    pub fn empty(self, size: Size) -> CellSet {
        size.cells() - self.hero - self.opponent
    }
}

/// A position with the opponent to move, and the hero's answers to its moves.
#[derive(Clone, Debug)]
pub struct Claim {
    pub marks: Sides,
    pub cases: Vec<Case>,
}

/// A move of the hero's, and how it plays on.
#[derive(Clone, Debug)]
pub struct Case {
    pub answer: Cell,
    pub sequel: Sequel,
}

/// The hero answers each cell of a pair with the other, and any other move as the basis says.
#[derive(Clone, Debug)]
pub struct Sequel {
    pub pairs: Vec<[Cell; 2]>,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Nothing,
    /// The hero has completed a line.
    Line,
    /// An earlier claim, counted from 0, and the symmetry that turns it to fit.
    Claim {
        index: usize,
        symmetry: usize,
    },
}

/// How many symmetries have a number.
pub const SYMMETRIES: usize = 8;

/// The value for the side to move, and the play of each side that does not lose.
#[derive(Clone, Debug)]
pub struct Conclusion {
    pub value: Value,
    pub mover: Option<Case>,
    pub waiter: Option<Sequel>,
}

impl Conclusion {
    /// Whether a proof of `value` gives the play of the side to move, and of the side that waits.
    pub fn sides(board: Board, value: Value) -> [bool; 2] {
        [value != Value::Loss, value != Value::Win].map(|is_needed| is_needed && !board.is_over())
    }
}

/// The first byte of each frame but the first.
pub const CLAIMS: u8 = 0;
pub const CONCLUSION: u8 = 1;

pub const VALUES: [Value; 3] = [Value::Loss, Value::Draw, Value::Win];

/// Reads the bytes of one frame.
pub struct Decoder<'a> {
    pub rest: &'a [u8],
    pub size: Size,
}

impl<'a> Decoder<'a> {
    pub fn game(bytes: &'a [u8]) -> Result<Board, Flaw> {
        let Some((&[width, height, k, misere @ 0..=1, turn @ 0..=1], rest)) =
            bytes.split_first_chunk()
        else {
            return Err(Flaw::Malformed);
        };
        let rules = Rules::new(width.into(), height.into(), k.into())
            .map_err(|_| "there is no such game")?;
        let mut decoder = Self { rest, size: rules.size() };
        let (x, o) = (decoder.cells()?, decoder.cells()?);
        decoder.end()?;
        let turn = if turn == 0 { Side::X } else { Side::O };
        Ok(Board::from_marks(rules.misere(misere == 1), x, o, turn)
            .map_err(|_| "there is no such position in the game")?)
    }

    pub fn claim(&mut self) -> Result<Claim, Flaw> {
        let marks = Sides { hero: self.cells()?, opponent: self.cells()? };
        Ok(Claim { marks, cases: self.list(Self::case)? })
    }

    pub fn conclusion(&mut self, board: Board) -> Result<Conclusion, Flaw> {
        let value = *VALUES.get(usize::from(self.byte()?)).ok_or(Flaw::Malformed)?;
        let [has_mover, has_waiter] = Conclusion::sides(board, value);
        let mover = has_mover.then(|| self.case()).transpose()?;
        let waiter = has_waiter.then(|| self.sequel()).transpose()?;
        self.end()?;
        Ok(Conclusion { value, mover, waiter })
    }

    fn case(&mut self) -> Result<Case, Flaw> {
        Ok(Case { answer: self.cell()?, sequel: self.sequel()? })
    }

    fn sequel(&mut self) -> Result<Sequel, Flaw> {
        let pairs = self.list(|decoder| Ok([decoder.cell()?, decoder.cell()?]))?;
        let basis = match self.number()? {
            0 => Basis::Nothing,
            1 => Basis::Line,
            n => Basis::Claim { index: (n - 2) / SYMMETRIES, symmetry: (n - 2) % SYMMETRIES },
        };
        Ok(Sequel { pairs, basis })
    }

    fn cells(&mut self) -> Result<CellSet, Flaw> {
        (0..self.length()?).map(|_| self.cell()).collect()
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, Flaw>) -> Result<Vec<T>, Flaw> {
        (0..self.length()?).map(|_| item(self)).collect()
    }

    /// No list needs more items than the board has cells.
    fn length(&mut self) -> Result<usize, Flaw> {
        Some(self.number()?).filter(|&length| length <= self.size.area()).ok_or(Flaw::Malformed)
    }

    fn cell(&mut self) -> Result<Cell, Flaw> {
        let cell = Cell::new(self.byte()?.into());
        Ok(cell.filter(|cell| cell.index() < self.size.area()).ok_or("a cell is off the board")?)
    }

    /// Seven bits to a byte, the lowest first. The top bit says that more follow.
    fn number(&mut self) -> Result<usize, Flaw> {
        let mut number = 0u64;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number.try_into().map_err(|_| Flaw::Malformed);
            }
        }
        Err(Flaw::Malformed)
    }

    pub fn byte(&mut self) -> Result<u8, Flaw> {
        self.rest.split_off_first().copied().ok_or(Flaw::Malformed)
    }

    fn end(&self) -> Result<(), Flaw> {
        if self.rest.is_empty() { Ok(()) } else { Err(Flaw::Malformed) }
    }
}
