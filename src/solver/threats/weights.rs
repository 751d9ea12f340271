//! The network's weights, and their file. `examples/train_gomoku` makes them.

use std::array;

use super::shapes::{Line, Shapes};

/// The numbers in a row, which one vector instruction takes at once.
pub const LANES: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lanes(pub [i16; LANES]);

/// How often the cells signal to each other.
pub const ROUNDS: usize = 3;

/// A cell has a row for its signal in each round, and two for its features.
pub const ROWS: usize = ROUNDS + 2;

/// A row for each input, which holds its weight in each sum.
pub type Matrix<Row> = [Row; LANES];

/// The trainer keeps the same rows as floats.
#[derive(Clone, Default)]
pub struct Layers<Row> {
    /// What each side's shapes add to a cell's rows, and what it adds that the cell is a defence.
    pub shapes: [[[Row; ROWS]; Shapes::COUNT]; 2],
    pub defence: [Row; ROWS],
    /// For each round and kind of line, the factor and the bias of what the line hears.
    pub lines: [[[Row; 2]; Line::KINDS]; ROUNDS],
    pub summary_bias: [Row; 2],
    pub value: [Row; 2],
    /// To each row of a cell but the first, from what the cell last heard.
    pub cells: [Matrix<Row>; ROWS - 1],
    /// To each row of the summary from the pooled features, and to each of the taste from the summary.
    pub summary: [[Matrix<Row>; 4]; 2],
    pub taste: [[Matrix<Row>; 2]; 2],
}

impl<Row> Layers<Row> {
    /// In the file's order.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Row> {
        let parts = [
            self.shapes.as_flattened_mut().as_flattened_mut(),
            &mut self.defence,
            self.lines.as_flattened_mut().as_flattened_mut(),
            &mut self.summary_bias,
            &mut self.value,
            self.cells.as_flattened_mut(),
            self.summary.as_flattened_mut().as_flattened_mut(),
            self.taste.as_flattened_mut().as_flattened_mut(),
        ];
        parts.into_iter().flatten()
    }

    pub fn matrices(&mut self) -> impl Iterator<Item = &mut Matrix<Row>> {
        let head = self.summary.iter_mut().flatten().chain(self.taste.iter_mut().flatten());
        self.cells.iter_mut().chain(head)
    }
}

/// The weights as the network uses them. Each is in units of 2^-14.
pub struct Weights {
    pub layers: Box<Layers<Lanes>>,
    /// For each byte of [`Shapes`], the rows of both sides added up, in units of 2^-8.
    pub pairs: Box<[[Lanes; ROWS]; 256]>,
}

impl Weights {
    /// Reads two bytes for each weight, the low one first. A file of another length gives `None`.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        if bytes.len() != size_of::<Layers<Lanes>>() {
            return None;
        }
        let mut layers = Box::<Layers<Lanes>>::default();
        for (row, pairs) in layers.rows().zip(bytes.as_chunks().0.as_chunks().0) {
            *row = Lanes(pairs.map(i16::from_le_bytes));
        }
        // One instruction weighs two inputs and adds them, so their rows are dealt out in turn.
        for pair in layers.matrices().flat_map(|matrix| matrix.as_chunks_mut::<2>().0) {
            *pair = [0, LANES].map(|at| Lanes(array::from_fn(|n| pair[n % 2].0[(at + n) / 2])));
        }
        let pairs = Box::new(array::from_fn(|byte| {
            let (mover, other) = (&layers.shapes[0][byte >> 4], &layers.shapes[1][byte & 15]);
            let sum = |row: usize, n: usize| (mover[row].0[n] >> 6) + (other[row].0[n] >> 6);
            array::from_fn(|row| Lanes(array::from_fn(|n| sum(row, n))))
        }));
        Some(Self { layers, pairs })
    }
}
