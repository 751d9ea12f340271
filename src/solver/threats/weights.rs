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

/// The weights in rows of [`LANES`]. The trainer keeps the same rows as floats.
#[derive(Clone, Default)]
pub struct Layers<Row> {
    /// For each side's shape, what it adds to a cell's rows.
    pub shapes: [[[Row; ROWS]; Shapes::COUNT]; 2],
    /// What it adds to them that the cell is a defence to a threat.
    pub defence: [Row; ROWS],
    /// For each round and kind of line, the factor and the bias of what the line hears.
    pub lines: [[[Row; 2]; Line::KINDS]; ROUNDS],
    /// From what a cell heard in each round to its next signal.
    pub signals: [[[Row; 1]; LANES]; ROUNDS - 1],
    /// From what it heard in the last round to its features.
    pub features: [[Row; 2]; LANES],
    /// From the sums and the maxima of the features to the summary.
    pub summary: [[[Row; 2]; LANES]; 4],
    pub summary_bias: [Row; 2],
    /// From the summary to the features that make a good move, and to the value.
    pub taste: [[[Row; 2]; LANES]; 2],
    pub value: [Row; 2],
}

impl<Row> Layers<Row> {
    /// In the file's order.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut Row> {
        let parts = [
            self.shapes.as_flattened_mut().as_flattened_mut(),
            self.lines.as_flattened_mut().as_flattened_mut(),
            &mut self.defence,
            self.signals.as_flattened_mut().as_flattened_mut(),
            self.features.as_flattened_mut(),
            self.summary.as_flattened_mut().as_flattened_mut(),
            &mut self.summary_bias,
            self.taste.as_flattened_mut().as_flattened_mut(),
            &mut self.value,
        ];
        parts.into_iter().flatten()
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
        layers.signals.iter_mut().for_each(interleave);
        let Layers { features, summary, taste, .. } = &mut *layers;
        summary.iter_mut().chain(taste).chain([features]).for_each(interleave);

        let pairs = Box::new(array::from_fn(|byte| {
            let (mover, other) = (&layers.shapes[0][byte >> 4], &layers.shapes[1][byte & 15]);
            array::from_fn(|row| {
                Lanes(array::from_fn(|n| (mover[row].0[n] >> 6) + (other[row].0[n] >> 6)))
            })
        }));
        Some(Self { layers, pairs })
    }
}

/// Deals out the rows of each two inputs in turn, since one instruction weighs two inputs and adds them.
fn interleave<const N: usize>(rows: &mut [[Lanes; N]; LANES]) {
    for pair in rows.as_chunks_mut::<2>().0 {
        let dealt = |half: usize, row: usize| {
            array::from_fn(|n| pair[n % 2][row].0[(half * LANES + n) / 2])
        };
        *pair = array::from_fn(|half| array::from_fn(|row| Lanes(dealt(half, row))));
    }
}
