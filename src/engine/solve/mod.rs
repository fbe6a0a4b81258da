//! The solvers that read a game's chain: forward for where the probability goes, backward for what lies ahead.
//!
//! **The chain is solved both forward and backward.** The forward pass gives the visits to each state, and so the
//! outcomes. The backward pass gives what lies ahead of each state. That is how a list of turns knows its true mean and
//! spread, even when it is cut off.

mod backward;
mod components;
mod conditioned;
mod exact;
mod forward;
mod fractions;
mod lengths;
mod long_run;
mod loops;
mod outlook;
mod scores;
mod solution;
mod solved;
mod stopped;

pub use solution::Solution;

pub(super) use exact::{exact, exact_given, explored};
pub(super) use fractions::fractions;
pub(super) use long_run::shares as long_run_shares;
pub(super) use solved::Solved;
pub(super) use stopped::{Standing, chain_within};
pub(super) use {
    backward::totals,
    components::{Components, Search},
    forward::flow,
    long_run::between_returns,
    loops::{Direction, Loops},
};
