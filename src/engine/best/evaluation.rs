//! What a policy is worth from each node, and how any other choice compares with it.

use super::model::Model;
use super::policy::Policy;
use super::tolerances::{NEGLIGIBLE, REPORTED_NOISES, REPORTED_STAKE, ROUNDING, SAME_GAIN};

/// What lies ahead of one node.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// The score per turn in the long run. It is 0 unless play can get stuck in a loop that scores.
    pub gain: f64,
    /// What is still to come, on top of the gain.
    pub bias: f64,
    /// The bias with its losses counted as wins, since it has the rounding of that.
    pub size: f64,
    pub can_end: bool,
}

impl Prospect {
    pub fn of_ending(payoff: f64) -> Prospect {
        Prospect { gain: 0.0, bias: payoff, size: payoff.abs(), can_end: true }
    }

    /// The total still to come, which is infinite where there is a gain.
    pub fn value(&self) -> f64 {
        if self.gain == 0.0 { self.bias } else { self.gain * f64::INFINITY }
    }
}

/// The [`Prospect`] of each node, kept a field at a time.
#[derive(Clone)]
pub struct Evaluation {
    biases: Vec<f64>,
    /// Empty while every gain is 0.
    gains: Vec<f64>,
    /// Empty unless there are both wins and losses, which can cancel.
    sizes: Vec<f64>,
    can_end: Vec<bool>,
}

/// How much better a row is for its player than the node's bias says.
#[derive(Clone, Copy)]
pub struct Advantage {
    pub amount: f64,
    /// How far the row's moves take the value, up or down.
    pub stake: f64,
    /// An amount up to this may be only rounding.
    pub noise: f64,
}

impl Evaluation {
    /// So many nodes, all with one bias.
    pub fn level(nodes: usize, bias: f64, has_both_signs: bool) -> Evaluation {
        let sizes = vec![0.0; if has_both_signs { nodes } else { 0 }];
        Evaluation { biases: vec![bias; nodes], gains: Vec::new(), sizes, can_end: vec![false; nodes] }
    }

    #[inline]
    pub fn prospect(&self, node: usize) -> Prospect {
        Prospect { gain: self.gain(node), bias: self.bias(node), size: self.size(node), can_end: self.can_end[node] }
    }

    #[inline]
    pub fn set(&mut self, node: usize, Prospect { gain, bias, size, can_end }: Prospect) {
        (self.biases[node], self.can_end[node]) = (bias, can_end);
        if gain != 0.0 || self.has_gains() {
            self.gains.resize(self.biases.len(), 0.0);
            self.gains[node] = gain;
        }
        if let Some(kept) = self.sizes.get_mut(node) {
            *kept = size;
        }
    }

    #[inline]
    pub fn biases(&self) -> &[f64] {
        &self.biases
    }

    #[inline(always)]
    pub fn bias(&self, node: usize) -> f64 {
        self.biases[node]
    }

    #[inline(always)]
    pub fn gain(&self, node: usize) -> f64 {
        self.gains.get(node).copied().unwrap_or(0.0)
    }

    #[inline(always)]
    pub fn size(&self, node: usize) -> f64 {
        self.sizes.get(node).copied().unwrap_or_else(|| self.biases[node].abs())
    }

    #[inline]
    pub fn has_gains(&self) -> bool {
        !self.gains.is_empty()
    }

    #[inline]
    pub fn has_both_signs(&self) -> bool {
        !self.sizes.is_empty()
    }

    /// Whether the bias is past a mark, on the side of a sign, by more than rounding.
    pub fn is_past(&self, node: usize, mark: f64, sign: f64) -> bool {
        sign * (self.bias(node) - mark) > NEGLIGIBLE * (self.size(node) + mark.abs())
    }

    /// The bias after taking a row, with its reward: the Q-value.
    #[inline(always)]
    pub fn bias_of_row(&self, model: &Model, row: usize) -> f64 {
        model.reward(row).mean + model.mean(row, &self.biases)
    }

    #[inline]
    pub fn gain_of_row(&self, model: &Model, row: usize) -> f64 {
        if self.has_gains() { model.mean(row, &self.gains) } else { 0.0 }
    }

    /// For an evaluation with both signs.
    #[inline]
    pub fn size_of_row(&self, model: &Model, row: usize) -> f64 {
        model.reward(row).size + model.mean(row, &self.sizes)
    }

    #[inline]
    pub fn can_end_after(&self, model: &Model, row: usize) -> bool {
        model.targets(row).iter().any(|&target| self.can_end[target as usize])
    }

    /// What lies ahead of a node that takes a row, and is never come back to.
    pub fn after(&self, model: &Model, node: usize, row: usize) -> Prospect {
        let gain = self.gain_of_row(model, row);
        let bias = self.bias_of_row(model, row) - gain * model.turns(node);
        let size = if self.has_both_signs() { self.size_of_row(model, row) + gain.abs() } else { bias.abs() };
        Prospect { gain, bias, size, can_end: self.can_end_after(model, row) }
    }

    /// It adds up differences, so the chance of staying put drops out exactly, however near to 1 it is.
    #[inline(always)]
    pub fn advantage(&self, model: &Model, node: usize, row: usize) -> Advantage {
        let (here, own_size, reward) = (self.bias(node), self.size(node), model.reward(row));
        let gain = self.gain(node) * model.turns(node);
        let (mut amount, mut stake, mut size) = (-gain, 0.0, gain.abs() + reward.size);
        for (target, chance) in model.moves(row) {
            let change = chance * (reward.mean + (self.biases[target] - here));
            (amount, stake) = (amount + change, stake + change.abs());
            size += if target == node { 0.0 } else { chance * (self.size(target) + own_size) };
        }
        Advantage { amount: model.owner(node).sign() * amount, stake, noise: ROUNDING * size }
    }

    /// Whether a row is better for its player in the long run: above 0, below it, or 0 for no difference.
    #[inline]
    pub fn gain_advantage(&self, model: &Model, node: usize, row: usize) -> f64 {
        if !self.has_gains() {
            return 0.0;
        }
        let (mut change, mut size) = (0.0, 0.0);
        for (target, chance) in model.moves(row).filter(|&(target, _)| self.gains[target] != self.gains[node]) {
            change += chance * (self.gains[target] - self.gains[node]);
            size += chance * self.gains[target].abs();
        }
        if change.abs() > SAME_GAIN * size { model.owner(node).sign() * change } else { 0.0 }
    }

    /// The row that is plainly best at a node, if it isn't the one taken. `by_gain` compares gains, and otherwise biases.
    #[inline]
    pub fn better_row(&self, model: &Model, node: usize, taken: usize, by_gain: bool) -> Option<usize> {
        let mut best = (None, 0.0);
        for row in model.rows_of(node).filter(|&row| row != taken) {
            let lead = match (self.gain_advantage(model, node, row), self.advantage(model, node, row)) {
                (lead, _) if by_gain => lead,
                (0.0, advantage) if advantage.amount > advantage.noise => advantage.amount,
                _ => 0.0,
            };
            best = if lead > best.1 { (Some(row), lead) } else { best };
        }
        best.0
    }

    /// The solver's tie: rounding can't tell the row from the one taken, so it may switch to it at no loss.
    #[inline]
    pub fn is_strict_tie(&self, model: &Model, node: usize, taken: usize, row: usize) -> bool {
        self.is_within(model, node, taken, row, |advantage| advantage.noise)
    }

    /// The user's tie, which is looser, so that choices that are equally good on paper are all listed as best.
    pub fn is_reported_tie(&self, model: &Model, policy: &Policy, node: usize, row: usize) -> bool {
        self.is_within(model, node, policy.row(node), row, |it| REPORTED_NOISES * it.noise + REPORTED_STAKE * it.stake)
    }

    #[inline(always)]
    fn is_within(&self, model: &Model, node: usize, taken: usize, row: usize, slack: fn(Advantage) -> f64) -> bool {
        let is_close = |advantage: Advantage| advantage.amount >= -slack(advantage);
        row == taken || (self.gain_advantage(model, node, row) == 0.0 && is_close(self.advantage(model, node, row)))
    }
}
