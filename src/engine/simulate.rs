use std::hash::Hash;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::crew::{self, Block, Shift};
use super::play::too_many_turns;
use super::trials::Plan;
use crate::dice::Dice;
use crate::error::{Result, require};
use crate::game::{Game, checked_limits};
use crate::limits::Limits;
use crate::stats::Tally;
use crate::text::commas;

/// The counts from many games, from [`simulate`](crate::Playable::simulate).
///
/// ```
/// # use impish::prelude::*;
/// let chases = Chase::default().simulate(Trials::new(100_000).seed(1))?;
/// println!("The imp escapes with a chance of {}", chases.outcomes().estimate(&Fate::Escaped));
/// assert_eq!(chases.turns().median()?, 11);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Simulation<Outcome> {
    outcomes: Tally<Outcome>,
    turns: Tally<u64>,
    seed: u64,
}

impl<Outcome> Simulation<Outcome> {
    /// How the games ended.
    pub fn outcomes(&self) -> &Tally<Outcome> {
        &self.outcomes
    }

    /// How many turns they took.
    pub fn turns(&self) -> &Tally<u64> {
        &self.turns
    }

    /// The seed that repeats this run, through [`Trials::seed`](crate::Trials::seed).
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

#[inline(never)]
pub(super) fn run<G: Game + Sync>(game: &G, plan: Plan) -> Result<Simulation<G::Outcome>>
where
    G::Outcome: Ord + Hash + Send,
{
    let limits = checked_limits(game)?;
    let finished = Mutex::new((Vec::new(), Vec::new()));
    let turns = crew::run(plan, &|shift| {
        let mut counts = FxHashMap::default();
        while let Some(block) = shift.next_block() {
            play_block(game, &block, &limits, shift, &mut counts)?;
            require_few_outcomes(counts.len(), &limits)?;
        }
        let mut finished = finished.lock().expect("no thread panics while it holds the counts");
        for (outcome, count) in counts {
            finished.0.push(outcome);
            finished.1.push(count);
        }
        Ok(())
    })?;
    let (outcomes, counts) = finished.into_inner().expect("no thread panics while it holds the counts");
    let outcomes = Tally::merged(outcomes, &counts, game.outcome_label());
    require_few_outcomes(outcomes.counts().len(), &limits)?;
    Ok(Simulation { outcomes, turns, seed: plan.seed })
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
        dice.begin_turn();
        let mut state = game.start(&mut dice);
        let mut turns = 0_u64;
        let outcome = loop {
            if let Some(outcome) = game.outcome(&state) {
                break outcome;
            }
            if turns == limits.turns {
                return Err(too_many_turns(turns));
            }
            turns = turns.wrapping_add(1);
            dice.begin_turn();
            game.turn(&mut state, &mut dice);
        };
        shift.count_turns(turns);
        match counts.get_mut(&outcome) {
            Some(count) => *count = count.wrapping_add(1),
            None => count_first(counts, outcome),
        }
    }
    Ok(())
}

#[cold]
#[inline(never)]
fn count_first<Outcome: Eq + Hash>(counts: &mut FxHashMap<Outcome, u64>, outcome: Outcome) {
    counts.insert(outcome, 1);
}

fn require_few_outcomes(outcomes: usize, limits: &Limits) -> Result<()> {
    require!(
        outcomes as u64 <= limits.states,
        "simulate stopped at its limit of {} different outcomes. Make the outcome coarser. {}",
        commas(limits.states),
        Limits::how_to_raise("states")
    );
    Ok(())
}
