use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::label::Label;
use crate::rules::Limits;
use crate::stats::Tally;
use crate::text::commas;

/// What a run comes to. An outcome may be listed more than once, each time with a count of its own.
pub(super) struct Counts<Outcome> {
    pub outcomes: Vec<Outcome>,
    pub counts: Vec<u64>,
    pub turns: Tally<u64>,
    pub scores: Tally<i64>,
}

/// The scores of all threads' games. Those of 0 aren't counted, so a game that never scores pays nothing.
pub(super) struct Scores<'a> {
    counts: Mutex<FxHashMap<i64, u64>>,
    limits: &'a Limits,
}

#[inline(never)]
pub(super) fn count_score(counts: &mut FxHashMap<i64, u64>, score: i64) {
    *counts.entry(score).or_default() += 1;
}

impl Scores<'_> {
    pub fn new(limits: &Limits) -> Scores<'_> {
        Scores { counts: Mutex::default(), limits }
    }

    pub fn add(&self, more: &mut FxHashMap<i64, u64>) -> Result<()> {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        more.drain().for_each(|(score, count)| *counts.entry(score).or_default() += count);
        require_few_outcomes(counts.len(), self.limits).map_err(|error| error.at("the scores"))
    }

    pub fn into_tally(self, games: u64) -> Tally<i64> {
        let counts = self.counts.into_inner().unwrap_or_else(PoisonError::into_inner);
        let zeros = (0, games - counts.values().sum::<u64>());
        let (scores, counts): (Vec<i64>, Vec<u64>) =
            counts.into_iter().chain([zeros]).filter(|&(_, count)| count > 0).unzip();
        Tally::merged(scores, &counts, Label::new("Score"))
    }
}

pub(super) fn require_few_outcomes(outcomes: usize, limits: &Limits) -> Result<()> {
    let advice = "Give the outcome fewer different values, for instance by dividing it by 1,000";
    if outcomes as u64 <= limits.states {
        return limits.require_memory("counting the different outcomes", advice);
    }
    Err(Error::at_a_limit(format!(
        "simulate stopped at its limit of {} different outcomes, with new ones still coming. {advice}, or lift the \
         limit with game.patiently()",
        commas(limits.states)
    )))
}
