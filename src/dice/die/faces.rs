use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::cost::{Job, book_faces, shared_room};
use super::extra_dice::ExtraDice;
use super::room::{Room, digit_bytes, face_bytes};
use crate::dice::fault::caught;
use crate::dice::random::{fresh_seed, generator};
use crate::dice::weights::Weights;
use crate::error::{Error, Result, require};
use crate::integer::Integer;
use crate::label::Label;
use crate::progress::Task;
use crate::stats::{ExactOdds, Weighted, distinct, has_statistics};

/// A die with any faces and exact weights, worked out once.
///
/// It is a [`Game`](crate::Game) of one throw, and has [`Statistics`](crate::Statistics), so it goes straight into charts and
/// [`compare`](crate::compare). Rules use it through [`Dice::throw`](crate::Dice::throw) and
/// [`Dice::pool`](crate::Dice::pool).
///
/// ```
/// # use impish::prelude::*;
/// let ability = Die::sides(6).highest(3, 4); // 4d6, dropping the lowest
/// assert_eq!(ability.fractions()?.probability(&18).to_string(), "7/432");
/// assert_eq!(ability.plus(2).median()?, 14);
/// # Ok::<(), Error>(())
/// ```
///
/// A fault, such as a die with no faces, waits until the die is used, so a chain of calls needs no `?`.
/// [`check`](crate::Game::check) asks for it at once. A die may have 1,000,000 faces, and take a few seconds
/// and 200 MB to work out. [`patiently`](Self::patiently) lifts those limits.
pub struct Die<T> {
    faces: Arc<Weighted<T>>,
    weights: Result<Arc<Weights>>,
    pub(crate) is_patient: bool,
    pub(in crate::dice) extra_dice: ExtraDice,
    /// Its memory, if it is one of many that share a limit.
    room: Option<Arc<Room>>,
    /// What its notation means, if it was parsed.
    pub(crate) words: Option<Arc<str>>,
}

impl<T> Clone for Die<T> {
    fn clone(&self) -> Self {
        let (faces, weights) = (Arc::clone(&self.faces), self.weights.clone());
        Die { faces, weights, room: self.room.clone(), words: self.words.clone(), ..*self }
    }
}

/// Dice are equal if their faces have the same chances.
impl<T: PartialEq> PartialEq for Die<T> {
    fn eq(&self, other: &Self) -> bool {
        self.faces.values == other.faces.values && self.weights == other.weights
    }
}

impl Die<i64> {
    /// A fair die numbered from 1.
    pub fn sides(sides: impl Integer) -> Die<i64> {
        numbered(sides.widen())
    }

    /// A Fudge die: -1, 0 or 1.
    pub fn fudge() -> Die<i64> {
        Die::weighted([(-1, 1), (0, 1), (1, 1)])
    }
}

fn numbered(sides: i128) -> Die<i64> {
    Die::made(|| {
        require!(sides > 0, "sides is {sides}, but a die needs at least 1");
        Job::first(format!("sides({sides})")).require_room(sides as f64, 1.0)?;
        Ok(((1..=sides as i64).collect(), vec![UBig::ONE; sides as usize]))
    })
}

impl<T: Ord> Die<T> {
    /// A die with one face. `Die::always(0)` is the damage of a miss, in [`and_then`](Self::and_then).
    pub fn always(face: T) -> Die<T> {
        Die::weighted([(face, 1)])
    }

    /// A die from faces and their weights. A face given twice has its weights added, and one of weight 0 is left out.
    pub fn weighted<W: Integer>(faces: impl IntoIterator<Item = (T, W)>) -> Die<T> {
        Die::made(|| {
            let (mut values, mut weights, job) = (Vec::new(), Vec::new(), Job::first("weighted(…)".to_string()));
            for (value, weight) in faces {
                require!(weight.widen() >= 0, "a face has a weight of {}, but none may be below 0", weight.widen());
                job.require_room(values.len() as f64 + 1.0, 1.0)?;
                values.push(value);
                weights.push(UBig::from(weight.magnitude()));
            }
            Ok((values, weights))
        })
    }

    /// From faces, in any order, and a weight for each.
    pub(crate) fn made(make: impl FnOnce() -> Result<(Vec<T>, Vec<UBig>)>) -> Die<T> {
        Die::merged(caught(make))
    }

    pub(in crate::dice) fn made_with_patience(
        is_patient: bool,
        make: impl FnOnce() -> Result<(Vec<T>, Vec<UBig>)>,
    ) -> Die<T> {
        if !is_patient {
            return Die::made(make);
        }
        Task::open_ended("Working", "step").run_with(true, |_| Die { is_patient, ..Die::made(make) })
    }

    #[inline(never)]
    fn merged(faces: Result<(Vec<T>, Vec<UBig>)>) -> Die<T> {
        let (mut values, weights) = match faces {
            Ok((mut values, mut weights)) => {
                let mut is_kept = weights.iter().map(|weight| !weight.is_zero());
                let had_faces = !values.is_empty();
                values.retain(|_| is_kept.next() == Some(true));
                weights.retain(|weight| !weight.is_zero());
                let (values, places) = distinct(values);
                (values, added_up(weights, &places, had_faces))
            }
            Err(error) => (Vec::new(), Err(error)),
        };
        let chances = weights.as_ref().map(|weights| weights.chances.clone()).map_err(Error::clone);
        book_faces(values.len());
        values.truncate(chances.as_ref().map_or(0, Vec::len));
        let room = weights.as_ref().ok().and_then(|weights| room_for(weights, face_bytes::<T>()));
        let unrounded = weights.clone().ok().map(|weights| weights as _);
        Die {
            faces: Arc::new(Weighted { unrounded, ..Weighted::exact(values, chances, Label::new("Outcome")) }),
            weights,
            is_patient: false,
            extra_dice: ExtraDice::None,
            room,
            words: None,
        }
    }
}

fn room_for(weights: &Weights, face_bytes: f64) -> Option<Arc<Room>> {
    /// A weight and its running total, and the chance twice.
    const BYTES_BESIDE_A_FACE: f64 = 56.0;
    let (room, digits) = (shared_room()?, 2.0 * digit_bytes(weights.total.bit_len() as f64));
    room.resize(weights.each.len() as f64 * (face_bytes + BYTES_BESIDE_A_FACE + digits));
    Some(Arc::new(room))
}

fn added_up(weights: Vec<UBig>, places: &[usize], had_faces: bool) -> Result<Arc<Weights>> {
    require!(had_faces, "the die has no faces, but it needs at least one");
    require!(!weights.is_empty(), "every face of the die has a weight of 0, so none can come up");
    let mut merged = vec![UBig::ZERO; places.iter().max().map_or(0, |last| last + 1)];
    weights.into_iter().zip(places).for_each(|(weight, &place)| merged[place] += weight);
    Ok(Arc::new(Weights::new(merged)))
}

impl<T> Die<T> {
    /// The faces, least first, and their weights; or the die's fault.
    #[inline]
    pub(crate) fn parts(&self) -> Result<(&[T], &Arc<Weights>)> {
        Ok((&self.faces.values, self.weights.as_ref().map_err(Error::clone)?))
    }

    /// The same die, with the limits lifted for every die that is made from it, and for its own `exact` and `fractions`.
    ///
    /// Such work may take half of the machine's free memory and up to a day, and it prints its progress. It must come
    /// before the call that needs it, since a die is worked out at once. For [`Die::of`], use [`Die::of_patiently`].
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let luckiest = Die::sides(2).patiently().highest(1, 600_000);
    /// assert_eq!(luckiest.min()?, 1);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn patiently(&self) -> Die<T> {
        match &self.weights {
            Err(error) if error.is_limit() && !self.is_patient => {
                let error =
                    Error::at_a_limit(format!("patiently() came too late, after this die had been refused: {error}"));
                let faces = Arc::new(Weighted::exact(Vec::new(), Err(error.clone()), self.faces.label.clone()));
                Die { faces, weights: Err(error), is_patient: true, ..self.clone() }
            }
            _ => Die { is_patient: true, ..self.clone() },
        }
    }

    pub(super) fn job(&self, call: String) -> Job {
        Job::new(call, self.is_patient)
    }

    /// A die that is made from this one. It is as patient, and has the same notes.
    pub(in crate::dice) fn derived<U: Ord>(&self, make: impl FnOnce() -> Result<(Vec<U>, Vec<UBig>)>) -> Die<U> {
        Die::made_with_patience(self.is_patient, make).made_from(self)
    }

    pub(crate) fn remarks(&self) -> &[String] {
        &self.faces.remarks
    }

    /// Adds notes to a die that has just been made.
    pub(in crate::dice) fn noting(mut self, remarks: &[String]) -> Die<T> {
        let faces = Arc::get_mut(&mut self.faces).expect("a new die shares its faces with no other");
        for remark in remarks {
            if !faces.remarks.contains(remark) {
                faces.remarks.push(remark.clone());
            }
        }
        self
    }

    /// Passes on the notes of a die that this new one was made from.
    pub(in crate::dice) fn made_from<U>(self, source: &Die<U>) -> Die<T> {
        self.noting(source.remarks())
    }

    /// A die with at most one face for each of this one's. If those hide extra dice, so do the new ones.
    pub(super) fn recast<U: Ord>(&self, make: impl FnOnce(&[T], &Weights) -> Result<(Vec<U>, Vec<UBig>)>) -> Die<U> {
        let die = self.derived(|| {
            let (faces, weights) = self.parts()?;
            // By itself, this takes little more than the die that it comes from.
            if shared_room().is_some() {
                let (length, bits) = (faces.len() as f64, weights.total.bit_len() as f64);
                self.job("map(…)".to_string()).require_room_and(length, bits, length * face_bytes::<U>())?;
            }
            make(faces, weights)
        });
        Die { extra_dice: self.extra_dice, ..die }
    }

    /// The same die, where an exploded die and its extra dice count as one die that shows their total.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// // To reach 8, a d6 needs a 6 and then 2 or more.
    /// let hits = Die::sides(6).explode(9).as_one_die().successes(3, |&total| total >= 8);
    /// assert_eq!(hits.fractions()?.mean()?.to_string(), "5/12");
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn as_one_die(&self) -> Die<T> {
        Die { extra_dice: ExtraDice::None, ..self.clone() }
    }

    /// One throw to look at, which is different each time. In a game's rules, use [`Dice::throw`](crate::Dice::throw).
    ///
    /// ```
    /// # use impish::prelude::*;
    /// assert!((3..=18).contains(&Die::parse("4d6kh3")?.throw()?));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the die has a fault.
    pub fn throw(&self) -> Result<T>
    where
        T: Clone,
    {
        self.parts().map(|(faces, weights)| faces[weights.draw(&mut generator(fresh_seed()))].clone())
    }

    /// Each face and its probability, from the least face to the greatest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, f64)> + ExactSizeIterator {
        self.faces.warn_if_unsound();
        self.faces.values.iter().zip(self.faces.weights.iter().copied())
    }

    /// The same die, with another name for its faces in tables, charts and CSV.
    #[must_use]
    pub fn labelled(&self, label: impl Into<Label>) -> Die<T>
    where
        T: Clone,
    {
        Die { faces: Arc::new(Weighted { label: label.into(), ..(*self.faces).clone() }), ..self.clone() }
    }

    /// The same die with each face changed. Faces that become equal are merged.
    pub fn map<U: Ord>(&self, convert: impl Fn(&T) -> U) -> Die<U> {
        self.recast(|faces, weights| Ok((faces.iter().map(convert).collect(), weights.each.clone())))
    }

    /// Throws both dice, and makes one face of the two: `d20.combine(&d20, |a, b| a > b)`.
    pub fn combine<U, V: Ord>(&self, other: &Die<U>, join: impl Fn(&T, &U) -> V) -> Die<V> {
        self.derived(|| {
            let job = self.job("combine(…)".to_string());
            let ((ours, our_weights), (theirs, their_weights)) = (self.parts()?, other.parts()?);
            let bits = [our_weights, their_weights].map(|weights| weights.total.bit_len() as f64);
            job.require_time(2.0 * ours.len() as f64 * theirs.len() as f64, bits[0], bits[1])?;
            let mut faces = std::collections::BTreeMap::new();
            for (our, our_weight) in ours.iter().zip(&our_weights.each) {
                for (their, their_weight) in theirs.iter().zip(&their_weights.each) {
                    *faces.entry(join(our, their)).or_insert(UBig::ZERO) += our_weight * their_weight;
                }
                job.require_room_and(faces.len() as f64, bits[0] + bits[1], faces.len() as f64 * face_bytes::<V>())?;
            }
            Ok(faces.into_iter().unzip())
        })
        .made_from(other)
    }
}

has_statistics!(Die, die => &die.faces);
impl<T> ExactOdds<T> for Die<T> {}
