//! Games with smooth draws, as a user would write them, and the queue as a hand-written loop.

use std::hint::black_box;

use impish::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use rand_distr::Exp1;

const CUSTOMERS: u32 = 1_000;

/// The mean wait, by Lindley's recursion. `draw` gives an exponential draw with a mean.
#[inline(always)]
fn queue(mut draw: impl FnMut(f64) -> f64) -> f64 {
    let (mut wait, mut total) = (0.0_f64, 0.0);
    for _ in 0..CUSTOMERS {
        total += wait;
        wait = (wait + draw(1.0) - draw(1.25)).max(0.0);
    }
    total / f64::from(CUSTOMERS)
}

pub fn play(game: &str, games: u64, seed: u64) -> Result<f64, Error> {
    let trials = Trials::new(games).seed(seed).threads(1);
    match game {
        "darts" => {
            let dart = experiment(|dice| dice.uniform(0.0..1.0).powi(2) + dice.uniform(0.0..1.0).powi(2) < 1.0);
            Ok(4.0 * dart.simulate(trials)?.probability(&true))
        }
        "means" => experiment(|dice| (0..30).map(|_| dice.exponential_with_mean(1.0)).sum::<f64>() / 30.0)
            .sample(trials)?
            .mean(),
        "queue" => experiment(|dice| queue(|mean| dice.exponential_with_mean(mean))).sample(trials)?.mean(),
        "queue-loop" => {
            let mut rng = SmallRng::seed_from_u64(seed);
            Ok((0..games).map(|_| black_box(queue(|mean| mean * rng.sample::<f64, _>(Exp1)))).sum::<f64>()
                / games as f64)
        }
        _ => Err(Error::new(format!("there is no game {game}"))),
    }
}
