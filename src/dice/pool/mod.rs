//! Pools: dice of any kinds, or cards from a deck, that are read together.

mod largest_set;
mod one_die;
mod questions;
mod reading;
mod side;
mod totals;
mod walk;

use std::fmt;

use dashu_int::UBig;

use super::die::{Die, ExtraDice, Job, how_many};
use super::random::{fresh_seed, generator, index_from_64_bits};
use crate::error::{Error, Result, require};
use crate::integer::Integer;
use crate::text::{commas, counted};

/// Dice and cards, in one pool.
pub(super) const MOST_IN_A_POOL: u64 = 1_000_000;

/// Dice of any kinds that are thrown together, or a hand of cards. Each question about it gives a [`Die`].
///
/// ```
/// # use impish::prelude::*;
/// let pool = Pool::of(2, &Die::sides(6)).and(1, &Die::sides(8)).and(1, &Die::sides(10));
/// assert_eq!(pool.highest(2).fractions()?.mean()?.to_string(), "527/45");
/// # Ok::<(), Error>(())
/// ```
///
/// It is never worked out one combination at a time, so thirty dice are quick. For a question that has no method
/// here, use [`face_by_face`](Self::face_by_face). As with a die, a fault waits until the answer is used.
pub struct Pool<T> {
    parts: Result<Vec<Part<T>>>,
    is_patient: bool,
    has_own_deck: bool,
    /// The user asked a die, as in `d6.highest(3, 4)`, so a refusal must speak of that call.
    stands_for_a_die: bool,
}

/// So many of one die, or so many cards from one deck.
struct Part<T> {
    count: u64,
    die: Die<T>,
    /// The size of the deck. The die is then one card from it.
    cards: Option<u64>,
}

/// Which dice are kept: all but so many of the highest, and so many of the lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Dropped {
    pub highest: u64,
    pub lowest: u64,
}

impl<T> Part<T> {
    /// The weight of each face, or how many cards there are of each kind.
    fn weights(&self) -> Result<impl Iterator<Item = (&T, UBig)>> {
        let (faces, weights) = self.die.parts()?;
        let scale = self.cards.map_or(UBig::ONE, |cards| UBig::from(cards) / &weights.total);
        Ok(faces.iter().zip(weights.each.iter().map(move |weight| weight * &scale)))
    }
}

impl<T> Clone for Part<T> {
    fn clone(&self) -> Self {
        Part { die: self.die.clone(), ..*self }
    }
}

impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Pool { parts: self.parts.clone(), ..*self }
    }
}

impl<T> Pool<T> {
    /// So many of one die: `Pool::of(7, &d10)`.
    pub fn of(count: impl Integer, die: &Die<T>) -> Pool<T> {
        Pool::empty().and(count, die)
    }

    pub(super) fn empty() -> Pool<T> {
        Pool { parts: Ok(Vec::new()), is_patient: false, has_own_deck: false, stands_for_a_die: false }
    }

    /// The same pool with more dice in it: `Pool::of(2, &d6).and(1, &d8)`. A pool may hold 1,000,000.
    #[must_use]
    pub fn and(&self, count: impl Integer, die: &Die<T>) -> Pool<T> {
        self.with(how_many("the number of dice", count).map(|count| Part { count, die: die.clone(), cards: None }))
    }

    /// A hand of so many cards from a shuffled deck. Equal cards are one face, so leave out what doesn't matter.
    ///
    /// ```
    /// # use impish::prelude::*;
    /// let ranks: Vec<u32> = (0..52).map(|card| card / 4).collect();
    /// let most_alike = Pool::dealt(7, &ranks).largest_set();
    /// assert_eq!(most_alike.fractions()?.probability(&4).to_string(), "1/595");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn dealt(count: impl Integer, deck: &[T]) -> Pool<T>
    where
        T: Clone + Ord,
    {
        Pool::empty().with(how_many("the number of cards", count).and_then(|count| {
            let (cards, size) = (deck.len() as u64, counted(deck.len() as u64, "card"));
            require!(count <= cards && cards > 0, "dealt was asked for {} from a deck of {size}", commas(count));
            require!(
                cards <= MOST_IN_A_POOL,
                "dealt got a deck of {size}, but the limit is {}",
                commas(MOST_IN_A_POOL)
            );
            Ok(Part { count, die: Die::weighted(deck.iter().map(|card| (card.clone(), 1))), cards: Some(cards) })
        }))
    }

    fn with(&self, part: Result<Part<T>>) -> Pool<T> {
        let is_patient = self.is_patient || part.as_ref().is_ok_and(|part| part.die.is_patient);
        let parts = self.parts.clone().and_then(|mut parts| {
            let part = part?;
            part.die.parts()?;
            let size = u128::from(self.size()) + u128::from(part.count);
            require!(
                size <= MOST_IN_A_POOL.into(),
                "the pool has {} dice, but the limit is {}",
                commas(size),
                commas(MOST_IN_A_POOL)
            );
            parts.push(part);
            Ok(parts)
        });
        Pool { parts, is_patient, ..*self }
    }

    /// The same pool, with the limits lifted as [`Die::patiently`] lifts them. It must come before the question.
    #[must_use]
    pub fn patiently(&self) -> Pool<T> {
        Pool { is_patient: true, ..self.clone() }
    }

    /// Says that this hand has a deck to itself, for [`face_by_face_against`](Self::face_by_face_against).
    #[must_use]
    pub fn with_own_deck(&self) -> Pool<T> {
        Pool { has_own_deck: true, ..self.clone() }
    }

    /// The same pool with each face changed: `hand.map(|card| card.suit)`. Faces that become equal are merged.
    pub fn map<U: Ord>(&self, convert: impl Fn(&T) -> U) -> Pool<U> {
        let convert = |part: &Part<T>| Part { count: part.count, die: part.die.map(&convert), cards: part.cards };
        self.holding(self.parts().map(|parts| parts.iter().map(convert).collect()))
    }

    /// Other dice, with this pool's settings.
    fn holding<U>(&self, parts: Result<Vec<Part<U>>>) -> Pool<U> {
        let Pool { is_patient, has_own_deck, stands_for_a_die, .. } = *self;
        Pool { parts, is_patient, has_own_deck, stands_for_a_die }
    }

    /// One throw or deal to look at, least first, which is different each time.
    ///
    /// # Errors
    /// If the pool has a fault.
    pub fn throw(&self) -> Result<Vec<T>>
    where
        T: Clone + Ord,
    {
        let (mut thrown, mut generator) = (Vec::new(), generator(fresh_seed()));
        for part in self.parts()? {
            let (faces, weights) = part.die.parts()?;
            if part.cards.is_none() {
                thrown.extend((0..part.count).map(|_| faces[weights.draw(&mut generator)].clone()));
                continue;
            }
            let copies = |(card, copies)| std::iter::repeat_n(card, usize::try_from(copies).unwrap_or_default());
            let mut deck: Vec<&T> = part.weights()?.flat_map(copies).collect();
            for _ in 0..part.count {
                let place = index_from_64_bits(&mut generator, deck.len() as u64 - 1);
                thrown.push(deck.swap_remove(place as usize).clone());
            }
        }
        thrown.sort();
        Ok(thrown)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.parts().map(drop)
    }

    fn parts(&self) -> Result<&[Part<T>]> {
        self.parts.as_deref().map_err(Error::clone)
    }

    pub(super) fn size(&self) -> u64 {
        self.parts.iter().flatten().map(|part| part.count).sum()
    }

    fn extra_dice(&self) -> ExtraDice {
        self.parts.iter().flatten().map(|part| part.die.extra_dice).max().unwrap_or(ExtraDice::None)
    }

    fn job(&self, call: &str) -> Job {
        Job::on(if self.stands_for_a_die { "die" } else { "pool" }, call.to_string(), self.is_patient)
    }

    /// An answer about this pool, with the notes of its dice.
    fn answer<U: Ord>(&self, make: impl FnOnce() -> Result<(Vec<U>, Vec<UBig>)>) -> Die<U> {
        self.passing_on_notes(Die::made_with_patience(self.is_patient, make))
    }

    fn passing_on_notes<U>(&self, answer: Die<U>) -> Die<U> {
        self.parts.iter().flatten().fold(answer, |answer, part| answer.made_from(&part.die))
    }
}

impl<T> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = "Ask it a question, such as .sum(), .highest(2) or .largest_set(), or add .throw()";
        match &self.parts {
            Ok(_) => write!(f, "A pool of {}. {advice}", commas(self.size())),
            Err(error) => write!(f, "Error: {error}"),
        }
    }
}
