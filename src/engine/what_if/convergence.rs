use std::hash::Hash;

use crate::dice::derived_seed;
use crate::engine::trials::{CheckedTrials, Trials};
use crate::engine::{playable::Playable, simulate};
use crate::engine::{simulate::Simulation, solve::Solution};
use crate::error::Result;
use crate::label::Label;
use crate::progress::Task;
use crate::rules::Game;
use crate::stats::{Estimate, Statistics};

/// The running estimate of a figure, and the exact value that it should close in on.
pub(crate) struct Convergence {
    pub exact: f64,
    /// Games so far, and the estimate from all of them.
    pub estimates: Vec<(u64, Estimate)>,
    pub seed: u64,
    pub label: Label,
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
    let mut hits = 0;
    let estimates = running_estimates(trials, &mut |batch, games| {
        hits += simulate::run(game, batch)?.outcomes().count_of(event);
        Ok(Estimate::of_chance(hits, games))
    })?;
    Ok(Convergence { exact, estimates, seed: trials.seed, label: Label::new("Chance") })
}

/// A run's mean and standard deviation.
type Moments<Outcome> = fn(&Simulation<Outcome>) -> Result<(f64, f64)>;

pub(crate) fn converge_on_mean<G>(
    game: &G,
    trials: &Trials,
    label: Label,
    exact: fn(&Solution<G::Outcome>) -> Result<f64>,
    moments: Moments<G::Outcome>,
) -> Result<Convergence>
where
    G: Game<State: Clone + Eq + Hash, Outcome: Ord + Hash + Send> + Sync,
{
    let trials = trials.checked()?;
    let exact = exact(&game.exact()?)?;
    let (mut mean, mut squares) = (0.0, 0.0);
    let estimates = running_estimates(trials, &mut |batch, games| {
        let (own_mean, own_sd) = moments(&simulate::run(game, batch)?)?;
        let (size, share, shift) = (batch.games as f64, batch.games as f64 / games as f64, own_mean - mean);
        squares += size * (own_sd * own_sd + shift * shift * (1.0 - share));
        mean += shift * share;
        Ok(Estimate::of_mean(mean, (squares / games as f64).sqrt(), games, label.clone()))
    })?;
    Ok(Convergence { exact, estimates, seed: trials.seed, label })
}

/// `add` plays a batch, which brings the games up to the number given, and estimates from all of them.
fn running_estimates(
    trials: CheckedTrials,
    add: &mut dyn FnMut(CheckedTrials, u64) -> Result<Estimate>,
) -> Result<Vec<(u64, Estimate)>> {
    Task { activity: "Simulating", unit: "game", total: trials.games, may_end_early: false }.run(|meter| {
        let (mut games, mut estimates) = (0, Vec::new());
        while games < trials.games {
            // Batches grow by a tenth, so they are evenly spaced on a logarithmic axis.
            let batch = if games == 0 { 10 } else { games / 10 }.min(trials.games - games);
            let estimate =
                add(CheckedTrials { games: batch, seed: derived_seed(trials.seed, games), ..trials }, games + batch)?;
            games += batch;
            meter.add(batch);
            estimates.push((games, estimate));
        }
        Ok(estimates)
    })
}
