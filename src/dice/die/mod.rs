//! Dice as values.

mod arithmetic;
mod cost;
mod extra_dice;
mod faces;
mod mixture;
mod operators;
mod poisson;
mod rerolls;
mod room;
mod sums;

pub use faces::Die;

pub(super) use arithmetic::{how_many, narrowed};
pub(super) use cost::{Job, under_one_limit};
pub(super) use extra_dice::ExtraDice;
pub(super) use room::{digit_bytes, face_bytes};
pub(super) use sums::Sums;
