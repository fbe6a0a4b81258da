//! The exercise's output. Its wording and punctuation are the specification.

use super::{RaceState, Winner};
use crate::rules::Turn;

pub(super) const BANNER: &str = "===================================\nCSC-120 Mario Bowser Race";

pub(super) fn lines(turn: &Turn<'_, RaceState, Winner>) -> String {
    let lines = match turn.number() {
        0 => BANNER.to_string(),
        _ => positions(turn.state()),
    };
    match turn.outcome() {
        Some(&winner) => format!("{lines}\n{}", result(winner)),
        None => lines,
    }
}

pub(super) fn positions(RaceState { mario, bowser }: &RaceState) -> String {
    format!("Mario is at position {mario}.\nBowser is at position {bowser}.")
}

pub(super) fn result(winner: Winner) -> &'static str {
    match winner {
        Winner::Mario => "Mario wins the race.",
        Winner::Bowser => "Bowser wins the race.",
        Winner::Tie => "The race is a tie.",
    }
}
