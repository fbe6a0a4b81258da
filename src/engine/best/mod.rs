//! The best way to play a game with choices.

mod choice_space;
mod choosable;
mod close_look;
mod decisions;
mod evaluate;
mod improve;
mod result;
mod search;
mod stalls;
mod ties;
mod tournament;
mod vouch;

pub use choosable::Choosable;
pub use result::Best;
pub use tournament::{Standings, Tournament};
