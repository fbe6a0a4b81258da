use std::collections::BTreeMap;
use std::sync::Arc;

use super::correlation::{self, Pair};
use super::statistics::has_statistics;
use super::weighted::distinct;
use super::{Estimate, Quantity, Statistics, Weighted};
use crate::error::{Error, Result, require};
use crate::label::Label;

/// How many games gave each value. See [`Statistics`] for its mean, quantiles and more.
///
/// A simulation makes these, and so can you, with `collect` or [`Tally::from_counts`].
///
/// ```
/// # use impish::prelude::*;
/// let flips: Tally<&str> = ["heads", "tails", "heads"].into_iter().collect();
/// assert_eq!((flips.count(&"heads"), flips.games()), (2, 3));
/// assert!(flips.estimate(&"heads").contains(0.5));
/// ```
#[derive(Clone)]
pub struct Tally<T> {
    data: Weighted<T>,
    counts: Arc<Vec<u64>>,
}

impl<T: Ord> Tally<T> {
    /// A tally from values and their counts. A value given twice has its counts added.
    ///
    /// # Errors
    /// If the counts add up to more than `u64::MAX`.
    pub fn from_counts(counts: impl IntoIterator<Item = (T, u64)>) -> Result<Tally<T>> {
        let (values, counts): (Vec<T>, Vec<u64>) = counts.into_iter().filter(|&(_, count)| count > 0).unzip();
        let games: u128 = counts.iter().map(|&count| u128::from(count)).sum();
        require!(games <= u64::MAX.into(), "the counts add up to {games}, which overflows a u64");
        Ok(Tally::merged(values, &counts, Label::new("Outcome")))
    }

    /// The counts must be positive, and their sum must fit.
    #[inline(never)]
    pub(crate) fn merged(values: Vec<T>, counts: &[u64], label: Label) -> Tally<T> {
        let (values, places) = distinct(values);
        let counts = merge_counts(counts, &places, values.len());
        Tally::of_distinct(values, counts, label)
    }

    /// From values that are in order already.
    pub(super) fn of_sorted(sorted: impl Iterator<Item = T>, label: Label) -> Tally<T> {
        let (mut values, mut counts) = (Vec::new(), Vec::new());
        for value in sorted {
            match counts.last_mut() {
                Some(count) if values.last() == Some(&value) => *count += 1,
                _ => {
                    values.push(value);
                    counts.push(1);
                }
            }
        }
        Tally::of_distinct(values, counts, label)
    }

    fn of_distinct(values: Vec<T>, counts: Vec<u64>, label: Label) -> Tally<T> {
        let (weights, total) = weights_of(&counts);
        let (counts, data) = (Arc::new(counts), Weighted::exact(values, Ok(weights), label));
        Tally { data: Weighted { total, is_exact: false, unrounded: Some(Arc::clone(&counts) as _), ..data }, counts }
    }

    /// How many games gave this value.
    pub fn count(&self, value: &T) -> u64 {
        self.data.values.binary_search(value).map_or(0, |index| self.counts[index])
    }

    /// The chance of this value, with its 95% interval.
    pub fn estimate(&self, value: &T) -> Estimate {
        Estimate::of_chance(self.count(value), self.games())
    }
}

impl<T> Tally<T> {
    /// How many games there are in all.
    pub fn games(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each value that came up and its count, from the least value to the greatest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, u64)> + ExactSizeIterator {
        self.data.values.iter().zip(self.counts.iter().copied())
    }

    /// How many games met a condition.
    pub fn count_of(&self, event: impl Fn(&T) -> bool) -> u64 {
        self.iter().filter(|(value, _)| event(value)).map(|(_, count)| count).sum()
    }

    /// The chance of any event, with its 95% interval.
    pub fn estimate_of(&self, event: impl Fn(&T) -> bool) -> Estimate {
        Estimate::of_chance(self.count_of(event), self.games())
    }

    /// The mean, with its 95% interval.
    ///
    /// # Errors
    /// If there are no games.
    pub fn estimate_mean(&self) -> Result<Estimate>
    where
        T: Quantity,
    {
        Ok(Estimate::of_mean(self.mean()?, self.sd()?, self.games(), self.data.label.clone()))
    }

    /// The [`correlation`](Statistics::correlation) of pairs, with its 95% interval.
    ///
    /// # Errors
    /// If there are no games, or either of the two never varies.
    pub fn estimate_correlation(&self) -> Result<Estimate>
    where
        T: Pair,
    {
        self.data.require_whole("a correlation", 0.0)?;
        let first = &self.data.values[0];
        let found = correlation::of(&|figure| self.mean_of(|pair| figure(pair.less(first))))?;
        Ok(Estimate::of_correlation(found, self.games()))
    }

    /// The tally of something worked out from each value. Its label is a plain "Value".
    pub fn map<U: Ord>(&self, convert: impl Fn(&T) -> U) -> Tally<U> {
        Tally::merged(self.data.values.iter().map(convert).collect(), &self.counts, Label::new("Value"))
            .remarking(&self.data.remarks)
    }

    /// The tally of the games that meet a condition.
    ///
    /// # Errors
    /// If none does.
    pub fn given(&self, event: impl Fn(&T) -> bool) -> Result<Tally<T>>
    where
        T: Ord + Clone,
    {
        let (values, counts): (Vec<T>, Vec<u64>) =
            self.iter().filter(|(value, _)| event(value)).map(|(value, count)| (value.clone(), count)).unzip();
        require!(!values.is_empty(), "no game met the condition in given(…)");
        Ok(Tally::merged(values, &counts, self.data.label.clone()).remarking(&self.data.remarks))
    }

    /// The same tally, with another name for its values in tables, charts and CSV.
    #[must_use]
    pub fn labelled(&self, label: impl Into<Label>) -> Tally<T>
    where
        T: Clone,
    {
        Tally { data: Weighted { label: label.into(), ..self.data.clone() }, counts: self.counts.clone() }
    }

    /// One that could not be counted.
    pub(crate) fn faulty(error: Error, label: Label) -> Self {
        Tally {
            data: Weighted { is_exact: false, ..Weighted::exact(Vec::new(), Err(error), label) },
            counts: Arc::default(),
        }
    }

    pub(crate) fn remarking(mut self, remarks: &[String]) -> Self {
        self.data.remarks.extend_from_slice(remarks);
        self
    }

    pub(crate) fn counts(&self) -> &[u64] {
        &self.counts
    }
}

fn merge_counts(counts: &[u64], places: &[usize], length: usize) -> Vec<u64> {
    let mut merged = vec![0; length];
    for (&count, &place) in counts.iter().zip(places) {
        merged[place] += count;
    }
    merged
}

/// The same as weights, and their total.
fn weights_of(counts: &[u64]) -> (Vec<f64>, f64) {
    (counts.iter().map(|&count| count as f64).collect(), counts.iter().sum::<u64>() as f64)
}

impl<T: Ord> FromIterator<T> for Tally<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Tally<T> {
        let mut counts = BTreeMap::new();
        for value in values {
            *counts.entry(value).or_insert(0) += 1;
        }
        let (values, counts): (Vec<T>, Vec<u64>) = counts.into_iter().unzip();
        Tally::merged(values, &counts, Label::new("Outcome"))
    }
}

/// Tallies are equal if their counts are, whatever their labels.
impl<T: PartialEq> PartialEq for Tally<T> {
    fn eq(&self, other: &Tally<T>) -> bool {
        self.data.values == other.data.values && self.counts == other.counts
    }
}

impl<T: Eq> Eq for Tally<T> {}

has_statistics!(Tally, tally => &tally.data);
