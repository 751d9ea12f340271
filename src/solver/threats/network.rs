//! A small network that guesses who is ahead and which moves are worth trying. It proves nothing.
//!
//! Each cell near a mark turns its four [`Shapes`] into a signal for its neighbours. Its features come from
//! its shapes, and from the signals along each direction, weighted by the shape there. The features
//! of all cells are pooled into a summary, which gives the value and says which features make a
//! good move. Only exactly rounded operations are used, so every platform gets the same numbers.

use std::iter;

use super::{
    field::{DIRECTIONS, Field, Marks},
    shapes::Shapes,
    spots::{AREA, SIDE, Spot, Spots},
};

pub const SIGNALS: usize = 8;
pub const FEATURES: usize = 32;
pub const SUMMARY: usize = 32;

/// The sum of each feature, its maximum, and a constant.
pub const POOLED: usize = 2 * FEATURES + 1;
pub const SUM_SCALE: f32 = 1.0 / 32.0;

/// The appeal of a cell that is near no mark.
const FAR: f32 = -3.0;

/// How far a signal carries.
const REACH: usize = 3;
const STRIDE: usize = SIDE + REACH;
const MARGIN: usize = REACH * STRIDE + REACH;
pub const PADDED_AREA: usize = SIDE * STRIDE + 2 * MARGIN;

/// The file holds each weight as a signed byte, in these units.
pub const WEIGHT_UNIT: f32 = 1.0 / 48.0;

#[derive(Clone)]
pub struct Weights {
    pub signals: [[f32; SIGNALS]; Shapes::COUNT],
    pub features: [[f32; FEATURES]; Shapes::COUNT],
    pub gates: [[f32; FEATURES]; Shapes::COUNT],
    pub summary: [[f32; SUMMARY]; POOLED],
    pub taste: [[f32; FEATURES]; SUMMARY],
    pub value: [f32; SUMMARY],
}

impl Weights {
    pub fn from_bytes(bytes: &[u8]) -> Box<Self> {
        let mut weights = Box::new(Self {
            signals: [[0.0; _]; _],
            features: [[0.0; _]; _],
            gates: [[0.0; _]; _],
            summary: [[0.0; _]; _],
            taste: [[0.0; _]; _],
            value: [0.0; _],
        });
        for (weight, &byte) in weights.each().zip(bytes) {
            *weight = f32::from(byte as i8) * WEIGHT_UNIT;
        }
        weights
    }

    /// In the file's order.
    pub fn each(&mut self) -> impl Iterator<Item = &mut f32> {
        let Self { signals, features, gates, summary, taste, value } = self;
        let parts = [
            signals.as_flattened_mut(),
            features.as_flattened_mut(),
            gates.as_flattened_mut(),
            summary.as_flattened_mut(),
            taste.as_flattened_mut(),
            value,
        ];
        parts.into_iter().flatten()
    }
}

/// The network, and what it made of the last position that it looked at.
pub struct Network {
    /// The cells that it looked at.
    pub near: Spots,
    pub signals: Box<[[f32; SIGNALS]; PADDED_AREA]>,
    pub features: Box<[[f32; FEATURES]; AREA]>,
    pub pooled: [f32; POOLED],
    pub summary: [f32; SUMMARY],
    pub taste: [f32; FEATURES],
}

impl Network {
    pub fn new() -> Self {
        Self {
            near: Spots::NONE,
            signals: Box::new([[0.0; _]; _]),
            features: Box::new([[0.0; _]; _]),
            pooled: [0.0; _],
            summary: [0.0; _],
            taste: [0.0; _],
        }
    }

    /// The position's worth to the mover, from -1 to 1.
    pub fn look(&mut self, weights: &Weights, field: &Field, marks: Marks) -> f32 {
        let (shapes, near) = (Shapes::of(field, marks), field.near(marks));
        self.near = near;
        self.signals.fill([0.0; _]);
        for spot in near.iter() {
            let mut signal = [0.0; SIGNALS];
            shapes
                .at(spot)
                .iter()
                .for_each(|&shape| add(&mut signal, &weights.signals[shape], 1.0));
            self.signals[padded(spot)] = rectified(signal);
        }
        self.find_features(weights, &shapes, near);

        self.summary = rectified(product(&self.pooled, &weights.summary));
        // The first unit is a constant, which gives the outputs their biases.
        self.summary[0] = 1.0;
        self.taste = product(&self.summary, &weights.taste);
        let lead = dot(&self.summary, &weights.value);
        (1.0 - decay(lead.abs())) / (1.0 + decay(lead.abs())) * lead.signum()
    }

    #[inline(never)]
    fn find_features(&mut self, weights: &Weights, shapes: &Shapes, near: Spots) {
        for spot in near.iter() {
            let (shapes, heard) = (shapes.at(spot), self.heard(spot));
            let (groups, _) = self.features[spot.index()].as_chunks_mut::<SIGNALS>();
            for (group, features) in groups.iter_mut().enumerate() {
                let mut sum = [0.0; SIGNALS];
                for (shape, heard) in iter::zip(shapes, heard) {
                    let own = weights.features[shape].as_chunks::<SIGNALS>().0[group];
                    let gate = weights.gates[shape].as_chunks::<SIGNALS>().0[group];
                    for n in 0..SIGNALS {
                        sum[n] += own[n] + gate[n] * heard[n];
                    }
                }
                *features = rectified(sum);
            }
        }
        let (mut sums, mut most) = ([0.0; FEATURES], [0.0; FEATURES]);
        for features in near.iter().map(|spot| &self.features[spot.index()]) {
            for n in 0..FEATURES {
                sums[n] += features[n] * SUM_SCALE;
                most[n] = larger(most[n], features[n]);
            }
        }
        self.pooled = [1.0; _];
        self.pooled[..FEATURES].copy_from_slice(&sums);
        self.pooled[FEATURES..2 * FEATURES].copy_from_slice(&most);
    }

    /// For each direction, the sum of the signals that reach `spot` along it.
    #[inline(always)]
    pub fn heard(&self, spot: Spot) -> [[f32; SIGNALS]; 4] {
        let around = &self.signals[padded(spot) - MARGIN..][..=2 * MARGIN];
        let mut heard = [[0.0; SIGNALS]; 4];
        for (direction, heard) in heard.iter_mut().enumerate() {
            for at in neighbours(MARGIN, direction) {
                add(heard, &around[at], 1.0);
            }
        }
        heard
    }

    /// The logarithm of the odds that a move to this empty cell is the best.
    #[inline]
    pub fn appeal(&self, spot: Spot) -> f32 {
        if self.near.contains(spot) { dot(&self.features[spot.index()], &self.taste) } else { FAR }
    }
}

#[inline(always)]
pub fn padded(spot: Spot) -> usize {
    MARGIN + spot.row() * STRIDE + spot.column()
}

#[inline(always)]
pub fn neighbours(at: usize, direction: usize) -> [usize; 2 * REACH] {
    let (down, right) = DIRECTIONS[direction];
    let step = (down * STRIDE as isize + right) as usize;
    [at - 3 * step, at - 2 * step, at - step, at + step, at + 2 * step, at + 3 * step]
}

/// About e to the power of `-x`, for `x` from 0 up.
pub fn decay(x: f32) -> f32 {
    1.0 / (0..6).fold(1.0 + x.min(40.0) / 64.0, |power, _| power * power)
}

#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], term: &[f32; N], factor: f32) {
    for n in 0..N {
        sum[n] += term[n] * factor;
    }
}

/// In four lanes, since the compiler may not reorder a sum of floats. `N` is a multiple of four.
#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 4];
    for (a, b) in iter::zip(a.as_chunks::<4>().0, b.as_chunks::<4>().0) {
        for n in 0..4 {
            lanes[n] += a[n] * b[n];
        }
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}

fn product<const M: usize, const N: usize>(inputs: &[f32; M], rows: &[[f32; N]; M]) -> [f32; N] {
    let mut outputs = [0.0; N];
    inputs.iter().zip(rows).for_each(|(&input, row)| add(&mut outputs, row, input));
    outputs
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = larger(*value, 0.0);
    }
    values
}

/// One instruction, where `f32::max` spends several on NaN.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
