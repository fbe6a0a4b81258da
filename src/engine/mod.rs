//! The drivers: each hands a game its dice and collects what comes of it. They know no particular game.
//!
//! A notebook compiles generic code again for every cell that uses it. So each driver is a thin generic layer over
//! a core that isn't generic, and that layer is `#[inline(never)]`: rustc then reuses this crate's own copies for
//! the built-in games.

mod convergence;
mod exact;
mod find;
mod log;
mod play;
mod playable;
mod simulate;
mod sweep;
mod trials;

pub use exact::Solution;
pub use play::Play;
pub use playable::Playable;
pub use simulate::Simulation;
pub use sweep::{Closest, Sweep, SweepGrid, sweep, sweep_grid};
pub use trials::Trials;

pub(crate) use convergence::{Convergence, converge};
pub(crate) use play::require_same_rules;
pub(crate) use simulate::play_silently;
pub(crate) use sweep::Axis;
