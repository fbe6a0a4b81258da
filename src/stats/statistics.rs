use super::weighted::spoiled;
use super::{HasWeights, Missing, NEGLIGIBLE, Sum, Weighted, quantile};
use crate::error::Result;
use crate::integer::Integer;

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
    ///
    /// Like `probability` and `cumulative`, it counts only the values that are listed. Where a distribution has a
    /// [leftover](crate::Distribution::leftover), [`bounds_of`](crate::Distribution::bounds_of) says how much more
    /// it could be.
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
    /// If there are no games, or what is [left over](crate::Distribution::leftover) could move it.
    fn mean(&self) -> Result<f64>
    where
        T: Integer,
    {
        let data = self.weighted();
        if let Some(mean) = data.tail.as_ref().and_then(|tail| tail.endless.mean()) {
            return Ok(mean);
        }
        data.require_whole("a mean", NEGLIGIBLE)?;
        let values: Vec<f64> = data.values.iter().map(|value| value.as_f64()).collect();
        average("a mean", &values, &data.weights, data.total, &data.missing)
    }

    /// The mean of any figure worked out from each value: `money.mean_of(|&dollars| (dollars as f64).sqrt())`.
    ///
    /// # Errors
    /// As for [`mean`](Self::mean), and if a figure is NaN or infinite.
    fn mean_of(&self, figure: impl Fn(&T) -> f64) -> Result<f64> {
        let data = self.weighted();
        data.require_whole("a mean", NEGLIGIBLE)?;
        let figures: Vec<f64> = data.values.iter().map(figure).collect();
        if let Some(odd) = figures.iter().find(|figure| !figure.is_finite()) {
            return Err(crate::error::Error::new(format!(
                "a mean can't be given: the closure gave {odd} for one of the values"
            )));
        }
        average("a mean", &figures, &data.weights, data.total, &data.missing)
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
        if let Some(sd) = data.tail.as_ref().and_then(|tail| tail.endless.sd()) {
            return Ok(sd);
        }
        data.require_whole("a standard deviation", NEGLIGIBLE)?;
        // Distances are taken from a value in the thick of the others, where they keep their digits.
        let middle = data.values[quantile::index(&data.weights, data.total, true, &Missing::default(), 0.5)?];
        let offset = |&value: &T| value.distance_to(middle) * if value < middle { -1.0 } else { 1.0 };
        spread(data.values.iter().map(offset).collect(), &data.weights, data.total, &data.missing)
    }

    /// The least value.
    ///
    /// # Errors
    /// If there are no values, or a lesser one may have been cut off.
    fn min(&self) -> Result<T>
    where
        T: Clone,
    {
        let data = self.weighted();
        let is_sure = !data.missing.may_lie_below() && !data.values.is_empty();
        data.require_whole("a minimum", if is_sure { f64::INFINITY } else { 0.0 })?;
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
    /// If `q` is not from 0 to 1, there are no games, or the answer depends on the leftover probability.
    fn quantile(&self, q: f64) -> Result<T>
    where
        T: Clone,
    {
        if q == 0.0 || q == 1.0 {
            return if q == 0.0 { self.min() } else { self.max() };
        }
        let data = self.weighted();
        data.require_sound()?;
        Ok(data.values[quantile::index(&data.weights, data.total, data.is_exact, &data.missing, q)?].clone())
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

fn spread(mut offsets: Vec<f64>, weights: &[f64], total: f64, missing: &Missing) -> Result<f64> {
    let centre = Sum::of(offsets.iter().zip(weights).map(|(offset, weight)| offset * weight)) / total;
    offsets.iter_mut().for_each(|offset| *offset = (*offset - centre).powi(2));
    average("a standard deviation", &offsets, weights, total, missing).map(f64::sqrt)
}

/// The mean of a term for each listed value, unless the values that were cut off could move it.
fn average(wanted: &str, terms: &[f64], weights: &[f64], total: f64, missing: &Missing) -> Result<f64> {
    let parts = || terms.iter().zip(weights).map(|(term, weight)| term * weight);
    // Take the values past the cut to be about as large as the largest listed.
    let at_stake = missing.cut() * terms.iter().fold(0.0, |largest, term| term.abs().max(largest));
    if missing.sways_mean || at_stake > 100.0 * NEGLIGIBLE * parts().map(f64::abs).sum::<f64>() {
        return Err(spoiled(wanted, missing));
    }
    // What is left when gains and losses cancel in a fair bet is only the rounding of their probabilities.
    let sum = Sum::of(parts());
    Ok(if total == 1.0 && sum.abs() < 4.0 * f64::EPSILON * parts().map(f64::abs).sum::<f64>() {
        0.0
    } else {
        sum / total
    })
}
