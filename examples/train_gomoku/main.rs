//! Trains the network that orders the moves of the threat search, on games against itself.
//!
//! ```sh
//! cargo run --release --example train_gomoku -- src/solver/threats/weights.bin ROUNDS [PLAYOUTS]
//! ```
//!
//! It goes on from the weights in the file, or starts at random if there is no file,
//! and saves after each round.

mod games;
mod gradient;
mod learner;

/// The library keeps these to itself.
#[path = "../../src/rules"]
mod rules {
    pub mod operators;
}
#[path = "../../src/search"]
mod search {
    pub mod hasher;
}
#[allow(dead_code, reason = "only the library reads out lines of play")]
#[path = "../../src/solver/threats"]
mod threats {
    pub mod field;
    pub mod fours;
    pub mod network;
    pub mod node;
    pub mod search;
    pub mod shapes;
    pub mod spots;
    pub mod store;
    pub mod tree;
    pub mod weights;
    pub mod zones;
}

use std::{env, error::Error, fs, io::ErrorKind, thread};

use fastrand::Rng;

use learner::Learner;
use threats::field::Field;

const USAGE: &str = "usage: train_gomoku FILE ROUNDS [PLAYOUTS]";
const DEFAULT_PLAYOUTS: u64 = 1000;

/// Width, height and k, each as often as it is to be played. The network forgets what is left out, and
/// games with k=4 on roomy boards give few examples each.
const GAMES: [((usize, usize, usize), usize); 14] = [
    ((16, 16, 5), 1),
    ((15, 15, 5), 14),
    ((14, 14, 5), 6),
    ((13, 13, 5), 6),
    ((12, 12, 5), 10),
    ((11, 11, 5), 20),
    ((10, 10, 5), 2),
    ((9, 9, 5), 1),
    ((13, 13, 6), 1),
    ((9, 4, 4), 2),
    ((10, 4, 4), 2),
    ((14, 4, 4), 2),
    ((11, 6, 4), 3),
    ((14, 14, 4), 6),
];

/// Fixed, so that the weights do not depend on the machine's cores.
const THREADS: usize = 4;

/// Each round learns from its own examples, and from so many of the latest earlier ones.
const EXAMPLES_PER_ROUND: usize = 160_000;
const EARLIER_EXAMPLES: usize = 640_000;
const STEPS_PER_ROUND: usize = 16_000;

/// In each round, the learning rate falls evenly from this to nothing.
const RATE: f32 = 0.0015;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let path = args.next().ok_or(USAGE)?;
    let rounds: usize = args.next().ok_or(USAGE)?.parse()?;
    let playouts = args.next().map_or(Ok(DEFAULT_PLAYOUTS), |text| text.parse())?;

    let mut rng = Rng::with_seed(rounds as u64);
    let mut learner = Learner::random(&mut rng);
    match fs::read(&path) {
        Ok(bytes) => {
            learner.read(&bytes).ok_or(format!("{path} is not a whole file of weights"))?
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    fs::write(&path, learner.file())?;

    let fields = GAMES.map(|((width, height, k), times)| vec![Field::new(width, height, k); times]);
    let fields = fields.concat();
    let mut examples = Vec::new();
    for round in 0..rounds {
        examples.drain(..examples.len().saturating_sub(EARLIER_EXAMPLES));
        let weights = &learner.weights();
        thread::scope(|scope| {
            let (fields, count) = (&fields, EXAMPLES_PER_ROUND / THREADS);
            let players = [(); THREADS].map(|()| {
                let rng = rng.fork();
                scope.spawn(move || games::examples(fields, weights, playouts, count, rng))
            });
            examples.extend(
                players.into_iter().flat_map(|games| games.join().expect("no game panics")),
            );
        });

        let mut losses = [0.0; 2];
        for step in 0..STEPS_PER_ROUND {
            let rate = RATE * (1.0 - step as f32 / STEPS_PER_ROUND as f32);
            let loss = learner.step(&examples, rate, &mut rng);
            losses = [0, 1].map(|n| losses[n] + loss[n] / STEPS_PER_ROUND as f32);
        }
        println!("round {round}: loss {:.3} on moves and {:.3} on values", losses[0], losses[1]);
        fs::write(&path, learner.file())?;
    }
    Ok(())
}
