/// The node before the game: its moves lead to the starting states, and are not a turn.
pub(super) const BEFORE_START: usize = 0;

/// A game as a Markov chain. Nodes are numbered as they were found, and a node with no moves ends the game.
pub(super) struct Chain {
    /// Where each node's moves begin in the two lists below, and then where the last node's end.
    pub first_move: Vec<usize>,
    pub targets: Vec<u32>,
    pub chances: Vec<f64>,
}

impl Chain {
    pub fn len(&self) -> usize {
        self.first_move.len() - 1
    }

    #[inline]
    pub fn targets_of(&self, node: usize) -> &[u32] {
        &self.targets[self.first_move[node]..self.first_move[node + 1]]
    }

    #[inline]
    pub fn moves(&self, node: usize) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let chances = &self.chances[self.first_move[node]..self.first_move[node + 1]];
        self.targets_of(node).iter().zip(chances).map(|(&target, &chance)| (target as usize, chance))
    }

    #[inline]
    pub fn is_ending(&self, node: usize) -> bool {
        self.first_move[node] == self.first_move[node + 1]
    }

    /// The chain itself, and the few words per node that solving it takes.
    pub fn bytes(&self) -> usize {
        self.targets.len() * 12 + self.first_move.len() * 64
    }
}
