use std::hash::Hash;
use std::sync::Arc;

use super::conditioned::conditioned;
use super::forward::{self, Flow};
use super::solution::Solution;
use super::solved::Solved;
use super::stopped;
use crate::engine::explore::{Budget, Chain, Driver};
use crate::error::Result;
use crate::rules::{Game, Internal, Limits, States, checked_limits, states_of};
use crate::text;

#[inline(never)]
pub(crate) fn exact<G: Game>(game: &G) -> Result<Solution<G::Outcome>>
where
    G::State: Clone + Eq + Hash,
    G::Outcome: Ord,
{
    let limits = checked_limits(game)?;
    if let Some(turns) = game.last_turn(Internal)
        && let Some(solution) = stopped::exact(game, turns, &limits)?
    {
        return Ok(solution);
    }
    let mut outcomes = Vec::new();
    let (chain, flow) = solve(&limits, Driver::EXACT, &mut |budget| {
        let mut states = states_of(game);
        let chain = Chain::of(&mut states, budget)?;
        outcomes = states.into_outcomes();
        Ok(chain)
    })?;
    let solved = Solved::new(chain, flow, limits, Driver::EXACT);
    Ok(Solution::new(outcomes, game.outcome_label(), solved, game.small_print(Internal)))
}

/// The odds among the games whose outcome meets a condition.
pub(crate) fn exact_given<G>(game: &G, event: &dyn Fn(&G::Outcome) -> bool) -> Result<Solution<G::Outcome>>
where
    G: Game<State: Clone + Eq + Hash, Outcome: Ord>,
{
    let limits = checked_limits(game)?;
    let (mut outcomes, mut remarks) = (Vec::new(), game.small_print(Internal));
    let (chain, flow) = solve(&limits, Driver::EXACT, &mut |budget| {
        let mut states = states_of(game);
        let whole = Chain::of(&mut states, budget)?;
        outcomes = states.into_outcomes();
        let is_met: Vec<bool> = outcomes.iter().map(event).collect();
        let (chain, chance) = conditioned(&whole, &is_met, budget)?;
        let mut is_met = is_met.into_iter();
        outcomes.retain(|_| is_met.next() == Some(true));
        remarks.push(given_remark(&text::probability(chance)));
        Ok(chain)
    })?;
    Ok(Solution::new(outcomes, game.outcome_label(), Solved::new(chain, flow, limits, Driver::EXACT), remarks))
}

pub(super) fn given_remark(chance: &str) -> String {
    format!("These odds are among the games that meet the condition, which has a probability of {chance}.")
}

/// The same work, keeping the states.
pub(crate) fn explored<G: Game<State: Clone + Eq + Hash>>(
    game: &G,
    driver: Driver,
) -> Result<(States<&G>, Arc<Solved>)> {
    let (limits, mut states) = (checked_limits(game)?, states_of(game));
    let (chain, flow) = solve(&limits, driver, &mut |budget| Chain::of(&mut states, budget))?;
    Ok((states, Solved::new(chain, flow, limits, driver)))
}

fn solve(
    limits: &Limits,
    driver: Driver,
    explore: &mut dyn FnMut(&mut Budget<'_>) -> Result<Chain>,
) -> Result<(Chain, Flow)> {
    Budget::run(limits, driver, limits.steps, |budget| {
        let chain = explore(budget)?;
        let flow = forward::flow(&chain, budget)?;
        Ok((chain, flow))
    })
}
