use std::ops::Range;

use super::choice_space::Nodes;
use crate::engine::explore::Chain;

/// The rounding that a value may have, as a share of its size.
pub(super) const ROUNDING: f64 = 1e-14;

/// A game's choices, and the work so far on which are best. A row is one choice in one state.
pub(super) struct Decisions {
    pub rows: Chain,
    pub nodes: Nodes,
    pub chosen: Vec<usize>,
    /// What is still to come from each node, as chosen. Where there is a rate, it is what comes on top of that.
    pub values: Vec<f64>,
    /// The score for each turn in the long run. It is 0 unless play can get stuck in a loop that scores.
    pub rates: Vec<f64>,
    pub has_rates: bool,
    pub can_end: Vec<bool>,
    /// Each value with its losses counted as gains, since it has the rounding of that. Empty unless there are both.
    pub sizes: Vec<f64>,
}

/// How much better a row is for its player than the node's value says.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub gain: f64,
    /// How far the row's moves take the value, up or down.
    pub stake: f64,
    /// A gain up to this may be only rounding.
    pub noise: f64,
}

impl Decisions {
    pub fn new(rows: Chain, nodes: Nodes) -> Decisions {
        let scores = (0..if rows.has_scores() { rows.len() } else { 0 })
            .flat_map(|row| rows.scored_moves(row))
            .map(|(_, _, score)| score as f64);
        let figures = nodes.payoffs.iter().copied().chain(scores);
        let (low, high) = figures.fold((0.0_f64, 0.0_f64), |(low, high), it| (low.min(it), high.max(it)));
        let (count, has_both_signs) = (nodes.aim.len(), low < 0.0 && high > 0.0);
        Decisions {
            chosen: nodes.first_row[..count].to_vec(),
            values: nodes.payoffs.clone(),
            rates: vec![0.0; count],
            has_rates: false,
            can_end: (0..count).map(|node| rows.is_ending(nodes.first_row[node])).collect(),
            sizes: nodes.payoffs.iter().filter(|_| has_both_signs).map(|payoff| payoff.abs()).collect(),
            rows,
            nodes,
        }
    }

    #[inline]
    pub fn rows_of(&self, node: usize) -> Range<usize> {
        self.nodes.first_row[node]..self.nodes.first_row[node + 1]
    }

    pub fn aim(&self, node: usize) -> f64 {
        self.nodes.aim[node].into()
    }

    pub fn scores(&self, row: usize) -> bool {
        self.rows.scored_moves(row).any(|(_, _, score)| score != 0)
    }

    /// What a row is worth, if play is as chosen after it.
    #[inline(always)]
    pub fn worth(&self, row: usize) -> f64 {
        if self.rows.has_scores() {
            return self
                .rows
                .scored_moves(row)
                .map(|(target, chance, score)| chance * (score as f64 + self.values[target]))
                .sum();
        }
        self.rows.moves(row).map(|(target, chance)| chance * self.values[target]).sum()
    }

    /// Whether there are both gains and losses, which can cancel.
    pub fn has_both_signs(&self) -> bool {
        !self.sizes.is_empty()
    }

    #[inline(always)]
    pub fn size(&self, node: usize) -> f64 {
        self.sizes.get(node).copied().unwrap_or(self.values[node].abs())
    }

    /// As `worth`, for sizes.
    pub fn size_of_row(&self, row: usize) -> f64 {
        let moves = self.rows.scored_moves(row);
        moves.map(|(target, chance, score)| chance * ((score as f64).abs() + self.sizes[target])).sum()
    }

    pub fn rate_of_row(&self, row: usize) -> f64 {
        if self.has_rates {
            self.rows.moves(row).map(|(target, chance)| chance * self.rates[target]).sum()
        } else {
            0.0
        }
    }

    /// It adds up differences, so the chance of staying put drops out exactly, however near to 1 it is.
    #[inline(always)]
    pub fn edge(&self, node: usize, row: usize) -> Edge {
        let (here, rate) = (self.values[node], self.rates[node]);
        let (mut gain, mut stake, mut size) = (-rate, 0.0, rate.abs());
        for (target, chance, score) in self.rows.scored_moves(row) {
            let change = chance * (score as f64 + (self.values[target] - here));
            (gain, stake) = (gain + change, stake + change.abs());
            size += if target == node { change.abs() } else { chance * (self.size(target) + self.size(node)) };
        }
        Edge { gain: self.aim(node) * gain, stake, noise: ROUNDING * size }
    }

    /// Whether a row is better for its player in the long run: above 0, below it, or 0 for no difference.
    #[inline]
    pub fn rate_edge(&self, node: usize, row: usize) -> f64 {
        if !self.has_rates {
            return 0.0;
        }
        let changes = || {
            self.rows.moves(row).map(|(target, chance)| {
                (chance * (self.rates[target] - self.rates[node]), chance * self.rates[target].abs())
            })
        };
        let (change, size) =
            changes().filter(|it| it.0 != 0.0).fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        if change.abs() > 100.0 * ROUNDING * size { self.aim(node) * change } else { 0.0 }
    }

    pub fn is_tied(&self, node: usize, row: usize) -> bool {
        let is_within_noise = |edge: Edge| edge.gain >= -edge.noise;
        row == self.chosen[node] || (self.rate_edge(node, row) == 0.0 && is_within_noise(self.edge(node, row)))
    }
}
