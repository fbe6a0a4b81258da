//! Plays games by running their rules for every turn.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::counts::{Counts, Scores, require_few_outcomes};
use super::threads::{self, Block, Worker};
use crate::dice::Dice;
use crate::engine::play::play_game;
use crate::engine::trials::CheckedTrials;
use crate::error::Result;
use crate::rules::{Game, Limits};

/// Patient threads hand in this many at a time, since that is when the memory is looked at.
const PATIENTLY_HELD: u64 = 50_000;

/// Only the games whose outcome `is_wanted` are counted.
pub(super) fn play<G: Game + Sync>(
    game: &G,
    trials: CheckedTrials,
    limits: &Limits,
    is_wanted: &(impl Fn(&G::Outcome) -> bool + Sync),
) -> Result<Counts<G::Outcome>>
where
    G::Outcome: Eq + Hash + Send,
{
    let shared = Mutex::new(FxHashMap::default());
    let scores = Mutex::new(Scores::default());
    // Threads hand their counts in this often, so that together they hold little more than the limit.
    let most_held = limits.states / 4 / trials.threads as u64;
    let most_held = if limits.is_patient() { most_held.min(PATIENTLY_HELD) } else { most_held };
    let turns = threads::run(trials, 2_048, limits, &|worker| {
        let (mut counts, mut own_scores) = (FxHashMap::default(), Scores::default());
        loop {
            let block = worker.next_block();
            if block.is_none() || counts.len() as u64 > most_held {
                let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
                // One that waited for the lock must not add to a total that has been refused.
                require_few_outcomes(shared.len(), limits)?;
                counts.drain().for_each(|(outcome, count)| add(&mut shared, outcome, count));
                require_few_outcomes(shared.len(), limits)?;
            }
            if block.is_none() || own_scores.counts.len() as u64 > most_held {
                scores.lock().unwrap_or_else(PoisonError::into_inner).take_in(&mut own_scores, limits)?;
            }
            let Some(block) = block else { return Ok(()) };
            play_block(game, &block, limits, worker, &mut counts, &mut own_scores, is_wanted)?;
        }
    })?;
    let (mut outcomes, mut counts) = (Vec::new(), Vec::new());
    for (outcome, count) in shared.into_inner().unwrap_or_else(PoisonError::into_inner) {
        outcomes.push(outcome);
        counts.push(count);
    }
    let scores = scores.into_inner().unwrap_or_else(PoisonError::into_inner).into_tally(turns.games());
    Ok(Counts { outcomes, counts, scores, turns })
}

/// The hot loop. Its sums wrap, though they can't overflow, because a notebook compiles with overflow checks.
#[inline(never)]
fn play_block<G: Game>(
    game: &G,
    block: &Block,
    limits: &Limits,
    worker: &mut Worker<'_>,
    counts: &mut FxHashMap<G::Outcome, u64>,
    scores: &mut Scores,
    is_wanted: &impl Fn(&G::Outcome) -> bool,
) -> Result<()>
where
    G::Outcome: Eq + Hash,
{
    let mut dice = Dice::for_simulation(block.seed, limits.draws_when_playing());
    for _ in 0..block.games {
        let (outcome, turns) = play_game(game, &mut dice, limits.turns)?;
        if !is_wanted(&outcome) {
            dice.take_score();
            continue;
        }
        worker.count_turns(turns);
        if dice.score_so_far() != 0 {
            scores.count(dice.take_score());
        }
        match counts.get_mut(&outcome) {
            Some(count) => *count = count.wrapping_add(1),
            None => add(counts, outcome, 1),
        }
    }
    scores.scorers = scores.scorers.max(dice.points().scorers());
    Ok(())
}

#[cold]
#[inline(never)]
fn add<Outcome: Eq + Hash>(counts: &mut FxHashMap<Outcome, u64>, outcome: Outcome, count: u64) {
    *counts.entry(outcome).or_insert(0) += count;
}
