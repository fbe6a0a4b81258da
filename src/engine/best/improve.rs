//! The ways to better the present choices in a region. Each says whether it changed any.

use super::decisions::Decisions;
use super::evaluate::Region;
use crate::engine::explore::Budget;
use crate::error::Result;

const MOST_SWEEPS: usize = 40;
/// Guessing stops when so many sweeps in a row change no choice. A few spare ones cost less than a wrong guess.
const QUIET_SWEEPS: usize = 4;
const SLIGHT: f64 = 1e-9;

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
                // Ties trade places for ever as the values settle, which is no reason to go on.
                if best.1 != self.chosen[node] && best.0 - aim * self.worth(self.chosen[node]) > SLIGHT * best.0.abs() {
                    quiet_sweeps = 0;
                }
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
}
