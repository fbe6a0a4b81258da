use std::sync::Arc;

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::fraction::{Fraction, RunningTotal};
use super::missing::LEAST_FLOAT;
use super::statistics::has_statistics;
use super::weighted::{Weighted, distinct};
use crate::error::{Error, Result, require};
use crate::integer::Integer;
use crate::label::Label;

/// A game's odds as exact fractions, from [`fractions`](crate::Playable::fractions).
///
/// It goes into charts as a [`Distribution`](crate::Distribution) does, and has its other
/// [`Statistics`](crate::Statistics) as floats.
///
/// ```
/// # use impish::prelude::*;
/// let two_dice = Die::sides(6).sum_of(2).fractions()?;
/// assert_eq!(two_dice.probability_of(|&sum| sum >= 10).to_string(), "1/6");
/// assert_eq!(two_dice.given(|&sum| sum >= 10)?.mean()?.to_string(), "32/3");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Fractions<T> {
    data: Weighted<T>,
    pub(crate) chances: Arc<Vec<Fraction>>,
    never_ends: Fraction,
    /// Of turns, and of the score.
    means: [Result<Fraction>; 2],
}

impl<T: Ord> Fractions<T> {
    #[inline(never)]
    pub(crate) fn merged(
        values: Vec<T>,
        chances: Vec<RBig>,
        never_ends: RBig,
        means: [Result<Fraction>; 2],
        label: Label,
    ) -> Self {
        let (values, places) = distinct(values);
        let chances = Arc::new(added_up(chances, &places, values.len()));
        let mut data = Weighted::exact(values, Ok(chances.iter().map(Fraction::to_f64).collect()), label);
        data.missing.never_ends = if never_ends.is_zero() { 0.0 } else { never_ends.to_f64().value().max(LEAST_FLOAT) };
        data.unrounded = Some(Arc::clone(&chances) as _);
        Fractions { data, chances, never_ends: Fraction(never_ends), means }
    }

    /// The probability of one outcome.
    pub fn probability(&self, outcome: &T) -> Fraction {
        self.data.values.binary_search(outcome).map_or(Fraction(RBig::ZERO), |place| self.chances[place].clone())
    }

    /// The odds among the games that meet a condition.
    ///
    /// # Errors
    /// If no game meets it.
    pub fn given(&self, event: impl Fn(&T) -> bool) -> Result<Fractions<T>>
    where
        T: Clone,
    {
        let share = self.probability_of(&event).0;
        require!(!share.is_zero(), "the condition in given(…) has a probability of 0");
        let (values, chances) = self
            .iter()
            .filter(|(value, _)| event(value))
            .map(|(value, chance)| (value.clone(), &chance.0 / &share))
            .unzip();
        let mean = Err(Error::new(
            "these odds keep only the outcomes that meet the condition, and not the length or score of those games. \
             Put the condition on the game: game.given(condition).fractions()",
        ));
        Ok(Fractions::merged(values, chances, RBig::ZERO, [mean.clone(), mean], self.data.label.clone())
            .remarking(&self.data.remarks))
    }
}

fn added_up(chances: Vec<RBig>, places: &[usize], length: usize) -> Vec<Fraction> {
    let mut groups = vec![Vec::new(); length];
    chances.into_iter().zip(places).for_each(|(chance, &place)| groups[place].push(Fraction(chance)));
    let total = |group: Vec<Fraction>| match <[Fraction; 1]>::try_from(group) {
        Ok([only]) => only,
        Err(group) => RunningTotal::of(group.iter().map(|chance| (chance, IBig::ONE))),
    };
    groups.into_iter().map(total).collect()
}

impl<T> Fractions<T> {
    pub(crate) fn remarking(mut self, remarks: &[String]) -> Self {
        self.data.remarks.extend_from_slice(remarks);
        self
    }

    /// The same odds, with another name for their values in tables, charts and CSV.
    #[must_use]
    pub fn labelled(&self, label: impl Into<Label>) -> Fractions<T>
    where
        T: Clone,
    {
        Fractions { data: Weighted { label: label.into(), ..self.data.clone() }, ..self.clone() }
    }

    /// Each possible outcome and its probability, from the least to the greatest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, &Fraction)> + ExactSizeIterator {
        self.data.values.iter().zip(self.chances.iter())
    }

    /// The probability of any event, given as a test of the outcome.
    pub fn probability_of(&self, event: impl Fn(&T) -> bool) -> Fraction {
        RunningTotal::of(self.iter().filter(|(value, _)| event(value)).map(|(_, chance)| (chance, IBig::ONE)))
    }

    /// The mean outcome.
    ///
    /// # Errors
    /// If the game can get stuck.
    pub fn mean(&self) -> Result<Fraction>
    where
        T: Integer,
    {
        self.data.require_whole("a mean", 0.0)?;
        let exactly = |value: &T| IBig::from(value.magnitude()) * value.widen().signum();
        Ok(RunningTotal::of(self.iter().map(|(value, chance)| (chance, exactly(value)))))
    }

    /// The odds of something worked out from each outcome.
    pub fn map<U: Ord>(&self, convert: impl Fn(&T) -> U) -> Fractions<U> {
        let (values, chances) = self.iter().map(|(value, chance)| (convert(value), chance.0.clone())).unzip();
        Fractions::merged(values, chances, self.never_ends.0.clone(), self.means.clone(), Label::new("Value"))
            .remarking(&self.data.remarks)
    }

    /// The mean number of turns.
    ///
    /// # Errors
    /// If the game can get stuck, or these odds come from [`given`](Self::given). The game's own
    /// [`given`](crate::Playable::given) keeps the length.
    pub fn mean_turns(&self) -> Result<Fraction> {
        self.means[0].clone()
    }

    /// The mean of the total given to [`Dice::score`](crate::Dice::score).
    ///
    /// # Errors
    /// As for [`mean_turns`](Self::mean_turns), and as for [`Solution::mean_score`](crate::Solution::mean_score).
    pub fn mean_score(&self) -> Result<Fraction> {
        self.means[1].clone()
    }

    /// The probability that the game gets stuck for good.
    pub fn never_ends(&self) -> Fraction {
        self.never_ends.clone()
    }
}

has_statistics!(Fractions, odds => &odds.data);
