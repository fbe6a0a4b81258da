//! Questions that take many runs of a game.

mod convergence;
mod sweep;

pub use sweep::{Closest, Sweep, SweepGrid, sweep, sweep_grid};

pub(crate) use convergence::{Convergence, converge};
pub(crate) use sweep::Axis;
