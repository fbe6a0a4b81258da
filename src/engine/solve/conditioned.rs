//! A chain, given how it ends.
//!
//! Each move's chance is multiplied by the chance of a wanted ending from where it leads, and each node's chances are
//! scaled to add up to 1 again. That is Doob's h-transform (Levin and Peres, "Markov Chains and Mixing Times"). The
//! result is an ordinary chain, for the cost of one backward solve.

use super::backward::reaching;
use super::components::Components;
use crate::engine::explore::{BEFORE_START, Budget, Chain};
use crate::error::{Result, require};
use crate::stats::Sum;

/// A state with less chance of a wanted ending is left out.
const UNDERFLOW: f64 = 1e-300;
/// For the games through such states to be negligible, the condition must be this likely.
const LEAST_CHANCE: f64 = 1e-280;

/// The new chain, and the probability of the condition. `is_met` has an entry for each ending, and those that are
/// true are the new chain's endings, in the same order.
pub(super) fn conditioned(chain: &Chain, is_met: &[bool], budget: &mut Budget<'_>) -> Result<(Chain, f64)> {
    require!(is_met.contains(&true), "the condition in given(…) has a probability of 0");
    budget.check_memory(3 * chain.bytes())?;
    let mut is_met = is_met.iter();
    let is_wanted: Vec<bool> =
        (0..chain.len()).map(|node| chain.is_ending(node) && is_met.next() == Some(&true)).collect();
    let chances = reaching(chain, &Components::of(chain), &|node| is_wanted[node], budget)?;
    require!(
        chances[BEFORE_START] >= LEAST_CHANCE,
        "given(…) can't be worked out: the condition's probability is too small for a computer's decimal numbers to \
         hold, which is called underflow. Use .fractions() in place of .exact()"
    );

    let kept: Vec<usize> = (0..chain.len()).filter(|&node| chances[node] >= UNDERFLOW).collect();
    let mut places = vec![None; chain.len()];
    kept.iter().enumerate().for_each(|(place, &node)| places[node] = Some(place));
    let mut given = chain.empty_like(kept.len());
    for node in kept {
        let moves = || {
            chain
                .scored_moves(node)
                .filter_map(|(target, chance, score)| Some((places[target]?, chance * chances[target], score)))
        };
        let total = Sum::of(moves().map(|(_, weight, _)| weight));
        given.push_moves(moves().map(|(target, weight, score)| (target, weight / total, score)));
    }
    Ok((given, chances[BEFORE_START]))
}
