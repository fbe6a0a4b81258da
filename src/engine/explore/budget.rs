use crate::error::{Error, Result};
use crate::progress::{Meter, Task};
use crate::rules::Limits;
use crate::text::{commas, counted};

/// The meter is shared between threads, so it is moved only this often.
const STEPS_BETWEEN_REPORTS: u64 = 1_000_000;

/// Counts work and memory against the limits.
pub(crate) struct Budget<'a> {
    pub limits: &'a Limits,
    /// The method that the user called.
    pub name: &'static str,
    /// Whether a refusal may rest on the measured size of the process, which varies from run to run.
    pub may_measure: bool,
    /// How far the work has got.
    pub found: usize,
    /// `None` when no exploration is under way.
    pub(super) explored: Option<usize>,
    steps_left: u64,
    unreported: u64,
    meter: &'a Meter,
}

impl Budget<'_> {
    pub fn run<T>(limits: &Limits, steps: u64, work: impl FnOnce(&mut Budget<'_>) -> T) -> T {
        Task { activity: "Solving", unit: "step", total: steps, may_end_early: true }.run(|meter| {
            work(&mut Budget {
                limits,
                name: "exact",
                may_measure: true,
                found: 0,
                explored: None,
                steps_left: steps,
                unreported: 0,
                meter,
            })
        })
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.check_steps(steps)?;
        self.steps_left -= steps as u64;
        self.unreported += steps as u64;
        if self.unreported > STEPS_BETWEEN_REPORTS {
            self.meter.add(std::mem::take(&mut self.unreported));
        }
        Ok(())
    }

    #[inline]
    pub fn check_steps(&self, steps: usize) -> Result<()> {
        if steps as u64 > self.steps_left {
            return Err(self.stopped(
                self.limits.steps,
                "steps",
                "Can a turn make fewer draws, or the state hold less? A number that can grow without end needs a cap.",
            ));
        }
        Ok(())
    }

    pub(super) fn check_states(&self) -> Result<()> {
        // States are numbered with 32 bits.
        let limit = self.limits.states.min(2_000_000_000);
        if self.found as u64 > limit {
            return Err(self.stopped(
                limit,
                "states",
                "Does the state hold a count or a history that could be left out? A number that can grow without end needs a cap.",
            ));
        }
        Ok(())
    }

    pub(super) fn most_bytes(&self) -> usize {
        usize::try_from(self.limits.megabytes.saturating_mul(1_000_000)).unwrap_or(usize::MAX)
    }

    pub fn check_memory(&self, bytes: usize) -> Result<()> {
        if bytes > self.most_bytes() {
            return Err(self.stopped(self.limits.megabytes, "megabytes", "Can the state or the outcome hold less?"));
        }
        Ok(())
    }

    #[cold]
    fn stopped(&self, limit: u64, name: &str, while_exploring: &str) -> Error {
        let found = counted(self.found as u64, "state");
        let progress = match self.explored {
            Some(explored) => {
                format!("It had found {found}, and explored {} of them. {while_exploring}", commas(explored))
            }
            None if self.found > 0 => format!("It had found all {found}, but had not finished solving them."),
            None => "It had explored the game, but not finished this question.".to_string(),
        };
        let message = format!(
            "{} stopped at its limit of {} {name}. {progress} Use {}simulate for an estimate.",
            self.name,
            commas(limit),
            if self.name == "fractions" { "exact for decimals, or " } else { "" }
        );
        Error::limit(message, name, limit)
    }
}
