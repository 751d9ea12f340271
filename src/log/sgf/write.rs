use std::fmt;

use super::OPENING_MOVE;
use crate::rules::{Board, Cell, Side};

/// A game that prints as one line of SGF, with its line break. A file may hold any number of them.
///
/// ```
/// use noughts::{Board, Cell, log::Sgf};
///
/// let moves = [4, 1].map(|index| Cell::new(index).unwrap());
/// let sgf = Sgf::new("empty".parse::<Board>()?, &moves).players(["Ada", "Bob"]).to_string();
/// assert_eq!(sgf, "(;FF[4]GM[4]CA[UTF-8]SZ[3]RU[k=3]PB[Ada]PW[Bob];B[bb];W[ba])\n");
/// # Ok::<(), noughts::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sgf<'a> {
    start: Board,
    moves: &'a [Cell],
    number: Option<u64>,
    players: Option<[&'a str; 2]>,
    opening: usize,
    forfeit: Option<(Side, Forfeiture)>,
}

/// How a game was lost, other than on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeiture {
    /// By a reply that was no legal move.
    Illegal,
    /// By taking too long.
    Time,
}

impl<'a> Sgf<'a> {
    /// The game that these moves make from `start`.
    pub fn new(start: Board, moves: &'a [Cell]) -> Self {
        Self { start, moves, number: None, players: None, opening: 0, forfeit: None }
    }

    /// Its number in a match.
    pub fn number(self, number: u64) -> Self {
        Self { number: Some(number), ..self }
    }

    /// X's name and O's.
    pub fn players(self, names: [&'a str; 2]) -> Self {
        Self { players: Some(names), ..self }
    }

    /// How many of the first moves were not the players' own choice.
    pub fn opening(self, plies: usize) -> Self {
        Self { opening: plies, ..self }
    }

    /// Gives the game to the other side.
    pub fn forfeit(self, loser: Side, how: Forfeiture) -> Self {
        Self { forfeit: Some((loser, how)), ..self }
    }

    fn point(&self, cell: Cell) -> String {
        let (row, column) = self.start.rules().size().row_column(cell).unwrap_or((25, 25));
        format!("[{}{}]", char::from(b'a' + column as u8), char::from(b'a' + row as u8))
    }
}

impl fmt::Display for Sgf<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut end, mut nodes) = (self.start, String::new());
        for (ply, &cell) in self.moves.iter().enumerate() {
            nodes += &format!(";{}{}", colour(end.turn()), self.point(cell));
            if ply < self.opening {
                nodes += &format!("C[{OPENING_MOVE}]");
            }
            end = end.play(cell).unwrap_or(end);
        }

        let rules = self.start.rules();
        match (rules.size().width(), rules.size().height()) {
            (width, height) if width == height => write!(f, "(;FF[4]GM[4]CA[UTF-8]SZ[{width}]")?,
            (width, height) => write!(f, "(;FF[4]GM[4]CA[UTF-8]SZ[{width}:{height}]")?,
        }
        match (rules.k(), rules.is_misere()) {
            // Gomocup's number for five or more in a row.
            (5, false) => write!(f, "RU[0]")?,
            (k, misere) => write!(f, "RU[k={k}{}]", if misere { " misere" } else { "" })?,
        }
        if let Some(number) = self.number {
            write!(f, "GN[{number}]")?;
        }
        if let Some([x, o]) = self.players {
            write!(f, "PB[{}]PW[{}]", escaped(x), escaped(o))?;
        }
        match (self.forfeit, end.winner()) {
            (Some((loser, Forfeiture::Illegal)), _) => write!(f, "RE[{}+F]", colour(!loser))?,
            (Some((loser, Forfeiture::Time)), _) => write!(f, "RE[{}+T]", colour(!loser))?,
            (None, Some(winner)) => write!(f, "RE[{}+]", colour(winner))?,
            (None, None) if end.is_over() => write!(f, "RE[0]")?,
            (None, None) => {}
        }
        for side in [Side::X, Side::O] {
            let stones = String::from_iter(self.start.marks(side).iter().map(|it| self.point(it)));
            if !stones.is_empty() {
                write!(f, "A{}{stones}", colour(side))?;
            }
        }
        if self.start.ply() > 0 || self.start.turn() == Side::O {
            write!(f, "PL[{}]", colour(self.start.turn()))?;
        }
        writeln!(f, "{nodes})")
    }
}

fn colour(side: Side) -> char {
    if side == Side::X { 'B' } else { 'W' }
}

/// A name is one line, and nothing in it can end its property.
fn escaped(name: &str) -> String {
    name.replace('\\', "\\\\").replace(']', "\\]").replace(char::is_control, " ")
}
