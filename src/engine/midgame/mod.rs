//! Questions about the states that a game goes through.

mod forecast;
mod long_run;
mod over_time;
mod transitions;
mod visits;

pub use forecast::Forecast;
pub use over_time::OverTime;
pub use transitions::Transitions;
pub use visits::Visits;

pub(super) use forecast::forecast;
pub(super) use long_run::long_run;
pub(super) use over_time::{over_time, simulate_over_time};
pub(super) use transitions::transitions;
pub(super) use visits::visits;

pub(crate) use visits::Counts;
