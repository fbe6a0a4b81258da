//! Questions that take many runs of a game.

mod convergence;
mod sweep;

pub use sweep::{Closest, Sweep, SweepGrid, sweep, sweep_estimates, sweep_grid};

pub(crate) use convergence::{Averaged, Convergence, converge, converge_on_mean};
pub(crate) use sweep::{Aim, Axis, Series};
