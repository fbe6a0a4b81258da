use std::sync::{Arc, OnceLock};

use super::solved::Solved;
use crate::error::Result;
use crate::label::Label;
use crate::stats::{Distribution, Missing, Statistics};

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

/// The distributions of turns and scores can cost more than all the rest, so they wait until they are asked for.
struct Lengths {
    solved: Arc<Solved>,
    mean_turns: f64,
    states: u64,
    distribution: OnceLock<Distribution<u64>>,
    scores: OnceLock<Distribution<i64>>,
    remarks: Vec<String>,
}

impl Lengths {
    /// Also gives the probability of each ending, and what they leave out.
    fn shared(solved: Arc<Solved>, remarks: Vec<String>) -> (Arc<Lengths>, Vec<f64>, Missing) {
        let Solved { chain, flow, .. } = &*solved;
        let endings = (0..chain.len()).filter(|&node| chain.is_ending(node)).map(|node| flow.visits[node]).collect();
        // Each sum below the least normal float may lose its last bit, and each turn may lose it again.
        let underflow = 1e-316 * flow.turns.max(1.0);
        let missing = Missing { never_ends: flow.never_ends, underflow, ..Missing::default() };
        let (mean_turns, states, distribution, scores) =
            (flow.turns, chain.len() as u64 - 1, OnceLock::new(), OnceLock::new());
        (Arc::new(Lengths { solved, mean_turns, states, distribution, scores, remarks }), endings, missing)
    }

    fn scores(&self) -> &Distribution<i64> {
        self.scores.get_or_init(|| self.solved.scores().remarking(&self.remarks))
    }

    fn distribution(&self) -> &Distribution<u64> {
        self.distribution.get_or_init(|| self.solved.lengths().remarking(&self.remarks))
    }
}

impl<Outcome> Solution<Outcome> {
    /// There is an outcome for each ending, in the order of their nodes.
    pub(super) fn new(outcomes: Vec<Outcome>, label: Label, solved: Arc<Solved>, remarks: Vec<String>) -> Self
    where
        Outcome: Ord,
    {
        let (lengths, endings, missing) = Lengths::shared(solved, remarks);
        Solution {
            outcomes: Distribution::merged(outcomes, &endings, missing, label).remarking(&lengths.remarks),
            lengths,
        }
    }

    /// For a game whose turns are known already. `solved` need only have its scores.
    pub(super) fn of_stopped(
        outcomes: Distribution<Outcome>,
        turns: Distribution<u64>,
        mean_turns: f64,
        states: u64,
        solved: Arc<Solved>,
        remarks: Vec<String>,
    ) -> Self {
        let (outcomes, distribution) = (outcomes.remarking(&remarks), OnceLock::from(turns.remarking(&remarks)));
        let lengths = Lengths { solved, mean_turns, states, distribution, scores: OnceLock::new(), remarks };
        Solution { outcomes, lengths: Arc::new(lengths) }
    }

    /// The probability of each outcome. With [`never_ends`](Self::never_ends) they add up to 1.
    pub fn outcomes(&self) -> &Distribution<Outcome> {
        &self.outcomes
    }

    /// The mean number of turns, with nothing cut off. It is infinite if the game can get stuck.
    pub fn mean_turns(&self) -> f64 {
        if self.never_ends() > 0.0 { f64::INFINITY } else { self.lengths.mean_turns }
    }

    /// The probability that the game gets stuck for good. It is 0 only if that can't happen.
    pub fn never_ends(&self) -> f64 {
        self.outcomes.leftover()
    }

    /// The probability of each number of turns. It is worked out when first asked for.
    ///
    /// If the game has loops or is very large, the list is cut once less than 10⁻¹² remains. A very slow game's is
    /// cut sooner, at its [`Limits`](crate::Limits) on turns or steps. [`leftover`](Distribution::leftover) says how much is missing.
    /// Its mean and standard deviation take in the whole of it, and `given` looks past the cut.
    pub fn turns(&self) -> &Distribution<u64> {
        self.lengths.distribution()
    }

    /// The mean of the total given to [`Dice::score`](crate::Dice::score), with nothing cut off. A game that gets
    /// stuck keeps what it has scored. With two players, the score is player 0's points less player 1's.
    ///
    /// # Errors
    /// If the game can get stuck in a loop that scores, or the mean overflows an `i64`. If three or more
    /// players have points, say whose you want with [`scored_for`](crate::Playable::scored_for).
    pub fn mean_score(&self) -> Result<f64> {
        self.lengths.solved.mean_score()
    }

    /// The probability of each score. It is worked out when first asked for, and a loop that scores is cut.
    ///
    /// The list stops when 10⁻¹⁴ of the probability is left, or sooner at the limits. If the game only gains points, or only
    /// loses them, every probability in the list is right. If it does both, any may be too low by what was cut off, and
    /// charts and tables say how much that is.
    ///
    /// If a total overflows, or the work is past the game's [`Limits`](crate::Limits), it shows that error, and its statistics and
    /// `save_csv` return it.
    pub fn scores(&self) -> &Distribution<i64> {
        self.lengths.scores()
    }

    /// What the score is called, if there is one to show.
    pub(crate) fn score_label(&self) -> Option<Label> {
        let chain = &self.lengths.solved.chain;
        chain.scorers.label().ok().filter(|_| chain.has_scores())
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
        self.lengths.states
    }
}
