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
    weights::{LANES, Lanes, Layers, ROUNDS, ROWS, Weights},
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
    pub near: Spots,
    pub shapes: Shapes,
    pub signals: [[Lanes; AREA]; ROUNDS],
    pub heard: [[Lanes; AREA]; ROUNDS],
    pub features: [[Lanes; 2]; AREA],
    /// The sum of each feature, and then its maximum.
    pub pooled: [Lanes; 4],
    pub summary: [Lanes; 2],
    pub taste: [Lanes; 2],
    /// How good each of the moves that were asked about looks, in [`APPEAL_UNIT`]s.
    pub appeals: [i32; AREA],
}

impl Network {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            near: Spots::NONE,
            shapes: Shapes::NONE,
            signals: [[ZERO; _]; _],
            heard: [[ZERO; _]; _],
            features: [[ZERO; _]; _],
            pooled: [ZERO; _],
            summary: [ZERO; _],
            taste: [ZERO; _],
            appeals: [0; _],
        })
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
        let near = field.near(marks);
        for at in (self.near - near).iter().map(Spot::index) {
            self.signals.iter_mut().for_each(|signals| signals[at] = ZERO);
        }
        self.near = near;
        let lead = dispatch!(field.level, simd => {
            unrolled!(field.k, |k| self.shapes.find(simd, field, k, marks));
            self.embed(simd, weights, defences);
            for round in 0..ROUNDS {
                if round > 0 {
                    self.find_signals(simd, &weights.layers, round);
                }
                unrolled!(field.k, |k| self.answer(simd, &weights.layers, k, round));
            }
            self.find_features(simd, &weights.layers);
            self.judge(simd, &weights.layers, moves)
        });
        (1.0 - decay(lead.abs())) / (1.0 + decay(lead.abs())) * lead.signum()
    }

    /// Finds each cell's first signal, and leaves in the later rows what its shapes add to them.
    #[inline(always)]
    fn embed<S: Simd>(&mut self, simd: S, weights: &Weights, defences: Spots) {
        for spot in self.near.iter() {
            let (at, mut own) = (spot.index(), [load(simd, &ZERO); ROWS]);
            for byte in self.shapes.at(spot) {
                for (sum, row) in own.iter_mut().zip(&weights.pairs[byte]) {
                    *sum += load(simd, row);
                }
            }
            if defences.contains(spot) {
                for (sum, row) in own.iter_mut().zip(&weights.layers.defence) {
                    *sum += load(simd, row) >> 6;
                }
            }
            own[0] = output(own[0]);
            for round in 0..ROUNDS {
                (self.signals[round][at], self.heard[round][at]) = (keep(own[round]), ZERO);
            }
            self.features[at] = [keep(own[ROUNDS]), keep(own[ROUNDS + 1])];
        }
    }

    #[inline(always)]
    fn find_signals<S: Simd>(&mut self, simd: S, layers: &Layers<Lanes>, round: usize) {
        for at in self.near.iter().map(Spot::index) {
            let own = load(simd, &self.signals[round][at])
                + (load(simd, &self.signals[round - 1][at]) >> 2);
            let [sum] = weighted([own], &self.heard[round - 1][at], &layers.signals[round - 1]);
            self.signals[round][at] = keep(output(sum));
        }
    }

    /// Each line answers the signals of its cells.
    #[inline(always)]
    fn answer<S: Simd>(&mut self, simd: S, layers: &Layers<Lanes>, k: usize, round: usize) {
        for &line in &self.shapes.lines {
            let [factor, bias] = &layers.lines[round][line.kind()];
            let mut sum = load(simd, &ZERO);
            for at in line.cells(k) {
                sum = sum.saturating_add(load(simd, &self.signals[round][at]));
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

    #[inline(always)]
    fn find_features<S: Simd>(&mut self, simd: S, layers: &Layers<Lanes>) {
        let mut pooled = [load(simd, &ZERO); 4];
        for at in self.near.iter().map(Spot::index) {
            let ([first, second], signal) =
                (&self.features[at], load(simd, &self.signals[ROUNDS - 1][at]));
            let own = [load(simd, first) + (signal >> 2), load(simd, second)];
            let sums = weighted(own, &self.heard[ROUNDS - 1][at], &layers.features);
            for n in 0..2 {
                let features = output(sums[n]);
                self.features[at][n] = keep(features);
                pooled[n] = pooled[n].saturating_add(features >> POOL_SHIFT);
                pooled[2 + n] = pooled[2 + n].max(features);
            }
        }
        self.pooled = pooled.map(keep);
    }

    /// Returns the mover's lead, of which the value is a squashed form.
    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, layers: &Layers<Lanes>, moves: Spots) -> f32 {
        let [first, second] = &layers.summary_bias;
        let mut sums = [load(simd, first) >> 6, load(simd, second) >> 6];
        for (pooled, rows) in self.pooled.iter().zip(&layers.summary) {
            sums = weighted(sums, pooled, rows);
        }
        self.summary = [keep(output(sums[0])), keep(output(sums[1]))];
        // The first unit is a constant, which gives the last layer its biases.
        self.summary[0].0[0] = 1 << 10;
        let mut taste = [load(simd, &ZERO); 2];
        for (summary, rows) in self.summary.iter().zip(&layers.taste) {
            taste = weighted(taste, summary, rows);
        }
        self.taste = taste.map(keep);

        self.appeals.fill(FAR);
        for at in (moves & self.near).iter().map(Spot::index) {
            self.appeals[at] = dot(simd, &self.features[at], &self.taste) >> 8;
        }
        dot(simd, &self.summary, &layers.value) as f32 / (1 << 24) as f32
    }
}

/// About e to the power of `-x`, for `x` from 0 up. Unlike `exp`, it is the same on every platform.
pub fn decay(x: f32) -> f32 {
    1.0 / (0..6).fold(1.0 + x.min(40.0) / 64.0, |power, _| power * power)
}

/// Adds each input, times its weights, to `sums`. The rows of each two inputs are interleaved.
#[inline(always)]
fn weighted<S: Simd, const N: usize>(
    mut sums: [i16x16<S>; N],
    inputs: &Lanes,
    rows: &[[Lanes; N]; LANES],
) -> [i16x16<S>; N] {
    let simd = sums[0].simd;
    let pairs: i32x8<S> = load(simd, inputs).bitcast();
    let mut wide = [[i32x8::splat(simd, 0); 2]; N];
    for (at, rows) in rows.iter().enumerate() {
        let pair: i16x16<S> = i32x8::splat(simd, pairs[at / 2]).bitcast();
        for n in 0..N {
            wide[n][at % 2] += pair.pairwise_dot_product(load(simd, &rows[n]));
        }
    }
    for (sum, [low, high]) in sums.iter_mut().zip(wide) {
        *sum = sum.saturating_add((low >> 16).saturating_narrow(high >> 16));
    }
    sums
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
