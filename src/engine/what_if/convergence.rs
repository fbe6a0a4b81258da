use std::hash::Hash;

use crate::dice::derived_seed;
use crate::engine::trials::{CheckedTrials, Trials};
use crate::engine::{playable::Playable, simulate};
use crate::error::Result;
use crate::progress::Task;
use crate::rules::Game;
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
    let trials = trials.checked()?;
    let exact = game.exact()?.outcomes().probability_of(event);
    let estimates = running_estimates(trials, &|batch| Ok(simulate::run(game, batch)?.outcomes().count_of(event)))?;
    Ok(Convergence { exact, estimates, seed: trials.seed })
}

fn running_estimates(
    trials: CheckedTrials,
    count_hits: &dyn Fn(CheckedTrials) -> Result<u64>,
) -> Result<Vec<(u64, Estimate)>> {
    Task { activity: "Simulating", unit: "game", total: trials.games, may_end_early: false }.run(|meter| {
        let (mut games, mut hits, mut estimates) = (0, 0, Vec::new());
        while games < trials.games {
            // Batches grow by a tenth, so they are evenly spaced on a logarithmic axis.
            let batch = if games == 0 { 10 } else { games / 10 }.min(trials.games - games);
            hits += count_hits(CheckedTrials { games: batch, seed: derived_seed(trials.seed, games), ..trials })?;
            games += batch;
            meter.add(batch);
            estimates.push((games, Estimate::of_chance(hits, games)));
        }
        Ok(estimates)
    })
}
