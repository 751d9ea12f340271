//! Fits the network to examples, by Adam.
//!
//! The weights are kept as floats, but each example goes through the search's own network, with
//! rounded weights. So what is learnt allows for the rounding.

use std::iter;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::{
    games::Example,
    gradient::{Gradient, Row},
};
use crate::threats::weights::{Layers, Weights};

const BATCH: usize = 128;
const WEIGHT_DECAY: f32 = 0.01;

/// The weights of the shapes, which come first, learn so much faster. At that rate the others, with
/// their many inputs, would be thrown so far that their units fell silent for good.
const SHAPE_RATE: f32 = 3.0;

/// What 1 is in the file.
const ONE: f32 = (1 << 14) as f32;

pub struct Learner {
    layers: Box<Layers<Row>>,
    /// The running means of each gradient and of its square.
    moments: Vec<(f32, f32)>,
}

impl Learner {
    pub fn random(rng: &mut Rng) -> Self {
        let mut layers = Box::<Layers<Row>>::default();
        layers.rows().flatten().for_each(|weight| *weight = (rng.f32() - 0.5) * 0.4);
        // Each line starts by passing on what it hears.
        let factors = layers.lines.as_flattened_mut().iter_mut().flat_map(|[factor, _]| factor);
        factors.for_each(|factor| *factor += 0.4);
        layers
            .summary
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .flatten()
            .for_each(|weight| *weight *= 0.3);
        layers.summary_bias = [[0.5; _]; _];
        layers
            .shapes
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .flatten()
            .for_each(|weight| *weight += 0.02);
        Self { moments: vec![(0.0, 0.0); layers.rows().flatten().count()], layers }
    }

    /// Takes the weights of a file, unless it is not one.
    pub fn read(&mut self, file: &[u8]) -> Option<()> {
        Weights::from_bytes(file)?;
        for (weight, &pair) in iter::zip(self.layers.rows().flatten(), file.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(pair)) / ONE;
        }
        Some(())
    }

    pub fn file(&mut self) -> Vec<u8> {
        let weights = self.layers.rows().flatten();
        weights.flat_map(|weight| ((*weight * ONE) as i16).to_le_bytes()).collect()
    }

    pub fn weights(&mut self) -> Weights {
        Weights::from_bytes(&self.file()).expect("it has every weight")
    }

    /// One step on a random batch. Returns its mean losses, for moves and for values.
    pub fn step(&mut self, examples: &[Example], rate: f32, rng: &mut Rng) -> [f32; 2] {
        let (weights, mut losses) = (self.weights(), [0.0; 2]);
        let mut gradient = dispatch!(Level::new(), simd => {
            let mut gradient = Gradient::new(simd, &self.layers);
            for _ in 0..BATCH {
                let loss = gradient.add(&weights, &examples[rng.usize(..examples.len())]);
                losses = [0, 1].map(|n| losses[n] + loss[n] / BATCH as f32);
            }
            gradient.finish()
        });
        let table = self.layers.shapes.as_flattened().as_flattened().as_flattened().len();
        let rates = iter::repeat_n(rate * SHAPE_RATE, table).chain(iter::repeat(rate));
        let each = iter::zip(self.layers.rows().flatten(), gradient.rows().flatten()).zip(rates);
        for (((weight, &mut gradient), rate), (mean, square)) in each.zip(&mut self.moments) {
            // The tiny terms keep the means of an unused weight from becoming slow subnormals.
            *mean += 0.1 * (gradient + 1e-12 - *mean);
            *square += 0.01 * (gradient * gradient + 1e-12 - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-3) + WEIGHT_DECAY * *weight);
            *weight = weight.clamp(-2.0, 2.0);
        }
        losses
    }
}
