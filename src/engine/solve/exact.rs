use std::hash::Hash;
use std::sync::Arc;

use super::forward::{self, Flow};
use super::solution::Solution;
use super::solved::Solved;
use crate::engine::explore::{Budget, Chain};
use crate::error::Result;
use crate::rules::{Game, Limits, States, checked_limits, states_of};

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

/// The same work, keeping the states.
pub(crate) fn explored<G: Game<State: Clone + Eq + Hash>>(game: &G) -> Result<(States<&G>, Arc<Solved>)> {
    let (limits, mut states) = (checked_limits(game)?, states_of(game));
    let (chain, flow) = solve(&limits, &mut |budget| Chain::of(&mut states, budget))?;
    Ok((states, Solved::new(chain, flow, limits)))
}

fn solve(limits: &Limits, explore: &mut dyn FnMut(&mut Budget<'_>) -> Result<Chain>) -> Result<(Chain, Flow)> {
    Budget::run(limits, limits.steps, |budget| {
        let chain = explore(budget)?;
        let flow = forward::flow(&chain, budget)?;
        Ok((chain, flow))
    })
}
