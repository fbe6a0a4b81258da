use std::cmp::Ordering;
use std::fmt::Debug;

use super::beside::Beside;
use super::{Estimate, NEGLIGIBLE, Statistics, Sum, Weighted};
use crate::error::Result;
use crate::text::Name;

/// Results side by side, from [`compare`].
#[derive(Clone)]
pub struct Comparison {
    pub(crate) sides: Vec<(String, Weighted<Name>)>,
    below: f64,
    level: f64,
    above: f64,
}

/// Puts two named tallies, samples or distributions side by side, and gives the chances that one independent play of the
/// first ends below, level with or above one of the second. [`Comparison::and`] adds more.
///
/// The two hold values of one type, or whole numbers of any two types. [`Comparison::table`] lists every value.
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
pub fn compare<T: Debug, U: Beside<T> + Debug>(
    first: (&str, &impl Statistics<T>),
    second: (&str, &impl Statistics<U>),
) -> Result<Comparison> {
    let (ours, theirs) = (first.1.weighted(), second.1.weighted());
    let sides = [(first.0, ours.named()), (second.0, theirs.named())];
    Comparison::of(sides, &|our, their| theirs.values[their].order(&ours.values[our]).reverse())
}

fn require_comparable(name: &str, data: &Weighted<Name>) -> Result<()> {
    data.require_whole(&format!("a comparison with {name}"), NEGLIGIBLE)
}

/// The chances that the first ends level with the second, and above it. `order` takes the place of a value in each.
fn level_and_above(
    first: &Weighted<Name>,
    second: &Weighted<Name>,
    order: &dyn Fn(usize, usize) -> Ordering,
) -> [f64; 2] {
    let mut rivals = second.probabilities().map(|(_, chance)| chance).enumerate().peekable();
    let (mut beaten, mut level, mut above) = (Sum::default(), Sum::default(), Sum::default());
    for (place, (_, chance)) in first.probabilities().enumerate() {
        while let Some((_, rival_chance)) = rivals.next_if(|&(rival, _)| order(place, rival).is_gt()) {
            beaten.add(rival_chance);
        }
        above.add(chance * beaten.value());
        level
            .add(chance * rivals.peek().filter(|(rival, _)| order(place, *rival).is_eq()).map_or(0.0, |rival| rival.1));
    }
    [level.value(), above.value().min(1.0)]
}

/// How one play of one side ends against one play of another.
pub(crate) struct Contest {
    pub above: Estimate,
    pub level: Estimate,
    pub below: Estimate,
}

impl Contest {
    /// The intervals allow for the luck in each side that was simulated, by DeLong's method.
    pub fn between<T: Ord>(first: &Weighted<T>, second: &Weighted<T>) -> Contest {
        // For each of one side's values: the chances that the other ends below, level and above.
        let prospects = |ours: &Weighted<T>, theirs: &Weighted<T>| -> Vec<[f64; 3]> {
            let (at_most, at_least) = (theirs.cumulative_chances(false), theirs.cumulative_chances(true));
            let prospect = |value: &T| {
                let (from, to) =
                    (theirs.values.partition_point(|it| it < value), theirs.values.partition_point(|it| it <= value));
                [
                    at_most.get(from.wrapping_sub(1)).map_or(0.0, |&it| it),
                    theirs.listed_probability(value),
                    at_least.get(to).map_or(0.0, |&it| it),
                ]
            };
            ours.values.iter().map(prospect).collect()
        };
        let (ours, theirs) = (prospects(first, second), prospects(second, first));
        let [above, level, below] = [0, 1, 2].map(|part| {
            let chance = Sum::of(first.probabilities().zip(&ours).map(|((_, share), it)| share * it[part])).min(1.0);
            let variance = |data: &Weighted<T>, prospects: &[[f64; 3]], part: usize| match data.is_exact {
                true => 0.0,
                false => {
                    Sum::of(
                        data.probabilities().zip(prospects).map(|((_, share), it)| share * (it[part] - chance).powi(2)),
                    ) / data.total
                }
            };
            let variance = variance(first, &ours, part) + variance(second, &theirs, 2 - part);
            // As many single games would be as informative. There are at least as many as the smaller sample has.
            let fewest =
                [first, second].iter().filter(|data| !data.is_exact).map(|data| data.total).fold(1e15, f64::min);
            Estimate::of_share(chance, if variance > 0.0 { chance * (1.0 - chance) / variance } else { fewest })
        });
        Contest { above, level, below }
    }
}

impl Comparison {
    fn of(sides: [(&str, Weighted<Name>); 2], order: &dyn Fn(usize, usize) -> Ordering) -> Result<Comparison> {
        sides.iter().try_for_each(|(name, data)| require_comparable(name, data))?;
        let [level, above] = level_and_above(&sides[0].1, &sides[1].1, order);
        let [_, below] = level_and_above(&sides[1].1, &sides[0].1, &|their, our| order(our, their).reverse());
        Ok(Comparison { below, level, above, sides: sides.map(|(name, data)| (name.to_string(), data)).into() })
    }

    /// Adds one more result to the table. [`above`](Self::above) and its kin are still about the first two.
    ///
    /// # Errors
    /// As for [`compare`].
    pub fn and<T: Debug>(&self, (name, data): (&str, &impl Statistics<T>)) -> Result<Comparison> {
        let data = data.weighted().named();
        require_comparable(name, &data)?;
        let mut comparison = self.clone();
        comparison.sides.push((name.to_string(), data));
        Ok(comparison)
    }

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
