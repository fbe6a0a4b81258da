use std::ops::RangeInclusive;

use super::deadline::stop_if_overdue;
use crate::dice::{Dice, fresh_seed};
use crate::error::{Result, require};

/// A range such as `1..=7`. It is a trait only for its message, and can't be named outside this crate.
#[diagnostic::on_unimplemented(
    message = "a roll takes a range of whole numbers with both ends included, as in exercise::roll(1..=7)",
    label = "not a range of `u32` with `..=`"
)]
pub trait BothEnds {
    fn range(self) -> RangeInclusive<u32>;
}

impl BothEnds for RangeInclusive<u32> {
    fn range(self) -> RangeInclusive<u32> {
        self
    }
}

/// A random whole number for a program of your own, with both ends included: `exercise::roll(1..=7)?`.
///
/// # Errors
/// If the range is empty.
pub fn roll(range: impl BothEnds) -> Result<u32> {
    draw(range.range())
}

fn draw(range: RangeInclusive<u32>) -> Result<u32> {
    stop_if_overdue();
    require!(!range.is_empty(), "roll({range:?}) is an empty range: put the lower number first");
    Ok(Dice::seeded(fresh_seed(), 1).without_record().roll(range))
}
