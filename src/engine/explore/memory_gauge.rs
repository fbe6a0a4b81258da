//! How much memory exploring has taken.
//!
//! Plain states and outcomes are counted. The size of one that owns memory, such as a `BTreeMap`, can't be told from
//! outside, so then the growth of the whole process is measured too. Other threads add to that growth, so it is
//! believed only as far as the states could account for it.

use crate::machine::process_bytes;
use crate::rules::Footprint;

pub(super) struct MemoryGauge {
    limit: usize,
    /// The size of the process before exploring, if it is to be measured.
    at_first: Option<usize>,
    /// When to measure again: at so many states, so many outcomes or so many counted bytes.
    due: [usize; 3],
}

impl MemoryGauge {
    pub fn new(limit: usize, is_measured: bool) -> MemoryGauge {
        MemoryGauge { limit, at_first: is_measured.then(process_bytes).flatten(), due: [0; 3] }
    }

    pub fn in_use(&mut self, footprint: Footprint, other_bytes: usize, states: usize, outcomes: usize) -> usize {
        let (least, most) = (footprint.least_bytes + other_bytes, footprint.most_bytes.saturating_add(other_bytes));
        let is_due = [states, outcomes, least].iter().zip(self.due).any(|(&now, due)| now >= due);
        let Some(at_first) = self.at_first.filter(|_| most > self.limit && is_due) else { return least };
        let soon = |count: usize| count + (count / 8).clamp(1, 256);
        self.due = [soon(states), soon(outcomes), least + self.limit / 64];
        process_bytes().map_or(least, |now| now.saturating_sub(at_first).max(least))
    }
}
