//! Pearson's correlation, and how far a sample's may be from the truth.
//!
//! The variance is by the delta method, from the pairs' own fourth moments, so it does not take them to be normal. The
//! interval is laid out on Fisher's scale. It costs five passes. Source: Hawkins, "Using U statistics to derive the
//! asymptotic distribution of Fisher's Z statistic", The American Statistician 43 (1989).

use crate::error::{Result, require};
use crate::integer::Integer;

/// Half of a pair. It can't be named or implemented outside this crate.
pub trait Half {
    fn less(&self, other: &Self) -> f64;
}

impl<T: Integer> Half for T {
    fn less(&self, other: &T) -> f64 {
        super::Quantity::less(*self, *other)
    }
}

impl Half for bool {
    fn less(&self, other: &bool) -> f64 {
        f64::from(i8::from(*self) - i8::from(*other))
    }
}

/// It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "a correlation needs pairs of numbers, and `{Self}` is not one. For names, use two_way(…)"
)]
pub trait Pair {
    fn less(&self, other: &Self) -> (f64, f64);
}

#[diagnostic::do_not_recommend]
impl<A: Half, B: Half> Pair for (A, B) {
    fn less(&self, other: &(A, B)) -> (f64, f64) {
        (self.0.less(&other.0), self.1.less(&other.1))
    }
}

/// Gives the mean of a figure, over pairs that are measured from one of themselves.
pub(super) type Average<'a> = &'a dyn Fn(&dyn Fn((f64, f64)) -> f64) -> Result<f64>;

/// The correlation, and the variance of one pair's influence on it.
pub(super) fn of(average: Average<'_>) -> Result<(f64, f64)> {
    let (across, up) = (average(&|pair| pair.0)?, average(&|pair| pair.1)?);
    let sds = [average(&|pair| (pair.0 - across).powi(2))?, average(&|pair| (pair.1 - up).powi(2))?].map(f64::sqrt);
    for (sd, half) in sds.into_iter().zip(["first", "second"]) {
        require!(sd > 0.0, "a correlation can't be given, because the {half} of the pair is always the same");
    }
    let standard = |(x, y): (f64, f64)| ((x - across) / sds[0], (y - up) / sds[1]);
    let correlation = average(&|pair| standard(pair).0 * standard(pair).1)?.clamp(-1.0, 1.0);
    let influence = |(x, y): (f64, f64)| x * y - correlation / 2.0 * (x * x + y * y);
    Ok((correlation, average(&|pair| influence(standard(pair)).powi(2)).unwrap_or(f64::INFINITY)))
}
