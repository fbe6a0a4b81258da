//! Solves a large, well-stirred loop, where removing nodes would soon link every node to every other.
//!
//! Whatever leaves the loop is fed back in at its entrances. The traffic then settles as fast as the loop mixes,
//! however slowly it leaks, and the settled traffic is proportional to the visits. An answer is accepted only if it
//! has settled to rounding error from two different beginnings; otherwise elimination goes on.

use super::budget::Budget;
use super::elimination::Node;
use crate::error::Result;
use crate::stats::Sum;

const SETTLED: f64 = 2e-14;
const AGREED: f64 = 2e-13;
/// Traffic that hasn't settled by now moves too slowly for small changes to mean small errors.
const MOST_ROUNDS: usize = 1_500;
/// Holding some traffic back keeps it from circling for ever in step.
const SENT_ON: f64 = 0.875;

pub(super) fn visits(nodes: &[Node], budget: &mut Budget<'_>) -> Result<Option<Vec<f64>>> {
    let arriving = Sum::of(nodes.iter().map(|node| node.arriving));
    if arriving == 0.0 {
        return Ok(Some(vec![0.0; nodes.len()]));
    }
    let entrances: Vec<f64> = nodes.iter().map(|node| node.arriving / arriving).collect();
    let uneven = (0..nodes.len()).map(|place| 1.0 + place as f64 * 0.618 % 1.0).collect();
    let Some(first) = settle(nodes, &entrances, uneven, budget)? else { return Ok(None) };
    let Some(second) = settle(nodes, &entrances, entrances.clone(), budget)? else { return Ok(None) };
    // All that arrives must leave, which fixes the scale.
    let scaled = |shares: Vec<f64>| -> Vec<f64> {
        let leaving = Sum::of(nodes.iter().zip(&shares).map(|(node, share)| share * node.exit));
        shares.into_iter().map(|share| share / leaving * arriving).collect()
    };
    let (first, second) = (scaled(first), scaled(second));
    Ok(all_close(&first, &second, AGREED).then_some(first))
}

fn settle(
    nodes: &[Node],
    entrances: &[f64],
    mut waiting: Vec<f64>,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<f64>>> {
    let moving_on: Vec<f64> = nodes.iter().map(Node::chance_of_moving_on).collect();
    let steps_per_round = nodes.iter().map(|node| node.moves.len() + 8).sum::<usize>();
    // Leave most of the budget to elimination, in case this fails.
    let rounds = MOST_ROUNDS.min((budget.limits.steps / 8) as usize / steps_per_round);
    let (mut shares, mut previous) = (vec![0.0; nodes.len()], vec![0.0; nodes.len()]);
    let mut last_round = None;
    for round in 0..rounds {
        budget.spend(steps_per_round)?;
        std::mem::swap(&mut shares, &mut previous);
        let mut leaving = Sum::default();
        for (place, node) in nodes.iter().enumerate() {
            let share = waiting[place] * SENT_ON / moving_on[place];
            waiting[place] *= 1.0 - SENT_ON;
            shares[place] = share;
            leaving.add(share * node.exit);
            node.moves.iter().for_each(|&(target, chance)| waiting[target as usize] += share * chance);
        }
        waiting.iter_mut().zip(entrances).for_each(|(traffic, entrance)| *traffic += leaving.value() * entrance);
        if last_round.is_none() && round > 0 && all_close(&shares, &previous, SETTLED) {
            // A third as long again shrinks what error is left below rounding.
            last_round = Some(round + round / 3);
        }
        if last_round == Some(round) {
            return Ok(Some(shares));
        }
    }
    Ok(None)
}

fn all_close(first: &[f64], second: &[f64], tolerance: f64) -> bool {
    first.iter().zip(second).all(|(a, b)| (a - b).abs() <= tolerance * a)
}
