//! Follows the probability from the start to the endings, one component of the chain at a time.
//!
//! The unknowns are the expected visits to each node. An ending is visited at most once, so its visits are its
//! probability, and all the other visits add up to the mean number of turns.

use super::components::Components;
use super::loops::{Direction, Loops};
use crate::engine::explore::{BEFORE_START, Budget, Chain};
use crate::error::{Result, require};
use crate::stats::{LEAST_FLOAT, Sum};

pub(crate) struct Flow {
    /// For a node that is stuck, the probability of getting stuck by way of it.
    pub visits: Vec<f64>,
    /// Above 0 if the game can get stuck at all.
    pub never_ends: f64,
    /// The mean number of turns until the game ends or gets stuck.
    pub turns: f64,
    /// Nodes in a loop with no way out.
    pub is_stuck: Vec<bool>,
    /// Whether there is a loop that has a way out.
    pub has_loops: bool,
    pub components: Components,
}

pub(crate) fn flow(chain: &Chain, budget: &mut Budget<'_>) -> Result<Flow> {
    let components = Components::of(chain);
    // What arrives at a node, until its own component has been solved.
    let mut visits = vec![Sum::default(); chain.len()];
    visits[BEFORE_START].add(1.0);
    let (mut never_ends, mut turns) = (Sum::default(), Sum::default());
    let (mut is_stuck, mut has_loops) = (vec![false; chain.len()], false);
    let mut loops = Loops::new(chain);

    for members in components.in_playing_order() {
        if !loops.enter(members) {
            let node = members[0] as usize;
            let count = visits[node].value();
            if node != BEFORE_START && !chain.is_ending(node) {
                turns.add(count);
            }
            chain.moves(node).for_each(|(target, chance)| visits[target].add(count * chance));
        } else if loops.is_closed() {
            for node in loops.members() {
                is_stuck[node] = true;
                never_ends.add(visits[node].value());
            }
        } else {
            has_loops = true;
            let counts = loops.solve(Direction::Forward, &|node| visits[node].value(), budget)?;
            for (node, count) in loops.members().zip(counts) {
                turns.add(count);
                visits[node] = Sum::from(count);
                loops.exits(node).for_each(|(target, chance)| visits[target].add(count * chance));
            }
        }
    }

    require!(
        turns.value().is_finite(),
        "exact can't solve this game: it can end, but lasts more than 10^300 turns on average"
    );
    let least = if is_stuck.contains(&true) { LEAST_FLOAT } else { 0.0 };
    let mut visits: Vec<f64> = visits.into_iter().map(Sum::value).collect();
    visits.shrink_to_fit();
    let never_ends = never_ends.value().clamp(least, 1.0);
    Ok(Flow { visits, never_ends, turns: turns.value(), is_stuck, has_loops, components })
}
