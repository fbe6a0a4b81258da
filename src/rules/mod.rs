//! What a game is. `Game::memo` ties `game` and `memo` together; no other two files import each other.

mod closures;
mod game;
mod limited;
mod limits;
mod memo;
mod postscript;
mod space;
mod state_index;

pub use closures::{Experiment, GameWithTurns, experiment, game_with_turns};
pub use game::{Game, Turn};
pub use limited::Limited;
pub use limits::Limits;
pub use memo::Memo;
pub use postscript::Postscript;

pub(crate) use game::checked_limits;
pub(crate) use limits::too_many_turns;
pub(crate) use memo::states_of;
pub(crate) use postscript::{Runner, Track};
pub(crate) use space::{Footprint, Space};
