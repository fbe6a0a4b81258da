use std::hash::Hash;

use crate::dice::derived_seed;
use crate::engine::trials::{CheckedTrials, Trials};
use crate::engine::{playable::Playable, simulate};
use crate::error::Result;
use crate::integer::Integer;
use crate::label::Label;
use crate::progress::Task;
use crate::rules::Game;
use crate::stats::{Estimate, Statistics};

/// The running estimate of a figure, and the exact value that it should close in on.
pub(crate) struct Convergence {
    pub exact: Option<f64>,
    /// Games so far, and the estimate from all of them.
    pub estimates: Vec<(u64, Estimate)>,
    pub seed: u64,
    pub label: Label,
}

/// A game that is too large for exact odds, or has a smooth draw, has none.
fn if_any(exact: Result<f64>) -> Result<Option<f64>> {
    match exact {
        Err(error) if error.is_limit() => Ok(None),
        exact => exact.map(Some),
    }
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
    let exact = if_any(game.exact().map(|odds| odds.outcomes().probability_of(event)))?;
    let mut hits = 0;
    let estimates = running_estimates(trials, &mut |batch, games| {
        hits += simulate::run(game, batch)?.outcomes().count_of(event);
        Ok(Estimate::of_chance(hits, games))
    })?;
    Ok(Convergence { exact, estimates, seed: trials.seed, label: Label::new("Chance") })
}

/// The outcome of a game, if it has a mean. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "a mean needs an outcome that is an `f64`, or else a whole number from a game whose state holds no decimals, and this is `{Self}`"
)]
pub trait Averaged<G> {
    fn exact_mean(game: &G) -> Option<Result<f64>>;
    /// The mean and the standard deviation of some games.
    fn moments(game: &G, trials: Trials) -> Result<(f64, f64)>;
}

#[diagnostic::do_not_recommend]
impl<T: Integer + Hash + Send, G: Game<State: Clone + Eq + Hash, Outcome = T> + Sync> Averaged<G> for T {
    fn exact_mean(game: &G) -> Option<Result<f64>> {
        Some(game.exact().and_then(|odds| odds.outcomes().mean()))
    }

    fn moments(game: &G, trials: Trials) -> Result<(f64, f64)> {
        game.simulate(trials).and_then(|run| Ok((run.outcomes().mean()?, run.outcomes().sd()?)))
    }
}

#[diagnostic::do_not_recommend]
impl<G: Game<Outcome = f64> + Sync> Averaged<G> for f64 {
    fn exact_mean(_: &G) -> Option<Result<f64>> {
        None
    }

    fn moments(game: &G, trials: Trials) -> Result<(f64, f64)> {
        game.sample(trials).and_then(|sample| Ok((sample.mean()?, sample.sd()?)))
    }
}

pub(crate) fn converge_on_mean(
    trials: &Trials,
    label: Label,
    exact: &dyn Fn() -> Option<Result<f64>>,
    moments: &dyn Fn(Trials) -> Result<(f64, f64)>,
) -> Result<Convergence> {
    let trials = trials.checked()?;
    let exact = exact().map_or(Ok(None), if_any)?;
    let (mut mean, mut squares) = (0.0, 0.0);
    let estimates = running_estimates(trials, &mut |batch, games| {
        let (own_mean, own_sd) = moments(Trials::new(batch.games).seed(batch.seed).threads(batch.threads))?;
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
