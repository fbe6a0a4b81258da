use super::cores::cores;
use crate::dice::fresh_seed;
use crate::error::{Result, require};
use crate::text::commas;

const MOST_THREADS: usize = 1_024;

/// How many games to play, from what seed, on how many threads.
///
/// A plain number works wherever `Trials` are asked for, and so does `1e6`.
///
/// ```
/// # use impish::prelude::*;
/// let first = Chase::default().simulate(1_000)?;
/// let again = Chase::default().simulate(Trials::new(1_000).seed(first.seed()).threads(1))?;
/// assert_eq!(first.outcomes(), again.outcomes());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Trials {
    /// A mistake in it waits until the games are played.
    games: Result<u64>,
    seed: Option<u64>,
    threads: Option<usize>,
}

impl Trials {
    /// This many games, from a new seed each time, on every core.
    pub fn new(games: impl Into<Trials>) -> Trials {
        games.into()
    }

    /// Fixes the seed. It gives the same results at any thread count, but may give others in a later release.
    pub fn seed(&self, seed: u64) -> Trials {
        Trials { seed: Some(seed), ..self.clone() }
    }

    /// Sets the number of threads for `simulate` and `sample`, from 1 to 1,024.
    pub fn threads(&self, threads: usize) -> Trials {
        Trials { threads: Some(threads), ..self.clone() }
    }

    pub(crate) fn checked(&self) -> Result<CheckedTrials> {
        let games = self.games.clone()?;
        let threads = self.threads.unwrap_or_else(|| cores().min(MOST_THREADS));
        require!(
            (1..=MOST_THREADS).contains(&threads),
            "threads is {threads}, but it must be from 1 to {}",
            commas(MOST_THREADS)
        );
        Ok(CheckedTrials { games, seed: self.seed.unwrap_or_else(fresh_seed), threads })
    }
}

/// Trials that have been checked, with nothing left open.
#[derive(Clone, Copy)]
pub(crate) struct CheckedTrials {
    pub games: u64,
    pub seed: u64,
    pub threads: usize,
}

// All of these, since `let games = 10_000;` in a cell of its own makes an i32.
macro_rules! from_numbers {
    ($($type:ty)*) => {$(
        impl From<$type> for Trials {
            fn from(games: $type) -> Trials {
                Trials { games: counted(games as i128), seed: None, threads: None }
            }
        }
    )*};
}
from_numbers!(i32 i64 u32 u64 usize);

impl From<f64> for Trials {
    fn from(games: f64) -> Trials {
        Trials { games: counted_from_decimal(games), seed: None, threads: None }
    }
}

fn counted(games: i128) -> Result<u64> {
    require!(games > 0, "games is {}, but it must be at least 1", commas(games));
    Ok(games as u64)
}

fn counted_from_decimal(games: f64) -> Result<u64> {
    require!(games.fract() == 0.0, "games is {games:?}, but it must be a whole number");
    require!(games.abs() < u64::MAX as f64, "games is {games:?}, but it must be from 1 to {}", commas(u64::MAX));
    counted(games as i128)
}
