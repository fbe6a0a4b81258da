//! Games made of other games. `wrapper.rs` is the one place where they pass on a game's optional methods.

mod limited;
mod mix;
mod played_as;
mod views;
mod wrapper;

pub use limited::{Limited, Patiently};
pub use mix::{Mix, mix};
pub use played_as::{PlayedAs, Remembered};
pub use views::{After, Ever, ScoredFor, StartingFrom, Tracking};
