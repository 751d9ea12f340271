//! A small network that guesses who is ahead and which moves are worth trying. It proves nothing.
//!
//! Each cell near a mark turns its four [`Shapes`] into a signal. Each line that lacks few marks
//! hears the signals of its cells, and answers all of them, so a cell learns what else could be
//! played on its lines. From that it makes its next signal, and from the last answers its features.
//! The features of all cells are pooled into a summary, which gives the value and says which features
//! make a good move.
//!
//! It works in integers, so every platform gets the same numbers. A unit's output is in units of
//! 2^-10, a weight in units of 2^-14, and a weighted sum in units of 2^-8.

use fearless_simd::{dispatch, i16x16, i32x8, prelude::*};

use super::{
    field::{Field, Marks, unrolled},
    shapes::Shapes,
    spots::{AREA, Spot, Spots},
    weights::{Lanes, Layers, Matrix, ROUNDS, ROWS, Weights},
};

/// A feature counts 2^-4 towards its sum over all cells.
pub const POOL_SHIFT: u32 = 4;

/// An appeal is the logarithm of a move's odds, in these units.
pub const APPEAL_UNIT: f32 = 1.0 / (1 << 10) as f32;

/// The appeal of a cell that is near no mark.
const FAR: i32 = -5 << 10;

const ZERO: Lanes = Lanes([0; _]);

/// The network, and what it made of the last position that it looked at.
pub struct Network {
    /// The cells that it looked at. The signals of all others are zero.
    pub near: Vec<Spot>,
    pub shapes: Shapes,
    /// Each cell's signal in each round, and then its features.
    pub rows: [[Lanes; AREA]; ROWS],
    pub heard: [[Lanes; AREA]; ROUNDS],
    /// The sum of each feature, and then its maximum.
    pub pooled: [Lanes; 4],
    pub summary: [Lanes; 2],
    pub taste: [Lanes; 2],
    /// How good each of the moves that were asked about looks, in [`APPEAL_UNIT`]s.
    pub appeals: [i32; AREA],
}

impl Network {
    pub fn new() -> Box<Self> {
        let (near, shapes, appeals) = (Vec::new(), Shapes::NONE, [0; _]);
        let (rows, heard, (pooled, summary, taste)) =
            ([[ZERO; _]; _], [[ZERO; _]; _], Default::default());
        Box::new(Self { near, shapes, rows, heard, pooled, summary, taste, appeals })
    }

    /// Finds the appeal of `moves`, and returns the position's worth to the mover, from -1 to 1.
    /// If the other side threatens a win, `defences` are the moves that might stop it.
    pub fn look(
        &mut self,
        weights: &Weights,
        field: &Field,
        marks: Marks,
        defences: Spots,
        moves: Spots,
    ) -> f32 {
        let (layers, near) = (&*weights.layers, field.near(marks));
        for spot in self.near.drain(..).filter(|&spot| !near.contains(spot)) {
            self.rows[..ROUNDS].iter_mut().for_each(|signals| signals[spot.index()] = ZERO);
        }
        self.near.extend(near.iter());
        let lead = dispatch!(field.level, simd => {
            unrolled!(field.k, |k| self.shapes.find(simd, field, k, marks));
            self.embed(simd, weights, defences);
            for row in 1..ROWS {
                if row <= ROUNDS {
                    unrolled!(field.k, |k| self.answer(simd, layers, k, row - 1));
                }
                self.finish_row(simd, layers, row);
            }
            self.judge(simd, layers, moves & near)
        });
        (1.0 - decay(lead.abs())) / (1.0 + decay(lead.abs())) * lead.signum()
    }

    /// Finds each cell's first signal, and leaves in the later rows what its shapes add to them.
    #[inline(always)]
    fn embed<S: Simd>(&mut self, simd: S, weights: &Weights, defences: Spots) {
        for &spot in &self.near {
            let (at, shapes) = (spot.index(), self.shapes.at(spot));
            let defence =
                if defences.contains(spot) { &weights.layers.defence } else { &[ZERO; _] };
            for (row, defence) in defence.iter().enumerate() {
                let mut sum = load(simd, defence) >> 6;
                for byte in shapes {
                    sum += load(simd, &weights.pairs[byte][row]);
                }
                self.rows[row][at] = keep(if row == 0 { output(sum) } else { sum });
            }
            self.heard.iter_mut().for_each(|heard| heard[at] = ZERO);
        }
    }

    /// Each line answers the signals of its cells.
    #[inline(always)]
    fn answer<S: Simd>(&mut self, simd: S, layers: &Layers<Lanes>, k: usize, round: usize) {
        for &line in &self.shapes.lines {
            let [factor, bias] = &layers.lines[round][line.kind()];
            let mut sum = load(simd, &ZERO);
            for at in line.cells(k) {
                sum = sum.saturating_add(load(simd, &self.rows[round][at]));
            }
            // Both are cut to units of 2^-5, so that their product fits in a lane.
            let product = (sum >> 5) * (load(simd, factor) >> 9);
            // A cell is on many lines, so an answer counts a quarter: it stays in the units of a sum.
            let answer = ((product >> 2) + (load(simd, bias) >> 6)).max(0);
            for at in line.cells(k) {
                let heard = &mut self.heard[round][at];
                *heard = keep(load(simd, heard).saturating_add(answer));
            }
        }
    }

    /// Adds what each cell last heard to one of its rows. Each signal is carried into the next row.
    #[inline(always)]
    fn finish_row<S: Simd>(&mut self, simd: S, layers: &Layers<Lanes>, row: usize) {
        for at in self.near.iter().map(|spot| spot.index()) {
            let mut sum = load(simd, &self.rows[row][at]);
            if row <= ROUNDS {
                sum += load(simd, &self.rows[row - 1][at]) >> 2;
            }
            let heard = &self.heard[row.min(ROUNDS) - 1][at..=at];
            self.rows[row][at] = keep(output(weighted(sum, heard, &layers.cells[row - 1..])));
        }
    }

    /// Returns the mover's lead, of which the value is a squashed form.
    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, layers: &Layers<Lanes>, moves: Spots) -> f32 {
        for n in 0..2 {
            let [mut sum, mut most] = [load(simd, &ZERO); 2];
            for spot in &self.near {
                let features = load(simd, &self.rows[ROUNDS + n][spot.index()]);
                (sum, most) = (sum.saturating_add(features >> POOL_SHIFT), most.max(features));
            }
            (self.pooled[n], self.pooled[2 + n]) = (keep(sum), keep(most));
        }
        for n in 0..2 {
            let bias = load(simd, &layers.summary_bias[n]) >> 6;
            self.summary[n] = keep(output(weighted(bias, &self.pooled, &layers.summary[n])));
        }
        // The first unit is a constant, which gives the last layer its biases.
        self.summary[0].0[0] = 1 << 10;
        for n in 0..2 {
            self.taste[n] = keep(weighted(load(simd, &ZERO), &self.summary, &layers.taste[n]));
        }
        self.appeals.fill(FAR);
        for at in moves.iter().map(Spot::index) {
            let features = [self.rows[ROUNDS][at], self.rows[ROUNDS + 1][at]];
            self.appeals[at] = dot(simd, &features, &self.taste) >> 8;
        }
        dot(simd, &self.summary, &layers.value) as f32 / (1 << 24) as f32
    }
}

/// About e to the power of `-x`, for `x` from 0 up. Unlike `exp`, it is the same on every platform.
pub fn decay(x: f32) -> f32 {
    1.0 / (0..6).fold(1.0 + x.min(40.0) / 64.0, |power, _| power * power)
}

/// Adds each row of inputs, times its matrix, to `sums`.
#[inline(always)]
fn weighted<S: Simd>(sums: i16x16<S>, inputs: &[Lanes], matrices: &[Matrix<Lanes>]) -> i16x16<S> {
    let (simd, mut halves) = (sums.simd, [i32x8::splat(sums.simd, 0); 2]);
    for (inputs, matrix) in inputs.iter().zip(matrices) {
        let pairs: i32x8<S> = load(simd, inputs).bitcast();
        for (at, row) in matrix.iter().enumerate() {
            let pair: i16x16<S> = i32x8::splat(simd, pairs[at / 2]).bitcast();
            halves[at % 2] += pair.pairwise_dot_product(load(simd, row));
        }
    }
    sums.saturating_add((halves[0] >> 16).saturating_narrow(halves[1] >> 16))
}

/// What units put out for these sums: nothing below zero, and else the same in finer units.
#[inline(always)]
fn output<S: Simd>(sums: i16x16<S>) -> i16x16<S> {
    sums.max(0).min(i16::MAX >> 2) << 2
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[Lanes; 2], b: &[Lanes; 2]) -> i32 {
    let first = load(simd, &a[0]).pairwise_dot_product(load(simd, &b[0]));
    (first + load(simd, &a[1]).pairwise_dot_product(load(simd, &b[1]))).reduce_sum()
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> i16x16<S> {
    i16x16::load_array_ref(simd, &lanes.0)
}

#[inline(always)]
fn keep<S: Simd>(vector: i16x16<S>) -> Lanes {
    Lanes(vector.to_array())
}
