//! A game as two trees of information sets, and the payoffs between them.
//!
//! A *sequence* is a choice in an information set, and stands for all of that player's choices that led to it. A
//! strategy is written in two ways, each with a number for each sequence. Its *mixes* give the chance of the choice
//! within its set. Its *plan* gives the product of those chances along the sequence, and the mean payoff is linear in it.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// The sequence of a player who has not chosen yet.
pub const EMPTY: u32 = 0;

/// Values that differ by less than this share of their size are a tie.
const TIE: f64 = 1e-12;

#[derive(Clone, Copy)]
pub struct InformationSet {
    /// The player's last choice before this one.
    pub parent: u32,
    pub first_sequence: u32,
    pub choices: u32,
    pub view: u32,
    /// Which list of choices it has.
    pub menu: u32,
}

impl InformationSet {
    #[inline(always)]
    pub fn sequences(&self) -> Range<usize> {
        self.first_sequence as usize..(self.first_sequence + self.choices) as usize
    }
}

/// One way for an information set to come about.
#[derive(Clone, Copy)]
pub struct History {
    pub set: u32,
    pub rival_sequence: u32,
    /// That of the dice alone.
    pub chance: f64,
}

/// What player 0 gains from a pair of sequences, times the chance that the dice allow it.
#[derive(Clone, Copy)]
pub struct Payoff {
    pub sequences: [u32; 2],
    pub amount: f64,
}

/// One player's part of the game.
#[derive(Default)]
pub struct Side {
    /// Each comes after the set that holds its parent.
    pub sets: Vec<InformationSet>,
    /// A set's number, from its parent and its view.
    pub by_recall: FxHashMap<(u32, u32), u32>,
    pub histories: Vec<History>,
    /// For each sequence, where its part of the next two lists begins.
    first_payoff: Vec<usize>,
    rival_sequences: Vec<u32>,
    rival_gains: Vec<f64>,
}

impl Side {
    pub fn sequence_count(&self) -> usize {
        self.sets.last().map_or(1, |set| set.sequences().end)
    }

    pub fn has_a_choice(&self) -> bool {
        self.sequence_count() > self.sets.len() + 1
    }

    /// The set in which a sequence ends.
    pub fn set_of(&self, sequence: u32) -> Option<&InformationSet> {
        self.sets[..self.sets.partition_point(|set| set.first_sequence <= sequence)].last()
    }

    /// Takes this player's copy of the matrix, from payoffs that are sorted by their sequence.
    fn keep_payoffs(&mut self, player: usize, payoffs: &[Payoff]) {
        let first = |sequence: usize| payoffs.partition_point(|it| (it.sequences[player] as usize) < sequence);
        self.first_payoff = (0..=self.sequence_count()).map(first).collect();
        self.rival_sequences = payoffs.iter().map(|it| it.sequences[1 - player]).collect();
        self.rival_gains = payoffs.iter().map(|it| if player == 0 { -it.amount } else { it.amount }).collect();
    }

    pub fn even_mixes(&self) -> Vec<f64> {
        self.mixes_from(&vec![0.0; self.sequence_count()])
    }

    /// Mixes in proportion to some weights, or even ones where a set has no weight.
    pub fn mixes_from(&self, weights: &[f64]) -> Vec<f64> {
        let mut mixes = vec![1.0; weights.len()];
        self.sets.iter().for_each(|set| share_out(&weights[set.sequences()], &mut mixes[set.sequences()]));
        mixes
    }

    pub fn plan(&self, mixes: &[f64]) -> Vec<f64> {
        let mut plan = vec![1.0; mixes.len()];
        self.fill_plan(mixes, &mut plan);
        plan
    }

    pub fn fill_plan(&self, mixes: &[f64], plan: &mut [f64]) {
        for set in &self.sets {
            let reach = plan[set.parent as usize];
            for (planned, chance) in plan[set.sequences()].iter_mut().zip(&mixes[set.sequences()]) {
                *planned = reach * chance;
            }
        }
    }

    /// What each of the rival's sequences gains against this plan, before the rival chooses again. Gives the number of
    /// payoffs that it read: a good plan leaves most sequences out, and those cost nothing.
    pub fn fill_rival_gains(&self, plan: &[f64], gains: &mut [f64]) -> usize {
        gains.fill(0.0);
        let mut read = 0;
        for (&reach, ends) in plan.iter().zip(self.first_payoff.windows(2)).filter(|it| *it.0 > 0.0) {
            for (&sequence, gain) in self.rival_sequences[ends[0]..ends[1]].iter().zip(&self.rival_gains[ends[0]..]) {
                gains[sequence as usize] += reach * gain;
            }
            read += ends[1] - ends[0];
        }
        read
    }

    /// For each set, the chance that the dice and the rival's plan lead to it, if this player heads for it.
    pub fn counterfactual_reach(&self, rival_plan: &[f64]) -> Vec<f64> {
        let mut reach = vec![0.0; self.sets.len()];
        for history in &self.histories {
            reach[history.set as usize] += history.chance * rival_plan[history.rival_sequence as usize];
        }
        reach
    }

    /// Mixes that make only the choices of the highest value. Ties are shared as `habits` would, or else evenly.
    pub fn best_mixes(&self, values: &[f64], habits: &[f64]) -> Vec<f64> {
        let mut weights = vec![0.0; values.len()];
        for set in &self.sets {
            let best = highest(&values[set.sequences()]);
            let ties = || set.sequences().filter(|&sequence| values[sequence] >= best - TIE * best.abs());
            let has_a_habit = ties().any(|sequence| habits[sequence] > 0.0);
            ties().for_each(|sequence| weights[sequence] = if has_a_habit { habits[sequence] } else { 1.0 });
        }
        self.mixes_from(&weights)
    }
}

#[inline(always)]
pub fn share_out(weights: &[f64], mix: &mut [f64]) {
    let total: f64 = weights.iter().sum();
    if total > 0.0 {
        mix.iter_mut().zip(weights).for_each(|(chance, weight)| *chance = weight / total);
    } else {
        mix.fill(1.0 / weights.len() as f64);
    }
}

pub fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

pub fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}

pub struct SequenceForm {
    pub sides: [Side; 2],
    /// What stands in for the size of the payoffs, where strategies meet only smaller ones.
    pub least_size: f64,
}

impl SequenceForm {
    pub fn new(mut sides: [Side; 2], mut payoffs: Vec<Payoff>, least_size: f64) -> SequenceForm {
        payoffs.sort_by_key(|payoff| payoff.sequences);
        payoffs.dedup_by(|next, kept| {
            let is_same = next.sequences == kept.sequences;
            kept.amount += if is_same { next.amount } else { 0.0 };
            is_same
        });
        sides[0].keep_payoffs(0, &payoffs);
        payoffs.sort_by_key(|payoff| payoff.sequences[1]);
        sides[1].keep_payoffs(1, &payoffs);
        SequenceForm { sides, least_size }
    }

    pub fn payoffs(&self) -> impl Iterator<Item = Payoff> {
        let Side { first_payoff, rival_sequences, rival_gains, .. } = &self.sides[1];
        first_payoff.windows(2).zip(0..).flat_map(move |(ends, own)| {
            (ends[0]..ends[1]).map(move |at| Payoff { sequences: [rival_sequences[at], own], amount: rival_gains[at] })
        })
    }

    /// What the mean payoff would be with these mixes, if losses were wins. Rounding is in proportion to it.
    pub fn size(&self, mixes: [&[f64]; 2]) -> f64 {
        let plans = [0, 1].map(|player| self.sides[player].plan(mixes[player]));
        let share = |Payoff { sequences: [first, second], amount }| {
            amount.abs() * plans[0][first as usize] * plans[1][second as usize]
        };
        self.payoffs().map(share).sum::<f64>().max(self.least_size)
    }

    /// The work of reading every payoff and every sequence once.
    pub fn steps(&self) -> usize {
        self.sides.iter().map(|side| side.rival_gains.len() + side.sequence_count()).sum()
    }

    /// What each of a player's sequences gains against the rival's plan, if the player goes on as well as can be.
    /// The empty sequence then has the value of the best reply.
    pub fn reply_values(&self, player: usize, rival_plan: &[f64]) -> Vec<f64> {
        let mut values = self.gains(player, rival_plan);
        for set in self.sides[player].sets.iter().rev() {
            values[set.parent as usize] += highest(&values[set.sequences()]);
        }
        values
    }

    /// What player 0 gains on average.
    pub fn value(&self, plans: &[Vec<f64>; 2]) -> f64 {
        dot(&self.gains(0, &plans[1]), &plans[0])
    }

    fn gains(&self, player: usize, rival_plan: &[f64]) -> Vec<f64> {
        let mut gains = vec![0.0; self.sides[player].sequence_count()];
        self.sides[1 - player].fill_rival_gains(rival_plan, &mut gains);
        gains
    }
}
