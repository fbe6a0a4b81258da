//! The same check for `./lab check`, whose functions run elsewhere and keep to limits of their own.

use std::sync::Mutex;

use super::calls::{self, Call};
pub use super::evidence::{FALSE_ALARM, too_slow};
use super::evidence::{Sample, locked, make_calls};
use crate::exercise::Report;

/// Luck takes back fewer standard deviations than this, 99 times in 100.
pub const SURELY: f64 = 2.33;

/// How far off an even chance of escape must be, to be caught 99 times in 100. Any other is caught sooner.
pub fn margin(false_alarm: f64) -> f64 {
    let (call, games) = (calls::STANDARD, calls::STANDARD.games());
    let caught = (games / 2..games).find(|&escapes| !Sample { call, escapes, false_alarm }.fits(0.5)).unwrap_or(games);
    (caught - games / 2) as f64 / games as f64 + SURELY * 0.5 / (games as f64).sqrt()
}

/// The report, and the escapes in the `standard` chase. A call that gives no answer says why, if that is its own fault.
pub fn check_untimed(
    function: &mut dyn FnMut(Call) -> Result<bool, Option<String>>,
    standard: Call,
    false_alarm: f64,
) -> (Report, Option<u64>) {
    let (shared, mut fault) = (Mutex::default(), None);
    let mut noting_faults = |call| {
        function(call).map_err(|why| {
            fault = fault.take().or(why.map(|why| (call, why)));
            String::new()
        })
    };
    make_calls(&mut noting_faults, &calls::groups(standard), false_alarm, &shared);
    let mut evidence = locked(&shared).clone();
    // A call that could not be made shows nothing, but the others may still show a mistake.
    evidence.breakdown = fault;
    super::report(evidence, standard)
}
