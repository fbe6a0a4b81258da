//! The one source of chance. Whoever hands out the dice decides how they fall.

mod ask;
mod branches;
mod die;
mod fault;
mod hand;
mod handle;
mod hands;
mod kinds;
mod random;
mod supply;
mod weights;

pub use die::Die;
pub use handle::Dice;

pub(crate) use ask::Draw;
pub(crate) use branches::Branches;
pub(crate) use fault::catch_faults;
pub(crate) use random::{SHORT_SEEDS, Slots, derived_seed, fresh_seed};
