//! What tallies and distributions have in common: sorted values, each with a weight.

use std::cmp::Ordering;
use std::fmt::Debug;

use super::missing::{Missing, Tail};
use super::sum::Sum;
use crate::error::{Error, Result, require};
use crate::label::Label;
use crate::text::{self, Name};

/// A leftover probability up to this is too small to spoil a mean or a comparison.
pub(crate) const NEGLIGIBLE: f64 = 1e-9;

// These two are `pub` only so that `Statistics` can name them; they are not exported.
#[derive(Clone)]
pub struct Weighted<T> {
    pub(crate) values: Vec<T>,
    /// Counts for a tally, probabilities for a distribution.
    pub(crate) weights: Vec<f64>,
    /// The weight that stands for certainty: the number of games, or 1.
    pub(crate) total: f64,
    pub(crate) missing: Missing,
    /// Only while the values are still the tail's own numbers.
    pub(crate) tail: Option<Tail>,
    pub(crate) is_exact: bool,
    pub(crate) label: Label,
    /// Why there are no values, for a die that could not be made.
    pub(crate) fault: Option<Error>,
}

pub trait HasWeights<T> {
    fn weighted(&self) -> &Weighted<T>;
}

impl<T> HasWeights<T> for Weighted<T> {
    fn weighted(&self) -> &Weighted<T> {
        self
    }
}

impl<T> Weighted<T> {
    pub(crate) fn exact(values: Vec<T>, chances: Result<Vec<f64>>, label: Label) -> Weighted<T> {
        let (total, fault) = (f64::from(chances.is_ok()), chances.as_ref().err().cloned());
        let missing = Missing::default();
        Weighted {
            values,
            weights: chances.unwrap_or_default(),
            total,
            missing,
            tail: None,
            is_exact: true,
            label,
            fault,
        }
    }

    pub(crate) fn require_sound(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn leftover(&self) -> f64 {
        self.missing.total()
    }

    pub(crate) fn probabilities(&self) -> impl Iterator<Item = (&T, f64)> {
        self.values.iter().zip(self.weights.iter().map(|weight| weight / self.total))
    }

    /// For each value, the chance of it or a greater one; or else of it or a lesser one.
    pub(crate) fn cumulative_chances(&self, is_at_least: bool) -> Vec<f64> {
        let mut so_far = Sum::from(if is_at_least { self.missing.above } else { self.missing.below });
        let mut chances = self.weights.clone();
        let mut add = |chance: &mut f64| {
            so_far.add(*chance);
            *chance = (so_far.value() / self.total).min(1.0);
        };
        if is_at_least {
            chances.iter_mut().rev().for_each(add)
        } else {
            chances.iter_mut().for_each(&mut add)
        }
        chances
    }

    /// The same for one value, listed or not.
    pub(crate) fn chance_from(&self, value: T, is_at_least: bool) -> f64
    where
        T: Ord,
    {
        let (weights, beyond) = match is_at_least {
            true => (&self.weights[self.values.partition_point(|other| *other < value)..], self.missing.above),
            false => (&self.weights[..self.values.partition_point(|other| *other <= value)], self.missing.below),
        };
        ((Sum::of(weights.iter().copied()) + beyond) / self.total).min(1.0)
    }

    /// The same weights on other values, given in the same order.
    pub(crate) fn with_values<U>(&self, values: Vec<U>) -> Weighted<U> {
        let Weighted { total, missing, is_exact, .. } = *self;
        let (weights, tail, label) = (self.weights.clone(), self.tail.clone(), self.label.clone());
        Weighted { values, weights, total, missing, tail, is_exact, label, fault: self.fault.clone() }
    }

    /// The same weights on the values' names, which code that isn't generic can show.
    pub(crate) fn named(&self) -> Weighted<Name>
    where
        T: Debug,
    {
        self.with_values(self.values.iter().map(|value| Name::of(value)).collect())
    }

    pub(crate) fn require_whole(&self, wanted: &str, allowed_leftover: f64) -> Result<()> {
        self.require_sound()?;
        require_whole(wanted, self.values.is_empty(), &self.missing, allowed_leftover)
    }
}

/// Why a statistic depends on what is left over, and what to do.
pub(super) fn spoiled(wanted: &str, missing: &Missing) -> Error {
    let (share, games, remedy) = if missing.never_ends > missing.cut() {
        (missing.never_ends, "never end", "Use .given(|_| true) to count only the others")
    } else {
        (missing.total(), "were cut off", "For the length itself, mean_turns() is never cut")
    };
    let share = text::probability(share);
    Error::new(format!(
        "{wanted} can't be given: a probability of {share} is left over, for games that {games}. {remedy}"
    ))
}

fn require_whole(wanted: &str, is_empty: bool, missing: &Missing, allowed_leftover: f64) -> Result<()> {
    if missing.total() > allowed_leftover {
        return Err(spoiled(wanted, missing));
    }
    require!(!is_empty, "{wanted} can't be given: there are no games");
    Ok(())
}

/// Sorts values and merges equal ones. Also gives, for each value passed in, its place in the result.
pub(crate) fn distinct<T: Ord>(values: Vec<T>) -> (Vec<T>, Vec<usize>) {
    let order = sorted_order(values.len(), &|a, b| values[a].cmp(&values[b]));
    let mut unplaced: Vec<Option<T>> = values.into_iter().map(Some).collect();
    let mut places = vec![0; order.len()];
    let mut merged = Vec::new();
    for index in order {
        let value = unplaced[index].take();
        if merged.last() != value.as_ref() {
            merged.extend(value);
        }
        places[index] = merged.len() - 1;
    }
    (merged, places)
}

// Not generic: a sort is a lot of code, and a notebook would compile it again for each cell.
#[inline(never)]
fn sorted_order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..length).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

pub(super) fn merge_probabilities(probabilities: &[f64], places: &[usize], length: usize) -> Vec<f64> {
    let mut sums = vec![Sum::default(); length];
    for (&probability, &place) in probabilities.iter().zip(places) {
        sums[place].add(probability);
    }
    sums.into_iter().map(|sum| sum.value().min(1.0)).collect()
}
