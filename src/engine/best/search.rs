//! Solves each set of states that can reach each other, from the end backward, by strategy iteration.
//!
//! Each round works out the exact values of the present choices. Player 1 then improves until they can't, and only then
//! player 0, as Hoffman and Karp do.

use super::decisions::Decisions;
use super::evaluate::{OUTSIDE, Region};
use crate::engine::explore::Budget;
use crate::engine::solve::Components;
use crate::error::{Error, Result};

/// Rounding of the chances makes true ties differ in their 17th digit. Chasing that is harmless, but must end.
const CLOSE_LOOKS: usize = 30;

/// Gives a state's name, for an error.
pub(super) type Namer<'a> = &'a dyn Fn(usize) -> String;

impl Decisions {
    pub fn solve(&mut self, name: Namer<'_>, budget: &mut Budget<'_>) -> Result<()> {
        let count = self.chosen.len();
        let components = Components::among(count, |node| self.rows.targets_of_all(self.rows_of(node)));
        let mut places = vec![OUTSIDE; count];
        for members in components.last_first() {
            let first = members[0] as usize;
            if self.rows.is_ending(self.chosen[first]) {
                continue;
            }
            if members.len() == 1 && !self.rows.targets_of_all(self.rows_of(first)).contains(&members[0]) {
                self.choose_once(first);
                continue;
            }
            let mut members = members.to_vec();
            members.sort_unstable();
            members.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);
            let work = |&node: &u32| {
                8 * self.rows_of(node as usize).len() + 2 * self.rows.targets_of_all(self.rows_of(node as usize)).len()
            };
            let region = Region { members: &members, places: &places, steps: members.iter().map(work).sum() };
            if !self.solve_region(&region, budget)? {
                return Err(Error::new(format!(
                    "best can't vouch for an answer: in the loop through the state {}, choices differ by less than rounding can tell",
                    name(first)
                )));
            }
            members.iter().for_each(|&node| places[node as usize] = OUTSIDE);
        }
        Ok(())
    }

    /// For a state that is never come back to.
    fn choose_once(&mut self, node: usize) {
        let take = |it: &mut Decisions| {
            it.rates[node] = it.rate_of_row(it.chosen[node]);
            it.values[node] = it.worth(it.chosen[node]) - it.rates[node];
            if it.has_both_signs() {
                it.sizes[node] = it.size_of_row(it.chosen[node]) + it.rates[node].abs();
            }
        };
        take(self);
        // Once for the rate, and once for the value.
        for _ in 0..2 {
            if self.switch([node].into_iter(), self.nodes.aim[node]) {
                take(self);
            }
        }
        let leads_on = |row: &usize| self.rows.targets_of(*row).iter().any(|&target| self.can_end[target as usize]);
        let row = Some(self.chosen[node])
            .filter(leads_on)
            .or_else(|| self.rows_of(node).find(|row| leads_on(row) && self.is_tied(node, *row)));
        (self.chosen[node], self.can_end[node]) = (row.unwrap_or(self.chosen[node]), row.is_some());
    }

    /// False if the choices won't settle.
    fn solve_region(&mut self, region: &Region<'_>, budget: &mut Budget<'_>) -> Result<bool> {
        self.guess(region, budget)?;
        let has_aim = |aim: &i8| region.nodes().any(|node| self.nodes.aim[node] == *aim);
        let aims: Vec<i8> = [-1, 1].into_iter().filter(has_aim).collect();
        let mut close_looks = CLOSE_LOOKS;
        for _ in 0..1_000 + 10 * region.members.len() {
            self.evaluate(region, budget)?;
            budget.spend(4 * region.steps)?;
            let mut has_changed = false;
            for &aim in &aims {
                has_changed = has_changed || self.switch(region.nodes(), aim) || self.stall(region, aim, budget)?;
            }
            if has_changed || self.break_ties(region, &mut close_looks, budget)? {
                continue;
            }
            let before: Vec<(usize, f64)> = region.nodes().map(|node| (self.chosen[node], self.values[node])).collect();
            let has_forbidden = aims.contains(&-1) && self.forbid_stalls(region, budget)?;
            if self.make_progress(region, budget)? || has_forbidden {
                self.evaluate(region, budget)?;
                let is_same = |(node, &(_, old)): (usize, &(usize, f64))| {
                    (self.values[node] - old).abs() <= 1e-11 * (old.abs() + self.size(node))
                };
                if !region.nodes().zip(&before).all(is_same) {
                    region.nodes().zip(&before).for_each(|(node, &(row, _))| self.chosen[node] = row);
                    self.evaluate(region, budget)?;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}
