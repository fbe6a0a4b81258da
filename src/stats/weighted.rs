//! What tallies and distributions have in common: sorted values, each with a weight.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::sync::Arc;

use super::missing::{Missing, Tail};
use super::quantile::ExactWeights;
use super::sum::Sum;
use crate::error::{Error, Result, require};
use crate::label::Label;
use crate::text::{self, Name};
use crate::warning::warn;

/// A leftover probability up to this is too small to spoil a mean or a comparison.
pub(crate) const NEGLIGIBLE: f64 = 1e-9;

/// Makes a value of one of a tail's numbers.
pub(super) type ValueOf<T> = fn(i128) -> T;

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
    pub(crate) value_of: Option<ValueOf<T>>,
    /// A sample of the values that were cut off, each with a generous figure for the chance of getting so far.
    pub(crate) beyond: Vec<(T, f64)>,
    /// The weights with nothing rounded, where they are known.
    pub(crate) unrounded: Option<Arc<dyn ExactWeights>>,
    pub(crate) is_exact: bool,
    pub(crate) label: Label,
    /// Why there are no values, for a die that could not be made.
    pub(crate) fault: Option<Error>,
    /// What a reader should know of where the values came from, such as the condition that they are given.
    pub(crate) remarks: Vec<String>,
}

pub trait HasWeights<T> {
    fn weighted(&self) -> &Weighted<T>;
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
            value_of: None,
            beyond: Vec::new(),
            unrounded: None,
            is_exact: true,
            label,
            fault,
            remarks: Vec::new(),
        }
    }

    pub(crate) fn require_sound(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// For a method that can't return the fault.
    pub(crate) fn warn_if_unsound(&self) {
        match &self.fault {
            Some(fault) => warn(format!("there are no probabilities to read, because of this error: {fault}")),
            None if self.total == 0.0 => warn("the tally has no games, so it has no probabilities".to_string()),
            None => {}
        }
    }

    /// The probability of the listed values that meet a condition.
    pub(crate) fn listed_share(&self, event: impl Fn(&T) -> bool) -> f64 {
        let pairs = self.values.iter().zip(&self.weights);
        (Sum::of(pairs.filter(|(value, _)| event(value)).map(|(_, &weight)| weight)) / self.total).clamp(0.0, 1.0)
    }

    pub(crate) fn listed_probability(&self, value: &T) -> f64
    where
        T: Ord,
    {
        self.values.binary_search(value).map_or(0.0, |index| self.weights[index]) / self.total
    }

    pub(crate) fn leftover(&self) -> f64 {
        self.missing.total()
    }

    pub(crate) fn probabilities(&self) -> impl Iterator<Item = (&T, f64)> {
        self.values.iter().zip(self.weights.iter().map(|weight| weight / self.total))
    }

    /// For each value, the chance of it or a greater one; or else of it or a lesser one.
    ///
    /// Each may be too low by as much as `missing.anywhere`.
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
        if let Some(first) = chances.first_mut().filter(|_| is_at_least && self.missing.is_least_listed) {
            *first = (*first + self.missing.anywhere).min(1.0);
        }
        chances
    }

    /// The same weights on the same values in another form, which must keep their order.
    pub(crate) fn converted<U>(&self, convert: impl Fn(&T) -> U) -> Weighted<U> {
        Weighted {
            values: self.values.iter().map(&convert).collect(),
            weights: self.weights.clone(),
            total: self.total,
            missing: self.missing,
            tail: self.tail.clone(),
            value_of: None,
            beyond: self.beyond.iter().map(|(value, reach)| (convert(value), *reach)).collect(),
            unrounded: self.unrounded.clone(),
            is_exact: self.is_exact,
            label: self.label.clone(),
            fault: self.fault.clone(),
            remarks: self.remarks.clone(),
        }
    }

    /// The same weights on the values' names, which code that isn't generic can show.
    pub(crate) fn named(&self) -> Weighted<Name>
    where
        T: Debug,
    {
        self.converted(|value| Name::of(value))
    }

    pub(crate) fn require_whole(&self, wanted: &str, allowed_leftover: f64) -> Result<()> {
        self.require_sound()?;
        require_whole(wanted, self.values.is_empty(), &self.missing, allowed_leftover)
    }
}

/// Why a statistic depends on what is left over, and what to do.
pub(super) fn spoiled(wanted: &str, missing: &Missing) -> Error {
    let (share, games) = match missing.never_ends > missing.cut() {
        true => (missing.never_ends, "never end"),
        false => (missing.total(), "were cut off"),
    };
    let remedy = match wanted {
        _ if missing.never_ends > missing.cut() => "Use .given(|_| true) to count only the games that end",
        "a maximum" => "Ask for a high quantile in its place, such as .quantile(0.99)",
        "a minimum" => "Ask for a low quantile in its place, such as .quantile(0.01)",
        _ if missing.needs_patience => "To list more of the games, use game.patiently().exact()",
        _ if missing.cut() > NEGLIGIBLE => "Use simulate(games) for an estimate",
        _ => "They are rare, but their values may be large enough to change the answer. Put a cap on the value",
    };
    let share = text::probability(share);
    Error::new(format!(
        "{wanted} can't be given, because it depends on games that {games}, which have a probability of {share}. {remedy}"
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
