//! The largest set among many throws of one die, with no need to tell its equally likely faces apart.
//!
//! **The method.** The throws in which no face shows more than `m` times are counted by a product of exponential
//! generating functions, one for each face. Faces of equal weight give a power of one function, whose coefficients follow
//! from each other by J. C. P. Miller's recurrence.
//!
//! **The cost.** For `n` dice it is under `n³ / 2` multiplications for each different weight, however many faces have it.
//!
//! **Reference.** Knuth, *The Art of Computer Programming*, volume 2, section 4.7.

use std::collections::BTreeMap;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::dice::die::Job;
use crate::error::Result;

/// Each size of set that can be the largest, and its weight.
pub(super) fn largest_set(dice: usize, weights: &[UBig], job: &Job) -> Result<(Vec<i64>, Vec<UBig>)> {
    let mut groups = BTreeMap::<&UBig, usize>::new();
    weights.iter().for_each(|weight| *groups.entry(weight).or_default() += 1);
    let sizes = dice.div_ceil(weights.len())..=dice;
    let (n, bits) = (dice as f64, dice as f64 * weights.iter().sum::<UBig>().bit_len() as f64);
    let products = sizes.clone().map(|most| (n - most as f64) * most as f64).sum::<f64>() * groups.len() as f64;
    job.require_room(4.0 * n, bits)?;
    job.require_time(2.0 * products + n * n * n / 2.0 * (groups.len() - 1) as f64, bits / 2.0, n / 2.0)?;

    let within = |most: usize| {
        let each = groups.iter().map(|(weight, &faces)| on_alike_faces(dice, faces, weight, most));
        each.reduce(|first, second| on_either(&first, &second)).and_then(|mut ways| ways.pop()).unwrap_or_default()
    };
    let exactly = |so_far: &mut UBig, most: usize| {
        let smaller = std::mem::replace(so_far, within(most));
        Some((most as i64, &*so_far - smaller))
    };
    Ok(sizes.scan(UBig::ZERO, exactly).unzip())
}

/// For each number of dice, the weight of their falling on these faces, with at most so many on any one.
fn on_alike_faces(dice: usize, faces: usize, weight: &UBig, most: usize) -> Vec<UBig> {
    let mut ways = vec![UBig::ONE];
    for count in 1..=dice {
        ways.push(if count <= most {
            &ways[count - 1] * faces
        } else {
            let term = |(on_one, picks): (usize, UBig)| {
                IBig::from(picks) * ((faces as i64 + 1) * on_one as i64 - count as i64) * &ways[count - on_one]
            };
            binomials(count).enumerate().skip(1).take(most).map(term).sum::<IBig>().unsigned_abs() / count
        });
    }
    ways.into_iter().enumerate().map(|(count, ways)| ways * weight.pow(count)).collect()
}

/// The same for two groups of faces together.
fn on_either(first: &[UBig], second: &[UBig]) -> Vec<UBig> {
    let ways = |count: usize| {
        binomials(count).enumerate().map(|(some, picks)| picks * &first[some] * &second[count - some]).sum()
    };
    (0..first.len()).map(ways).collect()
}

/// A row of Pascal's triangle.
fn binomials(of: usize) -> impl Iterator<Item = UBig> {
    (0..=of).scan(UBig::ONE, move |next, taken| {
        let after = &*next * (of - taken) / (taken + 1);
        Some(std::mem::replace(next, after))
    })
}
