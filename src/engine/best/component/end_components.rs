//! When to stall for ever, and when not to. One turn of stalling changes no value, so advantages can't tell.
//!
//! An end component is a set of nodes in which play can be kept for ever. The largest is found by striking nodes out
//! until the rest hold together, in at most one sweep for each node (de Alfaro, *Formal Verification of Probabilistic
//! Systems*, 1997, chapter 3).

use super::evaluate::Evaluated;
use crate::engine::best::model::Owner;
use crate::engine::best::policy::{Policy, Switch};
use crate::engine::explore::Budget;
use crate::error::Result;

/// The end components in which a player is losing, and would rather stall.
struct EndComponents {
    /// How the loser keeps play in them.
    stalls: Vec<Switch>,
    /// How the other player keeps out of them.
    escapes: Vec<Switch>,
}

/// Never ending beats whatever is worth less than it pays. `None` if the player has no new way to stall.
///
/// Player 1 answers player 0's present choices. Player 0 must allow for any answer that ties.
pub(super) fn stalling(now: &Evaluated<'_>, loser: Owner, budget: &mut Budget<'_>) -> Result<Option<Policy>> {
    Ok(now
        .policy
        .switched(&EndComponents::of(now, loser, now.component.endless(), loser == Owner::Max, budget)?.stalls))
}

/// So far player 1 has only answered player 0's own choices. This leaves no reply that stalls a win away.
pub(super) fn forbidding_stalls(now: &Evaluated<'_>, budget: &mut Budget<'_>) -> Result<Option<Policy>> {
    Ok(now.policy.switched(&EndComponents::of(now, Owner::Max, now.component.endless(), true, budget)?.escapes))
}

/// A node where a player who is behind could stall for ever, whatever the other does, and so might claim a draw.
pub(super) fn filibuster(now: &Evaluated<'_>, par: f64, budget: &mut Budget<'_>) -> Result<Option<usize>> {
    for loser in [Owner::Max, Owner::Min] {
        if let Some(&(node, _)) = EndComponents::of(now, loser, par, true, budget)?.stalls.first() {
            return Ok(Some(node));
        }
    }
    Ok(None)
}

impl EndComponents {
    /// The loser has less than `mark`. With `may_answer`, the other player may switch to any choice that ties.
    fn of(
        now: &Evaluated<'_>,
        loser: Owner,
        mark: f64,
        may_answer: bool,
        budget: &mut Budget<'_>,
    ) -> Result<EndComponents> {
        let (model, evaluation) = (&now.component.model, &now.evaluation);
        let is_loss = |node: usize| evaluation.gain(node) == 0.0 && evaluation.is_past(node, mark, -loser.sign());
        let (mut is_held, mut escapes) = (model.nodes().map(is_loss).collect::<Vec<_>>(), Vec::new());
        let stays =
            |is_held: &[bool], row| model.targets(row).iter().all(|&to| is_held.get(to as usize) == Some(&true));
        let stall = |is_held: &[bool], node: usize| {
            model.rows_of(node).find(|&row| stays(is_held, row) && !model.scores(row) && now.is_tie(node, row))
        };
        let is_losers = |node: usize| [loser, Owner::Chance].contains(&model.owner(node));
        for is_upward in [false, true].into_iter().cycle() {
            let mut has_shrunk = false;
            for node in model.nodes().map(|step| if is_upward { step } else { model.nodes().len() - 1 - step }) {
                if !is_held[node] {
                    continue;
                }
                is_held[node] = if is_losers(node) {
                    stall(&is_held, node).is_some()
                } else {
                    let others = model.rows_of(node).filter(|_| may_answer);
                    let mut answers = [now.policy.row(node)].into_iter().chain(others);
                    let escape = answers.find(|&row| !stays(&is_held, row) && now.is_tie(node, row));
                    escapes.extend(escape.map(|row| (node, row)));
                    escape.is_none()
                };
                has_shrunk |= !is_held[node];
            }
            if !has_shrunk || !is_held.contains(&true) {
                break;
            }
            budget.spend(model.steps())?;
        }
        let held = model.nodes().filter(|&node| is_held[node] && is_losers(node));
        Ok(EndComponents { stalls: held.filter_map(|node| Some((node, stall(&is_held, node)?))).collect(), escapes })
    }
}

/// Where a policy's row can never end the game and a tie can, takes that. Also says from which nodes it can then end.
///
/// A player with something still to win keeps their choice: it is what forces that win on the other.
pub(super) fn making_progress(
    now: &Evaluated<'_>,
    mut policy: Policy,
    budget: &mut Budget<'_>,
) -> Result<(Policy, Vec<bool>)> {
    let (model, exits) = (&now.component.model, &now.component.exits);
    let mut can_end: Vec<bool> = (0..exits.biases().len()).map(|node| exits.prospect(node).can_end).collect();
    let (mut may_switch, mut open) = (false, model.nodes().collect::<Vec<_>>());
    while !open.is_empty() {
        budget.spend(20 * open.len())?;
        let before = open.len();
        open.reverse();
        open.retain(|&node| {
            let leads_on = |row: &usize| model.targets(*row).iter().any(|&target| can_end[target as usize]);
            let is_free =
                may_switch && !now.evaluation.is_past(node, now.component.endless(), model.owner(node).sign());
            let tie = || model.rows_of(node).filter(|_| is_free).find(|row| leads_on(row) && now.is_tie(node, *row));
            let Some(row) = Some(policy.row(node)).filter(leads_on).or_else(tie) else { return true };
            policy.set(node, row);
            can_end[node] = true;
            false
        });
        if open.len() == before && may_switch {
            break;
        }
        may_switch = open.len() == before;
    }
    Ok((policy, can_end))
}
