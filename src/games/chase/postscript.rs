//! What goes under a chase's transcript: the remarks that the exercise's format has no room for, and the replay.

use super::{ChaseState, Fate, transcript};
use crate::rules::{Postscript, Runner, Track};
use crate::text::commas;

const IMP: &str = r##"<circle r="13" cy="2"/><path d="M-12-2l-2-16 11 8zM12-2l2-16-11 8zM-11 8l-10 1 2-8-4 11 14 1z"/>
<g fill="#fff"><circle cx="-1" cy="0" r="2.6"/><circle cx="7" cy="0" r="2.6"/><path d="M-3 6q6 7 12 0z"/></g>"##;
const GOLEM: &str = r##"<path d="M-8-21h16v12h9v19h-6v11h-8v-9h-6v9h-8v-11h-6v-19h9z"/>
<path fill="#fff" d="M-3-17h3v3h-3zM3-17h3v3h-3z"/>"##;

pub(super) fn of(exit: u32, states: &[ChaseState], fate: Fate) -> Postscript {
    let seconds = states.len() - 1;
    let positions = |position: fn(&ChaseState) -> u32| states.iter().map(position).collect();
    let track = Track {
        runners: [
            Runner { name: "Imp", colour: [0, 114, 178], figure: IMP, positions: positions(ChaseState::imp) },
            Runner { name: "Golem", colour: [90, 90, 90], figure: GOLEM, positions: positions(ChaseState::golem) },
        ],
        goal: exit,
        goal_name: "EXIT",
        turn_name: "Second",
        verdict: transcript::verdict(fate, seconds as u64),
    };
    let postscript = Postscript { track: Some(track), ..Postscript::new() };
    let scale = transcript::feet_per_character(exit);
    match (seconds, fate) {
        (0, Fate::Escaped) => postscript.remark(format!(
            "The head start, {}, is at or past the exit, {}, so the imp is out before anyone moves.",
            commas(states[0].imp()),
            commas(exit)
        )),
        (0, Fate::Captured) => postscript.remark("With no head start, the golem has the imp before anyone moves."),
        _ if states[..seconds].iter().any(|state| state.imp() / scale == state.golem() / scale) => {
            postscript.remark(if scale == 1 {
                "A * marks the imp and the golem on the same foot. The golem must pass the imp to catch it."
            } else {
                "A * marks the imp and the golem too close together to draw apart."
            })
        }
        _ => postscript,
    }
}
