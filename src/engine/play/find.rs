use std::fmt::Debug;

use super::log::DrawsFrom;
use super::one_game::{self, Play};
use crate::dice::{SHORT_SEEDS, derived_seed};
use crate::engine::trials::Trials;
use crate::error::{Error, Result};
use crate::progress::Task;
use crate::rules::Game;
use crate::text::counted;

type Condition<'a, G> = &'a mut dyn FnMut(&Play<<G as Game>::State, <G as Game>::Outcome>) -> bool;

#[inline(never)]
pub(crate) fn run<G: Game>(game: &G, trials: &Trials, wanted: Condition<'_, G>) -> Result<Play<G::State, G::Outcome>>
where
    G::State: Clone + Debug,
    G::Outcome: Debug,
{
    let trials = trials.checked()?;
    Task { activity: "Searching", unit: "game", total: trials.games, may_end_early: true }.run(|meter| {
        for attempt in 0..trials.games {
            let play = one_game::run(game, DrawsFrom::Seed(derived_seed(trials.seed, attempt) % SHORT_SEEDS))?;
            if wanted(&play) {
                return Ok(play);
            }
            meter.add(1);
        }
        Err(Error::new(format!(
            "no game met the condition in a search of {} (seed {}). It may be rarer than that, or impossible: \
             search more games, or ask exact()",
            counted(trials.games, "game"),
            trials.seed
        )))
    })
}
