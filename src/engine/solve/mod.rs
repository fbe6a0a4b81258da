//! The solvers that read a game's chain: forward for where the probability goes, backward for what lies ahead.

mod backward;
mod components;
mod exact;
mod forward;
mod fractions;
mod lengths;
mod loops;
mod outlook;
mod solution;

pub use solution::Solution;

pub(super) use exact::exact;
pub(crate) use exact::visits;
pub(super) use fractions::fractions;
