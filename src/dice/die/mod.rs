//! Dice as values.

mod arithmetic;
mod cost;
mod faces;
mod rerolls;
mod sums;

pub use faces::Die;
