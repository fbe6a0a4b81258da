//! The exercises' own functions, and checks of your answers to them.
//!
//! ```
//! use impish::prelude::*;
//!
//! exercise::start_race()?;
//! assert!(exercise::check_chase_simple(chase_simple).passes());
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod check;
mod counts;
mod deadline;
mod race;
pub(crate) mod reading;
mod report;
mod roll;
#[cfg(feature = "internals")]
pub(crate) mod strife_mistakes;

pub use crate::games::{chase_simple, move_bowser, move_mario, print_result};
pub use check::check_chase_simple;
pub use counts::check_chase_counts;
pub use race::start_race;
pub use report::Report;
pub use roll::roll;
