//! Plays games by running their rules for every turn.

use std::hash::Hash;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::crew::{self, Block, Shift};
use super::{Counts, require_few_outcomes};
use crate::dice::{Dice, catch_faults};
use crate::engine::trials::Plan;
use crate::error::Result;
use crate::game::Game;
use crate::limits::{Limits, too_many_turns};

pub(super) fn play<G: Game + Sync>(game: &G, plan: Plan, limits: &Limits) -> Result<Counts<G::Outcome>>
where
    G::Outcome: Eq + Hash + Send,
{
    let finished = Mutex::new((Vec::new(), Vec::new()));
    let turns = crew::run(plan, 2_048, &|shift| {
        let mut counts = FxHashMap::default();
        while let Some(block) = shift.next_block() {
            play_block(game, &block, limits, shift, &mut counts)?;
            require_few_outcomes(counts.len(), limits)?;
        }
        let mut finished = finished.lock().expect("no thread panics while it holds the counts");
        for (outcome, count) in counts {
            finished.0.push(outcome);
            finished.1.push(count);
        }
        Ok(())
    })?;
    let (outcomes, counts) = finished.into_inner().expect("no thread panics while it holds the counts");
    Ok(Counts { outcomes, counts, turns })
}

/// The hot loop. Its sums wrap, though they can't overflow, because a notebook compiles with overflow checks.
#[inline(never)]
fn play_block<G: Game>(
    game: &G,
    block: &Block,
    limits: &Limits,
    shift: &mut Shift<'_>,
    counts: &mut FxHashMap<G::Outcome, u64>,
) -> Result<()>
where
    G::Outcome: Eq + Hash,
{
    let mut dice = Dice::for_simulation(block.seed, limits.draws_when_playing());
    for _ in 0..block.games {
        let (outcome, turns) = play_game(game, &mut dice, limits.turns)?;
        shift.count_turns(turns);
        match counts.get_mut(&outcome) {
            Some(count) => *count = count.wrapping_add(1),
            None => count_first(counts, outcome),
        }
    }
    Ok(())
}

/// The outcome, and the number of turns.
#[inline(always)]
fn play_game<G: Game>(game: &G, dice: &mut Dice, turn_limit: u64) -> Result<(G::Outcome, u64)> {
    dice.begin_turn();
    let mut state = game.start(dice);
    let mut turns = 0_u64;
    loop {
        if let Some(outcome) = game.outcome(&state) {
            return Ok((outcome, turns));
        }
        if turns == turn_limit {
            return Err(too_many_turns(turns));
        }
        turns = turns.wrapping_add(1);
        dice.begin_turn();
        game.turn(&mut state, dice);
    }
}

/// Plays one game and keeps nothing but its outcome.
pub(crate) fn play_silently<G: Game>(game: &G, dice: &mut Dice, limits: &Limits) -> Result<G::Outcome> {
    let mut outcome = None;
    catch_faults(&mut || play_game(game, dice, limits.turns).map(|ending| outcome = Some(ending.0)))?;
    Ok(outcome.expect("a game that ends without an error has an outcome"))
}

#[cold]
#[inline(never)]
fn count_first<Outcome: Eq + Hash>(counts: &mut FxHashMap<Outcome, u64>, outcome: Outcome) {
    counts.insert(outcome, 1);
}
