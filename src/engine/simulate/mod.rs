mod crew;
mod direct;
mod lanes;
mod moves;

use std::hash::Hash;
use std::sync::Mutex;

use super::trials::Plan;
use crate::error::{Result, require};
use crate::game::{Game, checked_limits};
use crate::limits::Limits;
use crate::stats::Tally;
use crate::text::commas;
pub(crate) use direct::play_silently;
use moves::Moves;

/// Learning a game's moves takes at most one run of a turn for each game asked for, so a failed attempt costs less
/// than the games do. For this many games or fewer, it isn't tried.
const WORTH_A_TABLE: u64 = 10_000;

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

/// What a run comes to. An outcome may be listed more than once, each time with a count of its own.
struct Counts<Outcome> {
    outcomes: Vec<Outcome>,
    counts: Vec<u64>,
    turns: Tally<u64>,
}

#[inline(never)]
pub(super) fn run<G: Game + Sync>(game: &G, plan: Plan) -> Result<Simulation<G::Outcome>>
where
    G::Outcome: Ord + Hash + Send,
{
    let limits = checked_limits(game)?;
    let (mut moves, mut endings) = (None, Vec::new());
    if let Some(lend) = game.memo().lend.filter(|_| plan.games > WORTH_A_TABLE) {
        endings = lend(game, &mut |space| moves = Moves::learn(space, plan.games, &limits));
    }
    let Counts { outcomes, counts, turns } = match moves {
        Some(moves) => {
            let (turns, counts) = play_by_table(&moves, plan, &limits)?;
            let (outcomes, counts) = endings.into_iter().zip(counts).filter(|&(_, count)| count > 0).unzip();
            Counts { outcomes, counts, turns }
        }
        None => direct::play(game, plan, &limits)?,
    };
    let outcomes = Tally::merged(outcomes, &counts, game.outcome_label());
    require_few_outcomes(outcomes.counts().len(), &limits)?;
    Ok(Simulation { outcomes, turns, seed: plan.seed })
}

/// The tally of turns, and the count for each ending.
fn play_by_table(moves: &Moves, plan: Plan, limits: &Limits) -> Result<(Tally<u64>, Vec<u64>)> {
    let totals = Mutex::new(vec![0; moves.endings]);
    // Large blocks, because lanes stand idle at the end of each.
    let turns = crew::run(plan, 16_384, &|shift| {
        let mut counts = vec![0; moves.endings];
        while let Some(block) = shift.next_block() {
            lanes::play_block(moves, &block, limits.turns, shift, &mut counts)?;
        }
        let mut totals = totals.lock().expect("no thread panics while it holds the counts");
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        Ok(())
    })?;
    Ok((turns, totals.into_inner().expect("no thread panics while it holds the counts")))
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
