use super::driver::Driver;
use super::growth;
use crate::error::{Error, Overrun, Result};
use crate::progress::{Meter, Task};
use crate::rules::{Limits, Wander};
use crate::text::{commas, counted};
use crate::warning::warn;

/// The meter is shared between threads, so it is moved only this often.
const STEPS_BETWEEN_REPORTS: u64 = 1_000_000;
/// Patient work looks at the machine's memory after so many reports.
const REPORTS_BETWEEN_LOOKS: u64 = 20;
/// The real peak may be this many times the memory that is counted.
const PEAK: f64 = 1.5;

/// Counts work and memory against the limits.
pub(crate) struct Budget<'a> {
    pub limits: &'a Limits,
    driver: Driver,
    /// Whether a refusal may rest on the measured size of the process, which varies from run to run.
    pub may_measure: bool,
    /// Is told how much memory the work has taken, and may hold it up.
    pub on_memory: Option<&'a dyn Fn(usize)>,
    /// How far the work has got.
    pub found: usize,
    /// `None` when no exploration is under way.
    pub(super) explored: Option<usize>,
    steps_left: u64,
    unreported: u64,
    reports: u64,
    meter: Option<&'a Meter>,
}

impl<'a> Budget<'a> {
    /// For a part of some larger work, which shows progress of its own.
    pub fn new(limits: &'a Limits, driver: Driver, steps: u64, meter: Option<&'a Meter>) -> Budget<'a> {
        Budget {
            limits,
            driver,
            may_measure: true,
            on_memory: None,
            found: 0,
            explored: None,
            steps_left: steps,
            unreported: 0,
            reports: 0,
            meter,
        }
    }

    pub fn run<T>(limits: &Limits, driver: Driver, steps: u64, work: impl FnOnce(&mut Budget<'_>) -> T) -> T {
        let task = Task::open_ended("Solving", "step");
        let task = if limits.steps == u64::MAX { task } else { Task { total: steps, ..task } };
        task.run_with(limits.is_patient(), |meter| work(&mut Budget::new(limits, driver, steps, Some(meter))))
    }

    /// One with all its steps, for an extra piece of work.
    pub fn afresh(&self) -> Budget<'a> {
        Budget { steps_left: self.limits.steps, meter: None, ..*self }
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.check_steps(steps as u64)?;
        self.steps_left -= steps as u64;
        self.unreported += steps as u64;
        if self.unreported > STEPS_BETWEEN_REPORTS {
            return self.report();
        }
        Ok(())
    }

    #[inline(never)]
    fn report(&mut self) -> Result<()> {
        let steps = std::mem::take(&mut self.unreported);
        self.meter.inspect(|meter| meter.add(steps));
        self.reports += 1;
        if self.may_measure && self.reports.is_multiple_of(REPORTS_BETWEEN_LOOKS) && self.limits.is_out_of_memory(PEAK)
        {
            return Err(self.stopped(self.limits.megabytes, "megabytes"));
        }
        Ok(())
    }

    #[inline]
    pub fn check_steps(&self, steps: u64) -> Result<()> {
        if steps > self.steps_left {
            return Err(self.stopped(self.limits.steps, "steps"));
        }
        Ok(())
    }

    /// States are numbered with 32 bits.
    pub fn most_states(&self) -> u64 {
        self.limits.states.min(2_000_000_000)
    }

    pub(super) fn check_states(&self) -> Result<()> {
        if self.found as u64 > self.most_states() {
            return Err(self.stopped(self.most_states(), "states"));
        }
        Ok(())
    }

    pub fn most_bytes(&self) -> usize {
        usize::try_from(self.limits.megabytes.saturating_mul(1_000_000)).unwrap_or(usize::MAX)
    }

    pub fn check_memory(&self, bytes: usize) -> Result<()> {
        if bytes > self.most_bytes() {
            return Err(self.stopped(self.limits.megabytes, "megabytes"));
        }
        self.on_memory.inspect(|tell| tell(bytes));
        Ok(())
    }

    pub fn end_exploring(&mut self) {
        self.explored = None;
    }

    /// While exploring, the advice waits for the explorer, which can look at the states.
    #[cold]
    fn stopped(&self, limit: u64, name: &str) -> Error {
        let found = counted(self.found as u64, "state");
        let progress = match self.explored {
            Some(explored) => format!("It had found {found}, and explored {} of them.", commas(explored)),
            None if self.found > 0 => format!("It had found all {found}, but had not finished solving them."),
            None => "It had explored the game, but not finished this question.".to_string(),
        };
        let spare =
            if self.limits.is_patient() && name == "megabytes" { ", all that this machine can spare" } else { "" };
        let error = Error::overrun(Overrun::Size, format!("its limit of {} {name}{spare}. {progress}", commas(limit)));
        if self.explored.is_some() { error } else { self.advised(&error, None, None) }
    }

    /// An error from exploring, with advice if it is an overrun. `remedy` says how a finite game could be made to fit.
    #[cold]
    pub fn explained(&self, error: Error, states: &dyn Wander, remedy: &dyn Fn() -> Option<String>) -> Error {
        match error.as_overrun() {
            None => error,
            // The memo table, which may not measure, shows its refusals to no one.
            Some(Overrun::Size) if self.may_measure => {
                let growth = growth::diagnosis(states, self.found);
                let remedy = if growth.is_none() { remedy() } else { None };
                self.advised(&error, growth, remedy)
            }
            Some(_) => self.advised(&error, None, None),
        }
    }

    /// An overrun, with the one or two things to do that fit it best. `growth` says which part of the state seems to have no end.
    #[cold]
    fn advised(&self, error: &Error, growth: Option<String>, remedy: Option<String>) -> Error {
        let Driver { name, patiently, estimate } = self.driver;
        let is_size = error.as_overrun() == Some(Overrun::Size);
        let can_wait = !self.limits.is_patient() && error.as_overrun() != Some(Overrun::Hopeless);
        let patience = can_wait.then(|| format!("To lift all the limits and wait for the answer, use {patiently}."));
        // Where most of the states that were found have not been explored, there are probably very many more.
        let is_far_off = is_size && self.explored.is_some_and(|explored| 2 * explored < self.found);
        let (estimate, thrift) = (
            if is_size { self.driver.lighter() } else { estimate }.to_string(),
            "The work shrinks if the state holds only what the next turn needs.",
        );
        let suggestions = match (growth, remedy) {
            (Some(growth), _) => [Some(growth), Some(estimate)],
            (_, Some(remedy)) => [Some(remedy), patience.filter(|_| !is_far_off).or(Some(estimate))],
            _ if is_size => [patience.or_else(|| self.explored.map(|_| thrift.to_string())), Some(estimate)],
            // The error has one of its own.
            _ => [patience.or(Some(estimate)), None],
        };
        let suggestions = Vec::from_iter(suggestions.into_iter().flatten()).join(" ");
        Error::at_a_limit(format!("{name} stopped at {error} {}", suggestions.trim_end_matches('.')))
    }

    /// Patient work can't be refused on a guess, but it can say what a refusal would.
    #[cold]
    pub fn warn_of_growth(&self, states: &dyn Wander) {
        if let Some(growth) = growth::diagnosis(states, self.found) {
            warn(format!("{} may never finish. {}", self.driver.name, growth.trim_end_matches('.')));
        }
    }
}
