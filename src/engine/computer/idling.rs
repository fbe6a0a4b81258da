//! In a game with points, going round for ever may look better than an ending that has a cost.

use super::graph::Graph;
use crate::error::{Result, require};

/// Endless play is made four times worse at each try, which is enough for any cost that fits in a score.
const TRIES: i32 = 32;

impl Graph {
    /// For a graph that holds the whole game, once its values have been iterated. Endless play is made worse until
    /// nobody prefers it, except to a player for whom the rules say what it is worth.
    pub fn discourage_idling(&mut self, most_sweeps: u64) -> Result<()> {
        for attempt in 0..TRIES {
            let (mut has_changed, idlers) = (false, self.idlers());
            for player in 0..self.bearings.len() {
                let mut theirs = idlers.iter().filter(|&&node| self.nodes[node].mover == player).peekable();
                has_changed |= theirs.peek().is_some() && self.bearings[player].worsen(4.0_f64.powi(attempt));
                require!(
                    theirs
                        .filter_map(|&node| self.best_edge(node))
                        .all(|edge| self.edge_points.of(edge)[player] <= 0.0),
                    "the game has no best play, since player {player} can go round and gain points for ever. End the \
                     game after some number of turns"
                );
            }
            if !has_changed {
                break;
            }
            self.iterate_values(most_sweeps);
        }
        Ok(())
    }

    /// Where a node's ways lead: those of its best edge, or of all its edges.
    fn targets(&self, node: usize, of_best: bool) -> impl Iterator<Item = usize> {
        let edges = self.best_edge(node).filter(|_| of_best).map_or(self.nodes[node].edges.clone(), |it| it..it + 1);
        self.edges[edges].iter().flat_map(|edge| &edge.ways).map(|way| way.target as usize)
    }

    fn can_end(&self, by_best: bool) -> Vec<bool> {
        let mut can_end = Vec::from_iter(self.nodes.iter().map(|node| node.edges.is_empty()));
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for node in (0..can_end.len()).rev() {
                if !can_end[node] && self.targets(node, by_best).any(|target| can_end[target]) {
                    (can_end[node], has_grown) = (true, true);
                }
            }
        }
        can_end
    }

    /// The nodes that the best edges go round for ever, though others would lead to an ending.
    fn idlers(&self) -> Vec<usize> {
        let (could_end, does_end) = (self.can_end(false), self.can_end(true));
        let mut idlers = Vec::from_iter((0..self.nodes.len()).filter(|&node| could_end[node] && !does_end[node]));
        // Those that only lead into a loop are dropped.
        loop {
            let (mut is_reached, before) = (vec![false; self.nodes.len()], idlers.len());
            idlers.iter().flat_map(|&node| self.targets(node, true)).for_each(|target| is_reached[target] = true);
            idlers.retain(|&node| is_reached[node]);
            if idlers.len() == before {
                return idlers;
            }
        }
    }
}
