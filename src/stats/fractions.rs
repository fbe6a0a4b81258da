use dashu_int::IBig;
use dashu_ratio::RBig;

use super::fraction::Fraction;
use super::missing::LEAST_FLOAT;
use super::statistics::Statistics;
use super::weighted::{HasWeights, Weighted, distinct};
use crate::error::{Error, Result, require};
use crate::integer::Integer;
use crate::label::Label;

/// A game's odds as exact fractions, from [`fractions`](crate::Playable::fractions).
///
/// It goes into charts as a [`Distribution`](crate::Distribution) does, and has its other [`Statistics`] as floats.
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
    pub(crate) chances: Vec<Fraction>,
    never_ends: Fraction,
    /// Of turns, and of the score.
    means: Result<[Fraction; 2]>,
}

impl<T: Ord> Fractions<T> {
    #[inline(never)]
    pub(crate) fn merged(
        values: Vec<T>,
        chances: Vec<RBig>,
        never_ends: RBig,
        means: Result<[Fraction; 2]>,
        label: Label,
    ) -> Self {
        let (values, places) = distinct(values);
        let chances = added_up(chances, &places, values.len());
        let mut data = Weighted::exact(values, Ok(chances.iter().map(Fraction::to_f64).collect()), label);
        data.missing.never_ends = if never_ends.is_zero() { 0.0 } else { never_ends.to_f64().value().max(LEAST_FLOAT) };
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
        let means =
            Err(Error::new("the mean length and score are known only for all games, so ask for them before given(…)"));
        Ok(Fractions::merged(values, chances, RBig::ZERO, means, self.data.label.clone()))
    }
}

fn added_up(chances: Vec<RBig>, places: &[usize], length: usize) -> Vec<Fraction> {
    let mut merged = vec![Fraction(RBig::ZERO); length];
    chances.into_iter().zip(places).for_each(|(chance, &place)| merged[place].0 += chance);
    merged
}

impl<T> Fractions<T> {
    /// Each possible outcome and its probability, from the least to the greatest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&T, &Fraction)> + ExactSizeIterator {
        self.data.values.iter().zip(&self.chances)
    }

    /// The probability of any event, given as a test of the outcome.
    pub fn probability_of(&self, event: impl Fn(&T) -> bool) -> Fraction {
        Fraction(self.iter().filter(|(value, _)| event(value)).fold(RBig::ZERO, |sum, (_, chance)| sum + &chance.0))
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
        Ok(Fraction(self.iter().fold(RBig::ZERO, |sum, (value, chance)| sum + &chance.0 * exactly(value))))
    }

    /// The odds of something worked out from each outcome.
    pub fn map<U: Ord>(&self, convert: impl Fn(&T) -> U) -> Fractions<U> {
        let (values, chances) = self.iter().map(|(value, chance)| (convert(value), chance.0.clone())).unzip();
        Fractions::merged(values, chances, self.never_ends.0.clone(), self.means.clone(), Label::new("Value"))
    }

    /// The mean number of turns.
    ///
    /// # Errors
    /// If the game can get stuck, or these odds come from [`given`](Self::given).
    pub fn mean_turns(&self) -> Result<Fraction> {
        self.means.clone().map(|[turns, _]| turns)
    }

    /// The mean of the total given to [`Dice::score`](crate::Dice::score).
    ///
    /// # Errors
    /// As for [`mean_turns`](Self::mean_turns).
    pub fn mean_score(&self) -> Result<Fraction> {
        self.means.clone().map(|[_, score]| score)
    }

    /// The probability that the game gets stuck for good.
    pub fn never_ends(&self) -> Fraction {
        self.never_ends.clone()
    }
}

impl<T> HasWeights<T> for Fractions<T> {
    fn weighted(&self) -> &Weighted<T> {
        &self.data
    }
}

impl<T> Statistics<T> for Fractions<T> {}
