//! Counts a deck's equal cards. `exact` shows it the same deck for every hand, so it first sees if the last count holds.

/// The runs of equal cards in a sorted deck.
#[derive(Default)]
pub(super) struct Kinds {
    pub counts: Vec<u32>,
    /// The place after each run. Empty if all cards differ.
    ends: Vec<u32>,
    /// Whether each card is the last of its run.
    is_last: Vec<bool>,
}

impl Kinds {
    #[inline]
    pub fn sort_and_count<T: Ord>(&mut self, deck: &mut [T]) {
        let neighbours = || deck.iter().zip(deck.iter().skip(1));
        // With no early exit, these compile to vector instructions for a deck of numbers.
        let still_fits = |all, ((a, b), &is_last): ((&T, &T), &bool)| all & ((a < b) == is_last) & (a <= b);
        if deck.len() == self.is_last.len() && neighbours().zip(&self.is_last).fold(true, still_fits) {
            return;
        }
        let all_differ = neighbours().fold(true, |all, (a, b)| all & (a < b));
        self.counts.clear();
        self.ends.clear();
        self.is_last.clear();
        self.is_last.resize(deck.len(), all_differ);
        if all_differ {
            return self.counts.resize(deck.len(), 1);
        }
        deck.sort();
        let mut end = 0;
        for run in deck.chunk_by(|a, b| a == b) {
            end += run.len();
            self.counts.push(run.len() as u32);
            self.ends.push(end as u32);
            self.is_last[end - 1] = true;
        }
    }

    /// The place after a kind's last card.
    #[inline]
    pub fn end_of(&self, kind: usize) -> usize {
        self.ends.get(kind).map_or(kind + 1, |&end| end as usize)
    }
}
