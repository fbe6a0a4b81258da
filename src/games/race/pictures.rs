use super::{Race, RaceState, Winner};
use crate::engine::{Play, require_same_rules};
use crate::error::Result;
use crate::view::Animation;

impl Race {
    /// An animated replay of a race that these settings played.
    ///
    /// # Errors
    /// If the play came from other settings.
    pub fn animate(&self, play: &Play<RaceState, Winner>) -> Result<Animation> {
        require_same_rules(self, play)?;
        play.watch()
    }
}
