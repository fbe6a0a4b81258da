//! Progress lines for long runs in a notebook. Elsewhere nothing is printed.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::text;

const FIRST_REPORT: Duration = Duration::from_secs(2);

thread_local! {
    /// Set while a run reports, so that the runs inside a sweep leave the talking to it.
    static REPORTING: Cell<bool> = const { Cell::new(false) };
}

/// How much of a run is done.
#[derive(Default)]
pub(crate) struct Meter(AtomicU64);

impl Meter {
    pub fn add(&self, units: u64) {
        self.0.fetch_add(units, Ordering::Relaxed);
    }
}

pub(crate) struct Task {
    pub activity: &'static str,
    pub unit: &'static str,
    pub total: u64,
    /// The total is only a bound: the run may finish at any moment before it.
    pub may_end_early: bool,
}

impl Task {
    /// Runs `work`, which advances the meter.
    pub fn run<T>(&self, work: impl FnOnce(&Meter) -> T) -> T {
        let (mut work, mut result) = (Some(work), None);
        self.run_erased(&mut |meter| result = work.take().map(|work| work(meter)));
        result.expect("the work runs exactly once")
    }

    fn run_erased(&self, work: &mut dyn FnMut(&Meter)) {
        let meter = &Meter::default();
        // evcxr sets this in the process that runs the cells.
        if std::env::var_os("EVCXR_IS_RUNTIME").is_none() || REPORTING.replace(true) {
            return work(meter);
        }
        struct Reporting;
        impl Drop for Reporting {
            fn drop(&mut self) {
                REPORTING.set(false);
            }
        }
        let _reporting = Reporting;
        std::thread::scope(|scope| {
            let (_running, finished) = mpsc::channel::<()>();
            let reporter = move || {
                let started = Instant::now();
                let mut wait = FIRST_REPORT;
                // Output can't be redrawn, so the pauses double to keep the lines few.
                while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    println!("{}", self.line(meter.0.load(Ordering::Relaxed), started.elapsed()));
                    wait *= 2;
                }
            };
            // The run itself can do without a reporter if no thread is to be had.
            let _ = std::thread::Builder::new().spawn_scoped(scope, reporter);
            work(meter);
        });
    }

    fn line(&self, done: u64, elapsed: Duration) -> String {
        let (bound, about) = if self.may_end_early { ("at most ", "at most about") } else { ("", "about") };
        let time_left = if done == 0 {
            "time left not known yet".to_string()
        } else {
            let seconds = elapsed.as_secs_f64() * self.total.saturating_sub(done) as f64 / done as f64;
            format!("{about} {} left", rough_duration(seconds))
        };
        let total = text::counted(self.total, self.unit);
        format!("{}: {} of {bound}{total}, {time_left}", self.activity, text::commas(done))
    }
}

fn rough_duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{} s", seconds.ceil()),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{} h", text::decimals(seconds / 3600.0, 0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_gives_the_time_left_at_the_pace_so_far() {
        let task = Task { activity: "Simulating", unit: "game", total: 4_000, may_end_early: false };
        assert_eq!(task.line(1_000, Duration::from_secs(2)), "Simulating: 1,000 of 4,000 games, about 6 s left");
        assert_eq!(task.line(1_000, Duration::from_secs(60)), "Simulating: 1,000 of 4,000 games, about 3 min left");
        assert_eq!(task.line(0, Duration::from_secs(2)), "Simulating: 0 of 4,000 games, time left not known yet");
    }
}
