//! Fits the network to examples, by backpropagation and Adam.

use std::{array, iter};

use fastrand::Rng;

use super::games::Example;
use crate::threats::{
    network::{
        FEATURES, Network, PADDED_AREA, POOLED, SIGNALS, SUM_SCALE, SUMMARY, WEIGHT_UNIT, Weights,
        add, dot, neighbours, padded,
    },
    shapes::Shapes,
    spots::AREA,
};

pub const BATCH: usize = 64;
const VALUE_IMPORTANCE: f32 = 2.0;
const WEIGHT_DECAY: f32 = 0.02;
const LARGEST_WEIGHT: f32 = i8::MAX as f32 * WEIGHT_UNIT;

pub struct Learner {
    pub weights: Box<Weights>,
    network: Network,
    gradient: Box<Weights>,
    /// The running means of each gradient and of its square.
    moments: Vec<(f32, f32)>,
}

impl Learner {
    pub fn new(mut weights: Box<Weights>) -> Self {
        let moments = vec![(0.0, 0.0); weights.each().count()];
        Self { weights, network: Network::new(), gradient: Weights::from_bytes(&[]), moments }
    }

    /// One step on a random batch. Returns its mean losses, for moves and for values.
    pub fn step(&mut self, examples: &[Example], rate: f32, rng: &mut Rng) -> [f32; 2] {
        let mut losses = [0.0; 2];
        for _ in 0..BATCH {
            let loss = self.add_gradient(&examples[rng.usize(..examples.len())]);
            add(&mut losses, &loss, 1.0 / BATCH as f32);
        }
        let each = iter::zip(self.weights.each(), self.gradient.each()).zip(&mut self.moments);
        for ((weight, gradient), (mean, square)) in each {
            *mean += 0.1 * (*gradient - *mean);
            *square += 0.005 * (*gradient * *gradient - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-3) + WEIGHT_DECAY * *weight);
            *weight = weight.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            *gradient = 0.0;
        }
        losses
    }

    /// Each `to_x` is the gradient of the loss with respect to x.
    fn add_gradient(&mut self, example: &Example) -> [f32; 2] {
        let Example { field, marks, open, .. } = *example;
        let value = self.network.look(&self.weights, field, marks);
        let Self { weights, network, gradient, .. } = self;

        let top = open.iter().map(|spot| network.appeal(spot)).fold(f32::MIN, f32::max);
        let odds = |spot| (network.appeal(spot) - top).max(-20.0).exp();
        let total: f32 = open.iter().map(odds).sum();
        let (mut to_appeal, mut move_loss) = ([0.0; AREA], 0.0);
        open.iter().for_each(|spot| to_appeal[spot.index()] = odds(spot) / total);
        for &(spot, share) in &example.moves {
            move_loss -= share * (odds(spot) / total).ln();
            to_appeal[spot.index()] -= share;
        }
        let mut to_taste = [0.0; FEATURES];
        for at in (open & network.near).iter().map(|spot| spot.index()) {
            add(&mut to_taste, &network.features[at], to_appeal[at]);
        }

        let to_lead = VALUE_IMPORTANCE * (value - example.value);
        add(&mut gradient.value, &network.summary, to_lead);
        let to_summary: [f32; SUMMARY] = array::from_fn(|n| {
            add(&mut gradient.taste[n], &to_taste, network.summary[n]);
            let is_active = n > 0 && network.summary[n] > 0.0;
            if is_active {
                to_lead * weights.value[n] + dot(&to_taste, &weights.taste[n])
            } else {
                0.0
            }
        });
        let mut to_pooled: [f32; POOLED] = array::from_fn(|n| {
            add(&mut gradient.summary[n], &to_summary, network.pooled[n]);
            dot(&to_summary, &weights.summary[n])
        });

        let shapes = Shapes::of(field, marks);
        let mut to_signals = [[0.0; SIGNALS]; PADDED_AREA];
        for spot in network.near.iter() {
            let features = &network.features[spot.index()];
            let to_features: [f32; FEATURES] = array::from_fn(|n| {
                // Of equal maxima, the first takes the whole gradient.
                let is_most = features[n] == network.pooled[FEATURES + n];
                let to_most = if is_most { to_pooled[FEATURES + n] } else { 0.0 };
                to_pooled[FEATURES + n] -= to_most;
                let to_choice = to_appeal[spot.index()] * network.taste[n];
                if features[n] > 0.0 { to_pooled[n] * SUM_SCALE + to_most + to_choice } else { 0.0 }
            });
            let heard = network.heard(spot);
            for (direction, shape) in shapes.at(spot).into_iter().enumerate() {
                add(&mut gradient.features[shape], &to_features, 1.0);
                let mut to_heard = [0.0; SIGNALS];
                let gates = iter::zip(
                    weights.gates[shape].as_chunks::<SIGNALS>().0,
                    gradient.gates[shape].as_chunks_mut::<SIGNALS>().0,
                );
                for ((gate, to_gate), to_group) in gates.zip(to_features.as_chunks::<SIGNALS>().0) {
                    for n in 0..SIGNALS {
                        to_gate[n] += to_group[n] * heard[direction][n];
                        to_heard[n] += to_group[n] * gate[n];
                    }
                }
                for at in neighbours(padded(spot), direction) {
                    add(&mut to_signals[at], &to_heard, 1.0);
                }
            }
        }
        for spot in network.near.iter() {
            let (signal, to_signal) = (network.signals[padded(spot)], to_signals[padded(spot)]);
            let to_signal = array::from_fn(|n| if signal[n] > 0.0 { to_signal[n] } else { 0.0 });
            for shape in shapes.at(spot) {
                add(&mut gradient.signals[shape], &to_signal, 1.0);
            }
        }
        [move_loss, (value - example.value).powi(2)]
    }
}

/// Random weights, but for one feature that prefers the cells on nearly complete lines.
pub fn first_weights(rng: &mut Rng) -> Box<Weights> {
    const URGENCY: [f32; 16] =
        [0.0, 2.5, 1.2, 2.5, 0.7, 1.4, 1.5, 0.3, 0.5, 0.7, 0.8, 0.0, 0.0, 0.1, 0.1, 0.1];
    let mut weights = Weights::from_bytes(&[]);
    weights.each().for_each(|weight| *weight = (rng.f32() - 0.5) * 0.1);
    weights.summary.as_flattened_mut().iter_mut().for_each(|weight| *weight *= 4.0);
    for shape in 0..Shapes::COUNT {
        let (mover, other) = (URGENCY[shape / 16], URGENCY[shape % 16]);
        weights.features[shape][0] = mover + 0.7 * other;
        for (n, urgency) in [(1, mover), (2, other), (3, mover), (4, other)] {
            weights.features[shape][n] += 0.5 * urgency - 0.1;
            weights.signals[shape][n] += 0.2 * urgency;
        }
    }
    weights.taste[0][0] = 2.0;
    weights
}

pub fn to_bytes(weights: &mut Weights) -> Vec<u8> {
    weights.each().map(|weight| (*weight / WEIGHT_UNIT).round() as i8 as u8).collect()
}
