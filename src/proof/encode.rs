//! Writes what [`Decoder`](super::format::Decoder) reads.

use super::format::{Basis, CONCLUSION, Case, Claim, Conclusion, SYMMETRIES, Sequel, VALUES};
use crate::rules::{Board, Cell, CellSet, Side};

/// The bytes of one frame.
#[derive(Default)]
pub struct Encoder(pub Vec<u8>);

impl Encoder {
    pub fn game(board: Board) -> Vec<u8> {
        let (rules, size) = (board.rules(), board.rules().size());
        let flags = [rules.is_misere(), board.turn() == Side::O];
        let mut encoder = Self::default();
        encoder.0.extend([size.width(), size.height(), rules.k()].map(|length| length as u8));
        encoder.0.extend(flags.map(u8::from));
        encoder.cells(board.marks(Side::X));
        encoder.cells(board.marks(Side::O));
        encoder.0
    }

    pub fn conclusion(conclusion: &Conclusion) -> Vec<u8> {
        let value = VALUES.iter().take_while(|&&value| value != conclusion.value).count();
        let mut encoder = Self(vec![CONCLUSION, value as u8]);
        conclusion.mover.iter().for_each(|case| encoder.case(case));
        conclusion.waiter.iter().for_each(|sequel| encoder.sequel(sequel));
        encoder.0
    }

    pub fn claim(&mut self, claim: &Claim) {
        self.cells(claim.marks.hero);
        self.cells(claim.marks.opponent);
        self.number(claim.cases.len());
        claim.cases.iter().for_each(|case| self.case(case));
    }

    fn case(&mut self, case: &Case) {
        self.cell(case.answer);
        self.sequel(&case.sequel);
    }

    fn sequel(&mut self, sequel: &Sequel) {
        self.number(sequel.pairs.len());
        sequel.pairs.as_flattened().iter().for_each(|&cell| self.cell(cell));
        self.number(match sequel.basis {
            Basis::Nothing => 0,
            Basis::Line => 1,
            Basis::Claim { index, symmetry } => 2 + index * SYMMETRIES + symmetry,
        });
    }

    fn cells(&mut self, cells: CellSet) {
        self.number(cells.len());
        cells.iter().for_each(|cell| self.cell(cell));
    }

    fn cell(&mut self, cell: Cell) {
        self.0.push(cell.index() as u8);
    }

    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }
}
