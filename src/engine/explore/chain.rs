use std::hash::Hasher;
use std::ops::Deref;

use rustc_hash::FxHasher;

use super::budget::Budget;
use super::explorer::{Scales, explore};
use super::graph::Graph;
use crate::dice::{Branches, Scorers};
use crate::error::Result;
use crate::rules::Space;
use crate::stats::Sum;

/// So many rows are remembered, for later ones to share.
const RECENT_ROWS: usize = 1_024;

/// A game as a Markov chain: its graph, and the chance of each move.
pub(crate) struct Chain {
    graph: Graph,
    chances: Chances,
    /// Whether a node may have several moves to one target, as it does when they score differently.
    pub has_twins: bool,
}

/// Most states roll the same dice as many others, so equal rows of chances are kept once.
struct Chances {
    rows: Vec<f64>,
    /// Where each node's row begins.
    starts: Vec<usize>,
    /// Where rows begin, by their hashes.
    recent: Vec<usize>,
    latest: usize,
}

impl Chain {
    pub fn of(space: &mut dyn Space, budget: &mut Budget<'_>) -> Result<Chain> {
        let mut chances = Chances { rows: Vec::new(), starts: Vec::new(), recent: vec![0; RECENT_ROWS], latest: 0 };
        let graph = explore(space, &mut chances, budget)?;
        Ok(Chain { has_twins: graph.has_scores(), graph, chances })
    }

    /// For a chain that is made of parts of another, with room for so many nodes and moves.
    pub fn empty(has_twins: bool, nodes: usize, moves: usize) -> Chain {
        let mut first_move = Vec::with_capacity(nodes + 1);
        first_move.push(0);
        let (rows, starts) = (Vec::with_capacity(moves), Vec::with_capacity(nodes));
        Chain {
            graph: Graph {
                first_move,
                targets: Vec::with_capacity(moves),
                scores: Vec::new(),
                scorers: Scorers::default(),
            },
            chances: Chances { rows, starts, recent: Vec::new(), latest: 0 },
            has_twins,
        }
    }

    /// The same, for one whose moves score as this one's do.
    pub fn empty_like(&self, nodes: usize) -> Chain {
        let mut chain = Chain::empty(self.has_twins, nodes, 0);
        chain.graph.scorers = self.scorers;
        chain
    }

    /// Adds a node with these moves, each a target, a chance and a score.
    pub fn push_moves(&mut self, moves: impl Iterator<Item = (usize, f64, i64)>) {
        self.chances.starts.push(self.chances.rows.len());
        for (target, chance, score) in moves {
            if score != 0 {
                self.graph.scores.resize(self.graph.targets.len(), 0);
                self.graph.scores.push(score);
            }
            self.graph.targets.push(target as u32);
            self.chances.rows.push(chance);
        }
        self.graph.first_move.push(self.graph.targets.len());
    }

    pub fn push_ending(&mut self) {
        self.graph.first_move.push(self.graph.targets.len());
        self.chances.starts.push(0);
    }

    #[inline(always)]
    pub fn moves(&self, node: usize) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let chances = &self.chances.rows[self.chances.starts[node]..];
        self.targets_of(node).iter().zip(chances).map(|(&target, &chance)| (target as usize, chance))
    }

    /// Each move's target, chance and score.
    #[inline(always)]
    pub fn scored_moves(&self, node: usize) -> impl Iterator<Item = (usize, f64, i64)> + use<'_> {
        self.moves(node)
            .zip(self.moves_of(node))
            .map(|((target, chance), place)| (target, chance, self.score_of(place)))
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes() + self.chances.bytes()
    }
}

impl Deref for Chain {
    type Target = Graph;

    #[inline]
    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl Scales for Chances {
    type Weight = Sum;

    #[inline(always)]
    fn weigh(&mut self, branch: &Branches) -> Result<Sum> {
        Ok(Sum::from(branch.chance()))
    }

    #[inline(always)]
    fn merge(&mut self, total: &mut Sum, more: Sum) {
        total.add(more.value());
    }

    fn keep(&mut self, row: &[Sum]) -> Result<()> {
        let is_at = |start: usize| {
            let kept = self.rows.get(start..start + row.len());
            kept.is_some_and(|kept| kept.iter().zip(row).all(|(kept, new)| *kept == new.value()))
        };
        if !is_at(self.latest) {
            let mut hasher = FxHasher::default();
            row.iter().for_each(|chance| hasher.write_u64(chance.value().to_bits()));
            let recent = hasher.finish() as usize % RECENT_ROWS;
            if !is_at(self.recent[recent]) {
                self.recent[recent] = self.rows.len();
                self.rows.extend(row.iter().map(|chance| chance.value()));
            }
            self.latest = self.recent[recent];
        }
        self.starts.push(self.latest);
        Ok(())
    }

    fn bytes(&self) -> usize {
        8 * (self.rows.len() + self.starts.len())
    }
}
