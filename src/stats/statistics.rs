use super::correlation::{self, Pair};
use super::{HasWeights, Missing, NEGLIGIBLE, Quantity, Sum, Weighted, quantile};
use crate::error::Result;

/// The statistics that a [`Tally`](crate::Tally), a [`Distribution`](crate::Distribution), a [`Die`](crate::Die) and
/// [`Fractions`](crate::Fractions) share.
///
/// For a tally, a probability is the share of its games. An empty tally has none, and nor has a die or a distribution
/// that could not be worked out. Asked for one, they print a warning that gives the cause, and return NaN.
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
        let listed = || data.completed(data.listed_probability(value), doubt_at(data, value), &|other| other == value);
        data.followed_to(value, false).unwrap_or_else(listed)
    }

    /// The probability of any event, given as a test of the value.
    ///
    /// Where a list of turns was cut, this follows the game past the cut, as `probability` and `cumulative` do. Where
    /// that can't be done and the answer depends on the rest, they print the cause and give NaN.
    /// [`bounds_of`](crate::Distribution::bounds_of) gives the least and the most that the answer can be.
    fn probability_of(&self, event: impl Fn(&T) -> bool) -> f64 {
        let data = self.weighted();
        (data.completed(data.listed_share(&event), data.missing.cut(), &event) + data.endless_share(&event))
            .clamp(0.0, 1.0)
    }

    /// The probability of this value or a lower one.
    fn cumulative(&self, value: &T) -> f64
    where
        T: Ord,
    {
        let (data, event) = (self.weighted(), |other: &T| other <= value);
        let below = if data.values.first().is_some_and(event) { data.missing.below } else { 0.0 };
        let listed =
            || data.completed((data.listed_share(event) + below).clamp(0.0, 1.0), doubt_at(data, value), &event);
        data.followed_to(value, true).unwrap_or_else(listed)
    }

    /// The mean.
    ///
    /// # Errors
    /// If there are no games, or what is [left over](crate::Distribution::leftover) could move it.
    fn mean(&self) -> Result<f64>
    where
        T: Quantity,
    {
        let data = self.weighted();
        if let Some(mean) = data.tail.as_ref().and_then(|tail| tail.endless.mean()) {
            return Ok(mean);
        }
        data.average("a mean", &T::amount)
    }

    /// The mean of any figure worked out from each value: `money.mean_of(|&dollars| (dollars as f64).sqrt())`.
    ///
    /// If the list was cut, the closure is also tried on values past the cut, to see whether they matter.
    ///
    /// # Errors
    /// As for [`mean`](Self::mean), and if a figure is NaN or infinite.
    fn mean_of(&self, figure: impl Fn(&T) -> f64) -> Result<f64> {
        self.weighted().average("a mean", &figure)
    }

    /// The standard deviation of the values as they stand: for a tally of n games it divides by n, not n − 1.
    ///
    /// # Errors
    /// As for [`mean`](Self::mean).
    fn sd(&self) -> Result<f64>
    where
        T: Quantity,
    {
        let data = self.weighted();
        if let Some(sd) = data.tail.as_ref().and_then(|tail| tail.endless.sd()) {
            return Ok(sd);
        }
        data.require_whole("a standard deviation", NEGLIGIBLE)?;
        // Distances are taken from a value in the thick of the others, where they keep their digits.
        let middle = data.values[quantile::index(&data.weights, data.total, true, &Missing::default(), 0.5)?];
        let offset = |&value: &T| value.less(middle);
        let centre = Sum::of(data.values.iter().zip(&data.weights).map(|(value, weight)| offset(value) * weight));
        data.average("a standard deviation", &|value| (offset(value) - centre / data.total).powi(2)).map(f64::sqrt)
    }

    /// For pairs of whole numbers, how closely they follow a straight line, from −1 to 1: Pearson's correlation.
    ///
    /// `true` counts as 1, and `false` as 0. For a tally it is an estimate, whose interval is given by
    /// [`estimate_correlation`](crate::Tally::estimate_correlation).
    ///
    /// # Errors
    /// As for [`mean`](Self::mean), and if either of the two never varies.
    fn correlation(&self) -> Result<f64>
    where
        T: Pair,
    {
        let data = self.weighted();
        data.require_whole("a correlation", NEGLIGIBLE)?;
        let first = &data.values[0];
        correlation::of(&|figure| data.average("a correlation", &|pair| figure(pair.less(first)))).map(|it| it.0)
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
    /// A tally, a die and fractions settle a near tie in whole numbers, taking `0.1` as a tenth and `1.0 / 3.0` as a
    /// third. A distribution has only floats, so there a cumulative probability within 10⁻¹³ of `q` reaches it.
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
        let rounded = |q| quantile::index(&data.weights, data.total, data.is_exact, &data.missing, q);
        Ok(data.values[quantile::settled(q, &rounded, data.unrounded.as_deref())?].clone())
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

/// Gives a type that holds a `Weighted` its statistics.
macro_rules! has_statistics {
    ($type:ident, $it:ident => $data:expr) => {
        impl<T> $crate::stats::HasWeights<T> for $type<T> {
            fn weighted(&self) -> &$crate::stats::Weighted<T> {
                let $it = self;
                $data
            }
        }

        impl<T> $crate::stats::Statistics<T> for $type<T> {}
    };
}
pub(crate) use has_statistics;

has_statistics!(Weighted, data => data);

/// How much of what was cut off may lie at a value, or on either side of it.
fn doubt_at<T: Ord>(data: &Weighted<T>, value: &T) -> f64 {
    let Missing { below, above, anywhere, .. } = data.missing;
    let is_low = data.values.first().is_none_or(|first| value < first);
    let is_high = data.values.last().is_none_or(|last| value > last);
    anywhere + if is_low { below } else { 0.0 } + if is_high { above } else { 0.0 }
}
