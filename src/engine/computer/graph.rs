//! The positions that a search has met, and the choices and luck that join them.

use std::ops::Range;

use super::gains::Gain;
use super::scale::Bearings;

/// One way for an edge to turn out.
#[derive(Clone, Copy)]
pub struct Way {
    pub target: u32,
    /// Whether it was drawn at random while its target had no value. It then stands for the ways that still have none.
    pub is_sample: bool,
    /// Its chance if the ways are listed, and otherwise 1.
    pub weight: f64,
    pub gain: Gain,
}

/// A choice. The luck before a choice, and the turn of a player whose strategy is fixed, are each a node with one edge.
#[derive(Clone, Default)]
pub struct Edge {
    /// All of them if they are listed, and otherwise one for each visit.
    pub ways: Vec<Way>,
    pub is_listed: bool,
    /// Whether one of its listed ways is a sample.
    pub has_sample: bool,
    /// Whether it only ever leads back to its own node.
    pub is_stuck: bool,
    pub visits: u32,
    /// As for a node.
    pub doubt: f64,
}

impl Edge {
    /// Replaces its samples with all its ways. One that leads back to the same node is taken again until it doesn't, so
    /// it is left out. If all do, the edge scores for as long as a playout would. Gives how often it is
    /// taken, on average.
    pub fn list(&mut self, mut ways: Vec<Way>, node: u32, longest_playout: u64) -> f64 {
        let gain = ways[0].gain;
        ways.retain(|way| way.weight > 0.0 && way.target != node);
        ways.sort_unstable_by_key(|way| way.target);
        ways.dedup_by(|next, kept| {
            kept.weight += if next.target == kept.target { next.weight } else { 0.0 };
            next.target == kept.target
        });
        let scale = match ways.iter().map(|way| way.weight).sum() {
            0.0 => longest_playout as f64,
            leaving => f64::recip(leaving),
        };
        for way in &mut ways {
            way.weight *= scale;
            way.is_sample = self.ways.iter().any(|sample| sample.target == way.target);
            self.has_sample |= way.is_sample;
        }
        self.is_stuck = ways.is_empty();
        if self.is_stuck {
            ways.push(Way { target: node, is_sample: false, weight: 0.0, gain });
        }
        ways.shrink_to(2 * ways.len() + 16);
        (self.ways, self.is_listed) = (ways, true);
        scale
    }
}

#[derive(Clone, Default)]
pub struct Node {
    /// Empty until it is expanded.
    pub edges: Range<usize>,
    pub tried: usize,
    /// The place among its edges of the last that was tried for the first time.
    pub last_tried: usize,
    pub mover: usize,
    /// 0 until it has a value.
    pub visits: u32,
    /// The variance of its value, where that of one playout is 1. It is 0 only for a value that is exact.
    pub doubt: f64,
    pub awaits_luck: bool,
    pub is_on_path: bool,
}

/// A value for each player, for each of many things. It is 0 until it is set.
#[derive(Clone)]
pub struct Values {
    pub players: usize,
    pub all: Vec<f64>,
}

impl Values {
    #[inline]
    pub fn of(&self, index: usize) -> &[f64] {
        &self.all[index * self.players..][..self.players]
    }

    #[inline]
    pub fn of_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.all[index * self.players..][..self.players]
    }

    fn grow_to(&mut self, count: usize) {
        if self.all.len() < count * self.players {
            self.all.resize((count + 64) * self.players, 0.0);
        }
    }
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub node_values: Values,
    /// What each node's own playout gave.
    pub playout_values: Values,
    pub edge_values: Values,
    /// The sum of the points on each edge's ways, each times its weight.
    pub edge_points: Values,
    /// For each player.
    pub bearings: Vec<Bearings>,
    pub way_count: usize,
    pub longest_playout: u64,
}

impl Graph {
    /// It has room for so many nodes, and as many edges, before it must grow.
    pub fn new(players: usize, longest_playout: u64, room: usize) -> Graph {
        let values = || Values { players, all: Vec::with_capacity(players * room) };
        Graph {
            nodes: Vec::with_capacity(room),
            edges: Vec::with_capacity(room),
            node_values: values(),
            playout_values: values(),
            edge_values: values(),
            edge_points: values(),
            bearings: vec![Bearings::default(); players],
            way_count: 0,
            longest_playout,
        }
    }

    pub fn grow_to(&mut self, nodes: usize) {
        self.nodes.resize(nodes, Node { doubt: 1.0, ..Node::default() });
        self.node_values.grow_to(self.nodes.len());
        self.playout_values.grow_to(self.nodes.len());
    }

    pub fn expand(&mut self, node: usize, mover: usize, edges: usize) {
        let first = self.edges.len();
        self.edges.resize(first + edges, Edge::default());
        self.edge_values.grow_to(self.edges.len());
        self.edge_points.grow_to(self.edges.len());
        (self.nodes[node].edges, self.nodes[node].mover) = (first..first + edges, mover);
    }

    /// A list may have room for twice what it holds.
    pub fn bytes(&self) -> usize {
        let values = size_of::<f64>() * self.node_values.players;
        2 * (self.nodes.len() * (size_of::<Node>() + 2 * values)
            + self.edges.len() * (size_of::<Edge>() + 2 * values)
            + self.way_count * size_of::<Way>())
    }

    /// The first of a node's edges that has been tried and has the highest value for the mover.
    #[inline(always)]
    pub fn best_edge(&self, node: usize) -> Option<usize> {
        let (Node { edges, mover, .. }, mut best, mut highest) = (&self.nodes[node], None, f64::NEG_INFINITY);
        for edge in edges.clone() {
            let worth = self.edge_values.all[edge * self.edge_values.players + mover];
            if self.edges[edge].visits > 0 && worth > highest {
                (best, highest) = (Some(edge), worth);
            }
        }
        best
    }
}
