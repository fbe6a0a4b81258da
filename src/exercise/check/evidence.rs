//! Makes the calls, on a thread that can be left behind if the function hangs.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::calls::{self, Call};
use crate::exercise::deadline::{ONE_CALL, in_time};
use crate::host::{Stopwatch, has_threads};
use crate::progress::Task;
use crate::stats::binomial;
use crate::text::counted;

/// The chance that a right program fails a check, over all its tests.
pub const FALSE_ALARM: f64 = 1e-4;
/// The time for an overdue call to reach its next roll, which stops it.
const GRACE: Duration = Duration::from_secs(1);
/// The time for all calls, granted bit by bit as they are made, so that a slow function is found out early.
const ALL_CALLS: Duration = Duration::from_secs(60);

pub(super) type Function = Box<dyn FnMut(Call) -> Result<bool, String> + Send>;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub call: Call,
    pub escapes: u64,
    /// The chance that a right function fails. Each call with luck gets an equal share, and the others need none.
    pub false_alarm: f64,
}

impl Sample {
    pub fn fits(&self, chance: f64) -> bool {
        binomial::p_value(self.escapes, self.call.games(), chance) > self.false_alarm / calls::WITH_LUCK.len() as f64
    }
}

#[derive(Clone, Default)]
pub(super) struct Evidence {
    pub samples: Vec<Sample>,
    /// The first call that gave no answer, and why.
    pub breakdown: Option<(Call, String)>,
    pub calls_made: u64,
    /// Whether a call has been left on its thread.
    pub is_still_running: bool,
}

/// Why a function is too slow, if it is, once it has answered so many calls in so long.
pub fn too_slow(answered: u64, spent: Duration) -> Option<String> {
    let is_slow = spent > ONE_CALL + ALL_CALLS.mul_f64(answered as f64 / calls::IN_ALL as f64);
    is_slow.then(|| format!("it is too slow to check: it took {} s for {}", spent.as_secs(), counted(answered, "call")))
}

fn hung() -> String {
    format!("it was still running after {} s. Can its loop end?", ONE_CALL.as_secs())
}

pub(super) fn gather(mut function: Function, standard: Call) -> Evidence {
    let (groups, total, started, mut answered) = (calls::groups(standard), calls::IN_ALL, Stopwatch::start(), 0);
    let in_hand = Arc::new(Mutex::new(None));
    let latest = Arc::clone(&in_hand);
    let mut has_hung = false;
    let mut function = move |call| {
        if let Some(why) = too_slow(answered, started.elapsed()) {
            return Err(why + ". Does it sleep?");
        }
        *locked(&latest) = Some((call, Stopwatch::start()));
        answered += 1;
        let answer = if has_hung { None } else { in_time(|| function(call)) };
        has_hung = answer.is_none();
        answer.unwrap_or_else(|| Err(hung()))
    };
    let shared = Arc::new(Mutex::new(Evidence::default()));
    let task = Task { activity: "Checking", unit: "call", total, may_end_early: false };
    if !has_threads() {
        // Only Stop can then end a loop that never rolls.
        task.run(|meter| {
            make_calls(&mut |call| function(call).inspect(|_| meter.add(1)), &groups, FALSE_ALARM, &shared)
        });
        return locked(&shared).clone();
    }
    let (running, finished) = mpsc::channel::<()>();
    let theirs = Arc::clone(&shared);
    std::thread::spawn(move || {
        let _running = running;
        make_calls(&mut function, &groups, FALSE_ALARM, &theirs);
    });
    task.run(|meter| {
        let mut shown = 0;
        loop {
            let is_over = finished.recv_timeout(Duration::from_millis(100)) != Err(RecvTimeoutError::Timeout);
            let mut evidence = locked(&shared).clone();
            meter.add(evidence.calls_made - std::mem::replace(&mut shown, evidence.calls_made));
            let stuck = locked(&in_hand).filter(|(_, began)| !is_over && began.elapsed() > ONE_CALL + GRACE);
            if let Some((call, _)) = stuck {
                (evidence.breakdown, evidence.is_still_running) = (Some((call, hung())), true);
            }
            if is_over || evidence.is_still_running {
                return evidence;
            }
        }
    })
}

pub(super) fn locked<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().expect("the function is never called while this is held")
}

/// A breakdown ends only its own group, since the other may still show the mistake.
pub(super) fn make_calls(
    function: &mut dyn FnMut(Call) -> Result<bool, String>,
    groups: &[Vec<Call>],
    false_alarm: f64,
    shared: &Mutex<Evidence>,
) {
    let mut play = |call: Call| {
        locked(shared).calls_made += 1;
        panic::catch_unwind(AssertUnwindSafe(|| function(call))).unwrap_or_else(|panic| {
            let said = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(format!("it panicked: {}", said.unwrap_or("with no message")))
        })
    };
    for group in groups {
        for &call in group {
            match (0..call.games()).map(|_| play(call).map(u64::from)).sum() {
                Ok(escapes) => locked(shared).samples.push(Sample { call, escapes, false_alarm }),
                Err(why) => {
                    locked(shared).breakdown.get_or_insert((call, why));
                    break;
                }
            }
        }
    }
}
