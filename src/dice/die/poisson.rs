//! The Poisson distribution as a die.
//!
//! Each chance comes from its neighbour's, outward from the likeliest value. That takes only multiplying and dividing,
//! which every machine rounds alike, so a seed gives the same throws on all. The cost is that of the faces, of which
//! there are about 16 √mean.

use dashu_int::UBig;

use super::faces::Die;
use crate::error::require;
use crate::integer::Number;
use crate::text::commas;

const LARGEST_MEAN: f64 = 1e9;
/// The weights add up to about this. In 64 bits, a throw is quick.
const TOTAL: f64 = 1e19;
/// A value with less of a chance is cut off.
const LEAST_CHANCE: f64 = 1e-15;

/// Each value's chance, from the least value, which comes first.
fn chances(mean: f64) -> (i64, Vec<f64>) {
    let likeliest = mean.floor();
    let outward = |step: fn(f64, f64) -> f64, values: &mut dyn Iterator<Item = f64>| {
        let sizes = values.scan(1.0, |size, value| {
            *size *= step(mean, value);
            Some(*size)
        });
        Vec::from_iter(sizes.take_while(|&size| size > LEAST_CHANCE * 1e-6))
    };
    let below = outward(|mean, value| (value + 1.0) / mean, &mut (0..likeliest as i64).rev().map(|it| it as f64));
    let above = outward(|mean, value| mean / value, &mut (likeliest as i64 + 1..).map(|it| it as f64));
    let sizes = || below.iter().rev().chain(&[1.0]).chain(&above);
    let total = crate::stats::Sum::of(sizes().copied());
    (likeliest as i64 - below.len() as i64, sizes().map(|size| size / total).collect())
}

impl Die<i64> {
    /// How many things happen, if they come independently and this many are expected: `Die::poisson(2.5)` goals.
    ///
    /// A die can't have endless faces. So values with a chance below 10⁻¹⁵ count as the nearest that has more, and a
    /// note says so. Each chance is rounded to 19 decimal places. The mean may be from 0 to a billion.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// assert!((Die::poisson(3.0).probability(&0) - (-3.0_f64).exp()).abs() < 1e-15);
    /// ```
    pub fn poisson(mean: impl Number) -> Die<i64> {
        poisson(mean.to_f64())
    }
}

fn poisson(mean: f64) -> Die<i64> {
    let mut remarks = Vec::new();
    let die = Die::made(|| {
        require!(
            (0.0..=LARGEST_MEAN).contains(&mean),
            "poisson got a mean of {mean}, but it must be from 0 to 1,000,000,000"
        );
        let (first, chances) = chances(mean);
        let mut kept = (first..).zip(&chances).filter(|it| *it.1 >= LEAST_CHANCE).map(|it| it.0);
        let least = kept.next().unwrap_or(0);
        let greatest = kept.last().unwrap_or(least);
        let below = if least > 0 { format!(", and any below {} as that", commas(least)) } else { String::new() };
        remarks.extend((mean > 0.0).then(|| {
            format!(
                "A Poisson die counts any value above {} as that{below}. Each of those has a chance under 1e-15, and \
                 the other chances are rounded to 19 places.",
                commas(greatest)
            )
        }));
        let face =
            |(value, chance): (i64, f64)| (value.clamp(least, greatest), UBig::from((chance * TOTAL).round() as u64));
        Ok((first..).zip(chances).map(face).unzip())
    });
    die.noting(&remarks)
}
