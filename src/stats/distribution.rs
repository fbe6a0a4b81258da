use std::cmp::Ordering;

use super::conditional::{self, Part};
use super::weighted::{distinct, merge_probabilities};
use super::{HasWeights, Missing, NEGLIGIBLE, Statistics, Sum, Tail, Weighted};
use crate::error::{Error, Result};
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
    /// Makes a value of one of the tail's numbers.
    value_of: Option<fn(i128) -> T>,
}

impl<T: Ord> Distribution<T> {
    #[inline(never)]
    pub(crate) fn merged(values: Vec<T>, probabilities: &[f64], missing: Missing, label: Label) -> Distribution<T> {
        let (values, places) = distinct(values);
        Distribution::placed(values, &places, probabilities, missing, label)
    }

    /// The start of a distribution that may go on.
    pub(crate) fn cut(
        values: Vec<T>,
        probabilities: &[f64],
        missing: Missing,
        label: Label,
        tail: Tail,
        value_of: Option<fn(i128) -> T>,
    ) -> Distribution<T> {
        let data = Distribution::merged(values, probabilities, missing, label).data;
        Distribution { data: Weighted { tail: (missing.total() > 0.0).then_some(tail), ..data }, value_of }
    }
}

impl<T> Distribution<T> {
    /// One that could not be worked out.
    pub(crate) fn faulty(error: Error, label: Label) -> Self {
        Distribution { data: Weighted::exact(Vec::new(), Err(error), label), value_of: None }
    }

    fn placed(values: Vec<T>, places: &[usize], probabilities: &[f64], missing: Missing, label: Label) -> Self {
        let weights = merge_probabilities(probabilities, places, values.len());
        let data = Weighted { missing, ..Weighted::exact(values, Ok(weights), label) };
        Distribution { data, value_of: None }
    }

    /// Each possible value and its probability, from the least value to the greatest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, f64)> + ExactSizeIterator {
        self.data.values.iter().zip(self.data.weights.iter().copied())
    }

    /// The probability that no value has: games that never end and, for turns, games that outlast the cut.
    ///
    /// It is never spread over the values, so with them it adds up to 1.
    pub fn leftover(&self) -> f64 {
        self.data.leftover()
    }

    /// The least and the greatest that an event's probability can be, allowing for the games that were cut off.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let odds = Race::default().adjust_limits(|limits| limits.turns(30)).exact()?;
    /// let (least, most) = odds.turns().bounds_of(|&turns| turns > 40);
    /// assert!(least == 0.0 && most > 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn bounds_of(&self, event: impl Fn(&T) -> bool) -> (f64, f64) {
        let listed = self.probability_of(event);
        (listed, (listed + self.data.missing.cut()).min(1.0))
    }

    /// The distribution of something worked out from each value. Its label is a plain "Value".
    ///
    /// Values past a cut could then lie anywhere, so a statistic that they could change is an error.
    pub fn map<U: Ord>(&self, convert: impl Fn(&T) -> U) -> Distribution<U> {
        if let Err(error) = self.data.require_sound() {
            return Distribution::faulty(error, Label::new("Value"));
        }
        let (values, places) = distinct(self.data.values.iter().map(&convert).collect());
        let old = self.data.missing;
        // A least value that came early, and was never undercut, is taken to stand.
        let is_least_listed = !old.may_lie_below() && places[..places.len().div_ceil(2)].contains(&0);
        let mut missing = Missing { below: 0.0, above: 0.0, anywhere: old.cut(), is_least_listed, ..old };
        if let (Some(tail), Some(value_of), [first, .., last] | [first @ last]) =
            (&self.data.tail, self.value_of, &values[..])
            && tail.is_worth_following
        {
            missing = conditional::placed(tail, missing, &|number| match convert(&value_of(number)) {
                value if value < *first => Ordering::Less,
                value if value > *last => Ordering::Greater,
                _ => Ordering::Equal,
            });
        }
        Distribution::placed(values, &places, &self.data.weights, missing, Label::new("Value"))
    }

    /// The distribution among the games that meet a condition. `given(|_| true)` counts all the games that end.
    ///
    /// # Errors
    /// If no game meets the condition, or its probability is lost to underflow or to a cut.
    pub fn given(&self, event: impl Fn(&T) -> bool) -> Result<Distribution<T>>
    where
        T: Ord + Clone,
    {
        self.data.require_sound()?;
        let kept = self.iter().filter(|(value, _)| event(value));
        let (mut values, chances): (Vec<T>, Vec<f64>) = kept.map(|(value, chance)| (value.clone(), chance)).unzip();
        let missing = self.data.missing;
        let mut part = Part { share: Sum::of(chances.iter().copied()), chances, missing, doubt: missing.cut() };
        if let (Some(tail), Some(value_of)) = (&self.data.tail, self.value_of) {
            let event = |number| event(&value_of(number));
            if missing.sways_mean || part.doubt > NEGLIGIBLE / 100.0 * part.share {
                let numbers;
                (numbers, part) = Part::of_endless(tail, &event, missing.underflow);
                values = numbers.into_iter().map(value_of).collect();
            } else if !conditional::is_met_after(tail.listed_to, &event) {
                part.missing.above = 0.0;
            }
        }
        let (chances, missing) = part.scaled()?;
        Ok(Distribution::merged(values, &chances, missing, self.data.label.clone()))
    }

    /// The same distribution, with another name for its values in tables, charts and CSV.
    #[must_use]
    pub fn labelled(&self, label: impl Into<Label>) -> Distribution<T>
    where
        T: Clone,
    {
        Distribution { data: Weighted { label: label.into(), ..self.data.clone() }, value_of: self.value_of }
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
