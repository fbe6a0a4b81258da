//! A share of tries that come in clusters, such as the choices within each game.
//!
//! **The method.** The variance is the ratio estimator's, over whole games. It gives the number of unrelated tries that
//! would vary as much, and the interval is Wilson's for that number. It costs one pass over the games.
//!
//! **Reference.** Korn and Graubard, "Confidence intervals for proportions with small expected number of positive counts
//! estimated from survey data" (1998).

use std::collections::BTreeMap;

use super::estimate::{Estimate, Z, students_t};
use crate::label::Label;

/// With fewer games than this on either side of a share, their variance can't be trusted.
const FEW_GAMES: f64 = 10.0;

#[derive(Clone, Default)]
pub(crate) struct Ratio {
    /// The bits of a game's tries and hits, and how many games had them. In order, the sums never depend on the threads.
    games: BTreeMap<[u64; 2], u64>,
}

impl Ratio {
    pub fn add(&mut self, hits: f64, tries: f64, games: u64) {
        if tries > 0.0 {
            *self.games.entry([tries, hits].map(f64::to_bits)).or_default() += games;
        }
    }

    fn sum(&self, term: impl Fn(f64, f64) -> f64) -> f64 {
        self.games.iter().map(|(it, &games)| games as f64 * term(f64::from_bits(it[1]), f64::from_bits(it[0]))).sum()
    }

    /// The hits, and the tries.
    pub fn totals(&self) -> [f64; 2] {
        [self.sum(|hits, _| hits), self.sum(|_, tries| tries)]
    }

    /// `None` if there were no tries.
    pub fn estimate(&self) -> Option<Estimate> {
        let (games, [hits, tries]) = (self.sum(|_, _| 1.0), self.totals());
        let share = (tries > 0.0).then(|| hits / tries)?;
        let sides = [self.sum(|hits, _| f64::from(hits > 0.0)), self.sum(|hits, tries| f64::from(hits < tries))];
        // At worst, all of a game's tries go the same way.
        let at_worst = tries * tries / self.sum(|_, tries| tries * tries);
        if sides.iter().any(|&games| games < FEW_GAMES) {
            return Some(Estimate::of_share(share, at_worst));
        }
        let variance = self.sum(|hits, tries| (hits - share * tries).powi(2)) / (tries * tries) * games / (games - 1.0);
        let unrelated = share * (1.0 - share) / variance * (Z / students_t(games - 1.0)).powi(2);
        Some(Estimate::of_share(share, unrelated.min(tries)))
    }

    /// The mean over all the games, of which some may have had no try.
    pub fn tries_a_game(&self, games: u64) -> Estimate {
        let (all, with_some) = (games as f64, self.sum(|_, _| 1.0));
        let mean = self.sum(|_, tries| tries) / all;
        let squares = self.sum(|_, tries| (tries - mean).powi(2)) + (all - with_some) * mean * mean;
        Estimate::of_mean(mean, (squares / all).sqrt(), games, Label::new("Times a game")).never_below_zero()
    }
}
