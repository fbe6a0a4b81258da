//! The share of its turns that a game spends in each state, in the end.

use super::forward::Flow;
use super::loops::{Direction, Loops};
use crate::engine::explore::{Budget, Chain};
use crate::error::{Error, Result};
use crate::stats::Sum;

const ATTEMPTS: usize = 12;

/// For each node that a game can stay in or keep coming back to. A game that ends stays where it ended.
pub(crate) fn shares(chain: &Chain, flow: &Flow, budget: &mut Budget<'_>) -> Result<Vec<(usize, f64)>> {
    let (mut shares, mut loops) = (Vec::new(), Loops::new(chain));
    for members in flow.components.in_playing_order() {
        let first = members[0] as usize;
        if chain.is_ending(first) {
            shares.push((first, flow.visits[first]));
        } else if flow.is_stuck[first] {
            let (entered, visits) = (
                Sum::of(members.iter().map(|&node| flow.visits[node as usize])),
                between_returns(chain, members, &mut loops, budget)?,
            );
            let total = Sum::of(visits.iter().map(|&(_, count)| count));
            shares.extend(visits.into_iter().map(|(node, count)| (node, entered * (count / total))));
        }
    }
    Ok(shares)
}

/// The visits to each member of a closed loop between two visits to one of them. That is right for periodic loops too.
pub(crate) fn between_returns(
    chain: &Chain,
    members: &[u32],
    loops: &mut Loops<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<(usize, f64)>> {
    let mut home = members[0];
    for _ in 0..ATTEMPTS {
        loops.enter_part(members.iter().copied().filter(|&node| node != home));
        let mut leaving = rustc_hash::FxHashMap::<usize, f64>::default();
        chain.moves(home as usize).for_each(|(target, chance)| *leaving.entry(target).or_default() += chance);
        let counts = loops.solve(Direction::Forward, &|node| leaving.get(&node).copied().unwrap_or(0.0), budget)?;
        let visits: Vec<(usize, f64)> = loops.members().zip(counts).chain([(home as usize, 1.0)]).collect();
        // From a very rare home the counts overflow, so move to one that is visited more.
        match visits
            .iter()
            .filter(|(_, count)| !(0.0..1e290).contains(count))
            .map(|&(node, _)| node)
            .collect::<Vec<_>>()[..]
        {
            [] => return Ok(visits),
            ref busier => home = busier[busier.len() / 2] as u32,
        }
    }
    Err(Error::new("the long run can't be worked out: some states come up over 10^300 times as often as others"))
}
