//! Follows the probability forward, as `solve::forward` does in floats.

use dashu_ratio::RBig;

use super::elimination::{self, Ledger, Node};
use super::scales::Chances;
use crate::engine::explore::{BEFORE_START, Budget, Graph, Scales, explore};
use crate::engine::solve::components::Components;
use crate::error::{Result, require};
use crate::rules::Space;

pub(super) struct Flow {
    /// In the order of their nodes.
    pub endings: Vec<RBig>,
    pub never_ends: RBig,
    pub turns: RBig,
    pub score: RBig,
}

/// A game's moves, with their exact chances.
pub(super) struct ExactChain {
    pub graph: Graph,
    chances: Chances,
}

/// Is told the mean visits to each node that isn't an ending.
type Visitor<'a> = &'a mut dyn FnMut(usize, &RBig, &mut Ledger<'_, '_>) -> Result<()>;

impl ExactChain {
    pub fn of(space: &mut dyn Space, budget: &mut Budget<'_>) -> Result<ExactChain> {
        let mut chances = Chances::new(budget.limits);
        Ok(ExactChain { graph: explore(space, &mut chances, budget)?, chances })
    }

    pub fn flow(&self, budget: &mut Budget<'_>) -> Result<Flow> {
        let (mut turns, mut score) = (RBig::ZERO, RBig::ZERO);
        let (endings, never_ends) =
            self.carry(self.at_the_start(), &mut self.ledger(1, budget), &mut |node, count, ledger| {
                if node != BEFORE_START {
                    ledger.add(&mut turns, count, &RBig::ONE)?;
                }
                self.gains(node).try_for_each(|(_, gain)| ledger.add(&mut score, count, &gain))
            })?;
        Ok(Flow { endings, never_ends, turns, score })
    }

    /// The flow among the games whose ending is marked, and their probability.
    ///
    /// Each turn that is played, and each point that is scored, is carried on to the endings as the probability was.
    pub fn flow_given(&self, is_met: &[bool], budget: &mut Budget<'_>) -> Result<(Flow, RBig)> {
        require!(is_met.contains(&true), "the condition in given(…) has a probability of 0");
        let ledger = &mut self.ledger(3, budget);
        let (mut turns, mut points) = (vec![RBig::ZERO; self.graph.len()], vec![RBig::ZERO; self.graph.len()]);
        let (endings, _) = self.carry(self.at_the_start(), ledger, &mut |node, count, ledger| {
            if node != BEFORE_START {
                ledger.add(&mut turns[node], count, &RBig::ONE)?;
            }
            self.gains(node).try_for_each(|(target, gain)| ledger.add(&mut points[target], count, &gain))
        })?;
        let wanted = |endings: Vec<RBig>| endings.into_iter().zip(is_met).filter(|pair| *pair.1).map(|pair| pair.0);
        let endings: Vec<RBig> = wanted(endings).collect();
        let mut chance = RBig::ZERO;
        endings.iter().try_for_each(|ending| ledger.add(&mut chance, ending, &RBig::ONE))?;
        let scale = RBig::ONE / &chance;
        let mut mean = |amounts: Vec<RBig>| {
            let mut mean = RBig::ZERO;
            if amounts.iter().any(|amount| !amount.is_zero()) {
                let (arrived, _) = self.carry(amounts, ledger, &mut |_, _, _| Ok(()))?;
                wanted(arrived).try_for_each(|amount| ledger.add(&mut mean, &amount, &scale))?;
            }
            Ok(mean)
        };
        let (turns, score) = (mean(turns)?, mean(points)?);
        let endings = endings.into_iter().map(|ending| ending * &scale).collect();
        Ok((Flow { endings, never_ends: RBig::ZERO, turns, score }, chance))
    }

    /// With room for so many fractions at each node.
    fn ledger<'a, 'b>(&self, per_node: usize, budget: &'a mut Budget<'b>) -> Ledger<'a, 'b> {
        Ledger {
            bytes: self.graph.bytes() + self.chances.bytes() + per_node * self.graph.len() * size_of::<RBig>(),
            budget,
        }
    }

    fn at_the_start(&self) -> Vec<RBig> {
        let mut arriving = vec![RBig::ZERO; self.graph.len()];
        arriving[BEFORE_START] = RBig::ONE;
        arriving
    }

    fn moves(&self, node: usize) -> impl Iterator<Item = (&u32, &RBig)> {
        self.graph.targets_of(node).iter().zip(&self.chances.all[self.graph.moves_of(node)])
    }

    /// The target of each move that scores, and its score times its chance.
    fn gains(&self, node: usize) -> impl Iterator<Item = (usize, RBig)> {
        let scores = self.graph.moves_of(node).map(|place| self.graph.score_of(place));
        self.moves(node)
            .zip(scores)
            .filter(|(_, score)| *score != 0)
            .map(|((&target, chance), score)| (target as usize, chance * RBig::from(score)))
    }

    /// Moves an amount from each node to the endings. Gives what arrives at each, and what gets stuck.
    fn carry(
        &self,
        mut arriving: Vec<RBig>,
        ledger: &mut Ledger<'_, '_>,
        visitor: Visitor<'_>,
    ) -> Result<(Vec<RBig>, RBig)> {
        let (graph, mut stuck) = (&self.graph, RBig::ZERO);
        for members in Components::of(graph).in_playing_order().filter(|members| !graph.is_ending(members[0] as usize))
        {
            let mut members = members.to_vec();
            members.sort_unstable();
            let place = |node: &u32| members.binary_search(node).ok();
            let mut visits: Vec<RBig> =
                members.iter().map(|&node| std::mem::take(&mut arriving[node as usize])).collect();
            let targets = || members.iter().flat_map(|&node| graph.targets_of(node as usize));
            if targets().all(|target| place(target).is_some()) {
                visits.iter().try_for_each(|share| ledger.add(&mut stuck, share, &RBig::ONE))?;
                continue;
            }
            if targets().any(|target| place(target).is_some()) {
                let node = |(&node, arriving): (&u32, RBig)| {
                    let mut inner = Node { arriving, ..Node::default() };
                    for (place, chance) in
                        self.moves(node as usize).filter_map(|(target, chance)| Some((place(target)?, chance)))
                    {
                        *inner.moves.entry(place).or_default() += chance;
                    }
                    inner
                };
                visits = elimination::visits(members.iter().zip(visits).map(node).collect(), ledger)?;
            }
            for (&node, count) in members.iter().zip(visits) {
                visitor(node as usize, &count, ledger)?;
                for (&target, chance) in self.moves(node as usize).filter(|(target, _)| place(target).is_none()) {
                    ledger.add(&mut arriving[target as usize], &count, chance)?;
                }
                ledger.free(&count);
            }
        }
        let endings =
            arriving.into_iter().enumerate().filter(|(node, _)| graph.is_ending(*node)).map(|(_, chance)| chance);
        Ok((endings.collect(), stuck))
    }
}
