use std::hash::Hash;

use super::forward::{self, Flow};
use super::solution::Solution;
use crate::engine::explore::{Budget, Chain};
use crate::error::Result;
use crate::rules::{Game, Limits, checked_limits, states_of};

#[inline(never)]
pub(crate) fn exact<G: Game>(game: &G) -> Result<Solution<G::Outcome>>
where
    G::State: Clone + Eq + Hash,
    G::Outcome: Ord,
{
    let limits = checked_limits(game)?;
    let mut outcomes = Vec::new();
    let (chain, flow) = solve(&limits, &mut |budget| {
        let mut states = states_of(game);
        let chain = Chain::of(&mut states, budget)?;
        outcomes = states.into_outcomes();
        Ok(chain)
    })?;
    Ok(Solution::new(outcomes, game.outcome_label(), chain, flow, limits))
}

/// Each state of a game that can't get stuck, and the mean number of times that it comes up.
pub(crate) fn visits<G: Game<State: Clone + Eq + Hash>>(game: &G) -> Result<Vec<(G::State, f64)>> {
    let mut states = states_of(game);
    let (_, flow) = solve(&checked_limits(game)?, &mut |budget| Chain::of(&mut states, budget))?;
    Ok(states.states.into_iter().zip(flow.visits[1..].iter().copied()).collect())
}

fn solve(limits: &Limits, explore: &mut dyn FnMut(&mut Budget<'_>) -> Result<Chain>) -> Result<(Chain, Flow)> {
    Budget::run(limits, limits.steps, |budget| {
        let chain = explore(budget)?;
        let flow = forward::flow(&chain, budget)?;
        Ok((chain, flow))
    })
}
