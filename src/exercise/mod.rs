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
mod race;
pub(crate) mod reading;
mod report;
#[cfg(feature = "internals")]
pub(crate) mod strife_mistakes;

use std::ops::RangeInclusive;

pub use crate::games::{chase_simple, move_bowser, move_mario, print_result};
pub use check::check_chase_simple;
pub use counts::check_chase_counts;
pub use race::start_race;
pub use report::Report;

use crate::dice::{Dice, fresh_seed};
use crate::error::{Result, require};

/// A random whole number for a program of your own, with both ends included: `exercise::roll(1..=7)?`.
///
/// # Errors
/// If the range is empty.
pub fn roll(range: RangeInclusive<u32>) -> Result<u32> {
    require!(!range.is_empty(), "roll({range:?}) is an empty range: put the lower number first");
    Ok(Dice::seeded(fresh_seed(), 1).without_record().roll(range))
}
