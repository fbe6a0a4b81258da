use crate::stats::Sum;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    /// A node's load is the probability that enters the loop there. The answer is its expected visits.
    Forward,
    /// A node's load is what a visit to it gains. The answer is the expected gain from there until the loop is left.
    Backward,
}

#[derive(Default)]
pub(super) struct Node {
    /// To the loop's other nodes.
    pub moves: Vec<(u32, f64)>,
    /// The chance of leaving the loop.
    pub exit: f64,
    pub load: f64,
}

impl Node {
    pub fn chance_of_moving_on(&self) -> f64 {
        self.exit + Sum::of(self.moves.iter().map(|&(_, chance)| chance))
    }
}
