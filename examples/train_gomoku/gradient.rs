//! Backpropagation through the search's own network. Each `to_x` is the gradient of the loss with
//! respect to x.

use std::array;

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::games::Example;
use crate::threats::{
    network::{APPEAL_UNIT, Network, POOL_SHIFT, load},
    spots::{AREA, Spot, Spots},
    weights::{LANES, Lanes, Layers, Matrix, ROUNDS, ROWS, Weights},
};

const VALUE_IMPORTANCE: f32 = 2.0;

/// What 1 is in the network's integers: in a unit's output, and in a weighted sum.
const OUTPUT: f32 = (1 << 10) as f32;
const SUM: f32 = (1 << 8) as f32;

pub type Row = [f32; LANES];

/// The sum of the gradients of some examples.
pub struct Gradient<S: Simd> {
    simd: S,
    sums: Box<Layers<Row>>,
    /// The weights, with each matrix turned round: a row for each sum.
    layers: Box<Layers<Row>>,
    to_pairs: Vec<[f32x16<S>; ROWS]>,
    to_heard: Vec<f32x16<S>>,
    to_rows: Vec<[f32x16<S>; ROWS]>,
    network: Box<Network>,
}

impl<S: Simd> Gradient<S> {
    #[inline(always)]
    pub fn new(simd: S, weights: &Layers<Row>) -> Self {
        let mut layers = Box::new(weights.clone());
        for rows in layers.matrices() {
            *rows = array::from_fn(|sum| array::from_fn(|input| rows[input][sum]));
        }
        let zero = f32x16::splat(simd, 0.0);
        let (to_pairs, to_heard, to_rows) =
            (vec![[zero; ROWS]; 256], vec![zero; AREA], vec![[zero; ROWS]; AREA]);
        Self {
            simd,
            sums: Box::default(),
            layers,
            to_pairs,
            to_heard,
            to_rows,
            network: Network::new(),
        }
    }

    /// Returns the example's losses, for its moves and for its value.
    #[inline(always)]
    pub fn add(&mut self, weights: &Weights, example: &Example) -> [f32; 2] {
        let Example { field, marks, open, .. } = *example;
        let defences = if open == field.empty(marks) { Spots::NONE } else { open };
        let error = self.network.look(weights, field, marks, defences, open) - example.value;

        let appeals = &self.network.appeals;
        let top = open.iter().map(|spot| appeals[spot.index()]).max().unwrap_or(0);
        let (mut to_appeals, mut total) = ([0.0; AREA], 0.0);
        for at in open.iter().map(Spot::index) {
            to_appeals[at] = ((appeals[at] - top) as f32 * APPEAL_UNIT).max(-20.0).exp();
            total += to_appeals[at];
        }
        to_appeals.iter_mut().for_each(|odds| *odds /= total);
        let mut move_loss = 0.0;
        for &(spot, share) in &example.moves {
            move_loss -= share * to_appeals[spot.index()].ln();
            to_appeals[spot.index()] -= share;
        }

        let to_pooled = self.through_summary(&to_appeals, VALUE_IMPORTANCE * error);
        self.through_pool(&to_appeals, to_pooled);
        for row in (0..ROWS).rev() {
            self.through_row(defences, row);
            if (1..=ROUNDS).contains(&row) {
                self.through_lines(field.k, row - 1);
            }
        }
        [move_loss, error * error]
    }

    #[inline(always)]
    pub fn finish(mut self) -> Box<Layers<Row>> {
        for (byte, to_rows) in self.to_pairs.iter().enumerate() {
            for (row, &to_row) in to_rows.iter().enumerate() {
                add(&mut self.sums.shapes[0][byte >> 4][row], to_row);
                add(&mut self.sums.shapes[1][byte & 15][row], to_row);
            }
        }
        self.sums
    }

    #[inline(always)]
    fn through_summary(&mut self, to_appeals: &[f32; AREA], to_lead: f32) -> [f32x16<S>; 4] {
        let Self { simd, sums, layers, network, .. } = self;
        let (simd, zero) = (*simd, f32x16::splat(*simd, 0.0));
        let (mut to_summary, mut to_pooled) = ([zero; 2], [zero; 4]);
        for n in 0..2 {
            let mut to_taste = zero;
            for at in network.near.iter().map(|spot| spot.index()) {
                to_taste += real(simd, &network.rows[ROUNDS + n][at]) * to_appeals[at];
            }
            for (m, summary) in network.summary.iter().enumerate() {
                to_summary[m] +=
                    back(to_taste, summary, &layers.taste[n][m], &mut sums.taste[n][m]);
            }
        }
        for (n, to_output) in to_summary.into_iter().enumerate() {
            let summary = real(simd, &network.summary[n]);
            add(&mut sums.value[n], summary * to_lead);
            let mut to_sum = if_active(summary, to_output + row(simd, &layers.value[n]) * to_lead);
            if n == 0 {
                // That unit is a constant.
                to_sum[0] = 0.0;
            }
            add(&mut sums.summary_bias[n], to_sum);
            for (m, pooled) in network.pooled.iter().enumerate() {
                to_pooled[m] +=
                    back(to_sum, pooled, &layers.summary[n][m], &mut sums.summary[n][m]);
            }
        }
        to_pooled
    }

    #[inline(always)]
    fn through_pool(&mut self, to_appeals: &[f32; AREA], mut to_pooled: [f32x16<S>; 4]) {
        let (simd, network, zero) = (self.simd, &self.network, f32x16::splat(self.simd, 0.0));
        self.to_heard.fill(zero);
        for at in network.near.iter().map(|spot| spot.index()) {
            for n in 0..2 {
                // Of equal maxima, the first takes the whole gradient.
                let is_most = real(simd, &network.rows[ROUNDS + n][at])
                    .simd_eq(real(simd, &network.pooled[2 + n]));
                let to_most = is_most.select(to_pooled[2 + n], zero);
                to_pooled[2 + n] -= to_most;
                let to_choice = real(simd, &network.taste[n]) * (to_appeals[at] * OUTPUT / SUM);
                self.to_rows[at][ROUNDS + n] =
                    to_most + to_choice + to_pooled[n] * (1.0 / (1 << POOL_SHIFT) as f32);
            }
        }
    }

    #[inline(always)]
    fn through_row(&mut self, defences: Spots, row: usize) {
        let Self { simd, sums, layers, network, to_pairs, to_heard, to_rows } = self;
        for &spot in &network.near {
            let at = spot.index();
            let to_sum = if_active(real(*simd, &network.rows[row][at]), to_rows[at][row]);
            for byte in network.shapes.at(spot) {
                to_pairs[byte][row] += to_sum;
            }
            if defences.contains(spot) {
                add(&mut sums.defence[row], to_sum);
            }
            if let Some(before) = row.checked_sub(1) {
                let heard = &network.heard[before.min(ROUNDS - 1)][at];
                to_heard[at] += back(to_sum, heard, &layers.cells[before], &mut sums.cells[before]);
                if before < ROUNDS {
                    to_rows[at][before] = to_sum;
                }
            }
        }
    }

    /// Uses up the gradient of what the cells heard in a round.
    #[inline(always)]
    fn through_lines(&mut self, k: usize, round: usize) {
        let Self { simd, sums, layers, network, to_heard, to_rows, .. } = self;
        let (simd, zero) = (*simd, f32x16::splat(*simd, 0.0));
        for &line in &network.shapes.lines {
            let (mut sum, mut to_answer) = (load(simd, &Lanes::default()), zero);
            for at in line.cells(k) {
                sum = sum.saturating_add(load(simd, &network.rows[round][at]));
                to_answer += to_heard[at];
            }
            let [factor, bias] = &layers.lines[round][line.kind()];
            let (factor, sum) = (row(simd, factor), real(simd, &Lanes(sum.to_array())));
            let to_answer = if_active(sum * factor + row(simd, bias), to_answer * (SUM / OUTPUT));
            let [to_factor, to_bias] = &mut sums.lines[round][line.kind()];
            add(to_factor, to_answer * sum);
            add(to_bias, to_answer);
            for at in line.cells(k) {
                to_rows[at][round] += to_answer * factor;
            }
        }
        to_heard.fill(zero);
    }
}

/// Goes back through a matrix: adds to its gradient, and returns that of its inputs.
#[inline(always)]
fn back<S: Simd>(
    to_sums: f32x16<S>,
    inputs: &Lanes,
    transposed: &Matrix<Row>,
    gradient: &mut Matrix<Row>,
) -> f32x16<S> {
    let simd = to_sums.simd;
    let (inputs, mut to_inputs) = (real(simd, inputs), f32x16::splat(simd, 0.0));
    for lane in 0..LANES {
        add(&mut gradient[lane], to_sums * inputs[lane]);
        to_inputs += row(simd, &transposed[lane]) * to_sums[lane];
    }
    to_inputs
}

/// A unit that puts out nothing passes no gradient back.
#[inline(always)]
fn if_active<S: Simd>(outputs: f32x16<S>, to_outputs: f32x16<S>) -> f32x16<S> {
    outputs.simd_gt(0.0).select(to_outputs, f32x16::splat(outputs.simd, 0.0))
}

/// The outputs of units, as floats.
#[inline(always)]
fn real<S: Simd>(simd: S, outputs: &Lanes) -> f32x16<S> {
    let (low, high) = load(simd, outputs).widen();
    let wide: i32x16<S> = low.combine(high);
    wide.to_float::<f32x16<S>>() * (1.0 / OUTPUT)
}

#[inline(always)]
fn row<S: Simd>(simd: S, row: &Row) -> f32x16<S> {
    f32x16::load_array_ref(simd, row)
}

#[inline(always)]
fn add<S: Simd>(sum: &mut Row, term: f32x16<S>) {
    *sum = (row(term.simd, sum) + term).to_array();
}
