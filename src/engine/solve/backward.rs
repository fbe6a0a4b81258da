//! Follows value from the endings back to the start, one component of the chain at a time.

use super::components::Components;
use super::loops::{Direction, Loops};
use crate::engine::explore::{Budget, Chain};
use crate::error::{Result, require};
use crate::stats::Sum;

/// For each node, the expected total of `gain` over every visit from there on, its own included.
///
/// Nothing is gained in a loop with no way out.
pub(crate) fn totals(
    chain: &Chain,
    components: &Components,
    gain: &dyn Fn(usize) -> f64,
    budget: &mut Budget<'_>,
) -> Result<Vec<f64>> {
    let mut totals = vec![0.0; chain.len()];
    let mut loops = Loops::new(chain);
    for members in components.last_first() {
        // A loop's own totals are still 0 here, so this counts only its ways out.
        let load = |node| gain(node) + Sum::of(chain.moves(node).map(|(target, chance)| chance * totals[target]));
        if !loops.enter(members) {
            totals[members[0] as usize] = load(members[0] as usize);
        } else if !loops.is_closed() {
            let solved = loops.solve(Direction::Backward, &load, budget)?;
            loops.members().zip(solved).for_each(|(node, total)| totals[node] = total);
        }
    }
    require!(totals.iter().all(|total| total.is_finite()), "the answer is beyond 10^300, too large to work out");
    Ok(totals)
}

/// For each node, the chance of ever being at a wanted one.
pub(super) fn reaching(
    chain: &Chain,
    components: &Components,
    is_wanted: &dyn Fn(usize) -> bool,
    budget: &mut Budget<'_>,
) -> Result<Vec<f64>> {
    let mut chances: Vec<f64> = (0..chain.len()).map(|node| f64::from(is_wanted(node))).collect();
    let mut loops = Loops::new(chain);
    for members in components.last_first() {
        budget.spend(members.iter().map(|&node| 8 + 2 * chain.targets_of(node as usize).len()).sum())?;
        let load = |node| Sum::of(chain.moves(node).map(|(target, chance)| chance * chances[target])).min(1.0);
        if !loops.enter(members) {
            let node = members[0] as usize;
            chances[node] = load(node).max(chances[node]);
            continue;
        }
        loops.enter_part(members.iter().copied().filter(|&node| !is_wanted(node as usize)));
        if !loops.is_closed() {
            let solved = loops.solve(Direction::Backward, &load, budget)?;
            require!(
                solved.iter().all(|chance| chance.is_finite()),
                "a loop is left less than once in 10^300 turns, too seldom to work out"
            );
            loops.members().zip(solved).for_each(|(node, chance)| chances[node] = chance.min(1.0));
        }
    }
    Ok(chances)
}
