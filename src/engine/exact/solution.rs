use std::sync::{Arc, OnceLock};

use super::chain::Chain;
use super::flow::Flow;
use super::turns;
use crate::limits::Limits;
use crate::stats::{Distribution, Statistics};

/// The exact odds of a game, from [`exact`](crate::Playable::exact). They are the same on every run, bit for bit.
///
/// ```
/// # use impish::prelude::*;
/// let odds = Chase::default().exact()?;
/// assert!((odds.outcomes().probability(&Fate::Escaped) - 0.7978354681917765).abs() < 1e-12);
/// assert_eq!(odds.turns().min()?, 2);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Solution<Outcome> {
    outcomes: Distribution<Outcome>,
    lengths: Arc<Lengths>,
}

/// What is needed to work out the distribution of turns, which can cost more than all the rest.
struct Lengths {
    chain: Chain,
    flow: Flow,
    limits: Limits,
    distribution: OnceLock<Distribution<u64>>,
}

impl Lengths {
    fn shared(chain: Chain, flow: Flow, limits: Limits) -> Arc<Lengths> {
        Arc::new(Lengths { chain, flow, limits, distribution: OnceLock::new() })
    }

    fn distribution(&self) -> &Distribution<u64> {
        self.distribution.get_or_init(|| turns::distribution(&self.chain, &self.flow, &self.limits))
    }
}

impl<Outcome> Solution<Outcome> {
    pub(super) fn new(outcomes: Distribution<Outcome>, chain: Chain, flow: Flow, limits: Limits) -> Self {
        Solution { outcomes, lengths: Lengths::shared(chain, flow, limits) }
    }

    /// The probability of each outcome. With [`never_ends`](Self::never_ends) they add up to 1.
    pub fn outcomes(&self) -> &Distribution<Outcome> {
        &self.outcomes
    }

    /// The mean number of turns, with nothing cut off. It is infinite if the game can get stuck.
    pub fn mean_turns(&self) -> f64 {
        self.lengths.flow.mean_turns
    }

    /// The probability that the game gets stuck for good.
    pub fn never_ends(&self) -> f64 {
        self.outcomes.leftover()
    }

    /// The probability of each number of turns. It is worked out when first asked for.
    ///
    /// If the game has loops or is very large, the list is cut once less than 10⁻¹² remains. A very slow game's is
    /// cut sooner, at its [`Limits`] on turns or steps. [`leftover`](Distribution::leftover) says how much is missing.
    pub fn turns(&self) -> &Distribution<u64> {
        self.lengths.distribution()
    }

    /// The probability of an outcome: short for `outcomes().probability(outcome)`.
    pub fn probability(&self, outcome: &Outcome) -> f64
    where
        Outcome: Ord,
    {
        self.outcomes.probability(outcome)
    }

    /// How many different states the game can reach.
    pub fn states(&self) -> u64 {
        self.lengths.chain.len() as u64 - 1
    }
}
