//! The values that have a mean: whole numbers, and the decimals inside a sample.

use std::cmp::Ordering;
use std::fmt;

use crate::integer::Integer;
use crate::label::Label;

/// A finite decimal, in a form that can be sorted and counted. It can't be named outside this crate.
#[derive(Clone, Copy, PartialEq)]
pub struct Real(pub(crate) f64);

impl Eq for Real {}

impl Ord for Real {
    fn cmp(&self, other: &Real) -> Ordering {
        self.0.partial_cmp(&other.0).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Real) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// It can't be named or implemented outside this crate.
#[diagnostic::on_unimplemented(
    message = "this needs a whole number, such as 5, and `{Self}` is not one",
    label = "not a whole number",
    note = "a mean or a histogram needs numbers; for other outcomes, use `.map(…)`, `.probability(&…)` or a `BarChart`"
)]
pub trait Quantity: Copy + Ord {
    fn amount(&self) -> f64;
    /// Subtracts before rounding, so that huge values which lie close together keep their distance.
    fn less(self, other: Self) -> f64;
    fn whole(self) -> Option<i128>;

    /// `spread` is how far apart such values lie.
    fn text(self, label: &Label, spread: f64) -> String {
        self.whole().map_or_else(|| label.amount_within(self.amount(), spread), |whole| label.whole(whole))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Integer> Quantity for T {
    fn amount(&self) -> f64 {
        self.as_f64()
    }

    fn less(self, other: T) -> f64 {
        self.distance_to(other) * if self < other { -1.0 } else { 1.0 }
    }

    fn whole(self) -> Option<i128> {
        Some(self.widen())
    }
}

#[diagnostic::do_not_recommend]
impl Quantity for Real {
    fn amount(&self) -> f64 {
        self.0
    }

    fn less(self, other: Real) -> f64 {
        self.0 - other.0
    }

    fn whole(self) -> Option<i128> {
        None
    }
}
