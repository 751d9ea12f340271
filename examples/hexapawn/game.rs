//! The rules of hexapawn. Pawns step forward and capture diagonally. A side wins by reaching the
//! far rank, or by leaving the other with no move.

use std::{
    fmt,
    hash::{DefaultHasher, Hash, Hasher},
};

use noughts::{
    Value,
    search::{Evaluator, Game},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    White,
    Black,
}

/// (file, rank), both from 0 at White's left.
pub type Square = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(Square, Square);

#[derive(Clone, Hash)]
pub struct Hexapawn {
    side: usize,
    squares: Vec<Option<Colour>>,
    pub turn: Colour,
}

impl Hexapawn {
    /// The start, on a board of at least 3 squares a side.
    pub fn new(side: usize) -> Self {
        let mut squares = vec![None; side * side];
        squares[..side].fill(Some(Colour::White));
        squares[side * (side - 1)..].fill(Some(Colour::Black));
        Self { side, squares, turn: Colour::White }
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        self.pawns(self.turn).flat_map(|from| self.moves_from(from)).collect()
    }

    fn at(&self, (file, rank): Square) -> Option<Colour> {
        self.squares[rank * self.side + file]
    }

    fn opponent(&self) -> Colour {
        if self.turn == Colour::White { Colour::Black } else { Colour::White }
    }

    fn pawns(&self, colour: Colour) -> impl Iterator<Item = Square> {
        let squares = (0..self.side).flat_map(|rank| (0..self.side).map(move |file| (file, rank)));
        squares.filter(move |&square| self.at(square) == Some(colour))
    }

    /// How many ranks each pawn has advanced.
    fn advances(&self, colour: Colour) -> impl Iterator<Item = usize> {
        self.pawns(colour)
            .map(move |(_, rank)| if colour == Colour::White { rank } else { self.side - 1 - rank })
    }

    fn moves_from(&self, (file, rank): Square) -> impl Iterator<Item = Move> {
        let ahead = if self.turn == Colour::White { rank + 1 } else { rank.wrapping_sub(1) };
        let capture = Some(self.opponent());
        [(file.wrapping_sub(1), capture), (file + 1, capture), (file, None)]
            .into_iter()
            .filter(move |&(to, needs)| {
                to < self.side && ahead < self.side && self.at((to, ahead)) == needs
            })
            .map(move |(to, _)| Move((file, rank), (to, ahead)))
    }
}

impl Game for Hexapawn {
    type Move = Move;
    /// A board of any side does not fit a fixed-size key, so this is a 128-bit hash.
    type Key = [u64; 2];

    fn result(&self) -> Option<Value> {
        let is_beaten = self.advances(self.opponent()).any(|ranks| ranks == self.side - 1);
        (is_beaten || self.legal_moves().is_empty()).then_some(Value::Loss)
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend(self.legal_moves());
    }

    fn apply(&self, Move(from, to): Move) -> Self {
        let mut squares = self.squares.clone();
        squares[to.1 * self.side + to.0] = squares[from.1 * self.side + from.0].take();
        Self { side: self.side, squares, turn: self.opponent() }
    }

    fn key(&self) -> [u64; 2] {
        [0u8, 1].map(|salt| {
            let mut hasher = DefaultHasher::new();
            (salt, self).hash(&mut hasher);
            hasher.finish()
        })
    }
}

/// Ten points for a pawn, and one for each rank that it has advanced.
pub struct Advancement;

impl Evaluator<Hexapawn> for Advancement {
    fn evaluate(&self, game: &Hexapawn) -> i16 {
        let points =
            |colour: Colour| game.advances(colour).map(|ranks| 10 + ranks as i16).sum::<i16>();
        points(game.turn) - points(game.opponent())
    }
}

fn letter(file: usize) -> char {
    char::from(b'a' + file as u8)
}

/// Prints `b1b2`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [self.0, self.1]
            .iter()
            .try_for_each(|&(file, rank)| write!(f, "{}{}", letter(file), rank + 1))
    }
}

impl fmt::Display for Hexapawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, squares) in self.squares.chunks(self.side).enumerate().rev() {
            let pawns = squares.iter().map(|square| match square {
                Some(Colour::White) => " W",
                Some(Colour::Black) => " B",
                None => " .",
            });
            writeln!(f, "{:>2} {}", rank + 1, pawns.collect::<String>())?;
        }
        write!(f, "   {}", (0..self.side).flat_map(|file| [' ', letter(file)]).collect::<String>())
    }
}
