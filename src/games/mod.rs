//! The three classroom games. They are ordinary [`Game`](crate::Game)s, with their rules apart from their pictures.

mod chase;
mod race;
mod speed;
mod strife;
mod whole;

pub use chase::{Chase, ChaseState, Fate, chase_simple};
pub use race::{Race, RaceState, Winner, move_bowser, move_mario, print_result, start_race};
pub(crate) use race::{print_positions, race_is_over};
pub use strife::{Board, Strife, StrifeState};

use crate::engine::{Playable, converge};
use crate::error::Result;

/// Never called. It makes this crate compile the drivers for its own games, so that a notebook cell doesn't have to.
/// A static is always compiled. `#[used]` would also link all of this into every cell.
#[expect(dead_code)]
static PRECOMPILED_DRIVERS: fn() -> Result<()> = || {
    macro_rules! use_drivers {
        ($($game:expr),*) => {$(
            $game.find(1, |_| true)?;
            converge(&$game, &1.into(), &|_| true)?;
        )*};
    }
    use_drivers!(Chase::default(), Race::default(), Strife::college());
    Ok(())
};
