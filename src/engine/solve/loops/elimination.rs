//! Solves a loop by removing its nodes one by one, sending each one's traffic straight on to where it would go.
//!
//! A node's chance of moving on is always the sum of its ways out, never one minus its chance of staying (the
//! method of Grassmann, Taksar and Heyman). With no subtraction, a loop that lasts millions of turns keeps its digits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::krylov::Tangle;
use super::matrix;
use super::node::{Direction, Node};
use crate::engine::explore::Budget;
use crate::error::Result;
use crate::stats::Sum;

/// Up to this many nodes, a full matrix takes well under a second.
pub(super) const SMALL_MATRIX: usize = 1_200;
/// Once the cheapest removal makes this many new moves, the loop is a tangle that iteration may solve sooner.
const TANGLED: usize = 400;
const NOWHERE: u32 = u32::MAX;

/// A removed node. Its figure follows from those of its neighbours at the time.
struct Removed {
    node: usize,
    load: f64,
    moving_on: f64,
    /// Going forward, the moves that led to it; going backward, its own.
    links: Vec<(u32, f64)>,
}

pub(super) struct Elimination {
    nodes: Vec<Node>,
    direction: Direction,
    /// The nodes that lead, or once led, to each node; and how many still do.
    sources: Vec<Vec<u32>>,
    source_counts: Vec<usize>,
    is_removed: Vec<bool>,
    removed: Vec<Removed>,
    live_moves: usize,
    moves_ever: usize,
    other_bytes: usize,
    /// Scratch: where each target stands in the row being changed.
    places: Vec<u32>,
}

impl Elimination {
    pub fn check_memory(other_bytes: usize, nodes: usize, moves: usize, budget: &Budget<'_>) -> Result<()> {
        budget.check_memory(other_bytes + nodes * 256 + moves * 48)
    }

    pub fn new(nodes: Vec<Node>, direction: Direction, other_bytes: usize) -> Elimination {
        let mut sources = vec![Vec::new(); nodes.len()];
        for (node, source) in nodes.iter().zip(0..) {
            node.moves.iter().for_each(|&(target, _)| sources[target as usize].push(source));
        }
        let source_counts: Vec<usize> = sources.iter().map(Vec::len).collect();
        let moves = source_counts.iter().sum();
        let (is_removed, places) = (vec![false; nodes.len()], vec![NOWHERE; nodes.len()]);
        let removed = Vec::new();
        Elimination {
            nodes,
            direction,
            sources,
            source_counts,
            is_removed,
            removed,
            live_moves: moves,
            moves_ever: moves,
            other_bytes,
            places,
        }
    }

    pub fn solve(mut self, budget: &mut Budget<'_>) -> Result<Vec<f64>> {
        let mut cheapest: BinaryHeap<_> = (0..self.nodes.len()).map(|node| Reverse((self.cost(node), node))).collect();
        let (mut tried_iteration, first_moves) = (false, self.live_moves);
        let (core, core_figures) = loop {
            let left = self.nodes.len() - self.removed.len();
            let is_dense = left <= 8 || self.live_moves * 10 >= left.saturating_mul(left);
            let next = if is_dense { None } else { self.pop_cheapest(&mut cheapest) };
            let is_growing = self.live_moves > first_moves + first_moves / 2 + 1_000_000;
            if left > SMALL_MATRIX
                && !tried_iteration
                && (is_growing || next.is_none_or(|node| self.cost(node) >= TANGLED))
            {
                tried_iteration = true;
                let (core, nodes) = self.core();
                budget.check_memory(self.other_bytes + self.moves_ever * 48 + Tangle::bytes(left, self.live_moves))?;
                let tangle = Tangle::new(left, &|node, see| {
                    nodes[node].moves.iter().for_each(|&(target, chance)| see(target, chance));
                    nodes[node].exit
                });
                let loads = Vec::from_iter(nodes.into_iter().map(|node| node.load));
                if let Some(figures) = tangle.solve(self.direction, &loads, budget)? {
                    break (core, figures);
                }
            }
            let Some(node) = next else {
                let (core, nodes) = self.core();
                let matrix_bytes = left.saturating_mul(8 * left);
                budget.check_memory(matrix_bytes.saturating_add(self.other_bytes + self.moves_ever * 48))?;
                break (core, matrix::solve(&nodes, self.direction, budget)?);
            };
            for neighbour in self.remove(node, budget)? {
                cheapest.push(Reverse((self.cost(neighbour), neighbour)));
            }
            Elimination::check_memory(
                self.other_bytes + cheapest.len() * 16,
                self.nodes.len(),
                self.moves_ever,
                budget,
            )?;
        };

        let mut figures = vec![0.0; self.nodes.len()];
        core.into_iter().zip(core_figures).for_each(|(node, figure)| figures[node] = figure);
        for Removed { node, load, moving_on, links } in self.removed.into_iter().rev() {
            let from_others = Sum::of(links.into_iter().map(|(other, chance)| figures[other as usize] * chance));
            figures[node] = (load + from_others) / moving_on;
        }
        Ok(figures)
    }

    /// The most new moves that removing a node can make.
    fn cost(&self, node: usize) -> usize {
        self.source_counts[node].saturating_mul(self.nodes[node].moves.len())
    }

    fn pop_cheapest(&self, heap: &mut BinaryHeap<Reverse<(usize, usize)>>) -> Option<usize> {
        std::iter::from_fn(|| heap.pop())
            .find(|&Reverse((cost, node))| !self.is_removed[node] && cost == self.cost(node))
            .map(|Reverse((_, node))| node)
    }

    /// Removes a node, and gives its neighbours.
    fn remove(&mut self, node: usize, budget: &mut Budget<'_>) -> Result<Vec<usize>> {
        let mut gone = std::mem::take(&mut self.nodes[node]);
        self.is_removed[node] = true;
        self.live_moves -= gone.moves.len();
        let moving_on = gone.chance_of_moving_on();
        gone.exit /= moving_on;
        for (target, chance) in &mut gone.moves {
            *chance /= moving_on;
            if self.direction == Direction::Forward {
                self.nodes[*target as usize].load += gone.load * *chance;
            }
            self.source_counts[*target as usize] -= 1;
        }
        let mut sources = Vec::with_capacity(self.source_counts[node]);
        for source in std::mem::take(&mut self.sources[node]) {
            if !self.is_removed[source as usize] {
                budget.spend(64 + 2 * (self.nodes[source as usize].moves.len() + gone.moves.len()))?;
                sources.push((source, self.bypass(source, node, &gone)));
            }
        }
        let neighbours = sources.iter().chain(&gone.moves).map(|&(neighbour, _)| neighbour as usize).collect();
        self.removed.push(match self.direction {
            Direction::Forward => Removed { node, load: gone.load, moving_on, links: sources },
            Direction::Backward => {
                let load = gone.load / moving_on;
                sources.iter().for_each(|&(source, via)| self.nodes[source as usize].load += via * load);
                Removed { node, load, moving_on: 1.0, links: gone.moves }
            }
        });
        Ok(neighbours)
    }

    /// Replaces a source's move to a removed node by moves to that node's targets. Gives the old move's chance.
    fn bypass(&mut self, source: u32, node: usize, gone: &Node) -> f64 {
        let Node { moves, exit, .. } = &mut self.nodes[source as usize];
        let place = moves.iter().position(|&(target, _)| target as usize == node);
        let (_, via) = moves.swap_remove(place.expect("a live source has a move to the node"));
        self.live_moves -= 1;
        *exit += via * gone.exit;
        moves.iter().zip(0..).for_each(|(&(target, _), place)| self.places[target as usize] = place);
        // A move back to the source only delays it, which `chance_of_moving_on` allows for by leaving it out.
        for &(target, chance) in gone.moves.iter().filter(|&&(target, _)| target != source) {
            match moves.get_mut(self.places[target as usize] as usize) {
                Some((known, sum)) if *known == target => *sum += via * chance,
                _ => {
                    moves.push((target, via * chance));
                    self.sources[target as usize].push(source);
                    self.source_counts[target as usize] += 1;
                    self.live_moves += 1;
                    self.moves_ever += 1;
                }
            }
        }
        via
    }

    /// The nodes that are left, and copies of them that are numbered among themselves.
    fn core(&mut self) -> (Vec<usize>, Vec<Node>) {
        let core: Vec<usize> = (0..self.nodes.len()).filter(|&node| !self.is_removed[node]).collect();
        core.iter().zip(0..).for_each(|(&node, place)| self.places[node] = place);
        let renumbered = |node: &Node| Node {
            moves: node.moves.iter().map(|&(target, chance)| (self.places[target as usize], chance)).collect(),
            ..*node
        };
        let nodes = core.iter().map(|&node| renumbered(&self.nodes[node])).collect();
        (core, nodes)
    }
}
