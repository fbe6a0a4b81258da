use std::ops::Range;

use crate::dice::Scorers;

/// The node before the game: its moves lead to the starting states, and are not a turn.
pub(crate) const BEFORE_START: usize = 0;

/// Where each state can lead. Nodes are numbered as they were found, and a node with no moves ends the game.
pub(crate) struct Graph {
    /// Where each node's moves begin in `targets`, and then where the last node's end.
    pub(super) first_move: Vec<usize>,
    /// A node has a move for each target and score.
    pub(super) targets: Vec<u32>,
    /// What each move scores, as far as the last that scores at all.
    pub(super) scores: Vec<i64>,
    pub scorers: Scorers,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.first_move.len() - 1
    }

    /// A node's moves, by their places among all moves.
    #[inline]
    pub fn moves_of(&self, node: usize) -> Range<usize> {
        self.first_move[node]..self.first_move[node + 1]
    }

    #[inline]
    pub fn targets_of(&self, node: usize) -> &[u32] {
        &self.targets[self.moves_of(node)]
    }

    pub fn has_scores(&self) -> bool {
        !self.scores.is_empty()
    }

    #[inline]
    pub fn score_of(&self, place: usize) -> i64 {
        self.scores.get(place).copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_ending(&self, node: usize) -> bool {
        self.moves_of(node).is_empty()
    }

    /// The graph itself, and the few words per node that solving it takes.
    pub fn bytes(&self) -> usize {
        self.targets.len() * 4 + self.scores.len() * 8 + self.first_move.len() * 48
    }
}
