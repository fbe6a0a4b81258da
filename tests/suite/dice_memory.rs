//! Making a die stays within its 200 MB. Each case runs in a process of its own, since a peak can't be reset.
#![cfg(target_os = "linux")]

use impish::prelude::*;

use crate::common::alone;
use crate::memory::peak_megabytes;

/// A tenth is allowed for the program itself, and for memory that has been freed but not yet reused.
fn stays_within_the_limit(is_answered: bool, make: fn() -> Result<(), Error>) {
    alone(|| {
        assert_eq!(make().map_err(|error| error.is_limit()), if is_answered { Ok(()) } else { Err(true) });
        assert!(peak_megabytes() <= 220, "the peak was {} MB", peak_megabytes());
    });
}

#[test]
fn dice_that_count_dice() {
    stays_within_the_limit(false, || Die::parse("((((d6)d6)d6)d6)d6").map(drop));
}

#[test]
fn a_million_numbers_of_dice() {
    stays_within_the_limit(false, || Die::parse("(d1000000)d1ro2").map(drop));
}

#[test]
fn many_large_dice_in_one_text() {
    stays_within_the_limit(false, || Die::parse("{d1000000,d999999,d999998,d999997}kh1").map(drop));
}

#[test]
fn many_different_handfuls() {
    stays_within_the_limit(false, || Die::parse("20d20kh10x").map(drop));
}

#[test]
fn the_largest_die_with_a_bonus() {
    stays_within_the_limit(true, || Die::parse("d1000000+1").map(drop));
}

#[test]
fn a_sum_with_wide_gaps() {
    stays_within_the_limit(false, || Die::weighted((0..30).map(|power| (1_i64 << power, 1))).sum_of(12).check());
}

#[test]
fn a_pool_with_many_summaries() {
    stays_within_the_limit(false, || Pool::of(100, &Die::sides(100)).sets().check());
}
