//! Policy evaluation: the exact gain and bias of a policy, by solving its linear equations.

use super::subgame::{Component, Played};
use crate::engine::best::evaluation::{Evaluation, Prospect};
use crate::engine::best::policy::Policy;
use crate::engine::best::tolerances::NEGLIGIBLE;
use crate::engine::explore::Budget;
use crate::engine::solve::{Direction, Loops, between_returns, totals};
use crate::error::Result;

const STEPS_PER_NODE: usize = 60;

/// A policy, and what it is worth in a component. None of it changes: a better policy gets one of its own.
pub(super) struct Evaluated<'a> {
    pub component: &'a Component,
    pub policy: Policy,
    pub played: Played,
    pub evaluation: Evaluation,
}

impl Played {
    /// For each member, the expected total of `load` over all the members that play visits from there.
    pub fn totals(&self, load: &dyn Fn(usize) -> f64, budget: &mut Budget<'_>) -> Result<Vec<f64>> {
        let members = self.chain.len() - 1;
        let mut totals =
            totals(&self.chain, &self.classes, &|node| if node < members { load(node) } else { 0.0 }, budget)?;
        totals.pop();
        Ok(totals)
    }
}

impl<'a> Evaluated<'a> {
    pub fn of(component: &'a Component, policy: Policy, budget: &mut Budget<'_>) -> Result<Evaluated<'a>> {
        let model = &component.model;
        budget.spend(STEPS_PER_NODE * model.nodes().len())?;
        let mut it =
            Evaluated { component, played: component.played(&policy), policy, evaluation: component.exits.clone() };
        for class in it.scoring_classes() {
            it.evaluate_class(&class, budget)?;
        }
        if component.endless() != 0.0 {
            let idle = Prospect { can_end: false, ..Prospect::of_ending(component.endless()) };
            it.recurrent_classes(false).concat().into_iter().for_each(|node| it.evaluation.set(node as usize, idle));
        }
        // Only the exits and those classes count in a row's mean here: all else is still 0.
        let Evaluated { policy, played, evaluation: known, .. } = &it;
        let mut totals = |is_needed: bool, load: &dyn Fn(usize) -> f64| match is_needed {
            true => played.totals(load, budget),
            false => Ok(vec![0.0; model.nodes().len()]),
        };
        let gains = totals(known.has_gains(), &|node| known.gain_of_row(model, policy.row(node)))?;
        let gain = |node: usize| known.gain(node) + gains[node];
        let biases = totals(true, &|node| known.bias_of_row(model, policy.row(node)) - gain(node) * model.turns(node))?;
        let sizes =
            totals(known.has_both_signs(), &|node| known.size_of_row(model, policy.row(node)) + gain(node).abs())?;
        for node in model.nodes() {
            let Prospect { gain, bias, size, can_end } = it.evaluation.prospect(node);
            let (gain, bias, size) = (gain + gains[node], bias + biases[node], size + sizes[node]);
            it.evaluation.set(node, Prospect { gain, bias, size, can_end });
        }
        Ok(it)
    }

    pub fn scoring_classes(&self) -> Vec<Vec<u32>> {
        if self.component.model.has_scores() { self.recurrent_classes(true) } else { Vec::new() }
    }

    /// The sets of nodes that the policy never leaves, once it is in them: those that score, or those that don't.
    pub fn recurrent_classes(&self, that_score: bool) -> Vec<Vec<u32>> {
        let (model, mut loops) = (&self.component.model, Loops::new(&self.played.chain));
        let scores = |node: &u32| model.scores(self.policy.row(*node as usize));
        let classes = self.played.classes.in_playing_order();
        let classes =
            classes.filter(|class| loops.enter(class) && loops.is_closed() && class.iter().any(scores) == that_score);
        classes.map(<[u32]>::to_vec).collect()
    }

    /// Gives a recurrent class its gain, and its members their biases, which average what endless play pays.
    fn evaluate_class(&mut self, class: &[u32], budget: &mut Budget<'_>) -> Result<()> {
        let (model, chain) = (&self.component.model, &self.played.chain);
        let mut loops = Loops::new(chain);
        let visits = between_returns(chain, class, &mut loops, budget)?;
        let total =
            |figure: &dyn Fn(usize) -> f64| visits.iter().map(|&(node, count)| count * figure(node)).sum::<f64>();
        let per_turn = |figure: &dyn Fn(usize) -> f64| total(figure) / total(&|node| model.turns(node));
        let reward = |node: usize| model.reward(self.policy.row(node));
        let (gain, reward_size) = (per_turn(&|node| reward(node).mean), per_turn(&|node| reward(node).size));
        let gain = if gain.abs() > NEGLIGIBLE * reward_size { gain } else { 0.0 };
        // `loops` is still at all the members but one, whose bias is 0 for now.
        let mut biases = vec![0.0; chain.len()];
        let solved = loops.solve(Direction::Backward, &|node| reward(node).mean - gain * model.turns(node), budget)?;
        loops.members().zip(solved).for_each(|(node, bias)| biases[node] = bias);
        let centre = per_turn(&|node| biases[node] * model.turns(node)) - self.component.endless();
        let size =
            biases.iter().fold(reward_size, |most, bias| most.max(2.0 * bias.abs())) + self.component.endless().abs();
        for &(node, _) in &visits {
            self.evaluation.set(node, Prospect { gain, bias: biases[node] - centre, size, can_end: false });
        }
        Ok(())
    }

    pub fn is_tie(&self, node: usize, row: usize) -> bool {
        self.evaluation.is_strict_tie(&self.component.model, node, self.policy.row(node), row)
    }

    /// The same component under another policy.
    pub fn instead(&self, policy: Policy, budget: &mut Budget<'_>) -> Result<Evaluated<'a>> {
        Evaluated::of(self.component, policy, budget)
    }
}
