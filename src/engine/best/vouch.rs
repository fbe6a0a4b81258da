//! Plays the policy forward, as `exact` would, to see that it earns its value.

use super::backward::{Names, Solved};
use super::terms::Terms;
use super::tolerances::{SAME_VALUE, UNDERFLOW};
use crate::engine::explore::{Budget, Chain};
use crate::engine::solve::flow;
use crate::error::{Error, Result, require};
use crate::stats::Sum;

const UNREACHED: u32 = u32::MAX;

/// Refuses a policy that goes on scoring for ever from a node, or doesn't earn what it should.
pub fn vouch(solved: &Solved, from: usize, terms: &Terms, names: &dyn Names, budget: &mut Budget<'_>) -> Result<()> {
    let Solved { model, policy, evaluation, .. } = solved;
    let (mut reached, mut places, mut chain) =
        (vec![from], vec![UNREACHED; model.nodes().len()], Chain::empty(false, 0, 0));
    places[from] = 0;
    while let Some(&node) = reached.get(chain.len()) {
        let moves = (!model.is_leaf(node)).then(|| model.moves(policy.row(node)));
        chain.push_moves(moves.into_iter().flatten().map(|(target, chance)| {
            if places[target] == UNREACHED {
                places[target] = reached.len() as u32;
                reached.push(target);
            }
            (places[target] as usize, chance, 0)
        }));
    }
    budget.check_memory(model.bytes() + chain.bytes())?;
    let flow = flow(&chain, budget)?;
    let of_endless_play = flow.never_ends * terms.endless.unwrap_or(0.0);
    let (mut earned, mut size) = (Sum::from(of_endless_play), of_endless_play.abs());
    for (place, &node) in reached.iter().enumerate() {
        let (mean, own_size) = if model.is_leaf(node) {
            (evaluation.bias(node), evaluation.size(node))
        } else {
            if flow.is_stuck[place] && model.scores(policy.row(node)) {
                return Err(EndlessScoring::at(solved, node).error(&names.of_loop(node)));
            }
            let reward = model.reward(policy.row(node));
            (reward.mean, reward.size)
        };
        if own_size != 0.0 {
            earned.add(flow.visits[place] * mean);
            size += flow.visits[place] * own_size;
        }
    }
    let (earned, value) = (earned.value(), evaluation.bias(from));
    require!(
        (earned - value).abs() <= SAME_VALUE * size + UNDERFLOW,
        "best can't be sure of its answer, because of rounding: its strategy should earn {value}, but earns {earned}"
    );
    Ok(())
}

/// A loop in which the policy goes on scoring for ever. A game whose best play can reach one has no value.
#[derive(Clone, Copy)]
pub struct EndlessScoring {
    /// Whether a player wants it so.
    is_welcome: bool,
}

impl EndlessScoring {
    pub fn at(Solved { model, evaluation, .. }: &Solved, node: usize) -> EndlessScoring {
        let sign = model.owner(node).sign();
        EndlessScoring { is_welcome: sign * evaluation.gain(node) > 0.0 }
    }

    pub fn error(self, place: &str) -> Error {
        let why = if self.is_welcome {
            "a player can go round and gain score for ever"
        } else {
            "play goes on scoring for ever"
        };
        Error::new(format!("the game has no best value: in a loop {place}, {why}"))
    }
}
