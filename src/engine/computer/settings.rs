//! What both searches are given.

use crate::error::{Error, Result};
use crate::progress::{Meter, Task};
use crate::rules::{ChoiceGame, Limits};
use crate::text::commas;

/// A shorter search shows no progress, which would cost it a thread.
const LONG_SEARCH: u64 = 100_000;

pub type Worth<'a, G> = dyn Fn(&<G as ChoiceGame>::Outcome, usize) -> f64 + Send + Sync + 'a;
pub type RuleOfThumb<'a, G> = dyn Fn(&<G as ChoiceGame>::State) -> Option<<G as ChoiceGame>::Choice> + Send + Sync + 'a;

/// Everything but the state that a search depends on.
pub struct Settings<'a, G: ChoiceGame> {
    pub game: &'a G,
    pub worth: &'a Worth<'a, G>,
    pub rule_of_thumb: Option<&'a RuleOfThumb<'a, G>>,
    pub playouts: u64,
    pub seed: u64,
    pub limits: Limits,
}

impl<G: ChoiceGame> Settings<'_, G> {
    pub fn with_meter<T>(&self, search: impl Fn(&Meter) -> T) -> T {
        let task = Task { activity: "Thinking", unit: "playout", total: self.playouts, may_end_early: true };
        if self.playouts < LONG_SEARCH { search(&Meter::default()) } else { task.run(search) }
    }

    pub fn require_room(&self, bytes: usize) -> Result<()> {
        if bytes as u64 / 1_000_000 < self.limits.megabytes {
            return Ok(());
        }
        Err(Error::at_a_limit(format!(
            "the computer's search stopped at its limit of {} megabytes. Give it fewer playouts, with .playouts(n)",
            commas(self.limits.megabytes)
        )))
    }
}
