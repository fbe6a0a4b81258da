use super::{Chase, ChaseState, Fate};
use crate::engine::{Play, Trials, require_same_rules};
use crate::error::Result;
use crate::text::counted;
use crate::view::{Animation, Chart, paths};

impl Chase {
    /// An animated replay of a chase that these settings played.
    ///
    /// # Errors
    /// If the play came from other settings.
    pub fn animate(&self, play: &Play<ChaseState, Fate>) -> Result<Animation> {
        require_same_rules(self, play)?;
        play.watch()
    }

    /// Many chases at once: a chart of the imp's lead, second by second, coloured by how each chase ends.
    ///
    /// # Errors
    /// For more than 2,000 chases, and as for [`play`](crate::Playable::play).
    pub fn leads(&self, trials: impl Into<Trials>) -> Result<Chart> {
        self.chart_of_leads(&trials.into())
    }

    fn chart_of_leads(&self, trials: &Trials) -> Result<Chart> {
        let lead = |state: &ChaseState| i64::from(state.imp()) - i64::from(state.golem());
        let chart = paths(self, trials.clone(), "The imp's lead (feet)", lead)?.x_label("Seconds");
        Ok(chart.title(format!("The imp's lead in {}", counted(trials.checked()?.games, "chase"))))
    }
}
