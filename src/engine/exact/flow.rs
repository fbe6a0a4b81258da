//! Follows the probability from the start to the endings, one component of the chain at a time.
//!
//! The unknowns are the expected visits to each node. An ending is visited at most once, so its visits are its
//! probability, and all the other visits add up to the mean number of turns.

use super::budget::Budget;
use super::chain::{BEFORE_START, Chain};
use super::components::Components;
use super::elimination::{Loop, Node};
use crate::error::{Result, require};
use crate::stats::Sum;

const OUTSIDE: u32 = u32::MAX;

pub(super) struct Flow {
    /// The probability of each ending, in the order of their nodes.
    pub endings: Vec<f64>,
    pub never_ends: f64,
    pub mean_turns: f64,
    /// Nodes in a loop with no way out.
    pub is_stuck: Vec<bool>,
    pub has_loops: bool,
}

pub(super) fn through(chain: &Chain, budget: &mut Budget<'_>) -> Result<Flow> {
    let mut arriving = vec![Sum::default(); chain.len()];
    arriving[BEFORE_START].add(1.0);
    let (mut never_ends, mut turns) = (Sum::default(), Sum::default());
    let (mut is_stuck, mut has_loops) = (vec![false; chain.len()], false);
    // Each node's place in the component at hand.
    let mut places = vec![OUTSIDE; chain.len()];

    for members in Components::of(chain).in_playing_order() {
        if let &[node] = members
            && !chain.targets_of(node as usize).contains(&node)
        {
            let (node, visits) = (node as usize, arriving[node as usize].value());
            if node != BEFORE_START && !chain.is_ending(node) {
                turns.add(visits);
            }
            chain.moves(node).for_each(|(target, chance)| arriving[target].add(visits * chance));
            continue;
        }
        has_loops = true;
        let members = || members.iter().map(|&node| node as usize);
        members().zip(0..).for_each(|(node, place)| places[node] = place);
        let exits = |node| chain.moves(node).filter(|&(target, _)| places[target] == OUTSIDE);
        if members().all(|node| exits(node).next().is_none()) {
            for node in members() {
                is_stuck[node] = true;
                never_ends.add(arriving[node].value());
            }
        } else {
            let moves: usize = members().map(|node| chain.targets_of(node).len()).sum();
            Loop::check_memory(chain.bytes(), members().len(), moves, budget)?;
            let nodes = members().map(|node| {
                let inner = chain.moves(node).filter(|&(target, _)| target != node && places[target] != OUTSIDE);
                Node {
                    moves: inner.map(|(target, chance)| (places[target], chance)).collect(),
                    exit: Sum::of(exits(node).map(|(_, chance)| chance)),
                    arriving: arriving[node].value(),
                }
            });
            let all_visits = Loop::new(nodes.collect(), chain.bytes()).visits(budget)?;
            for (node, visits) in members().zip(all_visits) {
                turns.add(visits);
                exits(node).for_each(|(target, chance)| arriving[target].add(visits * chance));
            }
        }
        members().for_each(|node| places[node] = OUTSIDE);
    }

    require!(
        turns.value().is_finite(),
        "exact can't solve this game: it can end, but lasts more than 10^300 turns on average"
    );
    let endings = (0..chain.len()).filter(|&node| chain.is_ending(node)).map(|node| arriving[node].value()).collect();
    let mean_turns = if is_stuck.contains(&true) { f64::INFINITY } else { turns.value() };
    Ok(Flow { endings, never_ends: never_ends.value().min(1.0), mean_turns, is_stuck, has_loops })
}
