//! Policy iteration. Player 1 improves until they can't, and only then player 0, as Hoffman and Karp do.
//!
//! Iterating values until they change little would be wrong in a slow loop. So each policy is evaluated exactly.

use super::evaluate::Evaluated;
use super::subgame::Component;
use super::{end_components, improve, slow_ties, warm_start};
use crate::engine::best::evaluation::{Evaluation, Prospect};
use crate::engine::best::model::Owner;
use crate::engine::best::policy::Policy;
use crate::engine::best::terms::Terms;
use crate::engine::best::tolerances::SAME_VALUE;
use crate::engine::explore::Budget;
use crate::error::Result;

/// Rounding of the chances makes true ties differ in their 17th digit. Chasing that is harmless, but must end.
const MOST_REFINEMENTS: usize = 30;

/// A component's best policy, and what it is worth.
pub struct Settled {
    pub policy: Policy,
    pub evaluation: Evaluation,
    /// A node whose value hangs on what endless play pays, if the rules haven't said that.
    pub stall: Option<usize>,
}

impl Component {
    /// `None` if the policy won't settle.
    pub fn solve(&self, budget: &mut Budget<'_>) -> Result<Option<Settled>> {
        let is_present = |player: &Owner| self.model.nodes().any(|node| self.model.owner(node) == *player);
        let players: Vec<Owner> = [Owner::Min, Owner::Max].into_iter().filter(is_present).collect();
        let mut now = Evaluated::of(self, warm_start::first_policy(self, budget)?, budget)?;
        let mut refinements = MOST_REFINEMENTS;
        for _ in 0..1_000 + 10 * self.model.nodes().len() {
            budget.spend(4 * self.model.steps())?;
            let better = match plainly_better(&now, &players, budget)? {
                Some(policy) => Some(now.instead(policy, budget)?),
                None => slow_ties::broken(&now, &mut refinements, budget)?,
            };
            match better {
                Some(better) => now = better,
                None => return settled(now, players.contains(&Owner::Min), budget).map(Some),
            }
        }
        Ok(None)
    }
}

fn plainly_better(now: &Evaluated<'_>, players: &[Owner], budget: &mut Budget<'_>) -> Result<Option<Policy>> {
    for &player in players {
        let better = match improve::improved(now, player) {
            None => end_components::stalling(now, player, budget)?,
            better => better,
        };
        if better.is_some() {
            return Ok(better);
        }
    }
    Ok(None)
}

/// Of the policies that tie with a best one, takes one that lets no loser stall, and ends the game where it can.
fn settled(best: Evaluated<'_>, has_rival: bool, budget: &mut Budget<'_>) -> Result<Settled> {
    let model = &best.component.model;
    let firm = if has_rival { end_components::forbidding_stalls(&best, budget)? } else { None };
    let (brisk, can_end) = end_components::making_progress(&best, firm.unwrap_or_else(|| best.policy.clone()), budget)?;
    let other = (brisk != best.policy).then(|| best.instead(brisk, budget)).transpose()?;
    let is_as_good = |other: &Evaluated<'_>| {
        model.nodes().all(|node| {
            let (old, new) = (best.evaluation.bias(node), other.evaluation.prospect(node));
            (new.bias - old).abs() <= SAME_VALUE * (old.abs() + new.size)
        })
    };
    let last = other.filter(is_as_good).unwrap_or(best);
    let stall = unpriced_stall(&last, budget)?;
    let Evaluated { policy, mut evaluation, .. } = last;
    model
        .nodes()
        .for_each(|node| evaluation.set(node, Prospect { can_end: can_end[node], ..evaluation.prospect(node) }));
    Ok(Settled { policy, evaluation, stall })
}

/// One who plays alone, and has more than 0 to come, is taken to want to finish.
fn unpriced_stall(best: &Evaluated<'_>, budget: &mut Budget<'_>) -> Result<Option<usize>> {
    let Terms { endless: None, par, is_contest } = best.component.terms else { return Ok(None) };
    match (best.recurrent_classes(false).first(), par.filter(|_| is_contest)) {
        (Some(class), _) => Ok(Some(class[0] as usize)),
        (None, Some(par)) => end_components::filibuster(best, par, budget),
        (None, None) => Ok(None),
    }
}
