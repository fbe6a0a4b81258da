use super::{Chase, Fate};
use crate::dice::{Dice, fresh_seed};
use crate::engine::play_silently;
use crate::error::{Error, Result, require};
use crate::rules::Game;
use crate::text::counted;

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
/// For a reversed range, nobody moving, numbers that would overflow, or a chase of more than 1,000,000 seconds.
pub fn chase_simple(imp_spd: (u32, u32), golem_spd: (u32, u32), head_start: u32, exit_position: u32) -> Result<bool> {
    for (name, speeds @ (min, max)) in [("imp_spd", imp_spd), ("golem_spd", golem_spd)] {
        require!(min <= max, "{name} is {speeds:?}, but it must be (min, max): put the lower number first");
        require!(
            exit_position.saturating_sub(1).checked_add(max).is_some(),
            "{name} is {speeds:?} and exit_position is {exit_position}, so a position could overflow: the limit is {}",
            u32::MAX
        );
    }
    let chase = Chase::default()
        .imp_speed(imp_spd.0..=imp_spd.1)
        .golem_speed(golem_spd.0..=golem_spd.1)
        .head_start(head_start)
        .exit(exit_position);
    require!(chase.check().is_ok(), "imp_spd and golem_spd are both (0, 0): nobody moves, so the chase can never end");
    let limits = chase.limits();
    let mut dice = Dice::for_simulation(fresh_seed(), limits.draws_when_playing());
    let fate = play_silently(&chase, &mut dice, &limits).map_err(|_| {
        let seconds = counted(limits.turns, "second");
        Error::new(format!("the chase went past chase_simple's limit of {seconds}: exit_position is {exit_position}, so bring it nearer"))
    })?;
    Ok(fate == Fate::Escaped)
}
