//! How a value follows from the values that lie ahead of it.

use super::graph::{Edge, Graph};
use super::scale::Bearings;

/// Going round a loop is no new evidence, so a node's doubt stays above this, divided by its visits.
const LEAST_DOUBT: f64 = 0.1;
/// Value iteration stops when no value changes by more than this share of its size. It is below the cost of a step.
const SETTLED: f64 = 1e-14;

/// Lets the compiler unroll the loops over one player or two.
macro_rules! for_any_players {
    ($graph:ident . $method:ident($($argument:expr),*)) => {
        match $graph.node_values.players {
            1 => $graph.$method(1, $($argument),*),
            2 => $graph.$method(2, $($argument),*),
            players => $graph.$method(players, $($argument),*),
        }
    };
}

#[inline(always)]
fn add_share(total: &mut [f64], share: f64, values: &[f64], index: usize) {
    let values = &values[index * total.len()..][..total.len()];
    total.iter_mut().zip(values).for_each(|(total, value)| *total += share * value);
}

impl Graph {
    /// The mean over an edge's ways.
    pub fn back_up_edge(&mut self, edge: usize) {
        for_any_players!(self.mean_of_ways(edge));
    }

    /// A mean of a node's edges, in which one that is worse than the best counts for less, the surer that is.
    /// `deviations` are those of each player's playouts. Where they are 0, only the best counts.
    pub fn back_up_node(&mut self, node: usize, deviations: &[f64]) {
        for_any_players!(self.mean_of_edges(node, deviations[self.nodes[node].mover]));
    }

    #[inline(always)]
    fn mean_of_ways(&mut self, players: usize, edge: usize) {
        let Edge { ways, is_listed, is_stuck, doubt, .. } = &mut self.edges[edge];
        let (value, mut variance, mut unknown) = (&mut self.edge_values.all[edge * players..][..players], 0.0, 0.0);
        value.fill(0.0);
        for way in ways.iter() {
            let target = &self.nodes[way.target as usize];
            add_share(value, way.weight, &self.node_values.all, way.target as usize);
            variance += way.weight * way.weight * target.doubt;
            unknown += f64::from(target.visits == 0) * way.weight;
        }
        if unknown > 0.0 {
            let samples = || ways.iter().filter(|way| way.is_sample);
            let share = unknown / samples().count() as f64;
            samples().for_each(|way| add_share(value, share, &self.node_values.all, way.target as usize));
            variance += unknown * share;
        }
        let scale = if *is_listed { 1.0 } else { 1.0 / ways.len() as f64 };
        for (player, value) in value.iter_mut().enumerate() {
            let bearings = self.bearings[player];
            let ahead = if *is_stuck { bearings.endless() } else { bearings.delayed(scale * *value) };
            *value = ahead + scale * self.edge_points.all[edge * players + player];
        }
        // A worse ending may yet be found, so the value of endless play is never final.
        variance += f64::from(*is_stuck) * f64::EPSILON;
        *doubt = if *is_listed { variance } else { scale * scale * variance + scale };
    }

    #[inline(always)]
    fn mean_of_edges(&mut self, players: usize, node: usize, deviation: f64) {
        let Some(best) = self.best_edge(node) else { return };
        let here = &mut self.nodes[node];
        let worth = |edge: usize| self.edge_values.all[edge * players + here.mover];
        let (best_worth, best_doubt) = (worth(best), self.edges[best].doubt);
        let value = &mut self.node_values.all[node * players..][..players];
        value.fill(0.0);
        let (mut total, mut variance, mut is_exact) = (0.0, 0.0, true);
        for (edge, &Edge { doubt, visits, .. }) in here.edges.clone().zip(&self.edges[here.edges.clone()]) {
            if visits == 0 {
                continue;
            }
            let (gap, noise) = (best_worth - worth(edge), (doubt + best_doubt) * deviation * deviation);
            let nearness = if noise > 0.0 { noise / (noise + gap * gap) } else { f64::from(edge == best) };
            // An exact edge gets no more visits, but it is as well known as any.
            let weight = nearness * nearness * f64::from(if doubt == 0.0 { here.visits } else { visits });
            add_share(value, weight, &self.edge_values.all, edge);
            (total, variance, is_exact) =
                (total + weight, variance + weight * weight * doubt, is_exact & (doubt == 0.0));
        }
        // The node's own playout stands for the edges that haven't been tried.
        if here.tried < here.edges.len() {
            let weight = total / here.tried as f64;
            add_share(value, weight, &self.playout_values.all, node);
            (total, variance, is_exact) = (total + weight, variance + weight * weight, false);
        }
        let scale = 1.0 / total;
        value.iter_mut().for_each(|value| *value *= scale);
        here.doubt = if is_exact { 0.0 } else { (variance * scale * scale).max(LEAST_DOUBT / f64::from(here.visits)) };
    }

    /// Brings every value up to date, the newest first: a playout tells only the nodes on its own path.
    pub fn sweep(&mut self, deviations: &[f64]) {
        for node in (0..self.nodes.len()).rev() {
            if self.nodes[node].tried > 0 && self.nodes[node].doubt > 0.0 {
                for edge in self.nodes[node].edges.clone() {
                    if self.edges[edge].visits > 0 {
                        self.back_up_edge(edge);
                    }
                }
                self.back_up_node(node, deviations);
            }
        }
    }

    /// For a graph that holds the whole game. It begins from the value of endless play, or a lucky playout could keep
    /// a loop's values up.
    pub fn iterate_values(&mut self, most_sweeps: u64) {
        self.bearings.iter_mut().for_each(Bearings::settle);
        let endless = Vec::from_iter(self.bearings.iter().map(|it| it.endless()));
        for (node, _) in self.nodes.iter().enumerate().filter(|(_, node)| node.doubt > 0.0) {
            self.node_values.of_mut(node).copy_from_slice(&endless);
        }
        let no_noise = vec![0.0; self.node_values.players];
        for _ in 0..most_sweeps {
            let before = self.node_values.all.clone();
            self.sweep(&no_noise);
            let mut changes = before.iter().zip(&self.node_values.all).zip(self.bearings.iter().cycle());
            if changes.all(|((before, &now), bearings)| (before - now).abs() <= SETTLED * bearings.size(now)) {
                return;
            }
        }
    }
}
