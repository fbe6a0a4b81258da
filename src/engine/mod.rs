//! The drivers: each hands a game its dice and collects what comes of it. They know no particular game.
//!
//! A notebook compiles generic code again for every cell that uses it. So each driver is a thin generic layer over
//! a core that isn't generic, and that layer is `#[inline(never)]`: rustc then reuses this crate's own copies for
//! the built-in games.

mod best;
mod choosable;
mod computer;
mod cores;
mod equilibrium;
mod explore;
mod given;
mod kinds;
mod midgame;
mod play;
mod playable;
mod playtest;
mod seats;
mod simulate;
mod solve;
mod tournament;
mod trials;
mod what_if;

pub use best::{Best, BestByRounds};
pub use choosable::Choosable;
pub use computer::Computer;
pub use equilibrium::Equilibrium;
pub use given::Given;
pub use midgame::{Forecast, OverTime, Transitions, Visits};
pub use play::Play;
pub use playable::Playable;
pub use playtest::Playtest;
pub use seats::Seats;
pub use simulate::Simulation;
pub use solve::Solution;
pub use tournament::{Standings, Tournament};
pub use trials::Trials;
pub use what_if::{Closest, Sweep, SweepGrid, sweep, sweep_estimates, sweep_grid};

pub(crate) use equilibrium::{Extent, Line, Lines, Prospects, Summary};
pub(crate) use kinds::{Countable, Explorable};
pub(crate) use midgame::Counts;
pub(crate) use play::{ByHand, Move, play_silently, require_same_rules, start};
pub(crate) use playtest::Fortune;
pub(crate) use seats::Seen;
pub(crate) use what_if::{Aim, Averaged, Axis, Convergence, Series, converge, converge_on_mean};
