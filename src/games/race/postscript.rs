//! What goes under a race's transcript.

use super::{RaceState, Winner, transcript};
use crate::rules::{Postscript, Runner, Track};

const DISC_WITH_M: &str =
    r##"<circle r="17"/><path d="M-8 7v-14l8 10 8-10v14" fill="none" stroke="#fff" stroke-width="3"/>"##;
const BURR_WITH_B: &str = r##"<path d="M0-22l6 8 10-2-2 10 8 6-8 6 2 10-10-2-6 8-6-8-10 2 2-10-8-6 8-6-2-10 10 2z"/>
<path d="M-5 0h6a4 4 0 0 0 0-8h-6v16h7a4 4 0 0 0 0-8z" fill="none" stroke="#fff" stroke-width="2.6"/>"##;

pub(super) fn of(finish: u32, states: &[RaceState], winner: Winner) -> Postscript {
    let (mario, bowser) = states.iter().map(|state| (state.mario(), state.bowser())).unzip();
    let track = Track {
        runners: [
            Runner { name: "Mario", colour: [213, 94, 0], figure: DISC_WITH_M, positions: mario },
            Runner { name: "Bowser", colour: [0, 158, 115], figure: BURR_WITH_B, positions: bowser },
        ],
        goal: finish,
        goal_name: "FINISH",
        turn_name: "Turn",
        verdict: transcript::result(winner).to_string(),
    };
    let postscript = Postscript { track: Some(track), ..Postscript::new() };
    if states.len() > 1 {
        return postscript;
    }
    postscript.remark("A runner starts at or past the finish, so the race is over before anyone moves.")
}
