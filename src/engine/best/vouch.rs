//! Plays the chosen strategy forward from the start, as `exact` would, to see that it earns its value.

use super::decisions::Decisions;
use super::evaluate::OUTSIDE;
use super::search::Namer;
use crate::engine::explore::{BEFORE_START, Budget, Chain};
use crate::engine::solve::flow;
use crate::error::{Result, require};
use crate::stats::Sum;

impl Decisions {
    pub fn vouch(&self, name: Namer<'_>, budget: &mut Budget<'_>) -> Result<()> {
        let (mut reached, mut places, mut chain) =
            (vec![BEFORE_START], vec![OUTSIDE; self.chosen.len()], Chain::empty(self.rows.has_scores(), 0, 0));
        while let Some(&node) = reached.get(chain.len()) {
            chain.push_copy(&self.rows, self.chosen[node], |target| {
                if places[target] == OUTSIDE {
                    places[target] = reached.len() as u32;
                    reached.push(target);
                }
                places[target]
            });
        }
        budget.check_memory(self.rows.bytes() + chain.bytes())?;
        let flow = flow(&chain, budget)?;
        let (mut earned, mut size) = (Sum::default(), 0.0);
        for (place, &node) in reached.iter().enumerate() {
            let row = self.chosen[node];
            require!(
                !(flow.is_stuck[place] && self.scores(row)),
                "the game has no best value: in a loop through the state {}, {}",
                name(node),
                if self.aim(node) * self.rates[node] > 0.0 {
                    "the score can be pumped for ever"
                } else {
                    "play goes on scoring for ever"
                }
            );
            for gain in self
                .rows
                .scored_moves(row)
                .map(|(_, chance, score)| chance * score as f64)
                .chain([self.nodes.payoffs[node]])
                .filter(|&gain| gain != 0.0)
            {
                earned.add(flow.visits[place] * gain);
                size += flow.visits[place] * gain.abs();
            }
        }
        let (earned, value) = (earned.value(), self.values[BEFORE_START]);
        require!(
            (earned - value).abs() <= 1e-11 * size + 1e-300,
            "best can't vouch for an answer: its strategy should earn {value}, but earns {earned}"
        );
        Ok(())
    }
}
