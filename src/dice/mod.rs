//! The one source of chance. Whoever hands out the dice decides how they fall.

mod ask;
mod binomial;
mod branches;
mod chances;
mod decimal;
mod die;
mod fault;
mod hand;
mod handle;
mod hands;
mod kinds;
mod listing;
mod mix;
mod notation;
mod points;
mod pool;
mod random;
mod script;
mod shoe;
mod smooth;
mod supply;
mod weights;

pub use die::Die;
pub use handle::Dice;
pub use notation::Dialect;
pub use pool::Pool;

pub(crate) use ask::Draw;
pub(crate) use branches::{Branches, PATIENT_BRANCHES};
pub(crate) use fault::{catch_faults, caught, raise_or_warn};
pub(crate) use handle::Bookmark;
#[cfg(feature = "internals")]
pub(crate) use notation::parse;
pub(crate) use points::{MOST_PLAYERS, Points, Scorers, Whose};
pub(crate) use random::{SHORT_SEEDS, Slots, derived_seed, fresh_seed};
