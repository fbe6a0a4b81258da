//! What lies ahead of each node.

use super::backward;
use super::forward::Flow;
use crate::engine::explore::{BEFORE_START, Budget, Chain};
use crate::error::Result;
use crate::stats::Sum;

pub(super) struct Outlook {
    /// The chance of ending from each node. It is empty if every game ends.
    ends: Vec<f64>,
    /// The expected turns left, counting 0 for a game that never ends.
    pub turns_left: Vec<f64>,
}

impl Outlook {
    pub fn of(chain: &Chain, flow: &Flow, budget: &mut Budget<'_>) -> Result<Outlook> {
        let mut outlook = Outlook { ends: Vec::new(), turns_left: Vec::new() };
        if flow.never_ends > 0.0 {
            outlook.ends = backward::totals(chain, &flow.components, &|node| f64::from(chain.is_ending(node)), budget)?;
        }
        let turn = |node| if node == BEFORE_START || chain.is_ending(node) { 0.0 } else { outlook.ends(node) };
        outlook.turns_left = backward::totals(chain, &flow.components, &turn, budget)?;
        Ok(outlook)
    }

    #[inline]
    pub fn ends(&self, node: usize) -> f64 {
        self.ends.get(node).copied().unwrap_or(1.0)
    }

    /// The variance of the length of a game that always ends: the sum, over its turns, of how far each moves the forecast.
    pub fn variance(&self, chain: &Chain, flow: &Flow) -> f64 {
        let surprise = |node: usize| {
            let after = self.turns_left[node] - f64::from(node != BEFORE_START);
            Sum::of(chain.moves(node).map(|(target, chance)| chance * (self.turns_left[target] - after).powi(2)))
        };
        Sum::of((0..chain.len()).map(|node| flow.visits[node] * surprise(node)))
    }
}
