mod exercise;
mod pictures;
mod rules;
mod transcript;

pub use exercise::{move_bowser, move_mario, print_result, start_race};
pub use rules::{Race, RaceState, Winner};
