mod exercise;
mod pictures;
mod postscript;
mod rules;
mod state;
mod transcript;

pub use exercise::{move_bowser, move_mario, print_result, start_race};
pub(crate) use exercise::{print_positions, race_is_over};
pub use rules::Race;
pub use state::{RaceState, Winner};
