//! What a distribution's list leaves out, and how to get at it.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

/// Stands for a probability that is above 0, but too small for a float.
pub(crate) const LEAST_FLOAT: f64 = 5e-324;

/// The probability that no listed value has, by where its own values lie.
#[derive(Clone, Copy, Default)]
pub(crate) struct Missing {
    /// These games have no value. A quantile counts them as above all others.
    pub never_ends: f64,
    pub below: f64,
    pub above: f64,
    pub anywhere: f64,
    /// None of `anywhere` lies below the list.
    pub is_least_listed: bool,
    /// What is missing is large enough in value to move a mean, however small its probability.
    pub sways_mean: bool,
    /// How much probability may have been lost below the least float.
    pub underflow: f64,
}

impl Missing {
    /// The games that end, but were cut off.
    pub fn cut(&self) -> f64 {
        self.below + self.above + self.anywhere
    }

    pub fn total(&self) -> f64 {
        (self.never_ends + self.cut()).min(1.0)
    }

    pub fn may_lie_below(&self) -> bool {
        self.below > 0.0 || (self.anywhere > 0.0 && !self.is_least_listed)
    }
}

/// Games that have not been counted: their probability, and what they add to the mean.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rest {
    pub chance: f64,
    pub size: f64,
}

/// The whole of a distribution of whole numbers, of which a list holds only the start.
pub(crate) trait Endless: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn mean(&self) -> Option<f64>;
    fn sd(&self) -> Option<f64>;
    /// Gives `visit` each possible value and its probability, from the least, until the rest is as small as it asks
    /// or the limits are reached.
    fn follow(&self, visit: &mut dyn FnMut(i128, f64) -> Rest) -> Rest;
}

/// The way past a list's cut.
#[derive(Clone)]
pub(crate) struct Tail {
    pub endless: Arc<dyn Endless>,
    pub listed_to: i128,
    /// How long a list may be.
    pub most_values: u64,
    /// Much is missing, and the limits allow nearly all of it to be visited.
    pub is_worth_following: bool,
}
