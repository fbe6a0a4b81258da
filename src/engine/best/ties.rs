//! In a slow loop, gains too small to see on one turn add up. So what looks like a tie there may not be one.

use super::decisions::Decisions;
use super::evaluate::Region;
use crate::engine::explore::Budget;
use crate::engine::solve::{Loops, totals};
use crate::error::Result;

/// A change that gains less than this share of the values is not worth making.
const IMMATERIAL: f64 = 2e-11;
/// Rounding can't add up to that in a region that is mostly left within so many turns.
const BRIEF_STAY: usize = 50;

impl Decisions {
    /// Says whether it changed any choice. Each look with twice the digits uses one of `close_looks`.
    pub fn break_ties(
        &mut self,
        region: &Region<'_>,
        close_looks: &mut usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool> {
        let mut ties: Vec<(usize, usize)> = region
            .nodes()
            .filter(|&node| self.rates[node] == 0.0)
            .flat_map(|node| self.rows_of(node).map(move |row| (node, row)))
            .filter(|&(node, row)| row != self.chosen[node] && self.is_tied(node, row))
            .collect();
        if ties.is_empty() || self.is_soon_left(region, &ties, budget)? {
            return Ok(false);
        }
        if *close_looks > 0 && self.look_closer(region, &ties, budget)? {
            *close_looks -= 1;
            return Ok(true);
        }
        ties.retain(|&(node, row)| self.rows.moves(row).any(|(target, _)| target != node && region.has(target)));
        self.play_out(region, ties, budget)
    }

    /// Whether every way of settling the ties leaves the region soon. Turns that stay put don't count.
    fn is_soon_left(&self, region: &Region<'_>, ties: &[(usize, usize)], budget: &mut Budget<'_>) -> Result<bool> {
        let mut staying = vec![1.0; region.members.len()];
        for _ in 0..BRIEF_STAY {
            let stays = |(node, row): (usize, usize)| {
                let moves = self.rows.moves(row).filter(|&(target, _)| target != node);
                let (inside, all) = moves.fold((0.0, f64::MIN_POSITIVE), |(inside, all), (target, chance)| {
                    (inside + chance * region.figure(&staying, target), all + chance)
                });
                inside / all
            };
            let mut next: Vec<f64> = region.nodes().map(|node| stays((node, self.chosen[node]))).collect();
            for &tie in ties {
                let most = &mut next[region.places[tie.0] as usize];
                *most = stays(tie).max(*most);
            }
            budget.spend(region.steps)?;
            if next.iter().all(|&chance| chance < 0.5) {
                return Ok(true);
            }
            staying = next;
        }
        Ok(false)
    }

    /// Takes each tie alone and solves again, which finds its gain however slow the loop is.
    fn play_out(
        &mut self,
        region: &Region<'_>,
        mut ties: Vec<(usize, usize)>,
        budget: &mut Budget<'_>,
    ) -> Result<bool> {
        let targets = region.nodes().flat_map(|node| self.rows_of(node)).flat_map(|row| self.rows.targets_of(row));
        let (low, high) = targets
            .map(|&target| self.values[target as usize])
            .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let material = IMMATERIAL * region.nodes().map(|node| self.size(node)).fold(0.0, f64::max);
        if high - low <= material && !self.rows.has_scores() {
            return Ok(false);
        }
        // The whole gain is one turn's, over the chance of never coming back. Both of these are at most that chance.
        let (chain, components) = self.as_played(region);
        let turns = totals(&chain, &components, &|place| f64::from(place < region.members.len()), budget)?;
        let turns_at = |node: usize| region.figure(&turns, node);
        ties.retain(|&(node, row)| {
            let edge = self.edge(node, row);
            let by_turns: f64 = self
                .rows
                .moves(row)
                .map(|(target, chance)| chance * (1.0 - turns_at(target) / turns_at(node)).max(0.0))
                .sum();
            let by_values = if self.rows.has_scores() { 0.0 } else { edge.stake / (high - low) };
            2.0 * edge.noise > material * by_turns.max(by_values)
        });
        let (before, has_trials): (Vec<f64>, _) =
            (region.nodes().map(|node| self.values[node]).collect(), !ties.is_empty());
        for (node, row) in ties {
            let old_row = std::mem::replace(&mut self.chosen[node], row);
            let old_value = before[region.places[node] as usize];
            self.evaluate(region, budget)?;
            let is_final = !self.rows.has_scores() || self.ends_or_rests(region);
            let gains = self.aim(node) * (self.values[node] - old_value) > material.max(IMMATERIAL * self.size(node));
            if self.aim(node) * self.rates[node] > 0.0 || (is_final && self.rates[node] == 0.0 && gains) {
                return Ok(true);
            }
            self.chosen[node] = old_row;
        }
        if has_trials {
            self.evaluate(region, budget)?;
        }
        Ok(false)
    }

    /// Whether no closed loop of the present choices scores.
    pub fn ends_or_rests(&self, region: &Region<'_>) -> bool {
        let (chain, components) = self.as_played(region);
        let mut loops = Loops::new(&chain);
        let scores = |place: &u32| self.scores(self.chosen[region.members[*place as usize] as usize]);
        !components
            .in_playing_order()
            .any(|members| loops.enter(members) && loops.is_closed() && members.iter().any(scores))
    }
}
