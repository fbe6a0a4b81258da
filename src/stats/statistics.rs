use super::{HasWeights, NEGLIGIBLE, Sum, Weighted};
use crate::error::{Error, Result, require};
use crate::integer::Integer;
use crate::text;

/// The statistics that a [`Tally`](crate::Tally) and a [`Distribution`](crate::Distribution) share.
///
/// For a tally, a probability is the share of its games; an empty tally has none, and gives NaN.
///
/// ```
/// # use impish::prelude::*;
/// let scores: Tally<u32> = [1, 2, 2, 7].into_iter().collect();
/// assert_eq!(scores.probability(&2), 0.5);
/// assert_eq!(scores.probability_of(|&score| score > 5), 0.25);
/// assert_eq!((scores.mean()?, scores.median()?), (3.0, 2));
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a tally or a distribution: add `.outcomes()` or `.turns()`")]
pub trait Statistics<T>: HasWeights<T> {
    /// The probability of one value.
    fn probability(&self, value: &T) -> f64
    where
        T: Ord,
    {
        let data = self.weighted();
        data.values.binary_search(value).map_or(0.0, |index| data.weights[index]) / data.total
    }

    /// The probability of any event, given as a test of the value.
    fn probability_of(&self, event: impl Fn(&T) -> bool) -> f64 {
        let data = self.weighted();
        let pairs = data.values.iter().zip(&data.weights);
        (Sum::of(pairs.filter(|(value, _)| event(value)).map(|(_, &weight)| weight)) / data.total).clamp(0.0, 1.0)
    }

    /// The probability of this value or a lower one.
    fn cumulative(&self, value: &T) -> f64
    where
        T: Ord,
    {
        self.probability_of(|other| other <= value)
    }

    /// The mean.
    ///
    /// # Errors
    /// If there are no games, or more than 10⁻⁹ of the probability is [left over](crate::Distribution::leftover).
    fn mean(&self) -> Result<f64>
    where
        T: Integer,
    {
        let data = self.weighted();
        data.require_whole("a mean", NEGLIGIBLE)?;
        Ok(Sum::of(data.values.iter().zip(&data.weights).map(|(value, weight)| value.as_f64() * weight)) / data.total)
    }

    /// The standard deviation of the values as they stand: for a tally of n games it divides by n, not n − 1.
    ///
    /// # Errors
    /// As for [`mean`](Self::mean).
    fn sd(&self) -> Result<f64>
    where
        T: Integer,
    {
        let data = self.weighted();
        data.require_whole("a standard deviation", NEGLIGIBLE)?;
        let offsets = || data.probabilities().map(|(value, chance)| (value.distance_to(data.values[0]), chance));
        let centre = Sum::of(offsets().map(|(offset, chance)| offset * chance));
        Ok(Sum::of(offsets().map(|(offset, chance)| (offset - centre).powi(2) * chance)).sqrt())
    }

    /// The least value.
    ///
    /// # Errors
    /// If there are no values.
    fn min(&self) -> Result<T>
    where
        T: Clone,
    {
        let data = self.weighted();
        data.require_whole("a minimum", f64::INFINITY)?;
        Ok(data.values[0].clone())
    }

    /// The greatest value.
    ///
    /// # Errors
    /// If there are no games, or any probability is [left over](crate::Distribution::leftover).
    fn max(&self) -> Result<T>
    where
        T: Clone,
    {
        let data = self.weighted();
        data.require_whole("a maximum", 0.0)?;
        Ok(data.values[data.values.len() - 1].clone())
    }

    /// The least value whose cumulative probability reaches `q`. Nothing is interpolated.
    ///
    /// # Errors
    /// If `q` is not from 0 to 1, there are no games, or `q` lies in the leftover probability.
    fn quantile(&self, q: f64) -> Result<T>
    where
        T: Clone,
    {
        if q == 1.0 {
            return self.max();
        }
        let data = self.weighted();
        Ok(data.values[quantile_index(&data.weights, data.total, data.leftover, q)?].clone())
    }

    /// The [`quantile`](Self::quantile) at one half.
    ///
    /// # Errors
    /// As for `quantile`.
    fn median(&self) -> Result<T>
    where
        T: Clone,
    {
        self.quantile(0.5)
    }
}

impl<T> Statistics<T> for Weighted<T> {}

fn quantile_index(weights: &[f64], total: f64, leftover: f64, q: f64) -> Result<usize> {
    require!((0.0..=1.0).contains(&q), "the quantile is {q}, but it must be from 0 to 1, such as 0.95");
    require!(total > 0.0, "a quantile can't be given: there are no games");
    // Three sixths must reach one half, however they were rounded.
    let needed = q * total * (1.0 - 1e-13);
    let mut so_far = Sum::default();
    let reached = weights.iter().position(|&weight| {
        so_far.add(weight);
        so_far.value() >= needed
    });
    reached.or(weights.len().checked_sub(1).filter(|_| leftover == 0.0)).ok_or_else(|| {
        Error::new(format!(
            "the quantile {q} can't be given: it lies in the probability of {} that is left over, for games that \
             never end or were cut off",
            text::number(leftover)
        ))
    })
}
