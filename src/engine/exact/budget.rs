use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::progress::{Meter, Task};
use crate::text::commas;

/// Counts work and memory against the limits.
pub(super) struct Budget<'a> {
    pub limits: &'a Limits,
    steps_left: u64,
    meter: &'a Meter,
}

impl Budget<'_> {
    pub fn run<T>(limits: &Limits, steps: u64, work: impl FnOnce(&mut Budget<'_>) -> T) -> T {
        Task { activity: "Solving", unit: "step", total: steps, may_end_early: true }
            .run(|meter| work(&mut Budget { limits, steps_left: steps, meter }))
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.check_steps(steps)?;
        self.steps_left -= steps as u64;
        self.meter.add(steps as u64);
        Ok(())
    }

    pub fn check_steps(&self, steps: usize) -> Result<()> {
        if steps as u64 > self.steps_left {
            return Err(stopped(self.limits.steps, "steps", "The game is too large."));
        }
        Ok(())
    }

    pub fn check_states(&self, states: usize) -> Result<()> {
        // States are numbered with 32 bits.
        let limit = self.limits.states.min(4_000_000_000);
        if states as u64 > limit {
            return Err(stopped(limit, "states", "Does the state hold a count or a history that could be left out?"));
        }
        Ok(())
    }

    pub fn check_memory(&self, bytes: usize) -> Result<()> {
        if bytes as u64 > self.limits.megabytes.saturating_mul(1_000_000) {
            return Err(stopped(self.limits.megabytes, "megabytes", "The game is too large."));
        }
        Ok(())
    }
}

#[cold]
fn stopped(limit: u64, name: &str, hint: &str) -> Error {
    Error::new(format!(
        "exact stopped at its limit of {} {name}. {hint} Use simulate for an estimate. {}",
        commas(limit),
        Limits::how_to_raise(name)
    ))
}
