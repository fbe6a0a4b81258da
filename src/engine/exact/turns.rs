//! The distribution of a game's length: moves all the probability forward a turn at a time, and notes what ends.

use super::budget::Budget;
use super::chain::{BEFORE_START, Chain};
use super::flow::Flow;
use crate::label::Label;
use crate::limits::Limits;
use crate::stats::{Distribution, Sum};

/// The list is cut when the games still going have less probability than this.
const CUT: f64 = 1e-12;
/// A game with no loops is followed to its very end, unless that takes more steps than this.
const CHEAP: usize = 100_000_000;
/// In a costly game, a state with less probability than this joins the leftover.
const FAINT: f64 = 1e-22;

pub(super) fn distribution(chain: &Chain, flow: &Flow, limits: &Limits) -> Distribution<u64> {
    let (mut lengths, mut chances) = (Vec::new(), Vec::new());
    let mut dropped = Sum::default();
    let mut going: Vec<(usize, f64)> = vec![(BEFORE_START, 1.0)];
    let mut arriving = vec![0.0; chain.len()];
    let mut reached = Vec::new();
    let mut spent = 0;
    let still_going = |going: &[(usize, f64)]| Sum::of(going.iter().map(|&(_, chance)| chance));

    // Half the steps: `exact` has had its share of the user's patience already.
    Budget::run(limits, limits.steps / 2, |budget| {
        for turn in 0..=limits.turns {
            let steps = going.iter().map(|&(node, _)| chain.targets_of(node).len() + 4).sum();
            let is_costly = spent > CHEAP;
            let may_cut = (flow.has_loops || is_costly) && still_going(&going) + dropped.value() < CUT;
            if going.is_empty() || may_cut || budget.spend(steps).is_err() {
                break;
            }
            spent += steps;
            // When most states are in play, looking at all of them is quicker than noting which are reached.
            let is_crowded = going.len() * 4 > chain.len();
            reached.extend(0..if is_crowded { chain.len() } else { 0 });
            for (node, chance) in going.drain(..) {
                for (target, move_chance) in chain.moves(node) {
                    if !is_crowded && arriving[target] == 0.0 {
                        reached.push(target);
                    }
                    arriving[target] += chance * move_chance;
                }
            }
            // Arithmetic below the least normal float is very slow.
            let faint = if is_costly { FAINT } else { 1e-290 };
            let mut ended = Sum::default();
            for node in reached.drain(..) {
                match std::mem::take(&mut arriving[node]) {
                    chance if chain.is_ending(node) => ended.add(chance),
                    _ if flow.is_stuck[node] => {}
                    chance if chance < faint => dropped.add(chance),
                    chance => going.push((node, chance)),
                }
            }
            if ended.value() > 0.0 {
                lengths.push(turn);
                chances.push(ended.value());
            }
        }
    });

    // Whatever is still going may yet get stuck, so it can't simply be added to `never_ends`.
    let unfinished = still_going(&going) + dropped.value();
    let leftover =
        if flow.never_ends > 0.0 { (1.0 - Sum::of(chances.iter().copied())).max(flow.never_ends) } else { unfinished };
    Distribution::merged(lengths, &chances, leftover.min(1.0), Label::new("Turns"))
}
