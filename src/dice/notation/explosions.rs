//! How many dice explode or are re-rolled. A die that meets the condition is a hit, and any other is a miss.
//!
//! Throwing until `n` dice have missed gives the negative binomial distribution of hits, and throwing `n` dice gives the
//! binomial (Feller, *An Introduction to Probability Theory*, volume 1, chapter 6). Each weight follows from the one
//! before it, so the cost is a few multiplications for each number of hits.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::dice::die::{Die, Job};
use crate::error::Result;
use crate::stats::quotient;

/// The weights of a hit and of a miss.
pub(super) struct Odds {
    pub hit: UBig,
    pub miss: UBig,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HitsAndMisses {
    pub hits: u64,
    pub misses: u64,
}

impl Odds {
    pub fn of(is_hit: &Die<bool>) -> Result<Odds> {
        let (faces, weights) = is_hit.parts()?;
        let weight = |wanted| faces.iter().position(|&face| face == wanted).map(|place| weights.each[place].clone());
        Ok(Odds { hit: weight(true).unwrap_or_default(), miss: weight(false).unwrap_or_default() })
    }

    fn total(&self) -> UBig {
        &self.hit + &self.miss
    }

    /// Refuses so many weights, each of which is for so many throws.
    fn require_room(&self, weights: u64, throws: u64, job: &Job) -> Result<()> {
        let bits = throws as f64 * self.total().bit_len() as f64;
        job.require_room(weights as f64, bits)?;
        job.require_time(weights as f64, bits, bits)
    }

    /// The hits before `dice` misses. Those beyond the last number, whose chance is under `unfollowed`, join it.
    pub fn hits_before_misses(&self, dice: u64, unfollowed: f64) -> Die<u64> {
        Die::made(|| {
            let (job, total) = (Job::new(String::new(), false), self.total());
            self.require_room(1, dice, &job)?;
            let (mut whole, mut weight) = (total.pow(dice as usize), self.miss.pow(dice as usize));
            let (mut left, mut weights) = (&whole - &weight, Vec::new());
            while quotient(&left, &whole) >= unfollowed {
                let hits = weights.len() as u64 + 1;
                self.require_room(hits, dice + hits, &job)?;
                let next = &weight * &self.hit * (dice + hits - 1) / hits;
                (whole, left) = (whole * &total, left * &total - &next);
                weights.push(std::mem::replace(&mut weight, next));
            }
            weights.push(weight + left);
            // Each weight is out of a total for one throw fewer than the next.
            let mut scale = UBig::ONE;
            for weight in weights.iter_mut().rev() {
                *weight *= &scale;
                scale *= &total;
            }
            Ok(((0..weights.len() as u64).collect(), weights))
        })
    }

    /// Looks at dice in turn, and stops after `most` hits. If `is_repeated`, each hit adds a die to look at.
    pub fn tally(&self, dice: u64, most: u64, is_repeated: bool) -> Die<HitsAndMisses> {
        let most = if is_repeated { most } else { most.min(dice) };
        if dice == 0 || most == 0 {
            return Die::always(HitsAndMisses { hits: 0, misses: 0 });
        }
        Die::made(|| {
            let longest = if is_repeated { dice + most } else { dice };
            self.require_room(longest + 1, longest, &Job::new(String::new(), false))?;
            let (mut tallies, mut weights) = (Vec::new(), Vec::new());
            let mut record = |hits: u64, misses: u64, orders: &UBig| {
                let unseen = self.total().pow((longest - hits - misses) as usize);
                tallies.push(HitsAndMisses { hits, misses });
                weights.push(orders * self.hit.pow(hits as usize) * self.miss.pow(misses as usize) * unseen);
            };
            // The dice run out first.
            let mut orders = UBig::ONE;
            for hits in 0..most {
                record(hits, if is_repeated { dice } else { dice - hits }, &orders);
                orders = orders * (if is_repeated { dice + hits } else { dice - hits }) / (hits + 1);
            }
            // The last hit that is allowed comes first.
            let mut orders = UBig::ONE;
            for misses in 0..if is_repeated { dice } else { dice - most + 1 } {
                record(most, misses, &orders);
                orders = orders * (most + misses) / (misses + 1);
            }
            Ok((tallies, weights))
        })
    }
}
