//! Many games, counted.

mod counts;
mod direct;
mod lanes;
pub(super) mod sample;
mod table;
mod threads;

use std::hash::Hash;

use super::trials::CheckedTrials;
use crate::error::{Result, require};
use crate::label::Label;
use crate::rules::{Game, Limits, checked_limits};
use crate::stats::{HasWeights, Statistics, Tally};
use crate::text::counted;
use counts::{Counts, Scores, require_few_outcomes};
use table::Table;

/// For this many games or fewer, a table isn't tried.
const WORTH_A_TABLE: u64 = 10_000;

/// The counts from many games, from [`simulate`](crate::Playable::simulate).
///
/// ```
/// # use impish::prelude::*;
/// let chases = Chase::default().simulate(Trials::new(100_000).seed(1))?;
/// println!("The imp escapes with a chance of {}", chases.outcomes().estimate(&Fate::Escaped));
/// assert_eq!(chases.turns().median()?, 11);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Simulation<Outcome> {
    outcomes: Tally<Outcome>,
    turns: Tally<u64>,
    scores: Tally<i64>,
    seed: u64,
}

impl<Outcome> Simulation<Outcome> {
    /// How the games ended.
    pub fn outcomes(&self) -> &Tally<Outcome> {
        &self.outcomes
    }

    /// How many turns they took.
    pub fn turns(&self) -> &Tally<u64> {
        &self.turns
    }

    /// What they scored, through [`Dice::score`](crate::Dice::score). With two players, it is player 0's points less
    /// player 1's.
    pub fn scores(&self) -> &Tally<i64> {
        &self.scores
    }

    /// The share of the games that had this outcome: short for `outcomes().probability(outcome)`.
    ///
    /// It is an estimate. `outcomes().estimate(outcome)` gives it with its interval.
    pub fn probability(&self, outcome: &Outcome) -> f64
    where
        Outcome: Ord,
    {
        self.outcomes.probability(outcome)
    }

    /// The mean number of turns in these games. It is an estimate: `turns().estimate_mean()` gives its interval.
    pub fn mean_turns(&self) -> f64 {
        self.turns.mean().expect("a simulation has at least one game")
    }

    /// The mean score in these games. It is an estimate: `scores().estimate_mean()` gives its interval.
    ///
    /// # Errors
    /// If three or more players have points. Say whose you want with [`scored_for`](crate::Playable::scored_for).
    pub fn mean_score(&self) -> Result<f64> {
        self.scores.mean()
    }

    /// What the score is called, if there is one to show.
    pub(crate) fn score_label(&self) -> Option<Label> {
        (self.scores.count(&0) < self.scores.games()).then(|| self.scores.weighted().label.clone())
    }

    /// The seed that repeats this run, through [`Trials::seed`](crate::Trials::seed).
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

#[inline(never)]
pub(super) fn run<G: Game + Sync>(game: &G, trials: CheckedTrials) -> Result<Simulation<G::Outcome>>
where
    G::Outcome: Ord + Hash + Send,
{
    let limits = checked_limits(game)?;
    let (mut table, mut endings) = (None, Vec::new());
    if let Some((_, with_states)) = game.memo().parts.filter(|_| trials.games > WORTH_A_TABLE) {
        endings = with_states(game, &mut |space| table = Table::learn(space, trials.games, &limits));
    }
    let counts = match table {
        Some(table) => {
            let (turns, counts) = lanes::play(&table, trials, &limits)?;
            let (outcomes, counts) = endings.into_iter().zip(counts).filter(|&(_, count)| count > 0).unzip();
            Counts { outcomes, counts, turns, scores: Scores::default().into_tally(trials.games) }
        }
        None => direct::play(game, trials, &limits, &|_| true)?,
    };
    Simulation::of(counts, game.outcome_label(), &[], trials.seed, &limits)
}

/// Plays the games, and counts only those whose outcome meets a condition.
pub(super) fn run_given<G>(
    game: &G,
    trials: CheckedTrials,
    event: &(dyn Fn(&G::Outcome) -> bool + Sync),
) -> Result<Simulation<G::Outcome>>
where
    G: Game<Outcome: Ord + Hash + Send> + Sync,
{
    let limits = checked_limits(game)?;
    let counts = direct::play(game, trials, &limits, &event)?;
    let played = counted(trials.games, "game");
    require!(
        counts.turns.games() > 0,
        "no game met the condition in given(…), of {played} from seed {}. It may be rarer than that, or impossible: \
         play more games, or use .exact()",
        trials.seed
    );
    let remark = format!("These are only the games that met the condition, of {played} that were played.");
    Simulation::of(counts, game.outcome_label(), &[remark], trials.seed, &limits)
}

impl<Outcome: Ord> Simulation<Outcome> {
    fn of(counts: Counts<Outcome>, label: Label, remarks: &[String], seed: u64, limits: &Limits) -> Result<Self> {
        let Counts { outcomes, counts, turns, scores } = counts;
        let outcomes = Tally::merged(outcomes, &counts, label).remarking(remarks);
        // A patient run has been held to its memory on the way, and sorting has used some of what that left.
        if outcomes.counts().len() as u64 > limits.states {
            require_few_outcomes(outcomes.counts().len(), limits)?;
        }
        Ok(Simulation { outcomes, turns: turns.remarking(remarks), scores: scores.remarking(remarks), seed })
    }
}
