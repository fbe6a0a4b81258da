//! The time allowed for one call of a student's function. Its own rolls look at the clock, and leave a loop that
//! never ends.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use crate::host::Stopwatch;

pub(super) const ONE_CALL: Duration = Duration::from_secs(10);

struct Overdue;

thread_local! {
    static CALL_BEGAN: Cell<Option<Stopwatch>> = const { Cell::new(None) };
}

/// `None` if the call was stopped. A panic in it stays a panic.
pub(super) fn in_time<T>(call: impl FnOnce() -> T) -> Option<T> {
    CALL_BEGAN.set(Some(Stopwatch::start()));
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    CALL_BEGAN.set(None);
    match result {
        Ok(answer) => Some(answer),
        Err(payload) if payload.is::<Overdue>() => None,
        Err(payload) => panic::resume_unwind(payload),
    }
}

/// It unwinds, since the loop might ignore an error.
pub(super) fn stop_if_overdue() {
    if cfg!(panic = "unwind") && CALL_BEGAN.get().is_some_and(|began| began.elapsed() > ONE_CALL) {
        panic::resume_unwind(Box::new(Overdue));
    }
}
