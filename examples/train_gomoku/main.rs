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

use learner::{BATCH, Learner};
use threats::field::Field;

const USAGE: &str = "usage: train_gomoku FILE ROUNDS [PLAYOUTS]";
const DEFAULT_PLAYOUTS: u64 = 600;

/// Width, height and k, each as often as it is to be played. The network forgets what is left out, and
/// games with k=4 on roomy boards give few examples each.
const GAMES: [((usize, usize, usize), usize); 14] = [
    ((16, 16, 5), 1),
    ((15, 15, 5), 14),
    ((14, 14, 5), 4),
    ((13, 13, 5), 6),
    ((12, 12, 5), 10),
    ((11, 11, 5), 10),
    ((10, 10, 5), 1),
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

const EXAMPLES_PER_ROUND: usize = 4000;
const EXAMPLES_KEPT: usize = 150_000;

/// How often each example is learnt from, on average.
const REUSE: usize = 10;

/// The learning rate falls evenly from the first to the second.
const RATES: [f32; 2] = [0.002, 0.0001];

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
        // The earliest games are the worst, so they leave sooner.
        let kept = EXAMPLES_KEPT.min((4 + round * 2 / 3) * EXAMPLES_PER_ROUND);
        examples.drain(..examples.len().saturating_sub(kept));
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

        let rate = RATES[0] + (RATES[1] - RATES[0]) * round as f32 / rounds as f32;
        let steps = EXAMPLES_PER_ROUND * REUSE / BATCH;
        let mut losses = [0.0; 2];
        for _ in 0..steps {
            let loss = learner.step(&examples, rate, &mut rng);
            losses = [0, 1].map(|n| losses[n] + loss[n] / steps as f32);
        }
        println!("round {round}: loss {:.3} on moves and {:.3} on values", losses[0], losses[1]);
        fs::write(&path, learner.file())?;
    }
    Ok(())
}
