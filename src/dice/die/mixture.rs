//! One die chosen by the face of another.
//!
//! The chosen dice are added in one at a time, over the least common multiple of their total weights. The cost is one
//! multiplication for each of their faces.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

use super::extra_dice::ExtraDice;
use super::faces::Die;
use super::room::face_bytes;
use crate::error::Result;

impl<T> Die<T> {
    /// Throws this die, and then the die that its face chooses. The result is that second throw.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let d8 = Die::sides(8);
    /// let damage = Die::sides(20).and_then(|&roll| match roll {
    ///     20 => d8.sum_of(2) + 3, // a critical hit
    ///     11.. => &d8 + 3,
    ///     _ => Die::always(0),
    /// });
    /// assert_eq!(damage.fractions()?.mean()?.to_string(), "159/40");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn and_then<U: Clone + Ord>(&self, choose: impl Fn(&T) -> Die<U>) -> Die<U> {
        self.try_and_then(|face| Ok(choose(face)))
    }

    /// The same, but a die of one face gives back the chosen die itself, which saves a copy.
    pub(in crate::dice) fn choosing<U: Clone + Ord>(
        &self,
        mut choose: impl FnMut(&T) -> Result<Die<U>>,
    ) -> Result<Die<U>> {
        let die = if let [face] = self.parts()?.0 { choose(face)? } else { self.try_and_then(choose) };
        die.parts()?;
        Ok(die)
    }

    pub(in crate::dice) fn try_and_then<U: Clone + Ord>(&self, mut choose: impl FnMut(&T) -> Result<Die<U>>) -> Die<U> {
        let (mut remarks, mut extra_dice) = (Vec::new(), ExtraDice::None);
        let mut die = self.derived(|| {
            let (job, (faces, weights)) = (self.job("and_then(…)".to_string()), self.parts()?);
            let (mut mixed, mut common) = (BTreeMap::<U, UBig>::new(), UBig::ONE);
            for (face, weight) in faces.iter().zip(&weights.each) {
                let chosen = choose(face)?;
                let (their_faces, theirs) = chosen.parts()?;
                let growth = &theirs.total / (&common).gcd(&theirs.total);
                common *= &growth;
                let bits = (common.bit_len() + weights.total.bit_len()) as f64;
                if !growth.is_one() {
                    job.spend(mixed.len() as f64, bits, growth.bit_len() as f64)?;
                    mixed.values_mut().for_each(|weight| *weight *= &growth);
                }
                let scale = &common / &theirs.total * weight;
                job.spend(2.0 * their_faces.len() as f64, scale.bit_len() as f64, theirs.total.bit_len() as f64)?;
                job.require_room(mixed.len().max(their_faces.len()) as f64, bits)?;
                for (face, weight) in their_faces.iter().zip(&theirs.each) {
                    *mixed.entry(face.clone()).or_default() += weight * &scale;
                }
                job.require_room_and(mixed.len() as f64, bits, mixed.len() as f64 * face_bytes::<U>())?;
                remarks.extend_from_slice(chosen.remarks());
                extra_dice = extra_dice.max(chosen.extra_dice);
            }
            Ok(mixed.into_iter().unzip())
        });
        die.extra_dice = extra_dice;
        die.noting(&remarks)
    }
}
