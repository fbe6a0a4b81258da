use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use super::{Estimate, HasWeights, Real, Statistics, Sum, Tally, Weighted, correlation};
use crate::error::{Error, Result, require};
use crate::label::Label;
use crate::text::commas;
use crate::warning::warn;

/// What a [`Sample`] holds: an `f64`, or a pair of them. It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "a sample holds an `f64` or a pair of them, so for `{Self}` use simulate(games), or turn its numbers into decimals with `as f64`",
    label = "not a decimal number"
)]
pub trait Decimal: Copy + Debug + Default + Send + Sync {
    fn is_finite(self) -> bool;
}

#[diagnostic::do_not_recommend]
impl Decimal for f64 {
    #[inline]
    fn is_finite(self) -> bool {
        f64::is_finite(self)
    }
}

#[diagnostic::do_not_recommend]
impl Decimal for (f64, f64) {
    #[inline]
    fn is_finite(self) -> bool {
        self.0.is_finite() && self.1.is_finite()
    }
}

/// The outcomes of many games, where each is a decimal number or a pair of them.
///
/// [`sample`](crate::Playable::sample) makes one, and so can you, with `collect`. It answers the questions that a
/// [`Tally`] does, and its figures are estimates as a tally's are. It goes into a [`Histogram`](crate::Histogram) and
/// [`compare`](crate::compare).
///
/// ```
/// # use impish::prelude::*;
/// let waits: Sample<f64> = [0.5, 1.5, 1.5, 6.5].into_iter().collect();
/// assert_eq!((waits.mean()?, waits.median()?, waits.probability_of(|&wait| wait > 1.0)), (2.5, 1.5, 0.75));
/// # Ok::<(), Error>(())
/// ```
///
/// A sample that was collected or mapped from a NaN or an infinity has no values. Its questions give that error, or
/// else print it and give NaN.
#[derive(Clone)]
pub struct Sample<T> {
    values: Result<Arc<Vec<T>>>,
    pub(crate) label: Label,
    seed: Option<u64>,
    /// Sorting takes longer than most games do, so it waits for a question that needs it.
    sorted: Arc<OnceLock<Tally<Real>>>,
}

impl<T: Decimal> Sample<T> {
    pub(crate) fn new(values: Vec<T>, label: Label, seed: Option<u64>) -> Sample<T> {
        let values = match values.iter().position(|value| !value.is_finite()) {
            None => Ok(Arc::new(values)),
            Some(place) => Err(Error::new(format!(
                "value {} of the sample is {:?}, but each must be a finite number",
                commas(place + 1),
                values[place]
            ))),
        };
        Sample { values, label, seed, sorted: Arc::default() }
    }

    /// The values, if there are any.
    pub(crate) fn some(&self) -> Result<&[T]> {
        let values = self.values.as_ref().map_err(Error::clone)?;
        require!(!values.is_empty(), "the sample has no values");
        Ok(values)
    }

    /// Every value, in the order of the games.
    pub fn values(&self) -> &[T] {
        self.values.as_ref().map(|values| &values[..]).unwrap_or_else(|error| {
            warn(error.to_string());
            &[]
        })
    }

    /// How many values there are.
    pub fn games(&self) -> u64 {
        self.values().len() as u64
    }

    /// The seed that repeats this run, through [`Trials::seed`](crate::Trials::seed). `None` if it was collected.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// How many values meet a condition.
    pub fn count_of(&self, event: impl Fn(&T) -> bool) -> u64 {
        self.values().iter().filter(|value| event(value)).count() as u64
    }

    /// The share of the values that meet a condition.
    pub fn probability_of(&self, event: impl Fn(&T) -> bool) -> f64 {
        let share = |values: &[T]| self.count_of(event) as f64 / values.len() as f64;
        self.some().map(share).map_err(|error| warn(error.to_string())).unwrap_or(f64::NAN)
    }

    /// The chance of any event, with its 95% interval.
    pub fn estimate_of(&self, event: impl Fn(&T) -> bool) -> Estimate {
        Estimate::of_chance(self.count_of(event), self.games())
    }

    /// The mean of any figure worked out from each value.
    ///
    /// # Errors
    /// If there are no values, or a figure is NaN or infinite.
    pub fn mean_of(&self, figure: impl Fn(&T) -> f64) -> Result<f64> {
        let values = self.some()?;
        let mean = Sum::of(values.iter().map(figure)) / values.len() as f64;
        require!(mean.is_finite(), "a mean can't be given, because a figure is NaN, infinite or too large to add up");
        Ok(mean)
    }

    /// The sample of a decimal, or a pair of them, that is worked out from each value. Its label is a plain "Value".
    pub fn map<U: Decimal>(&self, convert: impl Fn(&T) -> U) -> Sample<U> {
        let label = Label::new("Value");
        match &self.values {
            Ok(values) => Sample::new(values.iter().map(convert).collect(), label, self.seed),
            Err(error) => Sample { values: Err(error.clone()), label, seed: self.seed, sorted: Arc::default() },
        }
    }

    /// The sample of the values that meet a condition.
    ///
    /// # Errors
    /// If none does.
    pub fn given(&self, event: impl Fn(&T) -> bool) -> Result<Sample<T>> {
        let values = Vec::from_iter(self.some()?.iter().copied().filter(event));
        require!(!values.is_empty(), "no game met the condition in given(…)");
        Ok(Sample::new(values, self.label.clone(), self.seed))
    }

    /// The same sample, with another name for its values in tables, charts and CSV.
    #[must_use]
    pub fn labelled(&self, label: impl Into<Label>) -> Sample<T> {
        Sample { label: label.into(), sorted: Arc::default(), ..self.clone() }
    }
}

impl Sample<f64> {
    fn sorted(&self) -> &Tally<Real> {
        self.sorted.get_or_init(|| match &self.values {
            Ok(values) => {
                let mut values = values.to_vec();
                values.sort_unstable_by(f64::total_cmp);
                Tally::of_sorted(values.into_iter().map(Real), self.label.clone())
            }
            Err(error) => Tally::faulty(error.clone(), self.label.clone()),
        })
    }

    /// The share of the values that are exactly this. For a smooth outcome that is nearly always 0.
    pub fn probability(&self, value: &f64) -> f64 {
        self.probability_of(|other| other == value)
    }

    /// The share of the values that are this or lower.
    pub fn cumulative(&self, value: &f64) -> f64 {
        self.probability_of(|other| other <= value)
    }

    /// The mean.
    ///
    /// # Errors
    /// If there are no values.
    pub fn mean(&self) -> Result<f64> {
        // Measured from one of them, values that are all alike have no rounding.
        let first = self.some()?[0];
        Ok(first + self.mean_of(|value| value - first)?)
    }

    /// The standard deviation of the values as they stand: it divides by n, not n − 1.
    ///
    /// # Errors
    /// If there are no values.
    pub fn sd(&self) -> Result<f64> {
        let mean = self.mean()?;
        self.mean_of(|value| (value - mean).powi(2)).map(f64::sqrt)
    }

    /// The mean, with its 95% interval.
    ///
    /// # Errors
    /// If there are no values.
    pub fn estimate_mean(&self) -> Result<Estimate> {
        Ok(Estimate::of_mean(self.mean()?, self.sd()?, self.games(), self.label.clone()))
    }

    /// The least value that has a share `q` of the values at or below it. Nothing is interpolated.
    ///
    /// # Errors
    /// If `q` is not from 0 to 1, or there are no values.
    pub fn quantile(&self, q: f64) -> Result<f64> {
        self.sorted().quantile(q).map(|value| value.0)
    }

    /// The [`quantile`](Self::quantile) at one half.
    ///
    /// # Errors
    /// If there are no values.
    pub fn median(&self) -> Result<f64> {
        self.quantile(0.5)
    }

    /// The least value.
    ///
    /// # Errors
    /// If there are no values.
    pub fn min(&self) -> Result<f64> {
        self.quantile(0.0)
    }

    /// The greatest value.
    ///
    /// # Errors
    /// If there are no values.
    pub fn max(&self) -> Result<f64> {
        self.quantile(1.0)
    }
}

impl Sample<(f64, f64)> {
    /// How closely the pairs follow a straight line, from −1 to 1: Pearson's correlation.
    ///
    /// # Errors
    /// If there are no values, or either of the two never varies.
    pub fn correlation(&self) -> Result<f64> {
        self.estimate_correlation().map(|estimate| estimate.value())
    }

    /// The [`correlation`](Self::correlation), with its 95% interval.
    ///
    /// # Errors
    /// As for `correlation`.
    pub fn estimate_correlation(&self) -> Result<Estimate> {
        let first = self.some()?[0];
        let found = correlation::of(&|figure| self.mean_of(|pair| figure((pair.0 - first.0, pair.1 - first.1))))?;
        Ok(Estimate::of_correlation(found, self.games()))
    }
}

impl<T: Decimal> FromIterator<T> for Sample<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Sample<T> {
        Sample::new(values.into_iter().collect(), Label::new("Outcome"), None)
    }
}

/// Samples are equal if their values are, in order, whatever their labels.
impl<T: PartialEq> PartialEq for Sample<T> {
    fn eq(&self, other: &Sample<T>) -> bool {
        self.values == other.values
    }
}

impl HasWeights<Real> for Sample<f64> {
    fn weighted(&self) -> &Weighted<Real> {
        self.sorted().weighted()
    }
}

// This is what charts and `compare` take. Its own methods hide those of the trait.
#[doc(hidden)]
impl Statistics<Real> for Sample<f64> {}
