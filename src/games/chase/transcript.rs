//! The exercise's output. Its wording and punctuation are the specification.

use super::{ChaseState, Fate};
use crate::rules::Turn;

/// Up to this length, a tunnel gets one character for each foot.
const LONGEST_IN_FULL: u32 = 200;
/// A longer one is drawn in at most this many.
const SCALED_LENGTH: u32 = 100;

pub(super) fn feet_per_character(exit: u32) -> u32 {
    if exit <= LONGEST_IN_FULL { 1 } else { exit.div_ceil(SCALED_LENGTH) }
}

pub(super) fn line(exit: u32, turn: &Turn<'_, ChaseState, Fate>) -> String {
    let seconds = turn.number();
    if let Some(&fate) = turn.outcome() {
        return verdict(fate, seconds);
    }
    let scale = feet_per_character(exit);
    let (imp, golem) = ((turn.state().imp() / scale) as usize, (turn.state().golem() / scale) as usize);
    let mut tunnel = "-".repeat(exit.div_ceil(scale) as usize);
    tunnel.replace_range(golem..=golem, "G");
    tunnel.replace_range(imp..=imp, if imp == golem { "*" } else { "I" });
    if scale > 1 && seconds == 0 {
        tunnel.insert_str(0, &format!("(Drawn to scale: each character is {scale} feet.)\n"));
    }
    format!("{tunnel}X {seconds}s")
}

pub(super) fn verdict(fate: Fate, seconds: u64) -> String {
    match fate {
        Fate::Escaped => {
            format!("THE IMP HAS ESCAPED TO FREEDOM AFTER {seconds} SECONDS. MISCHIEF AND TRICKERY AWAIT!")
        }
        Fate::Captured => format!("SADLY, ITS BACK TO THE TOWER FOR THE IMP AFTER A {seconds} SECOND-CHASE."),
    }
}
