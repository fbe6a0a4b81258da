use super::{Race, RaceState, Winner, transcript};
use crate::engine::{Play, require_same_rules};
use crate::error::Result;
use crate::view::Animation;
use crate::view::animation::{Runner, Track};
use crate::view::colours::{GREEN, RED};

const DISC_WITH_M: &str =
    r##"<circle r="17"/><path d="M-8 7v-14l8 10 8-10v14" fill="none" stroke="#fff" stroke-width="3"/>"##;
const BURR_WITH_B: &str = r##"<path d="M0-22l6 8 10-2-2 10 8 6-8 6 2 10-10-2-6 8-6-8-10 2 2-10-8-6 8-6-2-10 10 2z"/>
<path d="M-5 0h6a4 4 0 0 0 0-8h-6v16h7a4 4 0 0 0 0-8z" fill="none" stroke="#fff" stroke-width="2.6"/>"##;

impl Race {
    /// An animated replay of a race that these settings played.
    ///
    /// # Errors
    /// If the play came from other settings.
    pub fn animate(&self, play: &Play<RaceState, Winner>) -> Result<Animation> {
        require_same_rules(self, play)?;
        let (mario, bowser) = play.states().iter().map(|state| (state.mario, state.bowser)).unzip();
        let track = Track {
            runners: [
                Runner { name: "Mario", colour: RED, figure: DISC_WITH_M, positions: mario },
                Runner { name: "Bowser", colour: GREEN, figure: BURR_WITH_B, positions: bowser },
            ],
            goal: self.finish,
            goal_name: "FINISH",
            turn_name: "Turn",
            verdict: transcript::result(*play.outcome()).to_string(),
            seed: play.seed(),
        };
        Ok(track.animate())
    }
}
