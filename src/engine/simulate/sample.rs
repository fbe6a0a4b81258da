//! Many games whose outcomes are decimals, kept one by one. The blocks and their seeds are a simulation's.

use std::sync::{Mutex, PoisonError};

use super::threads::{self, Block};
use crate::dice::{Dice, SHORT_SEEDS, derived_seed};
use crate::engine::play::{play_game, play_silently};
use crate::engine::trials::CheckedTrials;
use crate::error::{Error, Result};
use crate::progress::Task;
use crate::rules::{Game, Limits, checked_limits};
use crate::stats::{Decimal, Sample};
use crate::text::{commas, counted};

/// The value itself, the same in order with its count, and a histogram's copy.
const BYTES_FOR_A_GAME: u64 = 100;
/// A search for a game with a bad outcome may play so many times the games that it took to meet one.
const SEARCH: u64 = 1_000;

#[inline(never)]
pub(crate) fn run<G: Game<Outcome: Decimal> + Sync>(game: &G, trials: CheckedTrials) -> Result<Sample<G::Outcome>> {
    let limits = checked_limits(game)?;
    let all = Mutex::new(vec![G::Outcome::default(); room_for(trials.games, &limits)?]);
    threads::run(trials, 2_048, &limits, &|worker| {
        let mut own = Vec::new();
        while let Some(block) = worker.next_block() {
            play_block(game, &block, &limits, &mut own)?;
            all.lock().unwrap_or_else(PoisonError::into_inner)[block.first as usize..][..own.len()]
                .copy_from_slice(&own);
        }
        Ok(())
    })?;
    let all = all.into_inner().unwrap_or_else(PoisonError::into_inner);
    let Some(place) = all.iter().position(|outcome| !outcome.is_finite()) else {
        return Ok(Sample::new(all, game.outcome_label(), Some(trials.seed)));
    };
    let is_bad = |dice: &mut Dice| play_silently(game, dice, &limits).is_ok_and(|outcome| !outcome.is_finite());
    Err(bad_outcome(&format!("{:?}", all[place]), place as u64 + 1, trials, &limits, &is_bad))
}

#[inline(never)]
fn play_block<G: Game<Outcome: Decimal>>(
    game: &G,
    block: &Block,
    limits: &Limits,
    outcomes: &mut Vec<G::Outcome>,
) -> Result<()> {
    let mut dice = Dice::for_simulation(block.seed, limits.draws_when_playing());
    outcomes.resize(block.games as usize, G::Outcome::default());
    for outcome in outcomes {
        *outcome = play_game(game, &mut dice, limits.turns)?.0;
        dice.take_score();
    }
    Ok(())
}

fn room_for(games: u64, limits: &Limits) -> Result<usize> {
    let most = (limits.megabytes.saturating_mul(1_000_000) / BYTES_FOR_A_GAME).min(isize::MAX as u64 / 16);
    if games <= most {
        return Ok(games as usize);
    }
    let patience = if limits.is_patient() { "" } else { " To use more memory, write game.patiently().sample(games)." };
    Err(Error::at_a_limit(format!(
        "a sample keeps every outcome, and its limit of {} megabytes has room for {}, not {}.{patience} For just a \
         chance, make the outcome true or false, and use simulate(games), which keeps none",
        commas(limits.megabytes),
        counted(most, "game"),
        commas(games)
    )))
}

/// A simulation's games have no seeds of their own, so this looks for one like it that has.
fn bad_outcome(
    outcome: &str,
    number: u64,
    trials: CheckedTrials,
    limits: &Limits,
    is_bad: &dyn Fn(&mut Dice) -> bool,
) -> Error {
    let total = (SEARCH * number).min(20 * trials.games).max(SEARCH);
    let found = Task { activity: "Searching", unit: "game", total, may_end_early: true }.run(|meter| {
        let mut seeds = (0..total).map(|attempt| derived_seed(trials.seed, attempt) % SHORT_SEEDS);
        seeds.find(|&seed| {
            meter.add(1);
            is_bad(&mut Dice::seeded(seed, limits.draws_when_playing()).without_record())
        })
    });
    let how = match found {
        Some(seed) => format!("To watch such a game, use play_seed({seed})"),
        None => {
            format!("It is rare: {} more had no such outcome, so there is no game to watch", counted(total, "game"))
        }
    };
    Error::new(format!(
        "game {} of the sample from seed {} had the outcome {outcome}, but each must be a finite number. Does it divide \
         by 0, or take the root of a negative number? {how}",
        commas(number),
        trials.seed
    ))
}
