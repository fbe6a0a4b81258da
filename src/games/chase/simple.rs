use super::{Chase, Fate};
use crate::dice::{Dice, fresh_seed};
use crate::engine::play_silently;
use crate::error::{Error, Result, require};
use crate::games::whole::Whole;
use crate::integer::Integer;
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
/// For a negative number, a reversed range, nobody moving, numbers that would overflow, or a chase of more than
/// 1,000,000 seconds.
pub fn chase_simple<Imp: Integer, Golem: Integer>(
    imp_spd: (Imp, Imp),
    golem_spd: (Golem, Golem),
    head_start: impl Integer,
    exit_position: impl Integer,
) -> Result<bool> {
    escapes(widened(imp_spd), widened(golem_spd), Whole(head_start.widen()), Whole(exit_position.widen()))
}

fn widened<T: Integer>((min, max): (T, T)) -> (i128, i128) {
    (min.widen(), max.widen())
}

fn escapes(imp_spd: (i128, i128), golem_spd: (i128, i128), head_start: Whole, exit_position: Whole) -> Result<bool> {
    let (head_start, exit_position) = (head_start.checked("head_start")?, exit_position.checked("exit_position")?);
    for (name, speeds @ (min, max)) in [("imp_spd", imp_spd), ("golem_spd", golem_spd)] {
        require!(min >= 0 && max >= 0, "{name} is {speeds:?}, but a speed can't be negative");
        require!(min <= max, "{name} is {speeds:?}, but it must be (min, max): put the lower number first");
        require!(
            max <= (u32::MAX - exit_position.saturating_sub(1)).into(),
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
