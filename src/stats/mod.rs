//! Counts and probabilities, and the statistics on them. Knows nothing of games or drawing.

mod beside;
pub(crate) mod binomial;
pub(crate) mod bins;
mod compare;
mod conditional;
mod correlation;
mod distribution;
mod estimate;
mod fit;
mod fixed_point;
mod fraction;
mod fractions;
mod missing;
mod past_the_cut;
mod quantile;
mod quantity;
mod ratio;
mod sample;
mod scatter;
mod statistics;
mod steps;
mod sum;
mod tally;
mod weighted;

pub use compare::{Comparison, compare};
pub use distribution::Distribution;
pub use estimate::Estimate;
pub use fit::{Fit, Verdict, check_counts};
pub use fraction::Fraction;
pub use fractions::Fractions;
pub use sample::Sample;
pub use statistics::Statistics;
pub use tally::Tally;

pub(crate) use compare::Contest;
pub(crate) use fit::{Cell, ExactOdds, Finding, LEVEL};
pub(crate) use fixed_point::Places;
pub(crate) use fraction::{RunningTotal, quotient, whole_weights};
pub(crate) use missing::{Endless, LEAST_FLOAT, Missing, Outskirts, Rest, Tail};
pub(crate) use quantile::{ExactWeights, place_reaching};
pub(crate) use quantity::{Quantity, Real};
pub(crate) use ratio::Ratio;
pub(crate) use sample::Decimal;
pub(crate) use statistics::has_statistics;
pub(crate) use sum::Sum;
pub(crate) use weighted::{HasWeights, NEGLIGIBLE, Weighted, distinct};
