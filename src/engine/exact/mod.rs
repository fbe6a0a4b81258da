//! Exact odds: explore the game into a Markov chain, then follow the probability through it.

mod budget;
mod chain;
mod components;
mod elimination;
mod explore;
mod flow;
mod iteration;
mod matrix;
mod solution;
mod turns;

use std::hash::Hash;

pub use solution::Solution;

use crate::error::Result;
use crate::game::{Game, checked_limits};
use crate::limits::Limits;
use crate::space::{Space, States};
use crate::stats::Distribution;
use budget::Budget;
use chain::Chain;
use flow::Flow;

#[inline(never)]
pub(super) fn run<G: Game>(game: &G) -> Result<Solution<G::Outcome>>
where
    G::State: Clone + Eq + Hash,
    G::Outcome: Ord,
{
    let limits = checked_limits(game)?;
    let mut states = States::new(game);
    let (chain, flow) = solve(&mut states, &limits)?;
    let outcomes = Distribution::merged(states.into_outcomes(), &flow.endings, flow.never_ends, game.outcome_label());
    Ok(Solution::new(outcomes, chain, flow, limits))
}

fn solve(space: &mut dyn Space, limits: &Limits) -> Result<(Chain, Flow)> {
    Budget::run(limits, limits.steps, |budget| {
        let chain = explore::chain_of(space, budget)?;
        let flow = flow::through(&chain, budget)?;
        Ok((chain, flow))
    })
}
