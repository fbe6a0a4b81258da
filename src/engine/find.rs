use std::fmt::Debug;

use super::log::Source;
use super::{Play, Trials, play};
use crate::dice::{SHORT_SEEDS, derived_seed};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::progress::Task;
use crate::text::counted;

type Condition<'a, G> = &'a mut dyn FnMut(&Play<<G as Game>::State, <G as Game>::Outcome>) -> bool;

#[inline(never)]
pub(super) fn run<G: Game>(game: &G, trials: &Trials, wanted: Condition<'_, G>) -> Result<Play<G::State, G::Outcome>>
where
    G::State: Clone + Debug,
    G::Outcome: Debug,
{
    let plan = trials.plan()?;
    Task { activity: "Searching", unit: "game", total: plan.games, may_end_early: true }.run(|meter| {
        for attempt in 0..plan.games {
            let play = play::run(game, Source::Seed(derived_seed(plan.seed, attempt) % SHORT_SEEDS))?;
            if wanted(&play) {
                return Ok(play);
            }
            meter.add(1);
        }
        Err(Error::new(format!(
            "no game met the condition in a search of {} (seed {}). It may be rarer than that, or impossible: \
             search more games, or ask exact()",
            counted(plan.games, "game"),
            plan.seed
        )))
    })
}
