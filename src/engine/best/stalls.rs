//! When to stall for ever, and when not to. One turn of stalling changes no value, so comparing rows can't tell.
//!
//! Each step says whether it changed any choice.

use super::decisions::Decisions;
use super::evaluate::Region;
use crate::engine::explore::Budget;
use crate::error::Result;

/// Nodes, each with the row to choose there.
type Plan = Vec<(usize, usize)>;

/// How a fight goes between a player who is losing, and would rather stall, and the other.
struct Deadlock {
    /// Where the loser can keep the game going for ever.
    stalls: Plan,
    /// Where player 1 can prevent that.
    escapes: Plan,
}

impl Decisions {
    /// Never ending pays 0, which beats a loss.
    pub fn stall(&mut self, region: &Region<'_>, aim: i8, budget: &mut Budget<'_>) -> Result<bool> {
        let deadlock = self.deadlock(region, aim, budget)?;
        Ok(self.adopt(deadlock.stalls))
    }

    /// So far player 1 has only answered player 0's own choices. This leaves no reply that stalls a win away.
    pub fn forbid_stalls(&mut self, region: &Region<'_>, budget: &mut Budget<'_>) -> Result<bool> {
        let deadlock = self.deadlock(region, 1, budget)?;
        Ok(self.adopt(deadlock.escapes))
    }

    fn adopt(&mut self, plan: Plan) -> bool {
        plan.into_iter().filter(|&(node, row)| std::mem::replace(&mut self.chosen[node], row) != row).count() > 0
    }

    /// Player 1 answers player 0's present choices. Player 0 must allow for any answer that ties.
    fn deadlock(&self, region: &Region<'_>, aim: i8, budget: &mut Budget<'_>) -> Result<Deadlock> {
        let is_loss =
            |node: usize| self.rates[node] == 0.0 && f64::from(aim) * self.values[node] < -1e-13 * self.size(node);
        let (mut is_held, mut escapes) = (region.nodes().map(is_loss).collect::<Vec<_>>(), Plan::new());
        let stays = |is_held: &[bool], row: usize| {
            let is_in = |&target: &u32| is_held.get(region.places[target as usize] as usize) == Some(&true);
            self.rows.targets_of(row).iter().all(is_in)
        };
        let stalling = |is_held: &[bool], node: usize| {
            self.rows_of(node).find(|&row| stays(is_held, row) && !self.scores(row) && self.is_tied(node, row))
        };
        for is_upward in [false, true].into_iter().cycle() {
            let mut has_shrunk = false;
            for place in (0..is_held.len()).map(|step| if is_upward { step } else { region.members.len() - 1 - step }) {
                if !is_held[place] {
                    continue;
                }
                let node = region.members[place] as usize;
                is_held[place] = if self.nodes.aim[node] == aim {
                    stalling(&is_held, node).is_some()
                } else {
                    let mut answers = [self.chosen[node]].into_iter().chain(self.rows_of(node).filter(|_| aim == 1));
                    let escape = answers.find(|&row| !stays(&is_held, row) && self.is_tied(node, row));
                    escapes.extend(escape.map(|row| (node, row)));
                    escape.is_none()
                };
                has_shrunk |= !is_held[place];
            }
            if !has_shrunk || !is_held.contains(&true) {
                break;
            }
            budget.spend(region.steps)?;
        }
        let ours = region.nodes().zip(&is_held).filter(|&(node, &is_held)| is_held && self.nodes.aim[node] == aim);
        let stalls = ours.filter_map(|(node, _)| Some((node, stalling(&is_held, node)?))).collect();
        Ok(Deadlock { stalls, escapes })
    }

    /// Where the chosen row can never end the game and a tied one can, takes that.
    ///
    /// A player with something still to gain keeps their choice: it is what forces that gain on the other.
    pub fn make_progress(&mut self, region: &Region<'_>, budget: &mut Budget<'_>) -> Result<bool> {
        let (mut has_changed, mut may_switch, mut open) = (false, false, region.nodes().collect::<Vec<_>>());
        while !open.is_empty() {
            budget.spend(20 * open.len())?;
            let before = open.len();
            open.reverse();
            open.retain(|&node| {
                let leads_on =
                    |row: &usize| self.rows.targets_of(*row).iter().any(|&target| self.can_end[target as usize]);
                let is_free = may_switch && self.aim(node) * self.values[node] <= 1e-13 * self.size(node);
                let tied =
                    || self.rows_of(node).filter(|_| is_free).find(|row| leads_on(row) && self.is_tied(node, *row));
                let Some(row) = Some(self.chosen[node]).filter(leads_on).or_else(tied) else { return true };
                has_changed |= row != self.chosen[node];
                (self.chosen[node], self.can_end[node]) = (row, true);
                false
            });
            if open.len() == before && may_switch {
                break;
            }
            may_switch = open.len() == before;
        }
        Ok(has_changed)
    }
}
