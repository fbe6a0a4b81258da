use std::cmp::Ordering;

use super::conditional::{self, Part};
use super::statistics::has_statistics;
use super::weighted::{distinct, merge_probabilities};
use super::{Missing, NEGLIGIBLE, Outskirts, Sum, Tail, Weighted};
use crate::error::{Error, Result};
use crate::label::Label;
use crate::quiet::try_quietly;

/// The exact probability of each value. See [`Statistics`](crate::Statistics) for its mean, quantiles and more.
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
        value_of: fn(i128) -> T,
    ) -> Distribution<T> {
        let data = Distribution::merged(values, probabilities, missing, label).data;
        let sample = tail.outskirts.values(false).take_while(|_| missing.cut() > 0.0);
        let beyond = sample.map(|(number, reach)| (value_of(number), reach)).collect();
        let tail = (missing.total() > 0.0).then_some(tail);
        Distribution { data: Weighted { tail, value_of: Some(value_of), beyond, ..data } }
    }
}

impl<T> Distribution<T> {
    /// One that could not be worked out.
    pub(crate) fn faulty(error: Error, label: Label) -> Self {
        Distribution { data: Weighted::exact(Vec::new(), Err(error), label) }
    }

    fn placed(values: Vec<T>, places: &[usize], probabilities: &[f64], missing: Missing, label: Label) -> Self {
        let weights = merge_probabilities(probabilities, places, values.len());
        Distribution { data: Weighted { missing, ..Weighted::exact(values, Ok(weights), label) } }
    }

    pub(crate) fn remarking(mut self, remarks: &[String]) -> Self {
        self.data.remarks.extend_from_slice(remarks);
        self
    }

    /// Each possible value and its probability, from the least value to the greatest.
    ///
    /// A float can't hold a probability below about 10⁻³⁰⁰. A value that is so unlikely is still listed, and a table
    /// gives its probability as "less than 1e-300".
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, f64)> + ExactSizeIterator {
        self.data.warn_if_unsound();
        self.data.values.iter().zip(self.data.weights.iter().copied())
    }

    /// The probability that no value has: games that never end and, for turns, games that outlast the cut.
    ///
    /// It is never spread over the values, so with them it adds up to 1.
    pub fn leftover(&self) -> f64 {
        self.data.warn_if_unsound();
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
        self.data.warn_if_unsound();
        let listed = (self.data.listed_share(&event) + self.data.endless_share(&event)).clamp(0.0, 1.0);
        (listed, (listed + self.data.missing.cut()).clamp(0.0, 1.0))
    }

    /// The distribution of something worked out from each value. Its label is a plain "Value".
    ///
    /// Values past a cut could then lie anywhere, so a statistic that they could change is an error. To find that
    /// out, the closure is also tried on a sample of them: the next 2,000, and then fewer and fewer, out to about 50 times
    /// the length of the list. A game is so unlikely to get further that a float can't hold the chance. The sample
    /// stops if the closure panics. A figure that is huge at just one distant value can be missed.
    pub fn map<U: Ord>(&self, convert: impl Fn(&T) -> U) -> Distribution<U> {
        if let Err(error) = self.data.require_sound() {
            return Distribution::faulty(error, Label::new("Value"));
        }
        let (values, places) = distinct(self.data.values.iter().map(&convert).collect());
        let old = self.data.missing;
        let beyond = self.data.beyond_as(&|value| Some(convert(value)));
        // A least value that came early, and is not undercut past the cut, is taken to stand.
        let is_undercut = beyond.iter().any(|(value, _)| Some(value) < values.first());
        let is_least_listed = !old.may_lie_below() && places[..places.len().div_ceil(2)].contains(&0) && !is_undercut;
        let mut missing = Missing { below: 0.0, above: 0.0, anywhere: old.cut(), is_least_listed, ..old };
        if let (Some((tail, value_of)), [first, .., last] | [first @ last]) = (self.data.followable(), &values[..])
            && tail.is_worth_following
        {
            missing = conditional::placed(tail, missing, &|number| match convert(&value_of(number)) {
                value if value < *first => Ordering::Less,
                value if value > *last => Ordering::Greater,
                _ => Ordering::Equal,
            });
        }
        let data = Distribution::placed(values, &places, &self.data.weights, missing, Label::new("Value")).data;
        Distribution { data: Weighted { beyond, ..data } }.remarking(&self.data.remarks)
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
        let mut beyond = self.data.beyond_as(&|value| event(value).then(|| value.clone()));
        let is_in_doubt = missing.sways_mean || part.doubt > NEGLIGIBLE / 100.0 * part.share;
        if let Some((tail, value_of)) = self.data.followable().filter(|_| is_in_doubt) {
            let (numbers, last);
            (numbers, last, part) = Part::of_endless(tail, &|number| event(&value_of(number)), missing.underflow);
            part.missing.needs_patience = missing.needs_patience;
            values = numbers.into_iter().map(value_of).collect();
            let further = Outskirts { high: Some(last), span: last as f64, cut: part.doubt, ..tail.outskirts };
            beyond.clear();
            try_quietly(&mut || {
                let sample = further.values(false).map(|(number, reach)| (value_of(number), reach));
                beyond.extend(sample.filter(|(value, _)| part.doubt > 0.0 && event(value)));
            });
        } else if self.data.tail.is_some() && !self.data.is_met_past_the_cut(&event, true) {
            (part.missing.below, part.missing.above, part.doubt) = (0.0, 0.0, missing.anywhere);
            part.missing.sways_mean &= missing.anywhere > 0.0;
        }
        beyond.iter_mut().for_each(|(_, reach)| *reach /= part.share);
        let (chances, missing) = part.scaled()?;
        let data = Distribution::merged(values, &chances, missing, self.data.label.clone()).data;
        Ok(Distribution { data: Weighted { beyond, ..data } }.remarking(&self.data.remarks))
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
        let [ours, theirs] =
            [self, other].map(|it| (&it.data.values, &it.data.weights, it.data.leftover(), &it.data.fault));
        ours == theirs
    }
}

has_statistics!(Distribution, odds => &odds.data);
