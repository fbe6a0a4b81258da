mod pictures;
mod rules;
mod transcript;

pub use rules::{Chase, ChaseState, Fate};

use crate::dice::{Dice, fresh_seed};
use crate::engine::play_silently;
use crate::error::Result;
use crate::game::checked_limits;

/// Plays one chase without printing anything: `true` if the imp escapes, `false` if it is caught.
///
/// The speeds are `(min, max)` in feet per second, ends included.
///
/// ```
/// # use impish::prelude::*;
/// assert!(chase_simple((5, 5), (1, 1), 5, 10)?);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// As for [`Chase`]: a reversed range, nobody moving, or numbers that would overflow.
pub fn chase_simple(imp_spd: (u32, u32), golem_spd: (u32, u32), head_start: u32, exit_position: u32) -> Result<bool> {
    let chase = Chase::default()
        .imp_speed(imp_spd.0..=imp_spd.1)
        .golem_speed(golem_spd.0..=golem_spd.1)
        .head_start(head_start)
        .exit(exit_position);
    let limits = checked_limits(&chase)?;
    let mut dice = Dice::for_simulation(fresh_seed(), limits.draws_when_playing());
    Ok(play_silently(&chase, &mut dice, &limits)? == Fate::Escaped)
}
