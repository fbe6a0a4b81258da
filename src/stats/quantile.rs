use std::panic::{RefUnwindSafe, UnwindSafe};

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::fraction::{Fraction, RunningTotal, as_meant};
use super::missing::Missing;
use super::sum::Sum;
use crate::error::{Error, Result, require};
use crate::text;

/// Floats decide a quantile unless moving `q` by this share changes it. That is well above their rounding.
const NEAR_TIE: f64 = 1e-11;

/// Weights with nothing rounded.
pub(crate) trait ExactWeights: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The place of the least value whose cumulative probability reaches `q`, if any does.
    fn place_reaching(&self, q: &RBig) -> Option<usize>;
}

/// [`ExactWeights::place_reaching`], for whole numbers.
pub(crate) fn place_reaching(mut weights: impl Iterator<Item = UBig>, total: UBig, q: &RBig) -> Option<usize> {
    let (needed, mut so_far) = ((q * total).ceil().into_parts().1, UBig::ZERO);
    weights.position(|weight| {
        so_far += weight;
        so_far >= needed
    })
}

impl ExactWeights for Vec<u64> {
    fn place_reaching(&self, q: &RBig) -> Option<usize> {
        place_reaching(self.iter().map(|&count| count.into()), self.iter().sum::<u64>().into(), q)
    }
}

impl ExactWeights for Vec<Fraction> {
    fn place_reaching(&self, q: &RBig) -> Option<usize> {
        let mut so_far = RunningTotal::default();
        self.iter().position(|chance| {
            so_far.add(&chance.0);
            so_far.reaches(q)
        })
    }
}

/// The place that `rounded` gives, unless it is a near tie that exact weights can settle.
pub(super) fn settled(
    q: f64,
    rounded: &dyn Fn(f64) -> Result<usize>,
    exact: Option<&dyn ExactWeights>,
) -> Result<usize> {
    let Some(exact) = exact.filter(|_| (0.0..=1.0).contains(&q)) else { return rounded(q) };
    let (low, high) = (rounded(q * (1.0 - NEAR_TIE)), rounded((q * (1.0 + NEAR_TIE)).min(1.0)));
    match low == high {
        true => rounded(q),
        false => exact.place_reaching(&as_meant(q)).ok_or_else(|| {
            Error::new(format!("the quantile {q} can't be given: too few of the games end for any value to reach it"))
        }),
    }
}

/// The place of the least value whose cumulative probability reaches `q`, if what is missing can't change it.
pub(super) fn index(weights: &[f64], total: f64, is_exact: bool, missing: &Missing, q: f64) -> Result<usize> {
    require!((0.0..=1.0).contains(&q), "the quantile is {q}, but it must be from 0 to 1, such as 0.95");
    require!(total > 0.0, "a quantile can't be given: there are no games");
    // Three sixths must reach one half, however they were rounded. Counts aren't rounded, but `q` is.
    let allowance = if is_exact { 1e-13 } else { 2.0 * f64::EPSILON };
    // Each half is added up from its own end, or a far tail would be lost in the rounding of all the rest.
    let place = |below: f64, above: f64| {
        if q <= 0.5 {
            let (needed, mut so_far) = (q * total * (1.0 - allowance), Sum::from(below));
            let place = weights.iter().position(|&weight| {
                so_far.add(weight);
                so_far.value() >= needed
            });
            place.filter(|_| below < needed)
        } else {
            let (room, mut beyond) = (((1.0 - q) * (1.0 + allowance) + f64::EPSILON / 4.0) * total, Sum::from(above));
            let place = weights.iter().rposition(|&weight| {
                beyond.add(weight);
                beyond.value() > room
            });
            place.filter(|_| above <= room)
        }
    };
    let Missing { never_ends, below, above, anywhere, .. } = *missing;
    let if_high = place(below, above + never_ends + anywhere);
    let is_sure = anywhere == 0.0 || if_high == place(below + anywhere, above + never_ends);
    if_high.filter(|_| is_sure).ok_or_else(|| {
        Error::new(format!(
            "the quantile {q} can't be given, because it depends on games that never end or were cut off, which have a \
             probability of {}",
            text::probability(missing.total())
        ))
    })
}
