use super::weighted::{distinct, merge_probabilities};
use super::{HasWeights, Statistics, Weighted};
use crate::error::{Result, require};
use crate::label::Label;

/// The exact probability of each value. See [`Statistics`] for its mean, quantiles and more.
///
/// ```
/// # use impish::prelude::*;
/// let odds = Strife::college().exact()?;
/// let rich = odds.outcomes().map(|&money| money >= 300_000);
/// assert!((rich.probability(&true) - 0.3676).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Distribution<T> {
    data: Weighted<T>,
}

impl<T> Distribution<T> {
    #[inline(never)]
    pub(crate) fn merged(values: Vec<T>, probabilities: &[f64], leftover: f64, label: Label) -> Distribution<T>
    where
        T: Ord,
    {
        let (values, places) = distinct(values);
        let weights = merge_probabilities(probabilities, &places, values.len());
        Distribution { data: Weighted { values, weights, total: 1.0, leftover, is_exact: true, label } }
    }

    /// Each possible value and its probability, from the least value to the greatest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, f64)> + ExactSizeIterator {
        self.data.values.iter().zip(self.data.weights.iter().copied())
    }

    /// The probability that no value has: games that never end and, for turns, games that outlast the cut.
    ///
    /// It is never spread over the values, so with them it adds up to 1.
    pub fn leftover(&self) -> f64 {
        self.data.leftover
    }

    /// The distribution of something worked out from each value. Its label is a plain "Value".
    pub fn map<U: Ord>(&self, convert: impl Fn(&T) -> U) -> Distribution<U> {
        let values = self.data.values.iter().map(convert).collect();
        Distribution::merged(values, &self.data.weights, self.leftover(), Label::new("Value"))
    }

    /// The distribution among the games that meet a condition. `given(|_| true)` counts all but the leftover.
    ///
    /// # Errors
    /// If no game meets the condition.
    pub fn given(&self, event: impl Fn(&T) -> bool) -> Result<Distribution<T>>
    where
        T: Ord + Clone,
    {
        let share = self.probability_of(&event);
        require!(share > 0.0, "the condition in given(…) has a probability of 0");
        let kept = self.iter().filter(|(value, _)| event(value));
        let (values, chances): (Vec<T>, Vec<f64>) = kept.map(|(value, chance)| (value.clone(), chance / share)).unzip();
        Ok(Distribution::merged(values, &chances, 0.0, self.data.label.clone()))
    }

    /// The same distribution, with another name for its values in tables, charts and CSV.
    #[must_use]
    pub fn labelled(&self, label: impl Into<Label>) -> Distribution<T>
    where
        T: Clone,
    {
        Distribution { data: Weighted { label: label.into(), ..self.data.clone() } }
    }
}

/// Distributions are equal if their probabilities are, to the last bit, whatever their labels.
impl<T: PartialEq> PartialEq for Distribution<T> {
    fn eq(&self, other: &Distribution<T>) -> bool {
        self.iter().eq(other.iter()) && self.leftover() == other.leftover()
    }
}

impl<T> HasWeights<T> for Distribution<T> {
    fn weighted(&self) -> &Weighted<T> {
        &self.data
    }
}

impl<T> Statistics<T> for Distribution<T> {}
