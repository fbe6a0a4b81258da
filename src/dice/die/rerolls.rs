use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::arithmetic::how_many;
use super::cost::Job;
use super::faces::Die;
use crate::dice::weights::Weights;
use crate::error::{Result, require};
use crate::integer::Integer;
use crate::stats::HasWeights;

impl<T: Clone + Ord> Die<T> {
    /// An unwanted face is thrown again, at most so many times: `d6.reroll(1, |&face| face <= 2)`. The last throw stands.
    pub fn reroll(&self, times: impl Integer, is_unwanted: impl Fn(&T) -> bool) -> Die<T> {
        self.recast(|faces, weights| {
            let unwanted: Vec<bool> = faces.iter().map(is_unwanted).collect();
            let times = how_many("the number of re-rolls", times)?;
            Ok((faces.to_vec(), rerolled(weights, &unwanted, times, &self.job(format!("reroll({times}, …)")))?))
        })
    }

    /// The die among the throws that meet a condition: `d6.given(|&face| face % 2 == 0)` shows 2, 4 or 6.
    ///
    /// # Errors
    /// If no face meets the condition, or the die has a fault.
    pub fn given(&self, event: impl Fn(&T) -> bool) -> Result<Die<T>> {
        require!(self.parts()?.0.iter().any(&event), "the condition in given(…) has a probability of 0");
        Ok(self.without(|face| !event(face)).labelled(self.weighted().label.clone()))
    }

    /// An unwanted face is thrown again for as long as it takes.
    pub fn without(&self, is_unwanted: impl Fn(&T) -> bool) -> Die<T> {
        self.recast(|faces, weights| {
            let kept = faces.iter().cloned().zip(weights.each.iter().cloned()).filter(|(face, _)| !is_unwanted(face));
            let (faces, weights): (Vec<T>, _) = kept.unzip();
            require!(!faces.is_empty(), "without(…) rules out every face, so the die would be thrown for ever");
            Ok((faces, weights))
        })
    }
}

fn rerolled(weights: &Weights, unwanted: &[bool], times: u64, job: &Job) -> Result<Vec<UBig>> {
    let faces = || weights.each.iter().zip(unwanted);
    let bad: UBig = faces().filter(|face| *face.1).map(|face| face.0).sum();
    if bad.is_zero() || bad == weights.total {
        return Ok(weights.each.clone());
    }
    job.require_room(unwanted.len() as f64, (times as f64 + 1.0) * weights.total.bit_len() as f64)?;
    // An unwanted face stands only on the last throw, and a wanted one on any: a geometric series.
    let last = bad.pow(times as usize);
    let any = (weights.total.pow(times as usize + 1) - &last * &bad) / (&weights.total - &bad);
    Ok(faces().map(|(weight, &is_unwanted)| weight * if is_unwanted { &last } else { &any }).collect())
}
