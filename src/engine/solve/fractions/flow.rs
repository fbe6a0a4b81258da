//! Follows the probability forward, as `solve::forward` does in floats.

use dashu_ratio::RBig;

use super::elimination::{self, Ledger, Node};
use super::scales::Chances;
use crate::engine::explore::{BEFORE_START, Budget, Scales, explore};
use crate::engine::solve::components::Components;
use crate::error::Result;
use crate::rules::Space;

pub(super) struct Flow {
    /// In the order of their nodes.
    pub endings: Vec<RBig>,
    pub never_ends: RBig,
    pub turns: RBig,
    pub score: RBig,
}

pub(super) fn through(space: &mut dyn Space, budget: &mut Budget<'_>) -> Result<Flow> {
    let mut chances = Chances::default();
    let graph = explore(space, &mut chances, budget)?;
    let moves = |node: usize| graph.targets_of(node).iter().zip(&chances.all[graph.moves_of(node)]);
    let mut ledger = Ledger { bytes: graph.bytes() + chances.bytes() + graph.len() * size_of::<RBig>(), budget };
    let mut arriving = vec![RBig::ZERO; graph.len()];
    arriving[BEFORE_START] = RBig::ONE;
    let (mut never_ends, mut turns, mut score) = (RBig::ZERO, RBig::ZERO, RBig::ZERO);

    for members in Components::of(&graph).in_playing_order().filter(|members| !graph.is_ending(members[0] as usize)) {
        let mut members = members.to_vec();
        members.sort_unstable();
        let place = |node: &u32| members.binary_search(node).ok();
        let mut visits: Vec<RBig> = members.iter().map(|&node| std::mem::take(&mut arriving[node as usize])).collect();
        let targets = || members.iter().flat_map(|&node| graph.targets_of(node as usize));
        if targets().all(|target| place(target).is_some()) {
            visits.iter().try_for_each(|share| ledger.add(&mut never_ends, share, &RBig::ONE))?;
            continue;
        }
        if targets().any(|target| place(target).is_some()) {
            let node = |(&node, arriving): (&u32, RBig)| {
                let mut inner = Node { arriving, ..Node::default() };
                for (place, chance) in
                    moves(node as usize).filter_map(|(target, chance)| Some((place(target)?, chance)))
                {
                    *inner.moves.entry(place).or_default() += chance;
                }
                inner
            };
            visits = elimination::visits(members.iter().zip(visits).map(node).collect(), &mut ledger)?;
        }
        for (&node, count) in members.iter().zip(visits) {
            if node as usize != BEFORE_START {
                ledger.add(&mut turns, &count, &RBig::ONE)?;
            }
            for (&target, chance) in moves(node as usize).filter(|(target, _)| place(target).is_none()) {
                ledger.add(&mut arriving[target as usize], &count, chance)?;
            }
            for place in graph.moves_of(node as usize).filter(|&place| graph.score_of(place) != 0) {
                ledger.add(&mut score, &count, &(&chances.all[place] * RBig::from(graph.score_of(place))))?;
            }
            ledger.free(&count);
        }
    }
    let endings = arriving.into_iter().enumerate().filter(|(node, _)| graph.is_ending(*node)).map(|(_, chance)| chance);
    Ok(Flow { endings: endings.collect(), never_ends, turns, score })
}
