use std::fmt::Debug;

use super::{NEGLIGIBLE, Statistics, Sum, Weighted};
use crate::error::Result;
use crate::text::Name;

/// Two results side by side, from [`compare`].
#[derive(Clone)]
pub struct Comparison {
    pub(crate) sides: [(String, Weighted<Name>); 2],
    below: f64,
    level: f64,
    above: f64,
}

/// Puts two named tallies or distributions side by side, and gives the chances that one independent play of the
/// first ends below, level with or above one of the second.
///
/// ```
/// # use impish::prelude::*;
/// let (college, career) = (Strife::college().exact()?, Strife::career().exact()?);
/// let richer = compare(("College", college.outcomes()), ("Career", career.outcomes()))?.above();
/// assert!((richer - 0.5553).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If either has no games, or more than 10⁻⁹ of its probability left over.
pub fn compare<T: Ord + Debug>(
    first: (&str, &impl Statistics<T>),
    second: (&str, &impl Statistics<T>),
) -> Result<Comparison> {
    let sides = [(first.0, first.1.weighted()), (second.0, second.1.weighted())];
    for (name, data) in sides {
        data.require_whole(&format!("a comparison with {name}"), NEGLIGIBLE)?;
    }
    let [(_, first), (_, second)] = sides;
    let level = first.probabilities().map(|(value, chance)| chance * second.probability(value));
    Ok(Comparison {
        below: chance_above(second, first),
        level: Sum::of(level),
        above: chance_above(first, second),
        sides: sides.map(|(name, data)| (name.to_string(), data.named())),
    })
}

fn chance_above<T: Ord>(first: &Weighted<T>, second: &Weighted<T>) -> f64 {
    let mut rivals = second.probabilities().peekable();
    let mut beaten = Sum::default();
    let wins = first.probabilities().map(|(value, chance)| {
        while let Some((_, rival_chance)) = rivals.next_if(|&(rival, _)| rival < value) {
            beaten.add(rival_chance);
        }
        chance * beaten.value()
    });
    Sum::of(wins).min(1.0)
}

impl Comparison {
    /// The chance that the first ends below the second.
    pub fn below(&self) -> f64 {
        self.below
    }

    /// The chance that the two end level.
    pub fn level(&self) -> f64 {
        self.level
    }

    /// The chance that the first ends above the second.
    pub fn above(&self) -> f64 {
        self.above
    }
}
