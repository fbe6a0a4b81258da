//! Compares choices with twice a float's digits, by solving for what rounding left out of the values.

use super::decisions::{Decisions, ROUNDING};
use super::evaluate::Region;
use crate::engine::explore::Budget;
use crate::engine::solve::totals;
use crate::error::Result;
use crate::stats::Sum;

/// The rounding of a sum that keeps what it drops, as a share of what was added up.
const FINE_ROUNDING: f64 = 1e-30;

impl Decisions {
    /// Takes one player's ties that are truly better, player 1's first, and says whether there were any.
    pub fn look_closer(
        &mut self,
        region: &Region<'_>,
        ties: &[(usize, usize)],
        budget: &mut Budget<'_>,
    ) -> Result<bool> {
        let is_fair_pump =
            |it: &Decisions| region.nodes().all(|node| it.rates[node] == 0.0) && !it.ends_or_rests(region);
        if is_fair_pump(self) {
            return Ok(false);
        }
        let (extras, doubts) = self.lost_digits(region, budget)?;
        let doubt_at = |node| region.figure(&doubts, node);
        let is_better = |&&(node, row): &&(usize, usize)| {
            let (gain, rounding) = self.fine_gain(node, row, region, &extras);
            let moves = self.rows.moves(row).filter(|&(target, _)| target != node);
            let doubt: f64 = moves.map(|(target, chance)| chance * (doubt_at(target) + doubt_at(node))).sum();
            self.aim(node) * gain > rounding + doubt
        };
        let better: Vec<(usize, usize)> = ties.iter().filter(is_better).copied().collect();
        let Some(aim) = better.iter().map(|&(node, _)| self.nodes.aim[node]).min() else { return Ok(false) };
        let before: Vec<(usize, usize)> = better.iter().map(|&(node, _)| (node, self.chosen[node])).collect();
        for (node, row) in better.into_iter().filter(|&(node, _)| self.nodes.aim[node] == aim) {
            self.chosen[node] = row;
        }
        if !self.rows.has_scores() {
            return Ok(true);
        }
        // Rounded chances can make a fair bet look just worth repeating for ever.
        self.evaluate(region, budget)?;
        if !is_fair_pump(self) {
            return Ok(true);
        }
        before.into_iter().for_each(|(node, row)| self.chosen[node] = row);
        self.evaluate(region, budget)?;
        Ok(false)
    }

    /// What to add to each member's value, and how far that may still be off.
    fn lost_digits(&self, region: &Region<'_>, budget: &mut Budget<'_>) -> Result<(Vec<f64>, Vec<f64>)> {
        let (chain, components) = self.as_played(region);
        let mut solve = |load: &dyn Fn(usize) -> f64| {
            budget.spend(region.steps)?;
            let has_load = |node: &usize| self.rates[*node] == 0.0;
            let load_at =
                |place| region.members.get(place).map(|&node| node as usize).filter(has_load).map_or(0.0, load);
            totals(&chain, &components, &load_at, budget)
        };
        let shortfall = |node: usize, extras: &[f64]| self.fine_gain(node, self.chosen[node], region, extras);
        // In a slow loop the first answer has large errors of its own, which the second removes.
        let mut extras = solve(&|node| shortfall(node, &[]).0)?;
        let more = solve(&|node| shortfall(node, &extras).0)?;
        let doubts = solve(&|node| {
            let (gain, rounding) = shortfall(node, &extras);
            ROUNDING * gain.abs() + rounding
        })?;
        extras.iter_mut().zip(more).for_each(|(extra, more)| *extra += more);
        let doubts = doubts.iter().zip(&extras).map(|(doubt, extra)| doubt + f64::EPSILON * extra.abs()).collect();
        Ok((extras, doubts))
    }

    /// How much more a row is worth than its node, and the rounding in that.
    fn fine_gain(&self, node: usize, row: usize, region: &Region<'_>, extras: &[f64]) -> (f64, f64) {
        let value = |node: usize| [self.values[node], region.figure(extras, node)];
        let (mut gain, mut size) = (Sum::default(), 0.0);
        for (target, chance, score) in self.rows.scored_moves(row) {
            let (there, here) = (value(target), value(node));
            let parts = [score as f64, there[0], -here[0], there[1], -here[1]];
            for &part in &parts[..if target == node { 1 } else { parts.len() }] {
                let product = chance * part;
                gain.add(product);
                gain.add(chance.mul_add(part, -product));
                size += product.abs();
            }
        }
        (gain.value(), FINE_ROUNDING * size)
    }
}
