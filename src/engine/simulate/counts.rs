use crate::error::{Error, Result};
use crate::rules::Limits;
use crate::stats::Tally;
use crate::text::commas;

/// What a run comes to. An outcome may be listed more than once, each time with a count of its own.
pub(super) struct Counts<Outcome> {
    pub outcomes: Vec<Outcome>,
    pub counts: Vec<u64>,
    pub turns: Tally<u64>,
}

pub(super) fn require_few_outcomes(outcomes: usize, limits: &Limits) -> Result<()> {
    if outcomes as u64 <= limits.states {
        return Ok(());
    }
    let message = format!(
        "simulate stopped at its limit of {} different outcomes, with new ones still coming. Make the outcome coarser.",
        commas(limits.states)
    );
    Err(Error::limit(message, "states", limits.states))
}
