//! The ways to better the present choices in a region. Each says whether it changed any.

use super::decisions::Decisions;
use super::evaluate::Region;
use crate::engine::explore::Budget;
use crate::engine::solve::totals;
use crate::error::Result;

const MOST_SWEEPS: usize = 40;
/// Guessing stops when so many sweeps in a row change no choice. A few spare ones cost less than a wrong guess.
const QUIET_SWEEPS: usize = 4;
/// A change that gains less than this share of the values is not worth making.
const IMMATERIAL: f64 = 2e-11;

impl Decisions {
    /// A first guess, by iteration. It is cheap, and nothing rests on it.
    pub fn guess(&mut self, region: &Region<'_>, budget: &mut Budget<'_>) -> Result<()> {
        let mut quiet_sweeps = 0;
        for _ in 0..MOST_SWEEPS {
            budget.spend(region.steps)?;
            quiet_sweeps += 1;
            for node in region.nodes().rev() {
                let (aim, mut best) = (self.aim(node), (f64::NEG_INFINITY, self.chosen[node]));
                for row in self.rows_of(node).filter(|&row| self.rows.targets_of(row) != [node as u32]) {
                    let worth = aim * self.worth(row);
                    best = if worth > best.0 { (worth, row) } else { best };
                }
                quiet_sweeps = if best.1 == self.chosen[node] { quiet_sweeps } else { 0 };
                (self.values[node], self.chosen[node]) = (if best.0.is_finite() { aim * best.0 } else { 0.0 }, best.1);
            }
            if quiet_sweeps == QUIET_SWEEPS {
                break;
            }
        }
        Ok(())
    }

    /// Takes each of a player's choices that is plainly better. A better rate comes before any better value.
    pub fn switch(&mut self, nodes: impl Iterator<Item = usize> + Clone, aim: i8) -> bool {
        for by_rate in [true, false].into_iter().skip(usize::from(!self.has_rates)) {
            let mut has_changed = false;
            for node in nodes.clone() {
                let gain = |row: usize| match (self.rate_edge(node, row), self.edge(node, row)) {
                    (better, _) if by_rate => better,
                    (0.0, edge) if edge.gain > edge.noise => edge.gain,
                    _ => 0.0,
                };
                let others = self.rows_of(node).filter(|&row| self.nodes.aim[node] == aim && row != self.chosen[node]);
                if let Some((row, _)) = others
                    .map(|row| (row, gain(row)))
                    .filter(|it| it.1 > 0.0)
                    .reduce(|a, b| if b.1 > a.1 { b } else { a })
                {
                    (self.chosen[node], has_changed) = (row, true);
                }
            }
            if has_changed {
                return true;
            }
        }
        false
    }

    /// In a slow loop, a gain too small to see on one turn adds up. So a tie that might be one is played out in full.
    pub fn try_slow_ties(&mut self, region: &Region<'_>, budget: &mut Budget<'_>) -> Result<bool> {
        let is_inner =
            |node: usize, row: usize| self.rows.moves(row).any(|(target, _)| target != node && region.has(target));
        let rows = region
            .nodes()
            .filter(|&node| self.rates[node] == 0.0)
            .flat_map(|node| self.rows_of(node).map(move |row| (node, row)));
        let mut ties: Vec<(usize, usize)> = rows
            .filter(|&(node, row)| row != self.chosen[node] && self.is_tied(node, row) && is_inner(node, row))
            .collect();
        if ties.is_empty() {
            return Ok(false);
        }
        let targets = region.nodes().flat_map(|node| self.rows_of(node)).flat_map(|row| self.rows.targets_of(row));
        let (low, high) = targets
            .map(|&target| self.values[target as usize])
            .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let material = IMMATERIAL * high.abs().max(low.abs()).max(self.floor);
        if high - low <= material && !self.rows.has_scores() {
            return Ok(false);
        }
        // The whole gain is one turn's, over the chance of never coming back. Both of these are at most that chance.
        let (chain, components) = self.as_played(region);
        let turns = totals(&chain, &components, &|place| f64::from(place < region.members.len()), budget)?;
        let turns_at = |node: usize| turns.get(region.places[node] as usize).copied().unwrap_or(0.0);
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
        let before: Vec<(f64, f64)> = region.nodes().map(|node| (self.values[node], self.rates[node])).collect();
        for (node, row) in ties {
            let (old_row, old_value) = (std::mem::replace(&mut self.chosen[node], row), self.values[node]);
            self.evaluate(region, budget)?;
            let is_final = !self.rows.has_scores() || self.ends_or_rests(region);
            if is_final && self.rates[node] == 0.0 && self.aim(node) * (self.values[node] - old_value) > material {
                return Ok(true);
            }
            self.chosen[node] = old_row;
            region.nodes().zip(&before).for_each(|(node, &old)| (self.values[node], self.rates[node]) = old);
        }
        Ok(false)
    }

    /// Whether no closed loop of the present choices scores.
    fn ends_or_rests(&self, region: &Region<'_>) -> bool {
        let (chain, components) = self.as_played(region);
        let mut loops = crate::engine::solve::Loops::new(&chain);
        let scores = |place: &u32| self.scores(self.chosen[region.members[*place as usize] as usize]);
        !components
            .in_playing_order()
            .any(|members| loops.enter(members) && loops.is_closed() && members.iter().any(scores))
    }
}
