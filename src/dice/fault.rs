//! Bad draws. They unwind to the driver: an empty pick has no value to return, and an endless re-roll never returns.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use super::points::MOST_PLAYERS;
use crate::error::{Error, Result};
use crate::text::counted;
use crate::warning::warn;

struct Fault(Error);

thread_local! {
    static IS_IN_A_DRIVER: Cell<bool> = const { Cell::new(false) };
}

#[cold]
pub(super) fn raise(error: Error) -> ! {
    if cfg!(panic = "unwind") {
        // Unlike `panic!`, this prints nothing.
        panic::resume_unwind(Box::new(Fault(error)))
    }
    panic!("{error}")
}

/// For a strategy, whose type has no room for an error: it goes to the driver, if there is one.
#[cold]
pub(crate) fn raise_or_warn(error: Error) {
    if IS_IN_A_DRIVER.get() { raise(error) } else { warn(error.to_string()) }
}

/// Luck that doesn't come from the driver's dice would be taken as part of the rules, and couldn't be repeated.
pub(super) fn forbid_other_luck() {
    if IS_IN_A_DRIVER.get() {
        bad_draw(
            "the rules or a strategy used luck that didn't come from their dice, such as die.throw() or exercise::roll(…). \
             Write dice.throw(&die) or dice.roll(1..=6), with the dice that start and turn are given. A strategy gets \
             dice from played_with_dice. To let one die's face choose another die, use and_then"
                .to_string(),
        );
    }
}

#[cold]
pub(super) fn bad_draw(message: String) -> ! {
    raise(Error::new(message))
}

/// Runs a game's rules and returns a bad draw as an error. A panic in the rules stays a panic.
pub(crate) fn catch_faults(rules: &mut dyn FnMut() -> Result<()>) -> Result<()> {
    let was_in_a_driver = IS_IN_A_DRIVER.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(rules));
    IS_IN_A_DRIVER.set(was_in_a_driver);
    result.unwrap_or_else(|payload| match payload.downcast::<Fault>() {
        Ok(fault) => Err(fault.0),
        Err(payload) => panic::resume_unwind(payload),
    })
}

/// The same, for rules that give a value.
pub(crate) fn caught<T>(rules: impl FnOnce() -> Result<T>) -> Result<T> {
    let (mut rules, mut value) = (Some(rules), None);
    catch_faults(&mut || rules.take().map(|rules| rules()).transpose().map(|given| value = given))?;
    Ok(value.expect("rules that end without an error have given their value"))
}

#[cold]
#[inline(never)]
pub(super) fn open_range() -> ! {
    bad_draw("roll got an open range, but it needs both ends, as in roll(1..=6)".to_string())
}

#[cold]
#[inline(never)]
pub(super) fn bad_range(low: i128, end: i128, end_is_included: bool) -> ! {
    let dots = if end_is_included { "..=" } else { ".." };
    let is_empty = end < low || (end == low && !end_is_included);
    let problem = if is_empty { "is an empty range" } else { "has values that don't fit in 64 bits" };
    bad_draw(format!("roll({low}{dots}{end}) {problem}"))
}

#[cold]
#[inline(never)]
pub(super) fn bad_chance(times: i128, out_of: i128) -> ! {
    bad_draw(format!(
        "chance({times}, {out_of}) is not a chance: the second number must be from 1 to 2^64 - 1, \
         and the first from 0 to the second"
    ))
}

#[cold]
#[inline(never)]
pub(super) fn empty_pick() -> ! {
    bad_draw("pick got an empty list, but it needs at least one item".to_string())
}

#[cold]
pub(super) fn too_many_draws(limit: u64) -> ! {
    raise(Error::at_a_limit(format!(
        "one turn went past the limit of {}. Does it re-roll for ever? If it only needs more, game.patiently() lifts the limit",
        counted(limit, "draw")
    )))
}

#[cold]
pub(super) fn too_long_to_keep(limit: usize) -> ! {
    raise(Error::at_a_limit(format!(
        "the game made more than {}, too many to keep for a transcript. Can it end? If so, use .simulate(games), which keeps none",
        counted(limit as u64, "draw")
    )))
}

#[cold]
#[inline(never)]
pub(super) fn score_overflows(so_far: i64, points: i128) -> ! {
    bad_draw(format!("the score overflows: {so_far} and {points} make more than an i64 holds"))
}

#[cold]
#[inline(never)]
pub(super) fn no_such_player(player: usize) -> ! {
    bad_draw(format!(
        "score_for was given player {player}, but there is room for {MOST_PLAYERS} players, numbered from 0"
    ))
}
