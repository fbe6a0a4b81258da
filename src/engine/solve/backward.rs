//! Follows value from the endings back to the start, one component of the chain at a time.

use super::components::Components;
use super::loops::{Direction, Loops};
use crate::engine::explore::{Budget, Chain};
use crate::error::{Result, require};
use crate::stats::Sum;

/// For each node, the expected total of `gain` over every visit from there on, its own included.
///
/// Nothing is gained in a loop with no way out.
pub(super) fn totals(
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
