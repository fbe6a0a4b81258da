use rustc_hash::FxHashMap;

use crate::dice::Scorers;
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

/// The scores of some games. Those of 0 aren't counted, so a game that never scores pays nothing.
#[derive(Default)]
pub(super) struct Scores {
    pub counts: FxHashMap<i64, u64>,
    pub scorers: Scorers,
}

impl Scores {
    #[inline(never)]
    pub fn count(&mut self, score: i64) {
        *self.counts.entry(score).or_default() += 1;
    }

    pub fn take_in(&mut self, more: &mut Scores, limits: &Limits) -> Result<()> {
        self.scorers = self.scorers.max(more.scorers);
        more.counts.drain().for_each(|(score, count)| *self.counts.entry(score).or_default() += count);
        require_few_outcomes(self.counts.len(), limits).map_err(|error| error.at("the scores"))
    }

    pub fn into_tally(self, games: u64) -> Tally<i64> {
        let zeros = (0, games - self.counts.values().sum::<u64>());
        let (scores, counts): (Vec<i64>, Vec<u64>) =
            self.counts.into_iter().chain([zeros]).filter(|&(_, count)| count > 0).unzip();
        match self.scorers.label() {
            Ok(label) => Tally::merged(scores, &counts, label),
            Err(error) => Tally::faulty(error, Label::new("Score")),
        }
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
