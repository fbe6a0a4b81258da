//! Progress lines for long runs in a notebook. Elsewhere they are printed only for work that is done `patiently`.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::host::{Stopwatch, has_threads, is_in_notebook, web_page};
use crate::machine::process_bytes;
use crate::text;

const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// A run inside another is mentioned once it has lasted this long.
const WORTH_A_MENTION: Duration = Duration::from_secs(1);

/// The runs under way, the outermost first.
type Runs = Mutex<Vec<Arc<Run>>>;

thread_local! {
    static RUNS: RefCell<Option<Arc<Runs>>> = const { RefCell::new(None) };
}

/// How much of a run is done.
#[derive(Default)]
pub(crate) struct Meter {
    done: AtomicU64,
    /// A guess at the total of open-ended work, or 0.
    guess: AtomicU64,
}

impl Meter {
    pub fn add(&self, units: u64) {
        self.done.fetch_add(units, Ordering::Relaxed);
        report_to_web_page();
    }

    pub fn set(&self, done: u64, guessed_total: u64) {
        self.done.store(done, Ordering::Relaxed);
        self.guess.store(guessed_total, Ordering::Relaxed);
        report_to_web_page();
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub activity: &'static str,
    pub unit: &'static str,
    pub total: u64,
    /// The total is only a bound: the run may finish at any moment before it.
    pub may_end_early: bool,
}

struct Run {
    task: Task,
    meter: Meter,
    started: Stopwatch,
}

/// Takes a run off the list, however it ends.
struct ListedRun(Arc<Runs>);

impl Drop for ListedRun {
    fn drop(&mut self) {
        let mut runs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        runs.pop();
        if runs.is_empty() {
            RUNS.set(None);
        }
    }
}

impl Task {
    /// Work of which no one can say how much there is.
    pub fn open_ended(activity: &'static str, unit: &'static str) -> Task {
        Task { activity, unit, total: u64::MAX, may_end_early: true }
    }

    /// Runs `work`, which advances the meter.
    pub fn run<T>(&self, work: impl FnOnce(&Meter) -> T) -> T {
        self.run_with(false, work)
    }

    /// The same. Patient work shows its progress outside a notebook too.
    pub fn run_with<T>(&self, is_patient: bool, work: impl FnOnce(&Meter) -> T) -> T {
        let (mut work, mut result) = (Some(work), None);
        self.run_erased(is_patient, &mut |meter| result = work.take().map(|work| work(meter)));
        result.expect("the work runs exactly once")
    }

    fn run_erased(&self, is_patient: bool, work: &mut dyn FnMut(&Meter)) {
        if !is_patient && !is_in_notebook() {
            return work(&Meter::default());
        }
        let is_outermost = RUNS.with_borrow(Option::is_none);
        let listed = ListedRun(RUNS.with_borrow_mut(|runs| Arc::clone(runs.get_or_insert_default())));
        let run = Arc::new(Run { task: *self, meter: Meter::default(), started: Stopwatch::start() });
        listed.0.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::clone(&run));
        if !is_outermost || !has_threads() {
            return work(&run.meter);
        }
        std::thread::scope(|scope| {
            let (_running, finished) = mpsc::channel::<()>();
            let runs = &listed.0;
            let reporter = move || {
                for pause in pauses() {
                    if finished.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                        break;
                    }
                    if is_in_notebook() { println!("{}", report(runs)) } else { eprintln!("{}", report(runs)) }
                }
            };
            // The run itself can do without a reporter if no thread is to be had.
            let _ = std::thread::Builder::new().spawn_scoped(scope, reporter);
            work(&run.meter);
        });
    }

    fn line(&self, done: u64, guess: u64, elapsed: Duration) -> String {
        if self.total == u64::MAX && guess == 0 {
            let work = if done > 0 { format!("{} in ", text::counted(done, self.unit)) } else { String::new() };
            let memory = process_bytes()
                .map_or(String::new(), |bytes| format!(", using {} MB", text::commas(bytes / 1_000_000)));
            let (time, stop) =
                (rough_duration(elapsed.as_secs() as f64), if is_in_notebook() { "Stop" } else { "Ctrl-C" });
            return format!("{}: {work}{time} so far{memory}. Press {stop} to give up", self.activity);
        }
        let (total, bound, about) = match guess {
            0 if self.may_end_early => (self.total, "at most ", "at most about"),
            0 => (self.total, "", "about"),
            _ => (guess, "perhaps ", "roughly"),
        };
        let time_left = if done == 0 {
            "time left not known yet".to_string()
        } else {
            let seconds = elapsed.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
            format!("{about} {} left", rough_duration(seconds))
        };
        let total = text::counted(total, self.unit);
        format!("{}: {} of {bound}{total}, {time_left}", self.activity, text::commas(done))
    }
}

/// Output can't be redrawn, so the pauses grow to keep the lines few.
fn pauses() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(FIRST_PAUSE), |&pause| Some(LONGEST_PAUSE.min(2 * pause)))
}

/// A web page has no thread to spare for a reporter, so the work itself reports.
fn report_to_web_page() {
    if let Some(page) = web_page().filter(|page| page.wants_progress()) {
        page.progress(&RUNS.with_borrow(|runs| runs.as_deref().map(report)).unwrap_or_default());
    }
}

fn report(runs: &Runs) -> String {
    let runs = runs.lock().unwrap_or_else(PoisonError::into_inner);
    let long = runs.iter().filter(|run| run.started.elapsed() >= WORTH_A_MENTION);
    let lines = long.map(|run| {
        let [done, guess] = [&run.meter.done, &run.meter.guess].map(|count| count.load(Ordering::Relaxed));
        run.task.line(done, guess, run.started.elapsed())
    });
    lines.collect::<Vec<_>>().join(". ")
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
        assert_eq!(task.line(1_000, 0, Duration::from_secs(2)), "Simulating: 1,000 of 4,000 games, about 6 s left");
        assert_eq!(task.line(1_000, 0, Duration::from_secs(60)), "Simulating: 1,000 of 4,000 games, about 3 min left");
        assert_eq!(task.line(0, 0, Duration::from_secs(2)), "Simulating: 0 of 4,000 games, time left not known yet");
        let line = Task::open_ended("Solving", "round").line(100, 400, Duration::from_secs(3));
        assert_eq!(line, "Solving: 100 of perhaps 400 rounds, roughly 9 s left");
    }

    #[test]
    fn the_pauses_stop_growing() {
        assert_eq!(pauses().take(7).map(|pause| pause.as_secs()).collect::<Vec<_>>(), [2, 4, 8, 16, 30, 30, 30]);
    }
}
