//! The mean of a game's score, and its distribution.

mod carrier;
mod cut;
mod in_order;

use std::sync::Arc;

use super::solved::Solved;
use crate::error::{Result, require};
use crate::integer::gcd;
use crate::label::Label;
use crate::stats::{Distribution, Endless, Missing, NEGLIGIBLE, Outskirts, Rest, Sum, Tail};
use carrier::Carrier;

impl Solved {
    fn gain(&self, node: usize) -> f64 {
        Sum::of(self.chain.scored_moves(node).map(|(_, chance, score)| chance * score as f64))
    }

    pub fn mean_score(&self) -> Result<f64> {
        self.chain.scorers.label()?;
        if !self.chain.has_scores() {
            return Ok(0.0);
        }
        let scoring = |node| self.chain.scored_moves(node).filter(|&(_, _, score)| score != 0);
        require!(
            (0..self.chain.len()).all(|node| !self.flow.is_stuck[node] || scoring(node).next().is_none()),
            "the mean score can't be given: the game can get stuck in a loop that goes on scoring for ever"
        );
        let parts = || {
            (0..self.chain.len()).flat_map(|node| {
                scoring(node).map(move |(_, chance, score)| self.flow.visits[node] * chance * score as f64)
            })
        };
        let (mean, size) = (Sum::of(parts()), parts().map(f64::abs).sum::<f64>());
        require!(mean.abs() <= i64::MAX as f64, "the score overflows: its mean is {mean:.3e}, beyond an i64");
        // What is left when gains and losses cancel is only rounding.
        Ok(if mean.abs() < 4.0 * f64::EPSILON * size { 0.0 } else { mean })
    }

    fn mean_if_sure_to_end(&self) -> Option<f64> {
        self.mean_score().ok().filter(|_| self.flow.never_ends == 0.0)
    }

    pub fn scores(self: &Arc<Self>) -> Distribution<i64> {
        let label = match self.chain.scorers.label() {
            Ok(label) => label,
            Err(error) => return Distribution::faulty(error, Label::new("Score")),
        };
        let (finished, cut) = match self.within_steps(self.limits.steps / 2, |budget| Carrier::carry(self, budget)) {
            Ok(carried) => carried,
            Err(error) => return Distribution::faulty(error, label),
        };
        let (listed, missing) = cut.settle(finished, self.flow.never_ends);
        let (values, chances): (Vec<i64>, Vec<f64>) = listed.into_iter().unzip();
        let parts = || values.iter().zip(&chances).map(|(&value, chance)| value as f64 * chance);
        let is_light = |mean: f64| (mean - Sum::of(parts())).abs() <= NEGLIGIBLE * parts().map(f64::abs).sum::<f64>();
        let missing = Missing {
            sways_mean: missing.cut() > 0.0 && !self.mean_if_sure_to_end().map_or(self.flow.turns < 1e4, is_light),
            needs_patience: missing.cut() > NEGLIGIBLE && !self.limits.is_patient(),
            underflow: 1e-290,
            ..missing
        };
        let [low, high] = [values.iter().min(), values.iter().max()].map(|end| end.map_or(0, |&end| i128::from(end)));
        let outskirts = Outskirts {
            low: missing.may_lie_below().then_some(low),
            high: (missing.above + missing.anywhere > 0.0).then_some(high),
            grid: values.iter().fold(0, |grid, &value| gcd(grid, low.abs_diff(value.into()))).max(1) as i128,
            span: (high - low) as f64,
            cut: missing.cut(),
        };
        let tail = Tail {
            endless: Arc::new(Moments(Arc::clone(self))),
            can_follow: false,
            outskirts,
            listed_to: 0,
            most_values: 0,
            is_worth_following: false,
        };
        Distribution::cut(values, &chances, missing, label, tail, |score| {
            score.clamp(i64::MIN.into(), i64::MAX.into()) as i64
        })
    }
}

/// The mean and spread of the whole distribution. Its list is made all at once, so it can't be followed past a cut.
struct Moments(Arc<Solved>);

impl Endless for Moments {
    fn mean(&self) -> Option<f64> {
        self.0.mean_if_sure_to_end()
    }

    fn sd(&self) -> Option<f64> {
        self.mean()?;
        let Solved { chain, flow, .. } = &*self.0;
        let ahead = self.0.within_limits(&mut |budget| self.0.totals(&|node| self.0.gain(node), budget)).ok()?;
        let surprise = |node: usize| {
            Sum::of(
                chain
                    .scored_moves(node)
                    .map(|(target, chance, score)| chance * (score as f64 + ahead[target] - ahead[node]).powi(2)),
            )
        };
        Some(Sum::of((0..chain.len()).map(|node| flow.visits[node] * surprise(node))).sqrt())
    }

    fn follow(&self, _: &mut dyn FnMut(i128, f64) -> Rest) -> Rest {
        Rest { chance: 1.0, size: f64::INFINITY }
    }
}
