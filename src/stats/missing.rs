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
    /// The list was cut by a limit that `patiently` would lift.
    pub needs_patience: bool,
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
    /// Whether [`Endless::follow`] gets anywhere.
    pub can_follow: bool,
    pub outskirts: Outskirts,
    /// How long a list may be.
    pub most_values: u64,
    /// Much is missing, and the limits allow nearly all of it to be visited.
    pub is_worth_following: bool,
}

/// Where the values that were cut off lie, and about how fast they thin out.
#[derive(Clone, Copy)]
pub(crate) struct Outskirts {
    /// The ends of the list, on the sides where it was cut.
    pub low: Option<i128>,
    pub high: Option<i128>,
    /// Values lie a multiple of this apart.
    pub grid: i128,
    /// The distance over which the probability fell from 1 to `cut`.
    pub span: f64,
    pub cut: f64,
}

impl Outskirts {
    /// A tail that is cut at 10⁻¹² has fallen below the least float after so many spans, even at half its pace.
    const SPANS: f64 = 48.0;
    /// A sample has every value up to so many steps past the cut, and then one in every 256th of the distance.
    const SAMPLED_IN_FULL: i128 = 2_000;
    const SEARCHED_IN_FULL: i128 = 5_000_000;

    /// Every value past the cut that a game has at least some chance of getting to, unless there are too many.
    pub fn all_likelier_than(self, chance: f64, most: f64) -> Option<impl Iterator<Item = i128>> {
        let steps = 2.0 * self.span / self.grid as f64 * (chance.ln() / self.cut.ln() - 1.0);
        let side = move |(end, sign): (Option<i128>, i128)| {
            end.into_iter()
                .flat_map(move |end| (1..=steps as u64).map(move |it| end + sign * i128::from(it) * self.grid))
        };
        (0.0..=most).contains(&steps).then(|| [(self.low, -1), (self.high, 1)].into_iter().flat_map(side))
    }

    /// Values past the cut, nearest first, each with a generous figure for the chance of a game's getting so far.
    ///
    /// A finite chain's tail falls off geometrically. This takes it to fall at half the pace that it has so far.
    pub fn values(self, is_thorough: bool) -> impl Iterator<Item = (i128, f64)> {
        let span = (self.span / self.grid as f64).clamp(1.0, 1e15);
        let in_full = if is_thorough { Self::SEARCHED_IN_FULL } else { Self::SAMPLED_IN_FULL };
        // An odd stride meets odd and even values alike.
        let next = move |&steps: &i128| Some(steps + if steps < in_full { 1 } else { (steps / 256) | 1 });
        let distances = std::iter::successors(Some(1), next);
        distances.take_while(move |&steps| steps as f64 <= Self::SPANS * span + 1_000.0).flat_map(move |steps| {
            let reach = self.cut.powf(1.0 + steps as f64 / (2.0 * span));
            let sides = [self.low.map(|low| low - steps * self.grid), self.high.map(|high| high + steps * self.grid)];
            sides.into_iter().flatten().map(move |value| (value, reach))
        })
    }
}
