//! A component as a small game of its own.

use crate::engine::best::evaluation::Evaluation;
use crate::engine::best::model::Model;
use crate::engine::best::policy::Policy;
use crate::engine::best::terms::Terms;
use crate::engine::explore::Chain;
use crate::engine::solve::Components;

pub struct Component {
    /// Its members. Targets past the last of them are exits, which have been solved.
    pub model: Model,
    /// What the exits are worth, after a 0 for each member.
    pub(super) exits: Evaluation,
    pub(super) terms: Terms,
}

/// A component under one policy, with one more node for all its exits.
pub(super) struct Played {
    pub chain: Chain,
    pub classes: Components,
}

impl Component {
    /// `nodes` says where each of its nodes and exits is in the whole model, of which `solved` is the evaluation.
    pub fn of(model: Model, nodes: &[u32], solved: &Evaluation, terms: Terms) -> Component {
        let mut exits = Evaluation::level(nodes.len(), 0.0, solved.has_both_signs());
        (model.nodes().len()..nodes.len()).for_each(|place| exits.set(place, solved.prospect(nodes[place] as usize)));
        Component { model, exits, terms }
    }

    /// What play that stays here for ever pays.
    pub(super) fn endless(&self) -> f64 {
        self.terms.endless.unwrap_or(0.0)
    }

    pub(super) fn has(&self, node: usize) -> bool {
        self.model.nodes().contains(&node)
    }

    pub(super) fn played(&self, policy: &Policy) -> Played {
        let (model, outside) = (&self.model, self.model.nodes().len());
        let moves = model.nodes().map(|node| model.targets(policy.row(node)).len()).sum();
        let mut chain = Chain::empty(false, outside + 1, moves);
        for node in model.nodes() {
            chain.push_moves(model.moves(policy.row(node)).map(|(target, chance)| (target.min(outside), chance, 0)));
        }
        chain.push_ending();
        Played { classes: Components::of(&chain), chain }
    }
}
