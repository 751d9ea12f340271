//! What the writer asks of a search. Nothing here is trusted: the checker's rules judge every claim.

use crate::{
    proof::format::Marks,
    rules::{Cell, CellSet},
    search::budget::{Meter, Stop},
};

/// What the hero plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// To block every line, with its own lines ignored.
    Block,
    /// Not to lose.
    Hold,
    Win,
}

/// Pairs of empty cells that the hero can answer one with the other.
#[derive(Default)]
pub struct Pairs {
    pub pairs: Vec<[Cell; 2]>,
    /// Every line that the opponent has left holds a pair.
    pub is_complete: bool,
}

impl Pairs {
    /// A pair blocks what a mark in each of its cells would, if the cells lie on the same lines.
    pub fn taken_by_hero(&self, marks: Marks) -> Marks {
        self.pairs.as_flattened().iter().copied().fold(marks, Marks::after_hero)
    }
}

pub trait Adviser {
    /// With the opponent to move: a whole pairing if that reaches the aim, or else any pairs that cost nothing.
    fn pairs(&self, marks: Marks, aim: Aim) -> Pairs;

    /// With the opponent to move: a number that positions share if one claim is likely to serve them all.
    fn key(&self, marks: Marks, aim: Aim) -> u64;

    /// These moves of the opponent's, the strongest first.
    fn strongest_first(&self, marks: Marks, aim: Aim, moves: CellSet) -> Vec<Cell>;

    /// With the opponent to move: whether blocking alone is soon seen to hold.
    fn blocking_holds(&self, marks: Marks, meter: &mut Meter) -> bool;

    /// With the hero to move: one of `choices` that reaches the aim, if little work finds it.
    fn quick_answer(
        &self,
        marks: Marks,
        aim: Aim,
        choices: CellSet,
        meter: &mut Meter,
    ) -> Option<Cell>;

    /// The same, however long it takes. For [`Aim::Block`] it may give up and guess, so that a long
    /// search is split into parts that are written as they end.
    fn answer(
        &self,
        marks: Marks,
        aim: Aim,
        choices: CellSet,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Stop>;
}
