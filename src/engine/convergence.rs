use std::hash::Hash;

use super::trials::Plan;
use super::{Playable, Trials, simulate};
use crate::dice::derived_seed;
use crate::error::Result;
use crate::game::Game;
use crate::progress::Task;
use crate::stats::{Estimate, Statistics};

/// The running estimate of an event's chance, and the exact value that it should close in on.
pub(crate) struct Convergence {
    pub exact: f64,
    /// Games so far, and the estimate from all of them.
    pub estimates: Vec<(u64, Estimate)>,
    pub seed: u64,
}

#[inline(never)]
pub(crate) fn converge<G: Game + Sync>(
    game: &G,
    trials: &Trials,
    event: &dyn Fn(&G::Outcome) -> bool,
) -> Result<Convergence>
where
    G::State: Clone + Eq + Hash,
    G::Outcome: Ord + Hash + Send,
{
    let plan = trials.plan()?;
    let exact = game.exact()?.outcomes().probability_of(event);
    let estimates = running_estimates(plan, &|batch| Ok(simulate::run(game, batch)?.outcomes().count_of(event)))?;
    Ok(Convergence { exact, estimates, seed: plan.seed })
}

fn running_estimates(plan: Plan, count_hits: &dyn Fn(Plan) -> Result<u64>) -> Result<Vec<(u64, Estimate)>> {
    Task { activity: "Simulating", unit: "game", total: plan.games, may_end_early: false }.run(|meter| {
        let (mut games, mut hits, mut estimates) = (0, 0, Vec::new());
        while games < plan.games {
            // Batches grow by a tenth, so they are evenly spaced on a logarithmic axis.
            let batch = if games == 0 { 10 } else { games / 10 }.min(plan.games - games);
            hits += count_hits(Plan { games: batch, seed: derived_seed(plan.seed, games), ..plan })?;
            games += batch;
            meter.add(batch);
            estimates.push((games, Estimate::of_chance(hits, games)));
        }
        Ok(estimates)
    })
}
