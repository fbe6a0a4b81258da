//! Unfolds a game's rules into a model, breadth first, by running each choice once for every way that the dice can fall.
//!
//! A state as `turn` leaves it is an *afterstate* (Sutton and Barto, *Reinforcement Learning*, 2018, section 6.8). It is
//! a node of its own, whose one row is the luck before the next choice. So that luck is followed once, however many
//! choices lead to it.

mod batch;
mod payoff;
mod places;
mod refusal;
mod walk;

pub use payoff::{checked_payoff, payoff_at, range_of};
pub use places::{Places, Stage};
pub use refusal::{Reached, remedy};
pub use walk::{Habits, Origin, Unfolded, Unfolding};
